//! Fills and sums buffers on all threads, in pieces that stay in cache.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Mutex};

use candle_core::{Device, Result, Tensor};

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
    let pieces = images.flat_map(|image| image.chunks_mut(height * dims.row()));
    let results = share(Vec::from_iter(pieces.zip(dims.bands(height))), |(values, rows)| {
        values.fill(MaybeUninit::new(0.0));
        // SAFETY: the line above initialised every value.
        fill(rows, unsafe { values.assume_init_mut() })
    });
    // SAFETY: the pieces cover `..dims.len()`, there is a band for each, and each was initialised.
    unsafe { buffer.set_len(dims.len()) };
    (buffer, results)
}

/// A tensor that `fill` writes on all threads, `band` rows of one image at a time. It is given the image's number.
pub fn generate(
    [batch, height, width, channels]: [usize; 4],
    band: usize,
    fill: impl Fn(usize, Range<usize>, &mut [f32]) + Sync,
) -> Result<Tensor> {
    let dims = Dims::of(&(batch, height, width, channels).into())?;
    let (values, _) = build(dims, band, |Rows { image, range }, out| fill(image, range, out));
    Tensor::from_vec(values, dims.shape(), &Device::Cpu)
}

/// Does `jobs` on all threads, and gives their results in order.
///
/// Each thread begins with the same share of every map, which is then in its own cache, and goes on to the others'.
/// It stays awake until the last job is done: a layer takes little longer than waking a thread does.
pub(crate) fn share<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    let threads = rayon::current_num_threads().min(jobs.len());
    if threads < 2 {
        return jobs.into_iter().map(work).collect();
    }
    let mut slots = Vec::from_iter(jobs.into_iter().map(|job| (Some(job), None)));
    let length = slots.len().div_ceil(threads);
    let shares = Vec::from_iter(slots.chunks_mut(length).map(|share| Mutex::new(share.iter_mut())));
    // It counts the threads that are at work, and also counts one off that panics.
    let workers = Arc::new(());
    let help = || {
        let (at_work, own) = (workers.clone(), rayon::current_thread_index().unwrap_or(0));
        for turn in 0..shares.len() {
            let next = || {
                let mut share = shares[(own + turn) % shares.len()].lock().ok()?;
                if turn == 0 { share.next() } else { share.next_back() }
            };
            std::iter::from_fn(next).for_each(|(job, result)| *result = job.take().map(&work));
        }
        drop(at_work);
        while Arc::strong_count(&workers) > 1 {
            std::thread::yield_now();
        }
    };
    rayon::scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| help()));
        help();
    });
    slots.into_iter().filter_map(|(_, result)| result).collect()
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
