//! The search for a patch, at any place and scale.

use perception::layout::padded;
use perception::{Grey, Kind, Plane};
use screen::{Point, Rect, Scaling};

use crate::patch::Patch;

/// Pixels to a grain: as a whole screen is scanned, and as two are compared.
const COARSE: f32 = 5.5;
const FINE: f32 = 12.0;
/// A coarse fit under this cannot become a good one.
const PROMISING: f32 = 0.5;

pub(crate) struct Template<'a> {
    pub patch: &'a Patch,
    /// What is compared. For a text it leaves out the ends of the margin, which an icon may enter.
    core: Rect,
    coarse: Plane,
    fine: Plane,
    /// With all of the margin.
    wide: Plane,
    deviation: f32,
}

/// Carries a place on the recorded screen to the present one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub scale: f32,
    x: f32,
    y: f32,
}

impl Pose {
    /// The pose that lays `recorded` on `present`.
    pub(crate) fn new(present: Point, recorded: Point, scale: f32) -> Self {
        Self { scale, x: present.x - scale * recorded.x, y: present.y - scale * recorded.y }
    }

    /// The same for two boxes, at the scale that suits their sizes.
    pub(crate) fn fitting(present: &Rect, recorded: &Rect) -> Self {
        let scale = (present.width() + present.height()) / (recorded.width() + recorded.height());
        Self::new(present.centre(), recorded.centre(), scale)
    }

    pub(crate) fn point(&self, point: Point) -> Point {
        Point::new(self.x + self.scale * point.x, self.y + self.scale * point.y)
    }

    pub(crate) fn rect(&self, rect: &Rect) -> Rect {
        Rect::around(self.point(rect.centre()), self.scale * rect.width(), self.scale * rect.height())
    }
}

/// How well a patch fits at one pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub pose: Pose,
    pub ink: Rect,
    /// From 0 to 1.
    pub correlation: f32,
    /// The difference where it is worst, in standard deviations.
    pub residual: f32,
    /// Its contrast, as a share of the recorded one.
    pub gain: f32,
    /// Something is right beside it that was not.
    pub is_crowded: bool,
}

impl<'a> Template<'a> {
    pub(crate) fn of(patch: &'a Patch) -> Self {
        let grey = Grey::of(&patch.picture);
        let plane = |part: &Rect, detail: f32| {
            let side = |length: f32| ((length * detail / patch.grain).round() as usize).max(1);
            grey.sample(
                &Scaling::new(grey.whole(), patch.area).rect(part),
                side(part.width()),
                side(part.height()),
            )
        };
        let core = match patch.kind {
            Kind::Text => patch.ink.grown(0.2 * patch.grain).intersection(&patch.area),
            _ => patch.area,
        };
        // Coarser than the pixels, which differ with where a letter falls between them.
        let detail = FINE.min(0.75 * patch.grain);
        let [coarse, fine, wide] = [plane(&core, COARSE), plane(&core, detail), plane(&patch.area, detail)];
        let deviation = fine.deviation();
        let [coarse, fine, wide] = [coarse, fine, wide].map(Plane::standardised);
        Self { patch, core, coarse, fine, wide, deviation }
    }

    /// The `most` likeliest poses at `scale` that have the patch's centre in `window`.
    pub(crate) fn scan(&self, grey: &Grey, window: &Rect, scale: f32, most: usize) -> Vec<Pose> {
        let area = self.core;
        let (width, height) = (scale * area.width(), scale * area.height());
        let (across, down) = (width / self.coarse.width as f32, height / self.coarse.height as f32);
        let whole = grey.whole().grown(scale * self.patch.grain);
        let room = padded(window, width / 2.0, height / 2.0).intersection(&whole);
        if room.area() == 0.0 || across.min(down) < 0.5 {
            return vec![];
        }
        let (columns, rows) = ((room.width() / across).ceil(), (room.height() / down).ceil());
        let room = Rect::new(room.x0, room.y0, room.x0 + columns * across, room.y0 + rows * down);
        let mut peaks = grey.sample(&room, columns as usize, rows as usize).peaks(&self.coarse, PROMISING);
        peaks.sort_by(|a, b| b.2.total_cmp(&a.2));
        let corner = |x: usize, y: usize| Point::new(room.x0 + x as f32 * across, room.y0 + y as f32 * down);
        let pose = |(x, y, _)| Pose::new(corner(x, y), Point::new(area.x0, area.y0), scale);
        peaks.into_iter().take(most).map(pose).collect()
    }

    /// The pose that lays the patch on `ink`, if their shapes allow it.
    pub(crate) fn laid_on(&self, ink: &Rect) -> Option<Pose> {
        let (own, pose) = (self.patch.ink, Pose::fitting(ink, &self.patch.ink));
        // A pixel more or less is much to a small box.
        let agrees =
            |present: f32, recorded: f32| (present - pose.scale * recorded).abs() < 0.25 * present + 2.0;
        (agrees(ink.width(), own.width()) && agrees(ink.height(), own.height())).then_some(pose)
    }

    /// Nudges `pose` to where the patch fits best, unless it starts hopelessly.
    pub(crate) fn sight(&self, grey: &Grey, pose: Pose) -> Option<Sighting> {
        let climb = |plane: &Plane, pose: Pose, step: f32| {
            let fit = |pose: &Pose| plane.correlation(&self.seen(grey, plane, pose).standardised()).abs();
            self.climb(pose, step * self.patch.grain, fit)
        };
        let (pose, _) = Some(climb(&self.coarse, pose, 0.08)).filter(|(_, fit)| *fit > PROMISING + 0.1)?;
        let (pose, fit) = climb(&self.fine, pose, 0.04);
        Some(self.compare(grey, if fit > 0.75 { climb(&self.fine, pose, 0.015).0 } else { pose }))
    }

    pub(crate) fn compare(&self, grey: &Grey, pose: Pose) -> Sighting {
        let seen = self.seen(grey, &self.fine, &pose);
        let (gain, seen) = (seen.deviation() / self.deviation.max(1.0), seen.standardised());
        let letter = 0.6 * self.patch.grain * self.fine.height as f32 / self.core.height();
        let (correlation, residual) =
            (self.fine.correlation(&seen).abs(), self.fine.worst_difference(&seen, letter as usize));
        let around =
            grey.sample(&pose.rect(&self.patch.area), self.wide.width, self.wide.height).standardised();
        let is_crowded = self.wide.worst_difference(&around, letter as usize) > 1.2 * residual + 0.2;
        Sighting { pose, ink: pose.rect(&self.patch.ink), correlation, residual, gain, is_crowded }
    }

    fn seen(&self, grey: &Grey, like: &Plane, pose: &Pose) -> Plane {
        grey.sample(&pose.rect(&self.core), like.width, like.height)
    }

    /// Shifts and scales by `step` recorded pixels for as long as that helps.
    fn climb(&self, mut pose: Pose, step: f32, fit: impl Fn(&Pose) -> f32) -> (Pose, f32) {
        let (area, mut best) = (self.core, fit(&pose));
        if best < 0.6 * PROMISING {
            return (pose, best);
        }
        let (centre, growth) = (area.centre(), 2.0 * step / area.width().max(area.height()).max(8.0 * step));
        for (across, down, grow) in [(step, 0.0, 0.0), (0.0, step, 0.0), (0.0, 0.0, growth)] {
            for sign in [1.0, -1.0] {
                let before = best;
                for _ in 0..4 {
                    let moved = pose.point(Point::new(centre.x + sign * across, centre.y + sign * down));
                    let next = Pose::new(moved, centre, pose.scale * (1.0 + sign * grow));
                    let Some(better) = Some(fit(&next)).filter(|&fit| fit > best) else { break };
                    (pose, best) = (next, better);
                }
                if best > before {
                    break;
                }
            }
        }
        (pose, best)
    }
}
