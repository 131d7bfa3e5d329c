//! Products of bytes, four in each 32 bits. Each band of a map is scaled by its own range as it is read, so a model
//! needs no calibration.
#![allow(unsafe_code)]

use bytemuck::{cast, cast_slice, cast_slice_mut};
use pulp::Simd;

use crate::isa::{Isa, vectorised};
use crate::map::Part;
use crate::parallel::Scratch;
use crate::product::Product;
use crate::simd::{Lanes, Vector};

/// What the processor's instruction takes for a map's values. Weights are always signed.
#[cfg(target_arch = "aarch64")]
type Level = i8;
#[cfg(not(target_arch = "aarch64"))]
type Level = u8;

/// AVX2 adds two products in 16 bits, which larger weights would overflow. The others keep to it, and get the same sums.
const MAX_WEIGHT: f32 = 64.0;
/// Adding it rounds to a whole number, and leaves that in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// How many channels are made bytes at once.
pub(crate) const BLOCK: usize = 16;

/// A value is `step * (level - zero)`.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    step: f32,
    zero: f32,
}

impl Scale {
    /// Zero is always one of the levels, so that padding stays exact. One level is spare, so that rounding never
    /// takes a value past the last.
    pub(crate) fn of(parts: &[Part]) -> Self {
        let ranges = parts.iter().map(|part| vectorised!(BLOCK, |simd| range(simd, &part.values)));
        let [least, most] =
            ranges.fold([0.0f32; 2], |[least, most], [low, high]| [least.min(low), most.max(high)]);
        let step = ((most - least) / 254.0).max(f32::MIN_POSITIVE);
        Self { step, zero: f32::from(Level::MIN) - (least / step).floor() }
    }

    /// Four zeros.
    pub(crate) fn padding(self) -> f32 {
        cast([self.zero as Level; 4])
    }

    /// Writes `part` into rows of `channels` bytes a pixel. Each of `rows` has its number in the map.
    pub(crate) fn quantise<'r>(
        self,
        part: &Part,
        rows: impl Iterator<Item = (usize, &'r mut [f32])>,
        channels: usize,
    ) {
        let Part { place, zoom, dims, .. } = *part;
        let mut levels = Scratch::new(dims.row() / 4);
        for (y, out) in rows {
            if (dims.channels, zoom) == (channels, 0) {
                self.levels(part.row(y), out);
                continue;
            }
            // The compiler vectorises only the plain run.
            self.levels(part.row(y), &mut levels);
            let (from, _) = levels.as_chunks::<{ BLOCK / 4 }>();
            let (to, _) = out.as_chunks_mut();
            let (blocks, pitch) = (dims.channels / BLOCK, channels / BLOCK);
            for block in 0..blocks {
                for (x, to) in to[place / BLOCK + block..].iter_mut().step_by(pitch).enumerate() {
                    *to = from[(x >> zoom) * blocks + block];
                }
            }
        }
    }

    fn levels(self, values: &[f32], out: &mut [f32]) {
        let (gain, offset) = (1.0 / self.step, ROUNDER + self.zero);
        vectorised!(BLOCK, |_simd| {
            for (out, value) in cast_slice_mut::<_, u8>(out).iter_mut().zip(values) {
                *out = (value * gain + offset).to_bits() as u8;
            }
        });
    }
}

#[inline(always)]
fn range<S: Simd>(simd: S, values: &[f32]) -> [f32; 2] {
    // Several of each, so that no comparison waits for the last.
    let [mut least, mut most] = [[simd.splat_f32s(0.0); 4]; 2];
    let (fours, rest) = simd.vectors(values).as_chunks::<4>();
    for four in fours {
        for (index, &value) in four.iter().enumerate() {
            (least[index], most[index]) =
                (simd.min_f32s(least[index], value), simd.max_f32s(most[index], value));
        }
    }
    let (mut low, mut high) = (least[0], most[0]);
    for &value in rest.iter().chain(&least).chain(&most) {
        (low, high) = (simd.min_f32s(low, value), simd.max_f32s(high, value));
    }
    [simd.reduce_min_f32s(low), simd.reduce_max_f32s(high)]
}

/// What turns each column's sums back into floats.
pub(crate) struct ColumnScales {
    steps: Vec<f32>,
    /// Of the column's whole-numbered weights.
    totals: Vec<f32>,
}

impl ColumnScales {
    /// Also gives the row-major `matrix` as bytes, with each four rows made one.
    pub(crate) fn of(matrix: &[f32], columns: usize) -> (Self, Vec<f32>) {
        let (mut steps, mut totals) = (vec![f32::MIN_POSITIVE; columns], vec![0.0; columns]);
        for row in matrix.chunks_exact(columns) {
            steps.iter_mut().zip(row).for_each(|(step, weight)| *step = step.max(weight.abs() / MAX_WEIGHT));
        }
        let mut packed = vec![0.0f32; matrix.len() / 4];
        let bytes = cast_slice_mut::<_, [i8; 4]>(&mut packed);
        for (index, row) in matrix.chunks_exact(columns).enumerate() {
            for (column, weight) in row.iter().enumerate() {
                let level = weight / steps[column] + ROUNDER;
                bytes[index / 4 * columns + column][index % 4] = level.to_bits() as i8;
                totals[column] += level - ROUNDER;
            }
        }
        (Self { steps, totals }, packed)
    }

    /// The factor and the term that make each column's sum its value, with `bias` added.
    pub(crate) fn for_input(&self, Scale { step, zero }: Scale, bias: &[f32]) -> [Vec<f32>; 2] {
        let factors = Vec::from_iter(self.steps.iter().map(|own| own * step));
        let parts = bias.iter().zip(&factors).zip(&self.totals);
        let terms = parts.map(|((bias, factor), total)| bias - factor * zero * total).collect();
        [factors, terms]
    }
}

pub(crate) fn is_native() -> bool {
    match Isa::widest() {
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(_) => is_x86_feature_detected!("avx512vnni"),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(_) => true,
        #[cfg(target_arch = "aarch64")]
        Isa::Neon(_) => std::arch::is_aarch64_feature_detected!("dotprod"),
        Isa::Scalar(_) => false,
    }
}

/// The sums are whole numbers, in the bits of the floats.
pub(crate) fn multiply(product: Product) {
    match Isa::tiling(product.columns) {
        // SAFETY: the processor has the instruction.
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(simd) if is_native() => unsafe { x86::in_avx512(simd, product) },
        // SAFETY: the processor has the instruction.
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(simd) if crate::isa::has_avx_vnni() => unsafe { x86::in_avx_vnni(simd, product) },
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(simd) => x86::in_avx2(simd, product),
        // SAFETY: the processor has the instruction.
        #[cfg(target_arch = "aarch64")]
        Isa::Neon(simd) if is_native() => unsafe { in_neon(simd, product) },
        _ => vectorised!(product.columns, |simd| product.in_tiles(simd, lane_by_lane)),
    }
}

fn lane_by_lane<S: Simd>(levels: Vector<S>, weights: Vector<S>, Vector(simd, sums): Vector<S>) -> Vector<S> {
    let (levels, weights, mut sums) = ([levels.1], [weights.1], [sums]);
    let fours = cast_slice::<_, [Level; 4]>(&levels).iter().zip(cast_slice::<_, [i8; 4]>(&weights));
    for (sum, (levels, weights)) in cast_slice_mut::<_, i32>(&mut sums).iter_mut().zip(fours) {
        *sum += levels.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>();
    }
    Vector(simd, sums[0])
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon,dotprod")]
fn in_neon(simd: pulp::aarch64::Neon, product: Product) {
    use std::arch::aarch64::int32x4_t;

    /// Rust has no stable name for it yet.
    #[inline]
    #[target_feature(enable = "neon,dotprod")]
    fn dot(mut sum: int32x4_t, a: int32x4_t, b: int32x4_t) -> int32x4_t {
        // SAFETY: it touches only these registers.
        unsafe {
            std::arch::asm!(
                "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                inout(vreg) sum, in(vreg) a, in(vreg) b,
                options(pure, nomem, nostack, preserves_flags)
            );
        }
        sum
    }
    product.in_tiles(
        simd,
        #[inline(always)]
        |a, b, sum| Vector(simd, cast(dot(cast(sum.1), cast(a.1), cast(b.1)))),
    );
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_dpbusd_avx_epi32, _mm512_dpbusd_epi32};

    use pulp::x86::{V3, V4};

    use super::{Product, Vector, cast};

    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")]
    pub(super) fn in_avx512(simd: V4, product: Product) {
        product.in_tiles(
            simd,
            #[inline(always)]
            |a, b, sum| Vector(simd, cast(_mm512_dpbusd_epi32(cast(sum.1), cast(a.1), cast(b.1)))),
        );
    }

    #[target_feature(enable = "avx2,fma,avxvnni")]
    pub(super) fn in_avx_vnni(simd: V3, product: Product) {
        product.in_tiles(
            simd,
            #[inline(always)]
            |a, b, sum| Vector(simd, cast(_mm256_dpbusd_avx_epi32(cast(sum.1), cast(a.1), cast(b.1)))),
        );
    }

    pub(super) fn in_avx2(simd: V3, product: Product) {
        let V3 { avx, avx2, .. } = simd;
        crate::isa::vectorised!(@ simd, product.in_tiles(
            simd,
            #[inline(always)]
            |a, b, sum| {
                let pairs = avx2._mm256_maddubs_epi16(cast(a.1), cast(b.1));
                let fours = avx2._mm256_madd_epi16(pairs, avx._mm256_set1_epi16(1));
                Vector(simd, cast(avx2._mm256_add_epi32(cast(sum.1), fours)))
            }
        ));
    }
}
