//! One vector type over AVX-512, AVX2, NEON and plain floats.

use std::ops::{Add, Div, Mul, Sub};

use pulp::Simd;

/// Asks for what lies a page after `value`. A long calculation on each vector leaves the processor too few loads in
/// flight to hide the wait for main memory.
#[inline(always)]
#[allow(unsafe_code)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch_after<T>(value: &T) {
    // SAFETY: a prefetch reads nothing, so any address will do.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(4096));
    }
}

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

    /// `values` as whole vectors, for loops that need no check of each index.
    #[inline(always)]
    fn vectors(self, values: &[f32]) -> &[Self::f32s] {
        Self::as_simd_f32s(values).0
    }

    #[inline(always)]
    fn vectors_mut(self, values: &mut [f32]) -> &mut [Self::f32s] {
        Self::as_mut_simd_f32s(values).0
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

    /// Adds to `out`, or replaces it.
    #[inline(always)]
    pub(crate) fn put(self, adds: bool, out: &mut S::f32s) {
        *out = if adds { self + Self(self.0, *out) } else { self }.1;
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
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0, self.0.min_f32s(self.1, other.1))
    }

    /// The floats for the whole numbers that its lanes' bits are.
    #[inline(always)]
    pub(crate) fn of_whole_numbers(self) -> Self {
        let mut lanes = [self.1];
        for lane in bytemuck::cast_slice_mut::<_, f32>(&mut lanes) {
            *lane = lane.to_bits().cast_signed() as f32;
        }
        Self(self.0, lanes[0])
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
    pub(crate) fn times_sigmoid(self, x: Self) -> Self {
        Self::times_sigmoids([self], [x])[0]
    }

    /// Step by step through all of them, so that no step has to wait for the one before it.
    ///
    /// The exponential has a relative error of 3e-6. It is a whole power of two times a polynomial in the rest.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "fixed index loops unroll into registers")]
    pub(crate) fn times_sigmoids<const N: usize>(mut factors: [Self; N], mut x: [Self; N]) -> [Self; N] {
        // Adding 1.5 x 2^23 rounds to a whole number and leaves it in the low bits, here with the
        // exponent's bias. The limit keeps products with the result clear of slow denormals.
        const ROUNDER: f32 = 12_582_912.0 + 127.0;
        const LIMIT: f32 = 28.0;
        #[allow(clippy::approx_constant)] // A fit, in which one term is near ln 2.
        const MINIMAX: [f32; 4] = [0.055_917_86, 0.240_247_45, 0.693_121_8, 0.999_999_3];
        let simd = x[0].0;
        let to_power = simd.splat(-std::f32::consts::LOG2_E);
        let (mut rounded, mut series) = (x, [simd.splat(0.009_570_102); N]);
        for at in 0..N {
            x[at] = x[at].min(simd.splat(LIMIT)).max(simd.splat(-LIMIT));
        }
        for at in 0..N {
            rounded[at] = x[at].mul_add(to_power, simd.splat(ROUNDER));
        }
        for at in 0..N {
            x[at] = x[at].mul_add(to_power, simd.splat(ROUNDER) - rounded[at]);
        }
        for coefficient in MINIMAX {
            for at in 0..N {
                series[at] = series[at].mul_add(x[at], simd.splat(coefficient));
            }
        }
        for at in 0..N {
            let whole =
                simd.wrapping_dyn_shl_u32s(simd.transmute_u32s_f32s(rounded[at].1), simd.splat_u32s(23));
            let whole = Self(simd, simd.transmute_f32s_u32s(whole));
            factors[at] = factors[at] / series[at].mul_add(whole, simd.splat(1.0));
        }
        factors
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
