//! One vector type over AVX-512, AVX2, NEON and plain floats, chosen at run time.

use std::ops::{Add, Div, Mul, Sub};
use std::sync::LazyLock;

use pulp::Simd;

#[derive(Clone, Copy)]
pub(crate) enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Scalar(pulp::Scalar),
}

/// What this processor has, widest first, each with its name and lanes.
static AVAILABLE: LazyLock<Vec<(Isa, &str, usize)>> = LazyLock::new(|| {
    let candidates = [
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V4::try_new().map(|simd| (Isa::Avx512(simd), "AVX-512", 16)),
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V3::try_new().map(|simd| (Isa::Avx2(simd), "AVX2", 8)),
        #[cfg(target_arch = "aarch64")]
        pulp::aarch64::Neon::try_new().map(|simd| (Isa::Neon(simd), "NEON", 4)),
        Some((Isa::Scalar(pulp::Scalar), "scalar", 1)),
    ];
    candidates.into_iter().flatten().collect()
});

impl Isa {
    /// The widest set whose vectors tile `channels` exactly, so that no kernel has a remainder loop.
    pub(crate) fn tiling(channels: usize) -> Self {
        let widest = AVAILABLE.iter().find(|(_, _, lanes)| channels.is_multiple_of(*lanes));
        widest.map_or(Self::Scalar(pulp::Scalar), |found| found.0)
    }
}

/// The name of the widest instruction set that the operators use on this processor.
pub fn instruction_set() -> &'static str {
    AVAILABLE[0].1
}

/// Compiles `$body` once for each instruction set and runs the one that tiles `$channels`.
/// Whatever it calls with `$simd` must be `#[inline(always)]`, or is compiled without the set.
macro_rules! vectorised {
    ($channels:expr, |$simd:ident| $body:expr) => {
        match $crate::simd::Isa::tiling($channels) {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx512($simd) => vectorised!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx2($simd) => vectorised!(@ $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Isa::Neon($simd) => vectorised!(@ $simd, $body),
            $crate::simd::Isa::Scalar($simd) => vectorised!(@ $simd, $body),
        }
    };
    (@ $simd:ident, $body:expr) => {
        pulp::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use vectorised;

/// Makes vectors from an instruction set's token.
pub(crate) trait Lanes: Simd {
    #[inline(always)]
    fn splat(self, value: f32) -> Vector<Self> {
        Vector(self, self.splat_f32s(value))
    }

    #[inline(always)]
    fn load(self, values: &[f32], at: usize) -> Vector<Self> {
        Vector(self, *bytemuck::from_bytes(bytemuck::cast_slice(&values[at..at + Self::F32_LANES])))
    }

    /// Where each vector starts in a run of `length` values.
    #[inline(always)]
    fn starts(self, length: usize) -> impl Iterator<Item = usize> {
        (0..length / Self::F32_LANES).map(|index| index * Self::F32_LANES)
    }
}

impl<S: Simd> Lanes for S {}

#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(pub S, pub S::f32s);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn store(self, values: &mut [f32], at: usize) {
        values[at..at + S::F32_LANES].copy_from_slice(bytemuck::cast_slice(&[self.1]));
    }

    #[inline(always)]
    pub(crate) fn add_to(self, values: &mut [f32], at: usize) {
        (self + self.0.load(values, at)).store(values, at);
    }

    #[inline(always)]
    pub(crate) fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0, self.0.mul_add_e_f32s(self.1, factor.1, term.1))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0, self.0.max_f32s(self.1, other.1))
    }

    #[inline(always)]
    pub(crate) fn sum_of_lanes(self) -> f32 {
        self.0.reduce_sum_f32s(self.1)
    }

    #[inline(always)]
    pub(crate) fn max_of_lanes(self) -> f32 {
        self.0.reduce_max_f32s(self.1)
    }

    /// `self` in the lanes where `left >= right`, and zero in the others.
    #[inline(always)]
    pub(crate) fn where_at_least(self, left: Self, right: Self) -> Self {
        let Self(simd, lanes) = self;
        let mask = simd.greater_than_or_equal_f32s(left.1, right.1);
        Self(simd, simd.select_f32s(mask, lanes, simd.splat_f32s(0.0)))
    }

    #[inline(always)]
    pub(crate) fn sigmoid(self) -> Self {
        let one = self.0.splat(1.0);
        one / (one + (self * self.0.splat(-std::f32::consts::LOG2_E)).exp2())
    }

    /// Two to the power of `self`, to a relative error of 3e-6.
    #[inline(always)]
    fn exp2(self) -> Self {
        // Adding 1.5 x 2^23 rounds to a whole number and leaves it in the low bits, here with the
        // exponent's bias. The limit keeps products with the result clear of slow denormals.
        const ROUNDER: f32 = 12_582_912.0 + 127.0;
        const LIMIT: f32 = 40.0;
        const TAYLOR: [f32; 5] = [0.009_618_129, 0.055_504_11, 0.240_226_5, std::f32::consts::LN_2, 1.0];
        let simd = self.0;
        let power = Self(simd, simd.min_f32s(self.1, simd.splat_f32s(LIMIT))).max(simd.splat(-LIMIT));
        let rounded = power + simd.splat(ROUNDER);
        let fraction = power - (rounded - simd.splat(ROUNDER));
        let mut series = simd.splat(0.001_333_355_8);
        for coefficient in TAYLOR {
            series = series.mul_add(fraction, simd.splat(coefficient));
        }
        let whole = simd.wrapping_dyn_shl_u32s(simd.transmute_u32s_f32s(rounded.1), simd.splat_u32s(23));
        series * Self(simd, simd.transmute_f32s_u32s(whole))
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $instruction:ident),*) => {$(
        impl<S: Simd> $name for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$instruction(self.1, other.1))
            }
        }
    )*};
}
arithmetic!(Add add add_f32s, Sub sub sub_f32s, Mul mul mul_f32s, Div div div_f32s);
