//! The reductions and the gating that attention blocks are made of.

use crate::isa::vectorised;
use crate::parallel::{Rows, build, share};
use crate::simd::{Lanes, Vector};
use crate::view::{Dims, View};

/// The axis that a reduction removes, or that a gate is broadcast along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Pixels,
    Channels,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reduction {
    Mean,
    Max,
}

impl Axis {
    pub(crate) fn reduced(self, dims: Dims) -> Dims {
        match self {
            Self::Pixels => Dims { height: 1, width: 1, ..dims },
            Self::Channels => Dims { channels: 1, ..dims },
        }
    }

    /// The maximum along this axis or, on the way to a mean, the sum.
    fn fold(self, View { values, dims }: View, reduction: Reduction) -> Vec<f32> {
        let (channels, small) = (dims.channels, self.reduced(dims));
        let first = if reduction == Reduction::Max { f32::NEG_INFINITY } else { 0.0 };
        let over_pixels = |rows: Rows| {
            let mut out = vec![first; channels];
            vectorised!(channels, |simd| {
                let (values, vectors) =
                    (simd.vectors(&values[dims.span(&rows)]), simd.starts(channels).count());
                for pixel in values.chunks_exact(vectors) {
                    for (out, &x) in simd.vectors_mut(&mut out).iter_mut().zip(pixel) {
                        let (so_far, x) = (Vector(simd, *out), Vector(simd, x));
                        *out = if reduction == Reduction::Max { so_far.max(x) } else { so_far + x }.1;
                    }
                }
            });
            out
        };
        let of_image = |bands: &[Vec<f32>]| {
            let join = if reduction == Reduction::Max { f32::max } else { |a, b| a + b };
            Vec::from_iter((0..channels).map(|at| bands.iter().map(|band| band[at]).fold(first, join)))
        };
        let over_channels = |rows: Rows, out: &mut [f32]| {
            vectorised!(channels, |simd| {
                for (out, pixel) in out.iter_mut().zip(values[dims.span(&rows)].chunks_exact(channels)) {
                    let (mut most, mut sum) = (simd.splat(first), simd.splat(0.0));
                    for at in simd.starts(channels) {
                        (most, sum) = (most.max(simd.load(pixel, at)), sum + simd.load(pixel, at));
                    }
                    *out = if reduction == Reduction::Max { most.max_of_lanes() } else { sum.sum_of_lanes() };
                }
            });
        };
        match self {
            Self::Pixels => {
                let bands = share(dims.bands(dims.band()), over_pixels);
                bands.chunks(bands.len() / dims.batch).flat_map(of_image).collect()
            }
            Self::Channels => build(small, small.band(), over_channels).0,
        }
    }

    /// Repeats `small` along this axis up to `dims`, times `factors` where there are any.
    pub(crate) fn spread(self, small: &[f32], dims: Dims, factors: Option<&[f32]>) -> Vec<f32> {
        let channels = dims.channels;
        let fill = |rows: Rows, out: &mut [f32]| {
            let (image, first) = (rows.image * channels, dims.span(&rows).start / channels);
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
        build(dims, dims.band(), fill).0
    }
}

pub(crate) fn reduce(input: View, axis: Axis, reduction: Reduction) -> Vec<f32> {
    let mut values = axis.fold(input, reduction);
    if reduction == Reduction::Mean {
        let count = (input.values.len() / values.len()) as f32;
        values.iter_mut().for_each(|sum| *sum /= count);
    }
    values
}

pub(crate) fn reduce_gradient(
    [input, output, gradient]: [View; 3],
    axis: Axis,
    reduction: Reduction,
) -> Vec<f32> {
    let (View { values, dims }, maxima, gradient) = (input, output.values, gradient.values);
    let channels = dims.channels;
    let to_first_pixel = |rows: Rows, out: &mut [f32]| {
        let first = rows.image * channels;
        let mut unclaimed = gradient[first..][..channels].to_vec();
        vectorised!(channels, |simd| {
            for (out, pixel) in
                out.chunks_exact_mut(channels).zip(values[dims.span(&rows)].chunks_exact(channels))
            {
                for at in simd.starts(channels) {
                    let left = simd.load(&unclaimed, at);
                    let claimed = left.where_at_least(simd.load(pixel, at), simd.load(maxima, first + at));
                    claimed.store(out, at);
                    (left - claimed).store(&mut unclaimed, at);
                }
            }
        });
    };
    let to_first_channel = |rows: Rows, out: &mut [f32]| {
        for (pixel, out) in (dims.span(&rows).start / channels..).zip(out.chunks_exact_mut(channels)) {
            if let Some(at) = values[pixel * channels..][..channels].iter().position(|&x| x == maxima[pixel])
            {
                out[at] = gradient[pixel];
            }
        }
    };
    match (reduction, axis) {
        (Reduction::Mean, _) => {
            let count = (values.len() / gradient.len()) as f32;
            axis.spread(&gradient.iter().map(|value| value / count).collect::<Vec<_>>(), dims, None)
        }
        (Reduction::Max, Axis::Pixels) => build(dims, dims.height, to_first_pixel).0,
        (Reduction::Max, Axis::Channels) => build(dims, dims.band(), to_first_channel).0,
    }
}

pub(crate) fn gate_gradient(View { values, dims }: View, gradient: View, axis: Axis) -> Vec<f32> {
    let (products, _) = build(dims, dims.band(), |rows, out| {
        let pairs = values[dims.span(&rows)].iter().zip(&gradient.values[dims.span(&rows)]);
        out.iter_mut().zip(pairs).for_each(|(out, (value, gradient))| *out = value * gradient);
    });
    axis.fold(View { values: &products, dims }, Reduction::Mean)
}
