//! Where what a detector shows differs from the labels.

use screen::{Class, Element, Label, Rect};

const SAME_PLACE_IOU: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    Missed(Label),
    Extra(Label),
    WrongClass { label: Label, found: Class },
}

impl Mistake {
    /// The missed label, or for an extra box the false one.
    pub fn label(&self) -> &Label {
        let (Self::Missed(label) | Self::Extra(label) | Self::WrongClass { label, .. }) = self;
        label
    }

    /// Whether both get the same element wrong, in whatever way.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Extra(ours), Self::Extra(theirs)) => ours.bounds.iou(&theirs.bounds) >= SAME_PLACE_IOU,
            (Self::Extra(_), _) | (_, Self::Extra(_)) => false,
            _ => self.label() == other.label(),
        }
    }
}

/// `elements` are best first.
pub fn mistakes(elements: &[Element], labels: &[Label]) -> Vec<Mistake> {
    let mut free: Vec<_> = labels.iter().collect();
    let mut take = |bounds: &Rect, class: Option<&Class>| {
        let fits =
            free.iter().enumerate().filter(|(_, label)| class.is_none_or(|class| *class == label.class));
        let overlaps = fits.map(|(index, label)| (index, label.bounds.iou(bounds)));
        let best = overlaps.filter(|&(_, iou)| iou >= SAME_PLACE_IOU).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(index, _)| free.remove(index).clone())
    };
    let unmatched: Vec<_> =
        elements.iter().filter(|element| take(&element.bounds, Some(&element.class)).is_none()).collect();
    let mistake = |Element { class, bounds, .. }: &Element| match take(bounds, None) {
        Some(label) => Mistake::WrongClass { label, found: class.clone() },
        None => Mistake::Extra(Label::new(class.clone(), *bounds)),
    };
    let wrong: Vec<_> = unmatched.into_iter().map(mistake).collect();
    free.into_iter().cloned().map(Mistake::Missed).chain(wrong).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missed_extra_and_wrong_class_are_told_apart() {
        let label = |class, x| Label::new(class, Rect::new(x, 0.0, x + 10.0, 10.0));
        let element = |class, x| Element {
            bounds: label(Class::TEXT, x).bounds,
            class,
            score: 0.9,
            on: None,
            icon: None,
        };
        let labels = [label(Class::TEXT, 0.0), label(Class::ICON, 20.0), label(Class::SWITCH, 40.0)];
        // The likelier box on the text has the wrong class, but the right one is there too.
        let elements = [element(Class::ICON, 1.0), element(Class::TEXT, 0.0), element(Class::BUTTON, 41.0)];
        let expected = [
            Mistake::Missed(labels[1].clone()),
            Mistake::Extra(label(Class::ICON, 1.0)),
            Mistake::WrongClass { label: labels[2].clone(), found: Class::BUTTON },
        ];
        assert_eq!(mistakes(&elements, &labels), expected);
        assert!(
            expected[2].is_like(&Mistake::Missed(labels[2].clone())) && !expected[0].is_like(&expected[1])
        );
    }
}
