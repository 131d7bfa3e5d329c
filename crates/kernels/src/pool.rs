//! Max pooling at stride 1, as in spatial pyramid pooling, and the sums that undo upsampling.

use std::ops::Range;

use crate::isa::vectorised;
use crate::map::Reader;
use crate::parallel::{Rows, build};
use crate::simd::Lanes;
use crate::view::{Dims, View};

fn around(centre: usize, size: usize, end: usize) -> Range<usize> {
    centre.saturating_sub(size / 2)..end.min(centre + size / 2 + 1)
}

pub(crate) fn max(View { values, dims }: View, size: usize) -> Vec<f32> {
    let fill = |rows: Rows, out: &mut [f32]| {
        let image = &values[rows.image * dims.image()..];
        let mut of_columns = vec![0.0; dims.row()];
        vectorised!(dims.channels, |simd| {
            for (y, out) in rows.range.zip(out.chunks_exact_mut(dims.row())) {
                for at in simd.starts(dims.row()) {
                    let mut most = simd.splat(f32::NEG_INFINITY);
                    for y in around(y, size, dims.height) {
                        most = most.max(simd.load(image, y * dims.row() + at));
                    }
                    most.store(&mut of_columns, at);
                }
                for (x, out) in out.chunks_exact_mut(dims.channels).enumerate() {
                    for at in simd.starts(dims.channels) {
                        let mut most = simd.splat(f32::NEG_INFINITY);
                        for x in around(x, size, dims.width) {
                            most = most.max(simd.load(&of_columns, x * dims.channels + at));
                        }
                        most.store(out, at);
                    }
                }
            }
        });
    };
    build(dims, dims.band(), fill).0
}

pub(crate) fn max_gradient(
    View { values, dims }: View,
    maxima: View,
    gradient: View,
    size: usize,
) -> Vec<f32> {
    let (gradient, _) = build(dims, dims.height, |rows, out| {
        let [values, maxima, gradient] =
            [values, maxima.values, gradient.values].map(|all| &all[dims.span(&rows)]);
        vectorised!(dims.channels, |simd| {
            for pixel in 0..dims.height * dims.width {
                let rows = around(pixel / dims.width, size, dims.height);
                let columns = around(pixel % dims.width, size, dims.width);
                for at in simd.starts(dims.channels) {
                    let most = simd.load(maxima, pixel * dims.channels + at);
                    let mut unclaimed = simd.load(gradient, pixel * dims.channels + at);
                    for y in rows.clone() {
                        for x in columns.clone() {
                            let source = y * dims.row() + x * dims.channels + at;
                            let claimed = unclaimed.where_at_least(simd.load(values, source), most);
                            claimed.add_to(out, source);
                            unclaimed = unclaimed - claimed;
                        }
                    }
                }
            }
        });
    });
    gradient
}

pub(crate) fn sums_of_four(large: &Reader) -> Vec<f32> {
    let dims = Dims { height: large.dims().height / 2, width: large.dims().width / 2, ..large.dims() };
    let (right, below) = (dims.channels, 2 * dims.row());
    let (sums, _) = build(dims, dims.band(), |Rows { image, range }, out| {
        let values = large.rows(&Rows { image, range: 2 * range.start..2 * range.end });
        vectorised!(dims.channels, |simd| {
            for (out, rows) in out.chunks_exact_mut(dims.row()).zip(values.chunks_exact(2 * below)) {
                for (x, out) in out.chunks_exact_mut(dims.channels).enumerate() {
                    let square = &rows[2 * x * right..];
                    for at in simd.starts(dims.channels) {
                        let upper = simd.load(square, at) + simd.load(square, right + at);
                        let lower = simd.load(square, below + at) + simd.load(square, below + right + at);
                        (upper + lower).store(out, at);
                    }
                }
            }
        });
    });
    sums
}
