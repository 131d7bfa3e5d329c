//! Finding the very same element on other frames, by its pixels alone.

use perception::{Grey, Kind, Region};
use screen::{Frame, Rect};

use crate::patch::Patch;
use crate::template::{Sighting, Template};

const MAX_ON_A_FRAME: usize = 24;

/// A box's pixels.
pub struct Specimen {
    patch: Patch,
    /// The shorter side of its frame.
    side: f32,
}

impl Specimen {
    pub fn cut(frame: &Frame, bounds: &Rect) -> Self {
        // As a line of text, a long thing is compared finely enough to tell it from its neighbours.
        let kind = if bounds.width() > 2.0 * bounds.height() { Kind::Text } else { Kind::Glyph };
        let patch = Patch::cut(frame, &Region::bare(kind, *bounds, None), None);
        Self { patch, side: frame.size().width.min(frame.size().height) as f32 }
    }

    /// For each specimen, where `frame` shows it.
    pub fn find_all<'a>(specimens: impl IntoIterator<Item = &'a Self>, frame: &Frame) -> Vec<Vec<Rect>> {
        let grey = Grey::of(frame);
        specimens.into_iter().map(|specimen| specimen.find(&grey)).collect()
    }

    fn find(&self, grey: &Grey) -> Vec<Rect> {
        let (template, scale) = (Template::of(&self.patch), grey.side() / self.side);
        let is_same = |seen: &Sighting| {
            seen.correlation > 0.9 && seen.residual < 0.9 && (0.7..1.4).contains(&seen.gain)
        };
        let poses = template.scan(grey, &grey.whole(), scale, MAX_ON_A_FRAME);
        let mut found = Vec::<Rect>::new();
        for seen in poses.into_iter().filter_map(|pose| template.sight(grey, pose)).filter(is_same) {
            let shown = seen.ink.intersection(&grey.whole());
            found.extend(found.iter().all(|known| known.iou(&shown) < 0.2).then_some(shown));
        }
        found
    }
}
