//! What the watcher saw at one moment.

use std::sync::Arc;

use device::Picture;
use screen::Rect;

use crate::coarse::CoarseFrame;

/// The share of the screen's height that a highlight takes at most.
const STRIP: f32 = 0.15;

/// A picture, with a coarse copy for quick comparisons.
#[derive(Clone)]
pub struct Snapshot {
    pub picture: Picture,
    pub coarse: Arc<CoarseFrame>,
    /// What was still moving when the wait for it ended.
    pub motion: Vec<Rect>,
    /// How many changes had been seen before it.
    pub(super) changes: usize,
}

impl Snapshot {
    pub(crate) fn is_moving(&self) -> bool {
        !self.motion.is_empty()
    }

    /// In no more than a strip, as a pressed button's highlight does.
    pub(crate) fn differs_slightly(&self, other: &Self) -> bool {
        let changed = self.coarse.changes(&other.coarse).iter().map(Rect::height).sum::<f32>();
        changed < STRIP * self.picture.frame.size().height as f32
    }
}
