//! Signs that the detector missed an element, gathered while a test is recorded or run.

use std::sync::Arc;

use device::Node;
use screen::{Class, Element, Frame, Rect};

/// A view of more than this share of the screen is a page or a scrim, not an element.
const MAX_ELEMENT_SHARE: f32 = 0.25;

/// Secrets are blanked in its frame.
#[derive(Clone, Debug)]
pub struct MissedDetection {
    pub frame: Arc<Frame>,
    pub spots: Vec<(MissReason, Rect)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MissReason {
    /// It was touched, and had no box.
    Click,
    /// A replay found it by its look alone.
    Replay,
    /// The phone says that it can be clicked, and it is likely of this class.
    Hierarchy(Class),
}

/// The clickable views that show something and hold no element, each as the box of what it shows.
pub fn unboxed(nodes: &[Node], elements: &[Element], frame: &Frame) -> Vec<(MissReason, Rect)> {
    let largest = MAX_ELEMENT_SHARE * frame.size().rect::<screen::Screen>().area();
    let has_box = |node: &Node| {
        elements
            .iter()
            .any(|element| element.bounds.intersection(&node.bounds).area() > 0.6 * element.bounds.area())
    };
    let mut spots = Vec::<(MissReason, Rect)>::new();
    for node in nodes.iter().filter(|node| node.clickable && node.bounds.area() < largest && !has_box(node)) {
        let ink = perception::snap(frame, &node.bounds).map(|ink| ink.intersection(&node.bounds));
        let is_new = |ink: &Rect| ink.area() > 0.0 && spots.iter().all(|(_, known)| known.iou(ink) < 0.5);
        spots.extend(
            ink.filter(is_new).map(|ink| (MissReason::Hierarchy(likely_class(node, &ink, frame)), ink)),
        );
    }
    spots
}

fn likely_class(node: &Node, ink: &Rect, frame: &Frame) -> Class {
    let named = [
        ("Switch", Class::SWITCH),
        ("CheckBox", Class::CHECK_BOX),
        ("RadioButton", Class::RADIO_BUTTON),
        ("EditText", Class::TEXT_FIELD),
        ("TextView", Class::TEXT),
    ];
    let side = frame.size().width.min(frame.size().height) as f32;
    match named.into_iter().find(|(name, _)| node.class.contains(name)) {
        Some((_, class)) => class,
        None if ink.height() > 0.18 * side => Class::IMAGE,
        None if ink.width() < 1.6 * ink.height() => Class::ICON,
        None if ink.height() < 0.05 * side => Class::TEXT,
        None => Class::BUTTON,
    }
}
