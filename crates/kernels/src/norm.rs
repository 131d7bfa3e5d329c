//! Batch normalisation, by the batch's own statistics or by given ones.

use std::sync::Arc;

use candle_core::{Device, Result, Tensor, bail};

use crate::activation::{Activation, Response, for_the};
use crate::isa::vectorised;
use crate::map::{Map, Reader};
use crate::parallel::{build, total};
use crate::simd::{Lanes, Vector, prefetch_after};
use crate::view::{Dims, with_values};

/// Added to every variance before its root is taken.
pub const NORM_EPSILON: f32 = 1e-3;

/// Each channel's mean and biased variance.
pub(crate) struct Statistics {
    mean: Vec<f32>,
    variance: Vec<f32>,
    are_the_batchs: bool,
}

/// Each channel's sum, then each channel's sum of squares.
pub(crate) fn moments(values: &[f32], channels: usize) -> Vec<f32> {
    weighted_sums(values, values, channels)
}

/// Each channel's sum of `values`, then its sum of `values` times `weights`.
fn weighted_sums(values: &[f32], weights: &[f32], channels: usize) -> Vec<f32> {
    let mut sums = vec![0.0; 2 * channels];
    vectorised!(channels, |simd| {
        let values = simd.vectors(values);
        let weights = simd.vectors(weights);
        let pitch = simd.starts(channels).count();
        for (vector, at) in simd.starts(channels).enumerate() {
            let (mut plain, mut weighted) = (simd.splat(0.0), simd.splat(0.0));
            for (values, weights) in values.chunks_exact(pitch).zip(weights.chunks_exact(pitch)) {
                let value = Vector(simd, values[vector]);
                (plain, weighted) = (plain + value, value.mul_add(Vector(simd, weights[vector]), weighted));
            }
            plain.store(&mut sums, at);
            weighted.store(&mut sums, channels + at);
        }
    });
    sums
}

impl Statistics {
    pub(crate) fn given(tensor: &Tensor) -> Result<Self> {
        Ok(Self {
            mean: tensor.get(0)?.to_vec1()?,
            variance: tensor.get(1)?.to_vec1()?,
            are_the_batchs: false,
        })
    }

    /// From the `moments` of the parts of a batch of `pixels`.
    pub(crate) fn measured(parts: &[Vec<f32>], pixels: usize) -> Self {
        let channels = parts[0].len() / 2;
        // The variance is a small difference of large sums, so those are kept in f64.
        let mut sums = vec![0.0; 2 * channels];
        for part in parts {
            sums.iter_mut().zip(part).for_each(|(sum, &part)| *sum += f64::from(part));
        }
        let average = |index: usize| sums[index] / pixels as f64;
        Self {
            mean: (0..channels).map(|c| average(c) as f32).collect(),
            variance: (0..channels)
                .map(|c| (average(channels + c) - average(c).powi(2)).max(0.0) as f32)
                .collect(),
            are_the_batchs: true,
        }
    }

    pub(crate) fn tensor(&self) -> Result<Tensor> {
        Tensor::new(vec![&self.mean[..], &self.variance], &Device::Cpu)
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

    /// The gradients of the `inputs` that were normalised, and of `affine`.
    pub(crate) fn backward(
        &self,
        response: &Response,
        inputs: &Tensor,
        gradient: &Map,
    ) -> Result<(Map, Tensor)> {
        let dims @ Dims { channels, .. } = gradient.dims;
        if dims.shape() != *inputs.shape() {
            bail!("a gradient of {dims:?} is not of {:?}", inputs.shape());
        }
        let (chained, sums) = with_values(inputs, |inputs| {
            gradient.apply("norm gradient", dims, |gradient| chain(response, inputs, gradient))
        })??;
        let (offset, weighted) = sums.split_at(channels);
        let per_channel = |value: &dyn Fn(usize) -> f32| (0..channels).map(value).collect::<Vec<_>>();
        let gain = per_channel(&|c| (weighted[c] - self.mean[c] * offset[c]) * self.inverse_deviation(c));
        let line = |tensor, scale, shift| {
            Map::responding(
                tensor,
                Some(Arc::new(Response { scale, shift, activation: Activation::Identity })),
            )
        };
        let mut gradient = line(&chained, response.scale.clone(), vec![0.0; channels])?;
        if self.are_the_batchs {
            // An input also moves its batch's mean and variance, which adds a term linear in that input.
            let share = per_channel(&|c| -response.scale[c] * channels as f32 / dims.len() as f32);
            let slope = per_channel(&|c| share[c] * gain[c] * self.inverse_deviation(c));
            let base = per_channel(&|c| share[c] * offset[c] - slope[c] * self.mean[c]);
            gradient = gradient.add(&line(inputs, slope, base)?)?;
        }
        Ok((gradient, Tensor::new(vec![&gain[..], offset], &Device::Cpu)?))
    }
}

/// The gradient at `x * scale + shift`, and per channel its sum, then its sum weighted by `x`.
fn chain(response: &Response, inputs: &[f32], gradient: &Reader) -> (Vec<f32>, Vec<f32>) {
    let dims @ Dims { channels, .. } = gradient.dims();
    let (chained, sums) = build(dims, dims.band(), |rows, out| {
        let (inputs, gradient) = (&inputs[dims.span(&rows)], gradient.rows(&rows));
        vectorised!(channels, |simd| for_the!(response.activation, |activation| {
            let lines = simd.vectors(&response.scale).iter().zip(simd.vectors(&response.shift)).cycle();
            let given = simd.vectors(inputs).iter().zip(simd.vectors(&gradient));
            for ((out, (x, gradient)), (&scale, &shift)) in
                simd.vectors_mut(out).iter_mut().zip(given).zip(lines)
            {
                prefetch_after(x);
                prefetch_after(gradient);
                let x = Vector(simd, *x).mul_add(Vector(simd, scale), Vector(simd, shift));
                *out = activation.chain(x, Vector(simd, *gradient)).1;
            }
        }));
        weighted_sums(out, inputs, channels)
    });
    (chained, total(sums))
}
