//! The linear part of a convolution, and its two gradients.

use rayon::prelude::*;

use crate::band::{Band, Bands, Window, grid};
use crate::operator::{Dims, Map};
use crate::parallel::{build, total};
use crate::product::{Scattered, multiply};
use crate::simd::{Lanes, vectorised};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// Weights are `[size, size, inputs, outputs]`.
    Dense,
    /// Each channel has a filter of its own. Weights are `[size, size, 1, channels]`.
    Depthwise,
}

impl Filter {
    /// Slides `weights` over `input`. `finish` gets each band of the result while it is in cache.
    pub(crate) fn slide<R: Send>(
        self,
        input: Map,
        weights: &[f32],
        window: Window,
        output: Dims,
        finish: impl Fn(&mut [f32]) -> R + Sync,
    ) -> (Vec<f32>, Vec<R>) {
        let bands = Bands::new(input, window, output);
        build(output.len(), bands.piece(), |offset, out| {
            match self {
                Self::Dense => dense(&bands.at(offset), weights, output.channels, out),
                Self::Depthwise => depthwise(&bands.at(offset), weights, out),
            }
            finish(out)
        })
    }

    pub(crate) fn weight_gradient(
        self,
        input: Map,
        gradient: Map,
        window: Window,
        weights: usize,
    ) -> Vec<f32> {
        let bands = Bands::new(input, window, gradient.dims);
        let count = gradient.values.len() / bands.piece();
        let share = count.div_ceil(2 * rayon::current_num_threads()) * bands.piece();
        let parts = gradient.values.par_chunks(share).enumerate().map(|(part, values)| {
            let mut sums = vec![0.0; weights];
            for (index, values) in values.chunks(bands.piece()).enumerate() {
                let band = bands.at(part * share + index * bands.piece());
                match self {
                    Self::Dense => dense_gradient(&band, values, gradient.dims.channels, &mut sums),
                    Self::Depthwise => depthwise_gradient(&band, values, &mut sums),
                }
            }
            sums
        });
        total(parts.collect())
    }

    /// The input pixels at one place within the stride all met the same taps, so their gradient is
    /// a stride-1 convolution of `gradient` with those taps reversed.
    pub(crate) fn input_gradient(
        self,
        input: Dims,
        gradient: Map,
        weights: &[f32],
        window: Window,
    ) -> Vec<f32> {
        let Window { stride, width: size, .. } = window;
        let dims = Dims { channels: input.channels, ..gradient.dims };
        let met = |place: usize| -> (Vec<usize>, usize) {
            let taps: Vec<_> =
                (0..size).rev().filter(|tap| tap % stride == (place + size / 2) % stride).collect();
            let padding = (taps[0] - place - size / 2) / stride;
            (taps, padding)
        };
        let phase = |index: usize| {
            let ((rows, top), (columns, left)) = (met(index / stride), met(index % stride));
            let mut reversed = Vec::with_capacity(weights.len());
            for tap in rows.iter().flat_map(|row| columns.iter().map(move |column| row * size + column)) {
                let length = weights.len() / (size * size);
                self.transpose(&weights[tap * length..][..length], gradient.dims.channels, &mut reversed);
            }
            let window = Window { height: rows.len(), width: columns.len(), stride: 1, top, left };
            self.slide(gradient, &reversed, window, dims, |_| ()).0
        };
        if stride == 1 {
            return phase(0);
        }
        let phases: Vec<_> = (0..stride * stride).map(phase).collect();
        let interleave = |offset: usize, out: &mut [f32]| {
            let (image, y) = (offset / input.image(), offset % input.image() / input.row());
            let row = image * dims.image() + y / stride * dims.row();
            for (place, phase) in phases[y % stride * stride..][..stride].iter().enumerate() {
                let pixels = out.chunks_exact_mut(dims.channels).skip(place).step_by(stride);
                pixels
                    .zip(phase[row..].chunks_exact(dims.channels))
                    .for_each(|(to, from)| to.copy_from_slice(from));
            }
        };
        build(input.len(), input.row(), interleave).0
    }

    /// Appends one tap's weights with inputs and outputs swapped.
    fn transpose(self, tap: &[f32], outputs: usize, to: &mut Vec<f32>) {
        match self {
            Self::Dense => {
                (0..outputs).for_each(|output| to.extend(tap.chunks_exact(outputs).map(|row| row[output])))
            }
            Self::Depthwise => to.extend(tap),
        }
    }
}

fn dense(band: &Band, weights: &[f32], outputs: usize, out: &mut [f32]) {
    let windows = Scattered {
        values: &band.values,
        starts: &band.windows(),
        runs: band.window.height,
        pitch: band.pitch,
        length: band.window.width * band.channels,
        step: 1,
    };
    multiply(&windows, weights, outputs, out);
}

fn dense_gradient(band: &Band, gradient: &[f32], outputs: usize, sums: &mut [f32]) {
    let transposed_windows = Scattered {
        values: &band.values,
        starts: &grid(band.window.height, band.pitch, band.window.width * band.channels, 1),
        runs: band.output_rows,
        pitch: band.window.stride * band.pitch,
        length: band.output_width,
        step: band.window.stride * band.channels,
    };
    multiply(&transposed_windows, gradient, outputs, sums);
}

fn depthwise(band: &Band, weights: &[f32], out: &mut [f32]) {
    let (values, channels, taps) = (&band.values[..], band.channels, band.taps());
    vectorised!(channels, |simd| {
        for (out, window) in out.chunks_exact_mut(channels).zip(band.windows()) {
            for at in simd.starts(channels) {
                let mut sum = simd.splat(0.0);
                for (index, tap) in taps.iter().enumerate() {
                    sum = simd
                        .load(values, window + tap + at)
                        .mul_add(simd.load(weights, index * channels + at), sum);
                }
                sum.store(out, at);
            }
        }
    });
}

fn depthwise_gradient(band: &Band, gradient: &[f32], sums: &mut [f32]) {
    let (values, channels, taps) = (&band.values[..], band.channels, band.taps());
    vectorised!(channels, |simd| {
        for (gradient, window) in gradient.chunks_exact(channels).zip(band.windows()) {
            for at in simd.starts(channels) {
                let gradient = simd.load(gradient, at);
                for (index, tap) in taps.iter().enumerate() {
                    (simd.load(values, window + tap + at) * gradient).add_to(sums, index * channels + at);
                }
            }
        }
    });
}
