//! Batch normalisation, by the batch's own statistics or by given ones.

use rayon::prelude::*;

use crate::activation::{Activation, Response};
use crate::parallel::piece;
use crate::simd::{Lanes, vectorised};

/// Added to every variance before its root is taken.
pub const NORM_EPSILON: f32 = 1e-3;

/// Each channel's mean and biased variance over a batch.
#[derive(Clone, Debug)]
pub struct Statistics {
    pub mean: Vec<f32>,
    pub variance: Vec<f32>,
}

/// Each channel's sum, then each channel's sum of squares.
pub(crate) fn moments(values: &[f32], channels: usize) -> Vec<f32> {
    let mut moments = vec![0.0; 2 * channels];
    let (sums, squares) = moments.split_at_mut(channels);
    vectorised!(channels, |simd| {
        for pixel in values.chunks_exact(channels) {
            for at in simd.starts(channels) {
                let x = simd.load(pixel, at);
                x.add_to(sums, at);
                (x * x).add_to(squares, at);
            }
        }
    });
    moments
}

impl Statistics {
    /// From the `moments` of the parts of a batch of `pixels`.
    pub(crate) fn of(parts: &[Vec<f32>], pixels: usize) -> Self {
        let channels = parts[0].len() / 2;
        // The variance is a small difference of large sums, so those are kept in f64.
        let mut means = vec![0.0; 2 * channels];
        for part in parts {
            means.iter_mut().zip(part).for_each(|(mean, &sum)| *mean += f64::from(sum) / pixels as f64);
        }
        let (means, squares) = means.split_at(channels);
        Self {
            mean: means.iter().map(|&mean| mean as f32).collect(),
            variance: means
                .iter()
                .zip(squares)
                .map(|(mean, square)| (square - mean * mean).max(0.0) as f32)
                .collect(),
        }
    }

    fn inverse_deviation(&self, channel: usize) -> f32 {
        (self.variance[channel] + NORM_EPSILON).sqrt().recip()
    }

    /// `affine` holds every channel's gain, then every channel's offset.
    pub(crate) fn response(&self, affine: &[f32], activation: Activation) -> Response {
        let channels = self.mean.len();
        let scale: Vec<_> = (0..channels).map(|c| affine[c] * self.inverse_deviation(c)).collect();
        let shift = (0..channels).map(|c| affine[channels + c] - self.mean[c] * scale[c]).collect();
        Response { scale, shift, activation }
    }

    /// The gradients of the values that were normalised, and of `affine`.
    pub(crate) fn backward(
        &self,
        response: &Response,
        inputs: &[f32],
        gradient: &[f32],
        are_own: bool,
    ) -> (Vec<f32>, Vec<f32>) {
        let channels = self.mean.len();
        let share = if are_own { channels as f32 / inputs.len() as f32 } else { 0.0 };
        let (mut chained, sums) = response.backward(inputs, gradient);
        let (offset, weighted) = sums.split_at(channels);
        let per_channel = |value: &dyn Fn(usize) -> f32| (0..channels).map(value).collect::<Vec<_>>();
        let gain = per_channel(&|c| (weighted[c] - self.mean[c] * offset[c]) * self.inverse_deviation(c));

        // An input also moves its own batch's mean and variance, which adds a line in that input.
        let scale = &response.scale[..];
        let slope = &per_channel(&|c| -scale[c] * gain[c] * self.inverse_deviation(c) * share)[..];
        let base = &per_channel(&|c| -scale[c] * offset[c] * share - slope[c] * self.mean[c])[..];
        let pieces = chained.par_chunks_mut(piece(channels)).zip(inputs.par_chunks(piece(channels)));
        pieces.for_each(|(chained, inputs)| {
            vectorised!(channels, |simd| {
                for (chained, input) in chained.chunks_exact_mut(channels).zip(inputs.chunks_exact(channels))
                {
                    for at in simd.starts(channels) {
                        let line = simd.load(input, at).mul_add(simd.load(slope, at), simd.load(base, at));
                        simd.load(chained, at).mul_add(simd.load(scale, at), line).store(chained, at);
                    }
                }
            });
        });
        (chained, [&gain, offset].concat())
    }
}
