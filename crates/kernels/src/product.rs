//! The matrix product under every dense convolution. It reads its left matrix straight out of a
//! feature map, so nothing is unfolded or packed.

use pulp::Simd;

use crate::simd::{Lanes, Vector, vectorised};

/// A matrix that lies scattered in `values`. A row begins at one of `starts` and is made of `runs`,
/// `pitch` apart, each of `length` values, `step` apart.
pub(crate) struct Scattered<'a> {
    pub values: &'a [f32],
    pub starts: &'a [usize],
    pub runs: usize,
    pub pitch: usize,
    pub length: usize,
    pub step: usize,
}

/// `out += left x right`, where `right` and `out` are row-major with `columns` columns.
pub(crate) fn multiply(left: &Scattered, right: &[f32], columns: usize, out: &mut [f32]) {
    let reach = (left.runs - 1) * left.pitch + (left.length - 1) * left.step;
    assert!(left.starts.iter().all(|start| start + reach < left.values.len()));
    assert_eq!(right.len(), left.runs * left.length * columns);
    vectorised!(columns, |simd| panels(simd, left, right, columns, out));
}

/// Splits the columns into panels whose sums fill the registers.
#[inline(always)]
fn panels<S: Simd>(simd: S, left: &Scattered, right: &[f32], columns: usize, out: &mut [f32]) {
    let mut column = 0;
    while column < columns {
        column += match (columns - column) / S::F32_LANES {
            4.. if S::REGISTER_COUNT >= 32 => panel::<S, 6, 4>(simd, left, right, columns, column, out),
            3 if S::REGISTER_COUNT >= 32 => panel::<S, 6, 3>(simd, left, right, columns, column, out),
            2.. => panel::<S, 6, 2>(simd, left, right, columns, column, out),
            _ => panel::<S, 8, 1>(simd, left, right, columns, column, out),
        };
    }
}

/// Computes `VECTORS` vectors of columns from `column` on, `ROWS` rows at a time. Returns how many.
#[inline(always)]
#[allow(unsafe_code, clippy::needless_range_loop, reason = "fixed index loops unroll into registers")]
fn panel<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    left: &Scattered,
    right: &[f32],
    columns: usize,
    column: usize,
    out: &mut [f32],
) -> usize {
    let lanes = S::F32_LANES;
    for (starts, out) in left.starts.chunks(ROWS).zip(out.chunks_mut(ROWS * columns)) {
        // A short last tile repeats its last row, and drops the repeats.
        let mut rows = [left.values.as_ptr(); ROWS];
        for row in 0..ROWS {
            rows[row] = rows[row].wrapping_add(starts[row.min(starts.len() - 1)]);
        }
        let mut sums = [[simd.splat(0.0); VECTORS]; ROWS];
        let mut right = right.as_ptr().wrapping_add(column);
        for run in 0..left.runs {
            let mut at = run * left.pitch;
            for _ in 0..left.length {
                // SAFETY: `multiply` checked that `right` has a row for each turn of this loop, and
                // `panels` that this panel ends within a row.
                let factors = unsafe { right.cast::<[S::f32s; VECTORS]>().read_unaligned() };
                for row in 0..ROWS {
                    // SAFETY: `multiply` checked the furthest value of every row.
                    let value = simd.splat(unsafe { *rows[row].add(at) });
                    for vector in 0..VECTORS {
                        sums[row][vector] = value.mul_add(Vector(simd, factors[vector]), sums[row][vector]);
                    }
                }
                at += left.step;
                right = right.wrapping_add(columns);
            }
        }
        for row in 0..ROWS {
            if row < starts.len() {
                let out = &mut out[row * columns + column..][..VECTORS * lanes];
                for vector in 0..VECTORS {
                    sums[row][vector].add_to(out, vector * lanes);
                }
            }
        }
    }
    VECTORS * lanes
}
