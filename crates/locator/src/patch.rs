//! A small picture of one thing, and the search for it at any place and scale.

use screen::{Frame, Point, Rect, Size};
use serde::{Deserialize, Serialize};

use crate::layout::{Pose, padded, rounded};
use crate::pixels::{Grey, Plane};

/// Pixels to a grain: as stored, as compared, and as a whole screen is scanned.
const STORED: f32 = 20.0;
const FINE: f32 = 12.0;
const COARSE: f32 = 5.5;
/// A coarse fit under this cannot become a good one.
const PROMISING: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Text,
    Glyph,
    Picture,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    pub kind: Kind,
    /// The thing itself, on the recorded screen.
    pub ink: Rect,
    /// What `picture` shows: the ink with its margin.
    pub area: Rect,
    /// The size of its detail: for text, the height of a line.
    pub grain: f32,
    pub picture: Frame,
    pub text: Option<String>,
}

/// Where a patch may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub pose: Pose,
    pub ink: Rect,
    /// The correlation, from 0 to 1.
    pub fit: f32,
    /// The difference where it is worst, in standard deviations.
    pub flaw: f32,
}

impl Patch {
    pub(crate) fn cut(frame: &Frame, kind: Kind, ink: Rect, lines: usize) -> Self {
        let (whole, ink) = (frame.size().rect(), rounded(&ink));
        let grain = match kind {
            Kind::Text => ink.height() / (1.4 * lines as f32 - 0.4),
            Kind::Glyph => 0.7 * ink.area().sqrt(),
            Kind::Picture => 0.4 * ink.area().sqrt(),
        };
        let grain = grain.max(0.015 * whole.width().min(whole.height())).max(4.0).round();
        let area = match kind {
            // Wider than a space, so that "Add" does not fit the start of "Add to cart".
            Kind::Text => padded(&ink, 0.8 * grain, 0.25 * grain),
            Kind::Glyph => ink.grown(0.35 * grain),
            // A theme changes what is around a photo, and not the photo.
            Kind::Picture => padded(&ink, -0.08 * ink.width(), -0.08 * ink.height()),
        };
        let area = rounded(&area.intersection(&whole));
        let side = |length: f32| ((length * (STORED / grain).min(1.0)).round() as u32).max(1);
        let picture = frame.cropped(&area).resized(Size::new(side(area.width()), side(area.height())));
        Self { kind, ink, area, grain, picture, text: None }
    }

    /// The patch as it would be with `detail` pixels to a grain.
    pub(crate) fn plane(&self, detail: f32) -> Plane {
        let side = |length: f32| ((length * detail / self.grain).round() as usize).max(1);
        let whole = self.picture.size().rect();
        Grey::of(&self.picture).sample(&whole, side(self.area.width()), side(self.area.height()))
    }

    /// The `most` likeliest poses at `scale` that have the patch's centre in `window`.
    pub(crate) fn scan(&self, grey: &Grey, window: &Rect, scale: f32, most: usize) -> Vec<Pose> {
        let pattern = self.plane(COARSE).standardised();
        let (width, height) = (scale * self.area.width(), scale * self.area.height());
        let (across, down) = (width / pattern.width as f32, height / pattern.height as f32);
        let whole = Rect::new(0.0, 0.0, grey.width as f32, grey.height as f32).grown(scale * self.grain);
        let room = padded(window, width / 2.0, height / 2.0).intersection(&whole);
        if room.area() == 0.0 || across.min(down) < 0.5 {
            return vec![];
        }
        let (columns, rows) = ((room.width() / across).ceil(), (room.height() / down).ceil());
        let room = Rect::new(room.x0, room.y0, room.x0 + columns * across, room.y0 + rows * down);
        let mut peaks = grey.sample(&room, columns as usize, rows as usize).peaks(&pattern, PROMISING);
        peaks.sort_by(|a, b| b.2.total_cmp(&a.2));
        let corner = Point::new(self.area.x0, self.area.y0);
        let pose = |(x, y, _)| Pose::new(Point::new(room.x0 + x as f32 * across, room.y0 + y as f32 * down), corner, scale);
        peaks.into_iter().take(most).map(pose).collect()
    }

    /// The pose that lays the patch on `ink`, if their shapes allow it.
    pub(crate) fn laid_on(&self, ink: &Rect) -> Option<Pose> {
        // A pixel more or less is much to a small box.
        let ratio = |present: f32, recorded: f32| (present + 1.0) / (recorded + 1.0);
        let (across, down) = (ratio(ink.width(), self.ink.width()), ratio(ink.height(), self.ink.height()));
        let scale = (ink.width() + ink.height()) / (self.ink.width() + self.ink.height());
        (0.7..1.43).contains(&(across / down)).then(|| Pose::new(ink.centre(), self.ink.centre(), scale))
    }

    /// Nudges each pose to where the patch fits best. Those that start badly are dropped.
    pub(crate) fn sight(&self, grey: &Grey, poses: &[Pose]) -> Vec<Sighting> {
        let (rough, fine) = (self.plane(COARSE).standardised(), self.plane(FINE.min(self.grain)).standardised());
        let seen = |pattern: &Plane, pose: &Pose| {
            grey.sample(&pose.rect(&self.area), pattern.width, pattern.height).standardised()
        };
        let climb = |pattern: &Plane, pose: Pose, steps: &[f32]| {
            let fit = |pose: &Pose| pattern.correlation(&seen(pattern, pose)).abs();
            steps.iter().fold((pose, fit(&pose)), |best, step| self.climb(best, step * self.grain, fit))
        };
        let sight = |&pose: &Pose| {
            let (pose, _) = Some(climb(&rough, pose, &[0.08])).filter(|(_, fit)| *fit > PROMISING)?;
            let (pose, fit) = climb(&fine, pose, &[0.04]);
            let (pose, fit) = if fit > 0.75 { climb(&fine, pose, &[0.015]) } else { (pose, fit) };
            let flaw = fine.worst_difference(&seen(&fine, &pose), (0.6 * FINE.min(self.grain)) as usize);
            Some(Sighting { pose, ink: pose.rect(&self.ink), fit, flaw })
        };
        poses.iter().filter_map(sight).collect()
    }

    /// Shifts and scales by `step` recorded pixels for as long as that helps.
    fn climb(&self, (mut pose, mut best): (Pose, f32), step: f32, fit: impl Fn(&Pose) -> f32) -> (Pose, f32) {
        let (centre, growth) = (self.area.centre(), 2.0 * step / self.area.width().max(self.area.height()));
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
