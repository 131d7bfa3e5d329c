//! One vector type over AVX-512, AVX2, NEON and plain floats.

use std::ops::{Add, Div, Mul, Sub};

use pulp::Simd;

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
        self / x.one_plus_exp_of_minus()
    }

    /// To a relative error of 3e-6, as a whole power of two times a polynomial in the rest.
    #[inline(always)]
    fn one_plus_exp_of_minus(self) -> Self {
        // Adding 1.5 x 2^23 rounds to a whole number and leaves it in the low bits, here with the
        // exponent's bias. The limit keeps products with the result clear of slow denormals.
        const ROUNDER: f32 = 12_582_912.0 + 127.0;
        const LIMIT: f32 = 28.0;
        #[allow(clippy::approx_constant)] // A fit, in which one term is near ln 2.
        const MINIMAX: [f32; 4] = [0.055_917_86, 0.240_247_45, 0.693_121_8, 0.999_999_3];
        let simd = self.0;
        let x = self.min(simd.splat(LIMIT)).max(simd.splat(-LIMIT));
        let to_power = simd.splat(-std::f32::consts::LOG2_E);
        let rounded = x.mul_add(to_power, simd.splat(ROUNDER));
        let fraction = x.mul_add(to_power, simd.splat(ROUNDER) - rounded);
        let mut series = simd.splat(0.009_570_102);
        for coefficient in MINIMAX {
            series = series.mul_add(fraction, simd.splat(coefficient));
        }
        let whole = simd.wrapping_dyn_shl_u32s(simd.transmute_u32s_f32s(rounded.1), simd.splat_u32s(23));
        series.mul_add(Self(simd, simd.transmute_f32s_u32s(whole)), simd.splat(1.0))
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
