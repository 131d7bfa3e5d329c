//! Products in bf16. Two values are packed into each 32 bits, so the same kernel takes half as many steps.
#![allow(unsafe_code)]

use pulp::Simd;

use crate::isa::{Isa, vectorised};
use crate::product::Product;
use crate::simd::{Lanes, Vector};

pub(crate) fn is_native() -> bool {
    match Isa::widest() {
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(_) => is_x86_feature_detected!("avx512bf16"),
        _ => false,
    }
}

pub(crate) fn multiply(product: Product) {
    match Isa::tiling(product.columns) {
        // SAFETY: the processor has the instruction.
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(simd) if is_native() => unsafe { in_avx512(simd, product) },
        _ => vectorised!(product.columns, |simd| product.in_tiles(
            simd,
            #[inline(always)]
            |a, b, sum| a.mul_add_pairs(b, sum)
        )),
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512bf16")]
fn in_avx512(simd: pulp::x86::V4, product: Product) {
    use std::arch::x86_64::_mm512_dpbf16_ps;

    use bytemuck::cast;
    product.in_tiles(
        simd,
        #[inline(always)]
        |a, b, sum| Vector(simd, cast(_mm512_dpbf16_ps(cast(sum.1), cast(a.1), cast(b.1)))),
    );
}

/// Fills `out` with the pairs of each two runs of `length` values.
pub(crate) fn pair<'a>(runs: impl Iterator<Item = (&'a [f32], &'a [f32])>, length: usize, out: &mut [f32]) {
    vectorised!(length, |simd| {
        for (out, (low, high)) in out.chunks_exact_mut(length).zip(runs) {
            let runs = simd.vectors(low).iter().zip(simd.vectors(high));
            for (out, (&low, &high)) in simd.vectors_mut(out).iter_mut().zip(runs) {
                *out = Vector(simd, low).paired(Vector(simd, high)).1;
            }
        }
    });
}

/// Pairs the first half of every `2 * length` values with the second.
pub(crate) fn pair_halves(values: &[f32], length: usize, out: &mut [f32]) {
    pair(values.chunks_exact(2 * length).map(|both| both.split_at(length)), length, out);
}

const HIGH_HALF: u32 = 0xFFFF_0000;

impl<S: Simd> Vector<S> {
    #[inline(always)]
    fn paired(self, high: Self) -> Self {
        let (simd, half_a_step) = (self.0, self.0.splat_u32s(0x8000));
        let low = simd.add_u32s(simd.transmute_u32s_f32s(self.1), half_a_step);
        let high = simd.add_u32s(simd.transmute_u32s_f32s(high.1), half_a_step);
        let low = simd.wrapping_dyn_shr_u32s(low, simd.splat_u32s(16));
        Self(
            simd,
            simd.transmute_f32s_u32s(simd.or_u32s(low, simd.and_u32s(high, simd.splat_u32s(HIGH_HALF)))),
        )
    }

    #[inline(always)]
    fn unpaired(self) -> [Self; 2] {
        let (simd, bits) = (self.0, self.0.transmute_u32s_f32s(self.1));
        let low = simd.wrapping_dyn_shl_u32s(bits, simd.splat_u32s(16));
        let high = simd.and_u32s(bits, simd.splat_u32s(HIGH_HALF));
        [Self(simd, simd.transmute_f32s_u32s(low)), Self(simd, simd.transmute_f32s_u32s(high))]
    }

    /// Adds the products of both halves of each pair to `sum`.
    #[inline(always)]
    fn mul_add_pairs(self, factors: Self, sum: Self) -> Self {
        let ([low, high], [low_factor, high_factor]) = (self.unpaired(), factors.unpaired());
        low.mul_add(low_factor, high.mul_add(high_factor, sum))
    }
}
