//! Products in bf16. Two values are packed into each 32 bits, so the same kernel takes half as many steps.

use pulp::Simd;

use crate::isa::vectorised;
use crate::simd::{Lanes, Vector};

/// What the factors of a dense convolution are rounded to. Sums, and all that is stored, are f32.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    F32,
    /// Right on any processor, and faster only on those that have an instruction for it.
    Bf16,
}

impl Precision {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if native::Avx512Bf16::tiling(16).is_some() {
            return Self::Bf16;
        }
        Self::F32
    }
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
    pub(crate) fn mul_add_pairs(self, factors: Self, sum: Self) -> Self {
        let ([low, high], [low_factor, high_factor]) = (self.unpaired(), factors.unpaired());
        low.mul_add(low_factor, high.mul_add(high_factor, sum))
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) mod native {
    use std::arch::x86_64::{__m512, __m512bh, _mm512_dpbf16_ps};
    use std::sync::LazyLock;

    use pulp::x86::V4;

    use crate::isa::Isa;
    use crate::simd::Vector;

    static PRESENT: LazyLock<bool> = LazyLock::new(|| is_x86_feature_detected!("avx512bf16"));

    /// Proof that the processor multiplies pairs in one instruction.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx512Bf16(pub V4, ());

    #[allow(unsafe_code)]
    impl Avx512Bf16 {
        pub(crate) fn tiling(channels: usize) -> Option<Self> {
            let Isa::Avx512(simd) = Isa::tiling(channels) else { return None };
            PRESENT.then_some(Self(simd, ()))
        }

        pub(crate) fn vectorise(self, body: impl FnOnce()) {
            #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512bf16")]
            fn enabled(body: impl FnOnce()) {
                body();
            }
            // SAFETY: `self` is only made where the processor has these.
            unsafe { enabled(body) }
        }

        #[inline(always)]
        pub(crate) fn mul_add_pairs(
            self,
            pairs: Vector<V4>,
            factors: Vector<V4>,
            sum: Vector<V4>,
        ) -> Vector<V4> {
            let (pairs, factors): (__m512bh, __m512bh) = (bytemuck::cast(pairs.1), bytemuck::cast(factors.1));
            // SAFETY: as above.
            let sum: __m512 = unsafe { _mm512_dpbf16_ps(bytemuck::cast(sum.1), pairs, factors) };
            Vector(self.0, bytemuck::cast(sum))
        }
    }
}
