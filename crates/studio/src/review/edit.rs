//! What accepting, changing and rejecting do to a frame's boxes. A box of the detector's that the user
//! overrules stays as rejected, which teaches that it was false and keeps it from being proposed again.

use serde::Deserialize;
use ts_rs::TS;

use super::Annotation;
use super::LabelStatus::{Accepted, Corrected, Proposed, Rejected};

/// The IoU at which a new box replaces a detected one: of the same class, and of another.
const SAME_CLASS_IOU: f32 = 0.45;
const OTHER_CLASS_IOU: f32 = 0.6;

/// A target is one of the frame's boxes, or a suggestion to add a box or to remove one.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LabelEdit {
    Accept { targets: Vec<Annotation> },
    Reject { target: Annotation },
    Change { target: Annotation, to: Annotation },
}

impl LabelEdit {
    pub fn apply(self, all: Vec<Annotation>) -> Vec<Annotation> {
        match self {
            Self::Accept { targets } => targets.iter().fold(all, accept),
            Self::Reject { target } => reject(all, &target),
            Self::Change { target, to } => [reject(all, &target), vec![to]].concat(),
        }
    }
}

fn reject(mut all: Vec<Annotation>, target: &Annotation) -> Vec<Annotation> {
    all.iter().position(|each| each == target).map(|index| all.remove(index));
    all.extend((target.standing != Corrected).then(|| Annotation { standing: Rejected, ..target.clone() }));
    all
}

fn accept(mut all: Vec<Annotation>, target: &Annotation) -> Vec<Annotation> {
    if let Some(own) = all.iter_mut().find(|each| *each == target) {
        own.standing = if own.standing == Proposed { Accepted } else { own.standing };
        return all;
    }
    let is_overruled = |each: &&Annotation| each.standing == Proposed && replaces(target, each);
    let mut kept = all.iter().filter(is_overruled).fold(all.clone(), reject);
    kept.extend((target.standing != Rejected).then(|| target.clone()));
    kept
}

pub(super) fn replaces(new: &Annotation, old: &Annotation) -> bool {
    let iou = old.bounds.iou(&new.bounds);
    if old.class == new.class {
        iou > SAME_CLASS_IOU
    } else {
        iou > OTHER_CLASS_IOU && new.standing != Rejected
    }
}

#[cfg(test)]
mod tests {
    use screen::{Class, Rect};

    use super::*;

    #[test]
    fn only_the_detectors_boxes_stay_as_rejected_and_a_new_box_replaces_what_it_coincides_with() {
        let at =
            |class, side, standing| Annotation { class, bounds: Rect::new(0.0, 0.0, side, side), standing };
        let (icon, text) = (at(Class::ICON, 28.0, Proposed), at(Class::TEXT, 10.0, Proposed));
        let drawn = at(Class::SWITCH, 90.0, Corrected);
        let accept = |target| LabelEdit::Accept { targets: vec![target] };
        for (edit, result) in [
            (LabelEdit::Reject { target: icon.clone() }, "Text Proposed, Switch Corrected, Icon Rejected"),
            (LabelEdit::Reject { target: drawn.clone() }, "Icon Proposed, Text Proposed"),
            (
                LabelEdit::Change { target: icon.clone(), to: at(Class::IMAGE, 28.0, Corrected) },
                "Text Proposed, Switch Corrected, Icon Rejected, Image Corrected",
            ),
            (
                accept(at(Class::BUTTON, 30.0, Corrected)),
                "Text Proposed, Switch Corrected, Icon Rejected, Button Corrected",
            ),
            (accept(text.clone()), "Icon Proposed, Text Accepted, Switch Corrected"),
            (accept(at(Class::ICON, 28.0, Rejected)), "Text Proposed, Switch Corrected, Icon Rejected"),
        ] {
            let all = edit.apply(vec![icon.clone(), text.clone(), drawn.clone()]);
            let told = Vec::from_iter(all.iter().map(|each| format!("{} {:?}", each.class, each.standing)));
            assert_eq!(told.join(", "), result);
        }
    }
}
