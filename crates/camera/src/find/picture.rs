//! The reduced, grey copy of a photo in which the search runs.

use screen::{Frame, Size};

use super::plane::Vector;

/// Enough to keep the thin black line between a display and a white bezel.
const PIXELS: f32 = 480_000.0;
/// Bounds the work on a photo that is a mere strip.
const MAX_SIDE: f32 = 1600.0;
/// The share of a photo that is no brighter than its white, which leaves out glints.
const WHITE_SHARE: f32 = 0.998;

pub(super) struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) levels: Vec<f32>,
    /// The level of the highlights, against which others are judged whatever the exposure.
    pub(super) white: f32,
}

impl Picture {
    pub(super) fn reduced(photo: &Frame) -> Self {
        let sides = [photo.size().width as f32, photo.size().height as f32];
        let factor = (PIXELS / (sides[0] * sides[1])).sqrt().min(MAX_SIDE / sides[0].max(sides[1])).min(1.0);
        let [width, height] = sides.map(|side| ((side * factor).round() as usize).max(1));
        let small = photo.resized(Size::new(width as u32, height as u32));
        let levels: Vec<_> = small.rgb().chunks_exact(3).map(brightness).collect();
        let white = quantile(levels.iter().copied(), WHITE_SHARE);
        Self { width, height, levels, white }
    }

    pub(super) fn size(&self) -> Vector {
        Vector::new(self.width as f32, self.height as f32)
    }

    pub(super) fn contains(&self, point: Vector) -> bool {
        (0.0..self.width as f32).contains(&point.x) && (0.0..self.height as f32).contains(&point.y)
    }

    pub(super) fn at(&self, point: Vector) -> f32 {
        interpolated(point, self.width, self.height, |index| self.levels[index])
    }
}

/// The brightness of the whole photo at `point`.
pub(super) fn level_at(photo: &Frame, point: Vector) -> f32 {
    let Size { width, height } = photo.size();
    interpolated(point, width as usize, height as usize, |index| brightness(&photo.rgb()[3 * index..][..3]))
}

/// The value that `share` of `values` lie below, or zero if there are none.
pub(super) fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

/// The strongest channel, so that a deep blue bar is not taken for black.
fn brightness(rgb: &[u8]) -> f32 {
    f32::from(rgb[0].max(rgb[1]).max(rgb[2]))
}

/// Beyond the border, the nearest pixel goes on.
fn interpolated(point: Vector, width: usize, height: usize, level: impl Fn(usize) -> f32) -> f32 {
    let neighbours = |position: f32, side: usize| {
        let position = (position - 0.5).max(0.0);
        let first = (position as usize).min(side - 1);
        (first, (first + 1).min(side - 1), (position - first as f32).min(1.0))
    };
    let ((left, right, across), (top, bottom, down)) =
        (neighbours(point.x, width), neighbours(point.y, height));
    let row = |y: usize| level(y * width + left) * (1.0 - across) + level(y * width + right) * across;
    row(top) * (1.0 - down) + row(bottom) * down
}
