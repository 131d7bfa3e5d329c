//! Fills and sums buffers on all threads, in pieces that stay in cache.

use std::mem::MaybeUninit;

use rayon::prelude::*;

// candle adds large gradients on a pool of its own, whose threads spin while they wait. That takes cores
// from ours and halves the speed of fine-tuning, and this variable is the only way to go without it.
ctor::declarative::ctor! {
    #[ctor(unsafe)]
    #[allow(unsafe_code)]
    fn keep_candle_off_its_own_threads() {
        // SAFETY: this runs before `main`, so there is no other thread to read the environment.
        unsafe { std::env::set_var("CANDLE_NUM_THREADS", "1") };
    }
}

/// How many values of a map with `channels` make one piece of element-wise work.
pub(crate) fn piece(channels: usize) -> usize {
    (8192 / channels).max(1) * channels
}

/// A new buffer, and what `fill` returned for each piece. `fill` gets the piece's offset and its
/// zeroed values: zeroing there, and not up front, saves a trip through memory.
#[allow(unsafe_code)]
pub(crate) fn build<R: Send>(
    length: usize,
    piece: usize,
    fill: impl Fn(usize, &mut [f32]) -> R + Sync,
) -> (Vec<f32>, Vec<R>) {
    let mut buffer = Vec::<f32>::with_capacity(length);
    let pieces = buffer.spare_capacity_mut()[..length].par_chunks_mut(piece).enumerate();
    let results = pieces
        .map(|(index, values)| {
            values.fill(MaybeUninit::new(0.0));
            // SAFETY: the line above initialised every value.
            let values = unsafe { &mut *(std::ptr::from_mut(values) as *mut [f32]) };
            fill(index * piece, values)
        })
        .collect();
    // SAFETY: the pieces cover `..length`, and each was initialised.
    unsafe { buffer.set_len(length) };
    (buffer, results)
}

/// Adds up equally long parts in order, so that the result does not depend on scheduling.
pub(crate) fn total(parts: Vec<Vec<f32>>) -> Vec<f32> {
    let add = |mut sum: Vec<f32>, part: Vec<f32>| {
        sum.iter_mut().zip(part).for_each(|(sum, value)| *sum += value);
        sum
    };
    parts.into_iter().reduce(add).unwrap_or_default()
}
