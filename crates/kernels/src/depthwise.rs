//! Filters of one channel each, with a vector of channels' taps held in registers.
#![allow(clippy::needless_range_loop, reason = "fixed index loops unroll into registers")]

use pulp::Simd;

use crate::activation::{Finish, for_the};
use crate::band::Band;
use crate::isa::vectorised;
use crate::simd::{Lanes, Vector};

pub(crate) const SIZE: usize = 3;

/// `taps` are the rows and the columns of `weights`: all, or those of one phase of a stride-2 gradient.
pub(crate) fn slide(band: &Band, weights: &[f32], taps: [usize; 2], finish: Finish, out: &mut [f32]) {
    vectorised!(band.channels, |simd| match taps {
        [1, 1] => filter::<_, 1, 1>(simd, band, weights, finish, out),
        [1, 2] => filter::<_, 1, 2>(simd, band, weights, finish, out),
        [2, 1] => filter::<_, 2, 1>(simd, band, weights, finish, out),
        [2, 2] => filter::<_, 2, 2>(simd, band, weights, finish, out),
        _ => filter::<_, SIZE, SIZE>(simd, band, weights, finish, out),
    });
}

#[inline(always)]
fn filter<S: Simd, const HEIGHT: usize, const WIDTH: usize>(
    simd: S,
    band: &Band,
    weights: &[f32],
    finish: Finish,
    out: &mut [f32],
) {
    let (windows, weights) = (Windows::new(simd, band), simd.vectors(weights));
    let vectors = windows.vectors;
    for_the!(finish.activation(), |activation| {
        for (y, out) in simd.vectors_mut(out).chunks_exact_mut(band.output_width * vectors).enumerate() {
            for vector in 0..vectors {
                let bias = finish.bias(simd, vector * S::F32_LANES);
                let mut taps = [[bias; WIDTH]; HEIGHT];
                for tap in 0..HEIGHT * WIDTH {
                    taps[tap / WIDTH][tap % WIDTH].1 = weights[tap * vectors + vector];
                }
                windows.along::<HEIGHT, WIDTH>(
                    y,
                    vector,
                    #[inline(always)]
                    |x, window| {
                        // A sum for each row keeps the chains of dependent additions short.
                        let mut sum = bias;
                        for row in 0..HEIGHT {
                            let mut part = window[row][0] * taps[row][0];
                            for column in 1..WIDTH {
                                part = window[row][column].mul_add(taps[row][column], part);
                            }
                            sum = sum + part;
                        }
                        out[x * vectors + vector] = activation.value(sum).1;
                    },
                );
            }
        }
    });
}

/// Adds to `sums` the gradient of the weights, given that of the band's output.
pub(crate) fn weight_gradient(band: &Band, gradient: &[f32], sums: &mut [f32]) {
    vectorised!(band.channels, |simd| {
        let (windows, sums) = (Windows::new(simd, band), simd.vectors_mut(sums));
        let vectors = windows.vectors;
        for (y, gradient) in simd.vectors(gradient).chunks_exact(band.output_width * vectors).enumerate() {
            for vector in 0..vectors {
                let mut taps = [[simd.splat(0.0); SIZE]; SIZE];
                windows.along::<SIZE, SIZE>(
                    y,
                    vector,
                    #[inline(always)]
                    |x, window| {
                        let gradient = Vector(simd, gradient[x * vectors + vector]);
                        for row in 0..SIZE {
                            for column in 0..SIZE {
                                taps[row][column] = window[row][column].mul_add(gradient, taps[row][column]);
                            }
                        }
                    },
                );
                for tap in 0..SIZE * SIZE {
                    taps[tap / SIZE][tap % SIZE].put(true, &mut sums[tap * vectors + vector]);
                }
            }
        }
    });
}

/// A band, counted in vectors.
struct Windows<'a, S: Simd> {
    simd: S,
    values: &'a [S::f32s],
    /// Of one pixel.
    vectors: usize,
    pitch: usize,
    stride: usize,
    width: usize,
}

impl<'a, S: Simd> Windows<'a, S> {
    #[inline(always)]
    fn new(simd: S, band: &'a Band) -> Self {
        let (vectors, pitch) = (band.channels / S::F32_LANES, band.pitch() / S::F32_LANES);
        let (stride, width) = (band.window.stride, band.output_width);
        Self { simd, values: simd.vectors(&band.values), vectors, pitch, stride, width }
    }

    /// Visits the windows of one row of output, in one vector of channels.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn along<const HEIGHT: usize, const WIDTH: usize>(
        &self,
        y: usize,
        vector: usize,
        mut visit: impl FnMut(usize, [[Vector<S>; WIDTH]; HEIGHT]),
    ) {
        let Self { simd, values, vectors, pitch, stride, width } = *self;
        let place = |x: usize, row: usize, column: usize| {
            (y * stride + row) * pitch + (x * stride + column) * vectors + vector
        };
        assert!(place(width - 1, HEIGHT - 1, WIDTH - 1) < values.len());
        for x in 0..width {
            let mut window = [[simd.splat(0.0); WIDTH]; HEIGHT];
            for row in 0..HEIGHT {
                for column in 0..WIDTH {
                    // SAFETY: the furthest place was checked above.
                    window[row][column].1 = unsafe { *values.get_unchecked(place(x, row, column)) };
                }
            }
            visit(x, window);
        }
    }
}
