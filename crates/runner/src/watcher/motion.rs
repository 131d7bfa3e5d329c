//! Where the screen has changed lately.

use std::time::{Duration, Instant};

use device::Picture;
use screen::{Rect, Scaling, Shares};

use super::LONG_QUIET;

/// Longer than a change of page takes. What moved this long ago, and moves still, is an animation that goes on.
const STEADY: Duration = Duration::from_secs(1);
/// As a share of the screen, by which such an animation may spread.
const SPREAD: f32 = 0.02;

struct Change {
    number: usize,
    at: Instant,
    area: Rect<Shares>,
}

#[derive(Default)]
pub(super) struct Motion {
    /// How many changes have been seen.
    pub count: usize,
    recent: Vec<Change>,
}

impl Motion {
    /// `bands` are what one change has altered in `picture`.
    pub(super) fn note(&mut self, bands: &[Rect], picture: &Picture, at: Instant) {
        let shares_from_picture = Scaling::new(Shares::WHOLE, picture.geometry.content());
        self.count += 1;
        self.recent.retain(|change| at - change.at < LONG_QUIET);
        let change = |band| Change { number: self.count, at, area: shares_from_picture.rect(band) };
        self.recent.extend(bands.iter().map(change));
    }

    /// Whether `area` has changed since `count` changes had been seen.
    pub(super) fn has_reached(&self, area: &Rect<Shares>, count: usize) -> bool {
        self.recent.iter().any(|change| change.number > count && change.area.intersection(area).area() > 0.0)
    }

    pub(super) fn areas_in(&self, picture: &Picture) -> Vec<Rect> {
        let picture_from_shares = Scaling::new(picture.geometry.content(), Shares::WHOLE);
        joined(self.recent.iter()).iter().map(|area| picture_from_shares.rect(area)).collect()
    }

    /// Whether nothing has begun to move lately.
    pub(super) fn is_steady(&self, now: Instant) -> bool {
        let earlier = joined(self.recent.iter().filter(|change| now - change.at >= STEADY));
        let is_within = |change: &Change, area: &Rect<Shares>| area.union(&change.area) == *area;
        self.recent.iter().all(|change| earlier.iter().any(|area| is_within(change, &area.grown(SPREAD))))
    }
}

/// Their areas, with those that overlap made one.
fn joined<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<Rect<Shares>> {
    let mut areas: Vec<Rect<Shares>> = vec![];
    for Change { area, .. } in changes {
        let overlapping = areas.extract_if(.., |other| other.intersection(area).area() > 0.0);
        let all = overlapping.fold(*area, |all, other| all.union(&other));
        areas.push(all);
    }
    areas
}
