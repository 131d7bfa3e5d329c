//! The reductions and the gating that attention blocks are made of.

use candle_core::{Result, Tensor, bail};

use crate::operator::{Dims, Map, Node, Operator, Pass};
use crate::parallel::{build, piece};
use crate::simd::{Lanes, vectorised};

/// What a reduction removes, or what a gate is the same across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Pixels,
    Channels,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reduction {
    Mean,
    /// Of equal maxima, the first takes the gradient.
    Max,
}

/// Reduces `axis` to size 1.
pub fn reduce(input: &Tensor, axis: Axis, reduction: Reduction) -> Result<Tensor> {
    input.apply_op1(Node::new(Reduce(axis, reduction)))
}

/// Multiplies `input` by a `gate` that has size 1 along `axis`.
pub fn scale(input: &Tensor, gate: &Tensor, axis: Axis) -> Result<Tensor> {
    input.apply_op2(gate, Node::new(Scale(axis)))
}

impl Axis {
    fn reduced(self, dims: Dims) -> Dims {
        match self {
            Self::Pixels => Dims { height: 1, width: 1, ..dims },
            Self::Channels => Dims { channels: 1, ..dims },
        }
    }

    /// The maximum along this axis or, on the way to a mean, the sum.
    fn fold(self, Map { values, dims }: Map, reduction: Reduction) -> Vec<f32> {
        let (channels, length) = (dims.channels, self.reduced(dims).len());
        let first = if reduction == Reduction::Max { f32::NEG_INFINITY } else { 0.0 };
        let over_pixels = |offset: usize, out: &mut [f32]| {
            out.fill(first);
            vectorised!(channels, |simd| {
                for pixel in values[offset / channels * dims.image()..][..dims.image()].chunks_exact(channels)
                {
                    for at in simd.starts(channels) {
                        let (so_far, x) = (simd.load(out, at), simd.load(pixel, at));
                        if reduction == Reduction::Max { so_far.max(x) } else { so_far + x }.store(out, at);
                    }
                }
            });
        };
        let over_channels = |offset: usize, out: &mut [f32]| {
            vectorised!(channels, |simd| {
                for (out, pixel) in out.iter_mut().zip(values[offset * channels..].chunks_exact(channels)) {
                    let (mut most, mut sum) = (simd.splat(first), simd.splat(0.0));
                    for at in simd.starts(channels) {
                        (most, sum) = (most.max(simd.load(pixel, at)), sum + simd.load(pixel, at));
                    }
                    *out = if reduction == Reduction::Max { most.max_of_lanes() } else { sum.sum_of_lanes() };
                }
            });
        };
        match self {
            Self::Pixels => build(length, channels, over_pixels).0,
            Self::Channels => build(length, dims.width, over_channels).0,
        }
    }

    /// Repeats `small` along this axis up to `dims`, times `factors` where there are any.
    fn spread(self, small: &[f32], dims: Dims, factors: Option<&[f32]>) -> Vec<f32> {
        let channels = dims.channels;
        let fill = |offset: usize, out: &mut [f32]| {
            let (image, first) = (offset / dims.image() * channels, offset / channels);
            vectorised!(channels, |simd| {
                for (pixel, out) in (first..).zip(out.chunks_exact_mut(channels)) {
                    for at in simd.starts(channels) {
                        let value = match self {
                            Self::Pixels => simd.load(small, image + at),
                            Self::Channels => simd.splat(small[pixel]),
                        };
                        match factors {
                            Some(factors) => {
                                (value * simd.load(factors, pixel * channels + at)).store(out, at)
                            }
                            None => value.store(out, at),
                        }
                    }
                }
            });
        };
        build(dims.len(), dims.row(), fill).0
    }
}

struct Reduce(Axis, Reduction);

impl Operator<1> for Reduce {
    const NAME: &'static str = "reduce";
    type Saved = ();

    fn forward(&self, [input]: [Map; 1]) -> Result<(Vec<f32>, Dims, ())> {
        let Self(axis, reduction) = *self;
        let mut values = axis.fold(input, reduction);
        if reduction == Reduction::Mean {
            let count = (input.values.len() / values.len()) as f32;
            values.iter_mut().for_each(|sum| *sum /= count);
        }
        Ok((values, axis.reduced(input.dims), ()))
    }

    fn backward(&self, pass: Pass<1, ()>) -> [Option<Vec<f32>>; 1] {
        let (Self(axis, reduction), [Map { values, dims }]) = (self, pass.inputs);
        let (gradient, maxima, channels) = (pass.gradient.values, pass.output.values, dims.channels);
        let to_first_pixel = |offset: usize, out: &mut [f32]| {
            let first = offset / dims.image() * channels;
            let mut unclaimed = gradient[first..][..channels].to_vec();
            vectorised!(channels, |simd| {
                for (out, pixel) in
                    out.chunks_exact_mut(channels).zip(values[offset..].chunks_exact(channels))
                {
                    for at in simd.starts(channels) {
                        let left = simd.load(&unclaimed, at);
                        let claimed =
                            left.where_at_least(simd.load(pixel, at), simd.load(maxima, first + at));
                        claimed.store(out, at);
                        (left - claimed).store(&mut unclaimed, at);
                    }
                }
            });
        };
        let to_first_channel = |offset: usize, out: &mut [f32]| {
            for (pixel, out) in (offset / channels..).zip(out.chunks_exact_mut(channels)) {
                if let Some(at) =
                    values[pixel * channels..][..channels].iter().position(|&x| x == maxima[pixel])
                {
                    out[at] = gradient[pixel];
                }
            }
        };
        [Some(match (reduction, axis) {
            (Reduction::Mean, _) => {
                let count = (values.len() / gradient.len()) as f32;
                axis.spread(&gradient.iter().map(|value| value / count).collect::<Vec<_>>(), dims, None)
            }
            (Reduction::Max, Axis::Pixels) => build(dims.len(), dims.image(), to_first_pixel).0,
            (Reduction::Max, Axis::Channels) => build(dims.len(), dims.row(), to_first_channel).0,
        })]
    }
}

struct Scale(Axis);

impl Operator<2> for Scale {
    const NAME: &'static str = "scale";
    type Saved = ();

    fn forward(&self, [input, gate]: [Map; 2]) -> Result<(Vec<f32>, Dims, ())> {
        if gate.dims != self.0.reduced(input.dims) {
            bail!("cannot scale {:?} by {:?} across {:?}", input.dims, gate.dims, self.0);
        }
        Ok((self.0.spread(gate.values, input.dims, Some(input.values)), input.dims, ()))
    }

    fn backward(&self, pass: Pass<2, ()>) -> [Option<Vec<f32>>; 2] {
        let ([Map { values, dims }, gate], gradient) = (pass.inputs, pass.gradient.values);
        let (products, _) = build(dims.len(), piece(1), |offset, out| {
            let pairs = values[offset..].iter().zip(&gradient[offset..]);
            out.iter_mut().zip(pairs).for_each(|(out, (value, gradient))| *out = value * gradient);
        });
        let sums = self.0.fold(Map { values: &products, dims }, Reduction::Mean);
        [Some(self.0.spread(gate.values, dims, Some(gradient))), Some(sums)]
    }
}
