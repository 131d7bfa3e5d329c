//! A small picture of one region.

use perception::layout::{padded, rounded};
use perception::{Grey, Kind, Region};
use screen::{Frame, Rect, Size};
use serde::{Deserialize, Serialize};

/// Pixels to a grain that are kept.
const STORED: f32 = 20.0;
/// In shorter sides of the screen.
const MIN_GRAIN: f32 = 0.015;

/// How a text stood in a longer line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    Link,
    /// As "Standard" does in "Standard $4.50".
    BeforeAmount,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patch {
    pub kind: Kind,
    /// The region itself, on the recorded screen.
    pub ink: Rect,
    /// What `picture` shows: the ink with its margin.
    pub area: Rect,
    /// The size of its detail: for text, the height of a line.
    pub grain: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    /// In grey.
    #[serde(skip, default = "crate::look::no_picture")]
    pub picture: Frame,
}

impl Patch {
    pub(crate) fn cut(frame: &Frame, region: &Region, text: Option<String>) -> Self {
        let (whole, ink, kind) = (frame.size().rect(), rounded(&region.ink), region.kind);
        let grain = match kind {
            Kind::Text => region.lines.iter().map(Rect::height).reduce(f32::max).unwrap_or(ink.height()),
            Kind::Glyph => 0.7 * ink.area().sqrt(),
            Kind::Picture => 0.3 * ink.area().sqrt(),
        };
        let grain = grain.max(MIN_GRAIN * whole.width().min(whole.height())).max(4.0).round();
        let area = match kind {
            // Wider than a space, so that "Add" does not fit the start of "Add to cart".
            Kind::Text => padded(&ink, 0.6 * grain, 0.2 * grain),
            Kind::Glyph => ink.grown(0.25 * grain),
            // A theme changes what is around a photo, and not the photo.
            Kind::Picture => padded(&ink, -0.08 * ink.width(), -0.08 * ink.height()),
        };
        let area = rounded(&area.intersection(&whole));
        let side = |length: f32| ((length * (STORED / grain).min(1.0)).round() as u32).max(1);
        let small = frame.cropped(&area).resized(Size::new(side(area.width()), side(area.height())));
        let greys = Grey::of(&small).values.into_iter().flat_map(|value| [value; 3]).collect();
        let icon = region.icon.sure.clone().filter(|_| text.is_none());
        Self { kind, ink, area, grain, text, part: None, icon, picture: Frame::new(small.size(), greys) }
    }

    /// Whether it could have been cut from such a screen, which bounds the work of a search for it.
    pub(crate) fn is_sound(&self, screen: &Rect) -> bool {
        let (room, side) = (screen.grown(2.0), screen.width().min(screen.height()));
        [self.ink, self.area].iter().all(|rect| rect.area() > 0.0 && rect.intersection(&room) == *rect)
            && self.ink.intersection(&self.area).area() > 0.0
            && (0.8 * MIN_GRAIN * side..=room.width().max(room.height())).contains(&self.grain)
    }
}
