//! Fills and sums buffers on all threads, in pieces that stay in cache.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut, Range};

use rayon::prelude::*;

use crate::view::Dims;

/// Some whole rows of one image.
#[derive(Clone)]
pub(crate) struct Rows {
    pub image: usize,
    pub range: Range<usize>,
}

impl Dims {
    /// How many rows make a band that stays in cache, with as many bands for each thread.
    pub(crate) fn band(self) -> usize {
        const PIXELS: usize = 384;
        let threads = rayon::current_num_threads().div_ceil(self.batch);
        self.height.div_ceil(self.height.div_ceil((PIXELS / self.width).max(1)).next_multiple_of(threads))
    }

    pub(crate) fn bands(self, height: usize) -> Vec<Rows> {
        let of_image = |image| {
            (0..self.height)
                .step_by(height)
                .map(move |first| Rows { image, range: first..self.height.min(first + height) })
        };
        (0..self.batch).flat_map(of_image).collect()
    }

    pub(crate) fn span(self, rows: &Rows) -> Range<usize> {
        let offset = |y: usize| rows.image * self.image() + y * self.row();
        offset(rows.range.start)..offset(rows.range.end)
    }
}

/// A new map's values, and what `fill` returned for each band of `height` rows. `fill` gets zeroed
/// values: zeroing there, and not up front, saves a trip through memory.
#[allow(unsafe_code)]
pub(crate) fn build<R: Send>(
    dims: Dims,
    height: usize,
    fill: impl Fn(Rows, &mut [f32]) -> R + Sync,
) -> (Vec<f32>, Vec<R>) {
    let mut buffer = Vec::<f32>::with_capacity(dims.len());
    let images = buffer.spare_capacity_mut()[..dims.len()].chunks_mut(dims.image());
    let pieces = Vec::from_iter(images.flat_map(|image| image.chunks_mut(height * dims.row())));
    let results = (pieces, dims.bands(height))
        .into_par_iter()
        .map(|(values, rows)| {
            values.fill(MaybeUninit::new(0.0));
            // SAFETY: the line above initialised every value.
            fill(rows, unsafe { values.assume_init_mut() })
        })
        .collect();
    // SAFETY: the pieces cover `..dims.len()`, there is a band for each, and each was initialised.
    unsafe { buffer.set_len(dims.len()) };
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

thread_local! {
    static SPARE: RefCell<Vec<Vec<f32>>> = const { RefCell::new(Vec::new()) };
}

/// A per-thread buffer for one band, reused so that it stays in cache. It is not cleared.
pub(crate) struct Scratch {
    buffer: Vec<f32>,
    span: Range<usize>,
}

impl Scratch {
    pub(crate) fn new(length: usize) -> Self {
        const CACHE_LINE: usize = 64;
        let mut buffer = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        buffer.resize(buffer.len().max(length + CACHE_LINE), 0.0);
        let start = buffer.as_ptr().align_offset(CACHE_LINE);
        Self { buffer, span: start..start + length }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.buffer)));
    }
}

impl Deref for Scratch {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.buffer[self.span.clone()]
    }
}

impl DerefMut for Scratch {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[self.span.clone()]
    }
}
