//! Finding the very same element on other frames, by its pixels alone.

use screen::{Frame, Rect};

use crate::patch::{Kind, Patch};
use crate::pattern::{Pattern, Sighting};
use crate::pixels::Grey;
use crate::things::Thing;

const MOST_ON_A_FRAME: usize = 24;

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
        let patch = Patch::cut(frame, &Thing::bare(kind, *bounds, None), None);
        Self { patch, side: frame.size().width.min(frame.size().height) as f32 }
    }

    /// For each specimen, where `frame` shows it.
    pub fn find_all<'a>(specimens: impl IntoIterator<Item = &'a Self>, frame: &Frame) -> Vec<Vec<Rect>> {
        let grey = Grey::of(frame);
        specimens.into_iter().map(|specimen| specimen.find(&grey)).collect()
    }

    fn find(&self, grey: &Grey) -> Vec<Rect> {
        let (pattern, scale) = (Pattern::of(&self.patch), grey.width.min(grey.height) as f32 / self.side);
        let is_same = |seen: &Sighting| seen.fit > 0.9 && seen.flaw < 0.9 && (0.7..1.4).contains(&seen.gain);
        let poses = pattern.scan(grey, &grey.whole(), scale, MOST_ON_A_FRAME);
        let mut found = Vec::<Rect>::new();
        for seen in poses.into_iter().filter_map(|pose| pattern.sight(grey, pose)).filter(is_same) {
            let shown = seen.ink.intersection(&grey.whole());
            found.extend(found.iter().all(|known| known.iou(&shown) < 0.2).then_some(shown));
        }
        found
    }
}
