//! Varies a screen the way that phones and themes vary it. No flip and no mosaic: no screen shows either.

use rand::Rng;
use rand::seq::SliceRandom;
use screen::{Frame, ImageError, Label, Rect, Scaling, Size};

use crate::Sample;

/// A box that is cut to less than this share of itself is no longer that element.
const LEAST_VISIBLE: f32 = 0.35;

/// The sample at a random scale, place and colouring, on a `canvas` of `padding`.
pub fn augment(
    sample: &Sample,
    canvas: Size,
    padding: [u8; 3],
    rng: &mut impl Rng,
) -> Result<(Frame, Vec<Label>), ImageError> {
    let frame = sample.frame()?;
    let long_side = canvas.width.max(canvas.height);
    let mut size = frame.size().fitted(Size::new(long_side, long_side));
    if rng.random_bool(0.7) {
        let (scale, aspect) = (rng.random_range(0.74..1.28), rng.random_range(0.92..1.08));
        let scaled = |side: u32, factor: f32| ((side as f32 * factor) as u32).max(1);
        size = Size::new(scaled(size.width, scale * aspect), scaled(size.height, scale));
    }
    let (left, top) = (offset(canvas.width, size.width, rng), offset(canvas.height, size.height, rng));
    let (x, y) = (left as f32, top as f32);
    let placed = Rect::new(x, y, x + size.width as f32, y + size.height as f32);

    let (channels, tones) = colouring(rng);
    let mut rgb = padding.repeat(canvas.width as usize * canvas.height as usize);
    let resized = frame.resized(size);
    let skip = |offset: i32| offset.max(0) as usize;
    for (to, from) in
        rgb.chunks_exact_mut(canvas.width as usize * 3).skip(skip(top)).zip(resized.rows().skip(skip(-top)))
    {
        for (to, from) in to.chunks_exact_mut(3).skip(skip(left)).zip(from.chunks_exact(3).skip(skip(-left)))
        {
            to.copy_from_slice(&channels.map(|channel| tones[usize::from(from[channel])]));
        }
    }

    let canvas_from_resized = Scaling::new(placed, size.rect());
    let visible = |Label { class, bounds }| {
        let whole = canvas_from_resized.rect(&bounds);
        let bounds = whole.intersection(&canvas.rect());
        (bounds.area() >= LEAST_VISIBLE * whole.area()).then_some(Label { class, bounds })
    };
    Ok((Frame::new(canvas, rgb), sample.labels(size).into_iter().filter_map(visible).collect()))
}

/// Where a side of `length` begins in `room`. Often at 0, since detection puts every frame there.
fn offset(room: u32, length: u32, rng: &mut impl Rng) -> i32 {
    const JITTER: i32 = 8;
    let spare = room as i32 - length as i32;
    if rng.random_bool(0.25) { 0 } else { rng.random_range(spare.min(0) - JITTER..=spare.max(0) + JITTER) }
}

/// An order of the colour channels, and what each tone becomes.
fn colouring(rng: &mut impl Rng) -> ([usize; 3], [u8; 256]) {
    let mut channels = [0, 1, 2];
    if rng.random_bool(0.5) {
        channels.shuffle(rng);
    }
    let (contrast, brightness) = if rng.random_bool(0.5) {
        (rng.random_range(0.75..1.1), rng.random_range(-12.0..12.0))
    } else {
        (1.0, 0.0)
    };
    let sign = if rng.random_bool(0.15) { -1.0 } else { 1.0 };
    (
        channels,
        std::array::from_fn(|tone| {
            ((tone as f32 - 127.5) * sign * contrast + 127.5 + brightness).round() as u8
        }),
    )
}
