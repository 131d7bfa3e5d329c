//! The matrix product under every dense convolution. It reads its left matrix straight out of a
//! feature map, so nothing is unfolded.
#![allow(unsafe_code, clippy::needless_range_loop, reason = "fixed index loops unroll into registers")]

use std::hint::black_box;
use std::time::Instant;

use pulp::Simd;

use crate::activation::{Activation, Finish};
use crate::isa::vectorised;
use crate::simd::{Lanes, Vector};
use crate::{Precision, bf16, int8};

/// Offsets in rows that are `pitch` apart, each of `columns` that are `step` apart.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub rows: usize,
    pub pitch: usize,
    pub columns: usize,
    pub step: usize,
}

impl Grid {
    fn last(self) -> usize {
        (self.rows - 1) * self.pitch + (self.columns - 1) * self.step
    }

    /// The next `COUNT` offsets from a row and a column, which it moves on. The last offset repeats.
    #[inline(always)]
    fn next<const COUNT: usize>(self, [row, column]: &mut [usize; 2]) -> [usize; COUNT] {
        let mut offsets = [*row * self.pitch + *column * self.step; COUNT];
        if *column + COUNT < self.columns {
            (0..COUNT).for_each(|index| offsets[index] += index * self.step);
            *column += COUNT;
            return offsets;
        }
        for offset in &mut offsets {
            *offset = self.last().min(*row * self.pitch + *column * self.step);
            (*row, *column) = if *column + 1 < self.columns { (*row, *column + 1) } else { (*row + 1, 0) };
        }
        offsets
    }
}

/// A matrix that lies scattered in `values`. A row begins at one of `starts`, and has its values `along` from there.
pub(crate) struct Scattered<'a> {
    pub values: &'a [f32],
    pub starts: Grid,
    pub along: Grid,
}

/// A matrix cut into panels of columns, each in the order in which the product reads it.
pub(crate) struct Panels<V> {
    pub values: V,
    pub columns: usize,
    /// Below f32, every value of this matrix and of the left one holds several factors.
    pub precision: Precision,
}

/// How many vectors wide a panel is: as many as leave the registers room for a tile's sums.
#[inline(always)]
fn panel_vectors<S: Simd>(_: S, columns: usize) -> usize {
    let most = if S::REGISTER_COUNT >= 32 { 4 } else { 2 };
    (2..=most).rev().find(|vectors| (columns / S::F32_LANES).is_multiple_of(*vectors)).unwrap_or(1)
}

/// Cuts a row-major `matrix` into panels.
pub(crate) fn cut(matrix: &[f32], columns: usize, panels: &mut [f32]) {
    vectorised!(columns, |simd| {
        let (matrix, width) = (simd.vectors(matrix), panel_vectors(simd, columns));
        let pitch = simd.starts(columns).count();
        for (index, panel) in
            simd.vectors_mut(panels).chunks_exact_mut(matrix.len() / pitch * width).enumerate()
        {
            for (to, row) in panel.chunks_exact_mut(width).zip(matrix.chunks_exact(pitch)) {
                to.iter_mut().zip(&row[index * width..]).for_each(|(to, from)| *to = *from);
            }
        }
    });
}

/// `left x right`, into the row-major `out`.
pub(crate) fn multiply(left: &Scattered, right: &Panels<impl AsRef<[f32]>>, finish: Finish, out: &mut [f32]) {
    let Panels { columns, precision, .. } = *right;
    Product { left, right: right.values.as_ref(), columns, finish, out }.compute(precision);
    finish.activation().apply_curve(out);
}

pub(crate) struct Product<'a> {
    left: &'a Scattered<'a>,
    right: &'a [f32],
    pub columns: usize,
    finish: Finish<'a>,
    out: &'a mut [f32],
}

/// Adds the product of its first two arguments to the third.
pub(crate) trait MulAdd<S: Simd>: Fn(Vector<S>, Vector<S>, Vector<S>) -> Vector<S> + Copy {}
impl<S: Simd, F: Fn(Vector<S>, Vector<S>, Vector<S>) -> Vector<S> + Copy> MulAdd<S> for F {}

impl Product<'_> {
    fn compute(self, precision: Precision) {
        let Self { left, right, columns, .. } = self;
        assert_eq!(self.out.len(), left.starts.rows * left.starts.columns * columns);
        assert!(left.starts.last() + left.along.last() < left.values.len());
        assert_eq!(right.len(), left.along.rows * left.along.columns * columns);
        match precision {
            Precision::F32 => vectorised!(columns, |simd| self.in_tiles(
                simd,
                #[inline(always)]
                |a, b, sum| a.mul_add(b, sum)
            )),
            Precision::Bf16 => bf16::multiply(self),
            Precision::Int8 => int8::multiply(self),
        }
    }

    #[inline(always)]
    pub(crate) fn in_tiles<S: Simd>(self, simd: S, mul_add: impl MulAdd<S>) {
        match (panel_vectors(simd, self.columns), S::REGISTER_COUNT >= 32) {
            (4, true) => self.tiles::<S, 6, 4>(simd, mul_add),
            (3, true) => self.tiles::<S, 8, 3>(simd, mul_add),
            (2, true) => self.tiles::<S, 8, 2>(simd, mul_add),
            (2, false) => self.tiles::<S, 6, 2>(simd, mul_add),
            _ => self.tiles::<S, 8, 1>(simd, mul_add),
        }
    }

    /// Computes `ROWS` rows by `VECTORS` vectors of columns at a time, in registers.
    #[inline(always)]
    fn tiles<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S, mul_add: impl MulAdd<S>) {
        let Self { left: &Scattered { values, starts, along }, right, columns, finish, out } = self;
        let Grid { rows: runs, pitch, columns: length, step } = along;
        let (out, out_pitch) = (simd.vectors_mut(out), columns / S::F32_LANES);
        let (panels, _) = simd.vectors(right).as_chunks::<VECTORS>();
        for (index, panel) in panels.chunks_exact(runs * length).enumerate() {
            let column = index * VECTORS * S::F32_LANES;
            let mut first = [simd.splat(0.0); VECTORS];
            for vector in 0..VECTORS {
                first[vector] = finish.bias(simd, column + vector * S::F32_LANES);
            }
            let (mut place, mut rows_left) = ([0, 0], starts.rows * starts.columns);
            for out in out.chunks_mut(ROWS * out_pitch) {
                // A short last tile repeats its last row, and drops the repeats.
                let kept = rows_left.min(ROWS);
                rows_left -= kept;
                let rows = starts.next::<ROWS>(&mut place).map(|start| values.as_ptr().wrapping_add(start));
                let mut sums = [first; ROWS];
                for run in 0..runs {
                    let (mut at, factors) = (run * pitch, &panel[run * length..][..length]);
                    // With a step of 1, unroll by four.
                    let (fours, rest) = if step == 1 { factors.as_chunks::<4>() } else { (&[][..], factors) };
                    // SAFETY: `compute` checked the furthest value of every row.
                    unsafe {
                        for [first, second, third, fourth] in fours {
                            turn(simd, mul_add, &rows, at, first, &mut sums);
                            turn(simd, mul_add, &rows, at + 1, second, &mut sums);
                            turn(simd, mul_add, &rows, at + 2, third, &mut sums);
                            turn(simd, mul_add, &rows, at + 3, fourth, &mut sums);
                            at += 4;
                        }
                        for factors in rest {
                            turn(simd, mul_add, &rows, at, factors, &mut sums);
                            at += step;
                        }
                    }
                }
                if let Finish::Rescale { factors, terms, .. } = finish {
                    for vector in 0..VECTORS {
                        let at = column + vector * S::F32_LANES;
                        let (factor, term) = (simd.load(factors, at), simd.load(terms, at));
                        for row in 0..ROWS {
                            sums[row][vector] = sums[row][vector].of_whole_numbers().mul_add(factor, term);
                        }
                    }
                }
                if finish.activation() == Activation::Relu {
                    for sum in sums.as_flattened_mut() {
                        *sum = Activation::Relu.value(*sum);
                    }
                }
                for row in 0..ROWS {
                    if row < kept {
                        let out = &mut out[row * out_pitch + index * VECTORS..][..VECTORS];
                        for vector in 0..VECTORS {
                            sums[row][vector].put(finish.adds(), &mut out[vector]);
                        }
                    }
                }
            }
        }
    }
}

/// Adds one column of the left matrix times one row of a panel to a tile's sums.
///
/// # Safety
/// Each of `rows` must have a value `at` that place.
#[inline(always)]
unsafe fn turn<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    mul_add: impl MulAdd<S>,
    rows: &[*const f32; ROWS],
    at: usize,
    factors: &[S::f32s; VECTORS],
    sums: &mut [[Vector<S>; VECTORS]; ROWS],
) {
    for row in 0..ROWS {
        // SAFETY: the caller's promise.
        let value = simd.splat(unsafe { *rows[row].add(at) });
        for vector in 0..VECTORS {
            sums[row][vector] = mul_add(value, Vector(simd, factors[vector]), sums[row][vector]);
        }
    }
}

/// The most operations a second that the product reaches on all threads, on matrices that stay in cache.
pub fn peak_flops(precision: Precision) -> f64 {
    const SHAPE: [usize; 3] = [24, 96, 64];
    const REPEATS: usize = 2000;
    let [rows, depth, columns] = SHAPE;
    let line = |columns, step| Grid { rows: 1, pitch: 0, columns, step };
    let left = Scattered { values: &vec![0.5; depth], starts: line(rows, 0), along: line(depth, 1) };
    let right = Panels { values: vec![0.5; depth * columns], columns, precision };
    let seconds = |_| {
        let began = Instant::now();
        rayon::broadcast(|_| {
            let mut out = vec![0.0; rows * columns];
            (0..REPEATS).for_each(|_| multiply(&left, &right, Finish::Store, black_box(&mut out)));
        });
        began.elapsed().as_secs_f64()
    };
    let operations =
        2 * precision.packing() * rows * depth * columns * REPEATS * rayon::current_num_threads();
    operations as f64 / (0..10).map(seconds).fold(f64::INFINITY, f64::min)
}
