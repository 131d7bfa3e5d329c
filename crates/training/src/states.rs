//! How often a detector tells whether a control is on.

use detector::DEFAULT_MIN_SCORE;
use screen::Element;
use serde::Serialize;

use crate::metrics::Outcome;

/// Counts of the labels that have a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct States {
    pub right: usize,
    pub wrong: usize,
    pub unsure: usize,
    /// No control of any class is shown there.
    pub missed: usize,
}

impl States {
    pub(crate) fn of(outcomes: &[Outcome]) -> Option<Self> {
        let mut counts = Self::default();
        for (elements, labels) in outcomes {
            for label in labels.iter().filter(|label| label.on.is_some()) {
                let is_there = |element: &&Element| {
                    element.class.has_state()
                        && element.score >= DEFAULT_MIN_SCORE
                        && element.bounds.iou(&label.bounds) >= 0.5
                };
                *match elements.iter().find(is_there).map(|element| element.on) {
                    None => &mut counts.missed,
                    Some(None) => &mut counts.unsure,
                    Some(on) if on == label.on => &mut counts.right,
                    Some(_) => &mut counts.wrong,
                } += 1;
            }
        }
        (counts != Self::default()).then_some(counts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::{Class, Label, Rect};

    #[test]
    fn each_label_with_a_state_is_counted_once() {
        let at = |place: u8| Rect::new(20.0 * f32::from(place), 0.0, 20.0 * f32::from(place) + 10.0, 10.0);
        let found = [(0.9, Some(true)), (0.9, Some(false)), (0.9, None), (0.1, Some(true))];
        let elements = (0..).zip(found).map(|(place, (score, on))| Element {
            class: Class::SWITCH,
            score,
            bounds: at(place),
            on,
            icon: None,
        });
        let labels = (0..5).map(|place| Label {
            class: Class::SWITCH,
            bounds: at(place),
            on: (place < 4).then_some(true),
        });
        let counts = States::of(&[(elements.collect(), labels.collect())]);
        assert_eq!(counts, Some(States { right: 1, wrong: 1, unsure: 1, missed: 1 }));
        assert_eq!(States::of(&[(vec![], vec![Label::new(Class::SWITCH, at(0))])]), None);
    }
}
