//! Reading a frame between its pixels, and painting one on all cores.

use rayon::prelude::*;
use screen::{Frame, Size};

/// The colour at a place, where a pixel's own centre is at a half. Beyond the frame, its edge goes on.
#[inline]
pub(crate) fn sample(frame: &Frame, x: f32, y: f32) -> [f32; 3] {
    let split = |at: f32, side: u32| {
        let at = (at - 0.5).max(0.0).min((side - 1) as f32);
        (at as usize, (at as usize + 1).min(side as usize - 1), at - (at as u32) as f32)
    };
    let (size, pixels) = (frame.size(), frame.rgb().as_chunks::<3>().0);
    let ((left, right, across), (top, bottom, down)) = (split(x, size.width), split(y, size.height));
    let mix = |a: [f32; 3], b: [f32; 3], share: f32| [0, 1, 2].map(|at| a[at] + share * (b[at] - a[at]));
    let row = |y: usize| {
        let pixel = |x: usize| pixels[y * size.width as usize + x].map(f32::from);
        mix(pixel(left), pixel(right), across)
    };
    mix(row(top), row(bottom), down)
}

pub(crate) fn lightness([red, green, blue]: [f32; 3]) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// `row` gets each row's number and its pixels.
pub(crate) fn paint(size: Size, row: impl Fn(usize, &mut [[u8; 3]]) + Sync) -> Frame {
    let mut pixels = vec![[0; 3]; size.width as usize * size.height as usize];
    pixels.par_chunks_exact_mut(size.width as usize).enumerate().for_each(|(y, pixels)| row(y, pixels));
    Frame::new(size, pixels.into_flattened())
}

/// The value that `share` of `values` lie under.
pub(crate) fn percentile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    let at = (share * (values.len() - 1) as f32) as usize;
    *values.select_nth_unstable_by(at, f32::total_cmp).1
}
