//! Cuts a sliding window's work into bands of output rows, each with its padded input at hand.

use std::borrow::Cow;

use crate::operator::{Dims, Map};

/// A window's size, its stride, and the zeros above and left of the map that it slides over.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub height: usize,
    pub width: usize,
    pub stride: usize,
    pub top: usize,
    pub left: usize,
}

impl Window {
    pub(crate) fn centred(size: usize, stride: usize) -> Self {
        Self { height: size, width: size, stride, top: size / 2, left: size / 2 }
    }
}

pub(crate) struct Bands<'a> {
    input: Map<'a>,
    window: Window,
    output: Dims,
    rows: usize,
}

/// The input of some whole rows of output.
pub(crate) struct Band<'a> {
    pub values: Cow<'a, [f32]>,
    /// The distance between two rows of `values`.
    pub pitch: usize,
    pub channels: usize,
    pub window: Window,
    pub output_rows: usize,
    pub output_width: usize,
}

impl<'a> Bands<'a> {
    pub(crate) fn new(input: Map<'a>, window: Window, output: Dims) -> Self {
        // Small enough for the cache, and for every thread to get several.
        let share = output.batch * output.height * output.width / (2 * rayon::current_num_threads());
        let most = share.min(256) / output.width;
        let rows = (1..=most).rev().find(|&rows| output.height.is_multiple_of(rows)).unwrap_or(1);
        Self { input, window, output, rows }
    }

    /// How many output values a band has.
    pub(crate) fn piece(&self) -> usize {
        self.rows * self.output.row()
    }

    /// The band whose output begins at `offset`.
    pub(crate) fn at(&self, offset: usize) -> Band<'a> {
        let Self { input, window, output, rows } = *self;
        let channels = input.dims.channels;
        let image = &input.values[offset / output.image() * input.dims.image()..][..input.dims.image()];
        let first = offset % output.image() / output.row() * window.stride;
        let height = (rows - 1) * window.stride + window.height;
        let pitch = ((output.width - 1) * window.stride + window.width) * channels;
        let values = if (window.height, window.width, window.stride) == (1, 1, 1) {
            Cow::Borrowed(&image[first * pitch..][..height * pitch])
        } else {
            let mut padded = Vec::with_capacity(height * pitch);
            for y in first..first + height {
                let end = padded.len() + pitch;
                if let Some(y) = y.checked_sub(window.top).filter(|&y| y < input.dims.height) {
                    padded.resize(padded.len() + window.left * channels, 0.0);
                    let length = input.dims.row().min(end - padded.len());
                    padded.extend_from_slice(&image[y * input.dims.row()..][..length]);
                }
                padded.resize(end, 0.0);
            }
            Cow::Owned(padded)
        };
        Band { values, pitch, channels, window, output_rows: rows, output_width: output.width }
    }
}

impl Band<'_> {
    /// Where each output pixel's window begins.
    pub(crate) fn windows(&self) -> Vec<usize> {
        let stride = self.window.stride;
        grid(self.output_rows, stride * self.pitch, self.output_width, stride * self.channels)
    }

    /// Where each pixel of a window lies, from the window's beginning.
    pub(crate) fn taps(&self) -> Vec<usize> {
        grid(self.window.height, self.pitch, self.window.width, self.channels)
    }
}

pub(crate) fn grid(rows: usize, pitch: usize, columns: usize, step: usize) -> Vec<usize> {
    let mut offsets = Vec::with_capacity(rows * columns);
    for row in 0..rows {
        offsets.extend((0..columns).map(|column| row * pitch + column * step));
    }
    offsets
}
