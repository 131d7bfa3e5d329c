//! Varies a screen the way that phones and themes vary it. No flip: no screen shows one.

use std::ops::Range;

use rand::Rng;
use rand::seq::SliceRandom;
use screen::{Frame, Label, Rect, Scaling, Size};

use crate::set::WHOLE;

/// A box that is cut to less than this share of itself is no longer that element.
const MIN_VISIBLE: f32 = 0.35;

/// A random scale, place and colouring of one screen on a canvas.
pub struct Variation {
    canvas: Size,
    size: Size,
    corner: [i32; 2],
    channels: [usize; 3],
    tones: [u8; 256],
}

impl Variation {
    /// In the screen's own colours. At a scale of 1, its longer side is as long as the canvas'.
    pub fn new(screen: Size, canvas: Size, scales: Range<f32>, rng: &mut impl Rng) -> Self {
        let long_side = canvas.width.max(canvas.height);
        let mut size = screen.fitted(Size::new(long_side, long_side));
        if rng.random_bool(0.7) {
            let (scale, aspect) = (rng.random_range(scales), rng.random_range(0.92..1.08));
            let scaled = |side: u32, factor: f32| ((side as f32 * factor) as u32).max(1);
            size = Size::new(scaled(size.width, scale * aspect), scaled(size.height, scale));
        }
        let corner = [offset(canvas.width, size.width, rng), offset(canvas.height, size.height, rng)];
        Self { canvas, size, corner, channels: [0, 1, 2], tones: std::array::from_fn(|tone| tone as u8) }
    }

    pub fn recoloured(mut self, rng: &mut impl Rng) -> Self {
        if rng.random_bool(0.5) {
            self.channels.shuffle(rng);
        }
        let (contrast, brightness) = if rng.random_bool(0.5) {
            (rng.random_range(0.75..1.1), rng.random_range(-12.0..12.0))
        } else {
            (1.0, 0.0)
        };
        let sign = if rng.random_bool(0.15) { -1.0 } else { 1.0 };
        let tone =
            |tone: u8| ((f32::from(tone) - 127.5) * sign * contrast + 127.5 + brightness).round() as u8;
        Self { tones: self.tones.map(tone), ..self }
    }

    /// The canvas, with `padding` around the screen.
    pub fn frame(&self, screen: &Frame, padding: [u8; 3]) -> Frame {
        let Self { canvas, size, corner: [left, top], channels, tones } = *self;
        let mut rgb = padding.repeat(canvas.width as usize * canvas.height as usize);
        let (resized, skip) = (screen.resized(size), |offset: i32| offset.max(0) as usize);
        for (to, from) in rgb
            .chunks_exact_mut(canvas.width as usize * 3)
            .skip(skip(top))
            .zip(resized.rows().skip(skip(-top)))
        {
            for (to, from) in
                to.chunks_exact_mut(3).skip(skip(left)).zip(from.chunks_exact(3).skip(skip(-left)))
            {
                to.copy_from_slice(&channels.map(|channel| tones[usize::from(from[channel])]));
            }
        }
        Frame::new(canvas, rgb)
    }

    /// Where labels in pixels of the screen, which has `size`, are on the canvas.
    pub fn moved(&self, labels: &[Label], size: Size) -> Vec<Label> {
        let scaling = Scaling::new(WHOLE, size.rect());
        let fraction = |label: &Label| Label { bounds: scaling.rect(&label.bounds), ..label.clone() };
        self.labels(&Vec::from_iter(labels.iter().map(fraction)))
    }

    /// Where labels in fractions of the screen are on the canvas.
    pub(crate) fn labels(&self, fractions: &[Label]) -> Vec<Label> {
        let [x, y] = self.corner.map(|offset| offset as f32);
        let placed = Rect::new(x, y, x + self.size.width as f32, y + self.size.height as f32);
        let visible = |label: &Label| {
            let whole = Scaling::new(placed, WHOLE).rect(&label.bounds);
            let bounds: Rect = whole.intersection(&self.canvas.rect());
            (bounds.area() >= MIN_VISIBLE * whole.area()).then(|| Label { bounds, ..label.clone() })
        };
        fractions.iter().filter_map(visible).collect()
    }
}

/// Where a side of `length` begins in `room`. Often at 0, since detection puts every frame there.
fn offset(room: u32, length: u32, rng: &mut impl Rng) -> i32 {
    const JITTER: i32 = 8;
    let spare = room as i32 - length as i32;
    if rng.random_bool(0.25) { 0 } else { rng.random_range(spare.min(0) - JITTER..=spare.max(0) + JITTER) }
}
