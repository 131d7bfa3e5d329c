//! Activations, each applied after a scale and a shift per channel.

use pulp::Simd;

use crate::parallel::{build, piece, total};
use crate::simd::{Lanes, Vector, vectorised};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Identity,
    Relu,
    Silu,
    Sigmoid,
}

impl Activation {
    #[inline(always)]
    fn value<S: Simd>(self, x: Vector<S>) -> Vector<S> {
        match self {
            Self::Identity => x,
            Self::Relu => x.max(x.0.splat(0.0)),
            Self::Silu => x * x.sigmoid(),
            Self::Sigmoid => x.sigmoid(),
        }
    }

    /// The gradient at `x`, from the gradient at the activation's value.
    #[inline(always)]
    fn chain<S: Simd>(self, x: Vector<S>, gradient: Vector<S>) -> Vector<S> {
        let one = x.0.splat(1.0);
        match self {
            Self::Identity => gradient,
            Self::Relu => gradient.where_at_least(x, x.0.splat(f32::MIN_POSITIVE)),
            Self::Silu => {
                let sigmoid = x.sigmoid();
                gradient * sigmoid * x.mul_add(one - sigmoid, one)
            }
            Self::Sigmoid => {
                let sigmoid = x.sigmoid();
                gradient * sigmoid * (one - sigmoid)
            }
        }
    }
}

/// `activation(x * scale + shift)`, with a scale and a shift for each channel.
pub(crate) struct Response {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub activation: Activation,
}

impl Response {
    pub(crate) fn apply(&self, values: &mut [f32]) {
        let (channels, activation) = (self.scale.len(), self.activation);
        let (scale, shift) = (&self.scale[..], &self.shift[..channels]);
        vectorised!(channels, |simd| {
            for pixel in values.chunks_exact_mut(channels) {
                for at in simd.starts(channels) {
                    let x = simd.load(pixel, at).mul_add(simd.load(scale, at), simd.load(shift, at));
                    activation.value(x).store(pixel, at);
                }
            }
        });
    }

    /// The gradient at `x * scale + shift`, and per channel its sum, then its sum weighted by `x`.
    pub(crate) fn backward(&self, inputs: &[f32], gradient: &[f32]) -> (Vec<f32>, Vec<f32>) {
        let (channels, activation) = (self.scale.len(), self.activation);
        let (scale, shift) = (&self.scale[..], &self.shift[..channels]);
        let (chained, sums) = build(inputs.len(), piece(channels), |start, out| {
            let mut sums = vec![0.0; 2 * channels];
            let (plain, weighted) = sums.split_at_mut(channels);
            let given = inputs[start..].chunks_exact(channels).zip(gradient[start..].chunks_exact(channels));
            vectorised!(channels, |simd| {
                for (out, (input, gradient)) in out.chunks_exact_mut(channels).zip(given) {
                    for at in simd.starts(channels) {
                        let x = simd.load(input, at);
                        let shifted = x.mul_add(simd.load(scale, at), simd.load(shift, at));
                        let chained = activation.chain(shifted, simd.load(gradient, at));
                        chained.store(out, at);
                        chained.add_to(plain, at);
                        (chained * x).add_to(weighted, at);
                    }
                }
            });
            sums
        });
        (chained, total(sums))
    }
}
