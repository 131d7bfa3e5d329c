//! Boxes that the detector is unsure of.

use std::ops::Range;

use detector::DEFAULT_MIN_SCORE;
use screen::{Element, Rect};

use crate::review::{Reason, Spot};

const UNSURE: Range<f32> = DEFAULT_MIN_SCORE - 0.1..DEFAULT_MIN_SCORE + 0.1;

/// Elements that score near the threshold, unless a confident box covers them.
pub(crate) fn unsure(elements: &[Element]) -> impl Iterator<Item = Spot> {
    let is_settled =
        |bounds: &Rect| elements.iter().any(|sure| sure.score >= UNSURE.end && sure.bounds.iou(bounds) > 0.5);
    let unsure = elements
        .iter()
        .filter(move |element| UNSURE.contains(&element.score) && !is_settled(&element.bounds));
    unsure.map(|element| Spot::at(Reason::Unsure, element.bounds))
}

/// The boxes that are shown in one of two detections and not in the other.
pub(super) fn flickering_boxes<'a>(before: &'a [Element], now: &'a [Element]) -> impl Iterator<Item = Rect> {
    let shown =
        |elements: &'a [Element]| elements.iter().filter(|element| element.score >= DEFAULT_MIN_SCORE);
    let only_in = move |own, other| {
        shown(own)
            .map(|element| element.bounds)
            .filter(move |bounds| shown(other).all(|theirs| theirs.bounds.iou(bounds) < 0.5))
    };
    only_in(before, now).chain(only_in(now, before))
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::Class;

    #[test]
    fn only_boxes_about_the_threshold_or_across_it_are_doubted() {
        let at = |x: f32, score| Element {
            class: Class::ICON,
            score,
            bounds: Rect::new(x, 0.0, x + 9.0, 9.0),
            on: None,
            icon: None,
        };
        let before = [at(0.0, 0.9), at(1.0, 0.3), at(20.0, 0.4), at(40.0, 0.1)];
        assert_eq!(Vec::from_iter(unsure(&before)), [Spot::at(Reason::Unsure, before[2].bounds)]);
        let now = [at(1.0, 0.6), at(20.0, 0.3), at(40.0, 0.7)];
        assert_eq!(Vec::from_iter(flickering_boxes(&before, &now)), [before[2].bounds, now[2].bounds]);
    }
}
