//! The input of a sliding window for some rows of output: padded, in one piece and in cache.

use crate::bf16::{pair, pair_halves};
use crate::int8::{BLOCK, Scale};
use crate::map::{Reader, Values};
use crate::parallel::{Rows, Scratch};
use crate::product::Grid;
use crate::view::Dims;

/// A window's size, its stride, and the zeros above and left of the map that it slides over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub size: usize,
    pub stride: usize,
    pub padding: usize,
}

impl Window {
    pub(crate) const PIXEL: Self = Self::centred(1, 1);

    /// One of even size reaches further down and right.
    pub(crate) const fn centred(size: usize, stride: usize) -> Self {
        Self { size, stride, padding: (size - 1) / 2 }
    }

    /// How many rows or columns of input this many of output need.
    fn reach(self, outputs: usize) -> usize {
        (outputs - 1) * self.stride + self.size
    }

    /// The rows of a map of `dims` that these rows of output need.
    fn reads(self, rows: &Rows, dims: Dims) -> Rows {
        let first = rows.range.start * self.stride;
        let end = dims.height.min(first + self.reach(rows.range.len()) - self.padding);
        Rows { image: rows.image, range: first.saturating_sub(self.padding)..end }
    }
}

pub(crate) struct Band<'a> {
    pub values: Values<'a>,
    pub channels: usize,
    pub window: Window,
    pub output_rows: usize,
    pub output_width: usize,
}

impl<'a> Band<'a> {
    /// `rows` are the output's, and may go beyond its last.
    pub(crate) fn new(input: &Reader<'a>, window: Window, rows: &Rows) -> Self {
        let dims = input.dims();
        if window == Window::PIXEL && rows.range.end <= dims.height {
            let (output_rows, output_width) = (rows.range.len(), dims.width);
            return Self {
                values: input.rows(rows),
                channels: dims.channels,
                window,
                output_rows,
                output_width,
            };
        }
        let read = window.reads(rows, dims);
        Self::padded(dims, window, rows, 0.0, |inside, pitch| input.fill(&read, inside, pitch))
    }

    /// In bytes, with each four channels made one.
    pub(crate) fn quantised(input: &Reader, window: Window, rows: &Rows) -> (Self, Scale) {
        let (channels, read) = (input.dims().channels, window.reads(rows, input.dims()));
        let (parts, dims) = (input.parts(&read, BLOCK), Dims { channels: channels / 4, ..input.dims() });
        let scale = Scale::of(&parts);
        let fill = |inside: &mut [f32], pitch: usize| {
            for part in &parts {
                let rows = inside.chunks_mut(pitch).map(|row| &mut row[..dims.row()]);
                scale.quantise(part, read.range.clone().zip(rows), channels);
            }
        };
        (Self::padded(dims, window, rows, scale.padding(), fill), scale)
    }

    /// `fill` writes the rows of a map of `dims` that the window reads, a pitch apart.
    fn padded(
        dims: Dims,
        window: Window,
        rows: &Rows,
        padding: f32,
        fill: impl FnOnce(&mut [f32], usize),
    ) -> Self {
        let (output_rows, output_width) = (rows.range.len(), dims.width.div_ceil(window.stride));
        let (pitch, left) = (window.reach(output_width) * dims.channels, window.padding * dims.channels);
        let mut values = Scratch::new(window.reach(output_rows) * pitch);
        let rows_above = window.padding.saturating_sub(rows.range.start * window.stride);
        let (above, rest) = values.split_at_mut(rows_above * pitch);
        let (inside, below) = rest.split_at_mut(window.reads(rows, dims).range.len() * pitch);
        fill(&mut inside[left..], pitch);
        for row in inside.chunks_exact_mut(pitch) {
            row[..left].fill(padding);
            row[left + dims.row()..].fill(padding);
        }
        above.fill(padding);
        below.fill(padding);
        Self { values: Values::Made(values), channels: dims.channels, window, output_rows, output_width }
    }

    /// In bf16, with the first half of each pixel's channels paired with the second.
    pub(crate) fn channels_paired(self) -> Self {
        let (mut pairs, channels) = (Scratch::new(self.values.len() / 2), self.channels / 2);
        pair_halves(&self.values, channels, &mut pairs);
        Self { values: Values::Made(pairs), channels, ..self }
    }

    /// In bf16, with the upper half of the output's rows paired with the lower.
    pub(crate) fn rows_paired(self) -> Self {
        let output_rows = self.output_rows / 2;
        let length = self.window.reach(output_rows) * self.pitch();
        let (mut pairs, lower) = (Scratch::new(length), self.values.len() - length);
        pair([(&self.values[..length], &self.values[lower..])].into_iter(), length, &mut pairs);
        Self { values: Values::Made(pairs), output_rows, ..self }
    }

    /// The distance between two rows of `values`.
    pub(crate) fn pitch(&self) -> usize {
        self.window.reach(self.output_width) * self.channels
    }

    /// Where each output pixel's window begins.
    pub(crate) fn windows(&self) -> Grid {
        let (pitch, step) = (self.window.stride * self.pitch(), self.window.stride * self.channels);
        Grid { rows: self.output_rows, pitch, columns: self.output_width, step }
    }

    /// Where a window's values lie from its beginning, if it has this many rows and columns of taps.
    pub(crate) fn window(&self, [rows, columns]: [usize; 2]) -> Grid {
        Grid { rows, pitch: self.pitch(), columns: columns * self.channels, step: 1 }
    }
}
