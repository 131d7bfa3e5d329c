//! Activations, and the other epilogues of a convolution.

use pulp::Simd;

use crate::isa::vectorised;
use crate::simd::{Lanes, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Identity,
    Relu,
    Silu,
    Sigmoid,
    Gelu,
}

/// The normal distribution's function is the sigmoid of an odd polynomial with these factors, so closely that GELU is
/// right to 3e-5. The fit holds up to `GELU_REACH` for x², beyond which the sigmoid is flat.
const GELU: [f32; 3] = [1.595_015_8, 0.074_011_29, -0.000_703_033_6];
const GELU_REACH: f32 = 50.0;

/// Compiles `$body` once for each activation, so that no loop in it has to ask which.
macro_rules! for_the {
    ($value:expr, |$name:ident| $body:expr) => {
        for_the!(@ $value, $name, $body, Identity Relu Silu Sigmoid Gelu)
    };
    (@ $value:expr, $name:ident, $body:expr, $($kind:ident)*) => {
        match $value {
            $($crate::Activation::$kind => {
                let $name = $crate::Activation::$kind;
                $body
            })*
        }
    };
}
pub(crate) use for_the;

impl Activation {
    #[inline(always)]
    pub(crate) fn value<S: Simd>(self, x: Vector<S>) -> Vector<S> {
        self.values([x])[0]
    }

    #[inline(always)]
    pub(crate) fn values<S: Simd, const N: usize>(self, x: [Vector<S>; N]) -> [Vector<S>; N] {
        let (simd, mut inner) = (x[0].0, x);
        for x in &mut inner {
            *x = match self {
                Self::Relu => x.max(simd.splat(0.0)),
                Self::Gelu => *x * even_polynomial(*x, GELU),
                _ => *x,
            };
        }
        match self {
            Self::Identity | Self::Relu => inner,
            Self::Silu | Self::Gelu => Vector::times_sigmoids(x, inner),
            Self::Sigmoid => Vector::times_sigmoids([simd.splat(1.0); N], inner),
        }
    }

    /// The activations that take an exponential have a pass of their own, where registers are free for several at once.
    /// A filter applies ReLU as it stores.
    pub(crate) fn apply_curve(self, values: &mut [f32]) {
        const AT_ONCE: usize = 6;
        if matches!(self, Self::Identity | Self::Relu) {
            return;
        }
        vectorised!(values.len(), |simd| for_the!(self, |activation| {
            let (groups, rest) = simd.vectors_mut(values).as_chunks_mut::<AT_ONCE>();
            for group in groups {
                let mut x = [simd.splat(0.0); AT_ONCE];
                x.iter_mut().zip(&*group).for_each(|(x, own)| x.1 = *own);
                group.iter_mut().zip(activation.values(x)).for_each(|(own, y)| *own = y.1);
            }
            for own in rest {
                *own = activation.value(Vector(simd, *own)).1;
            }
        }));
    }

    /// The gradient at `x`, from the gradient at the activation's value.
    #[inline(always)]
    pub(crate) fn chain<S: Simd>(self, x: Vector<S>, gradient: Vector<S>) -> Vector<S> {
        let one = x.0.splat(1.0);
        match self {
            Self::Identity => gradient,
            Self::Relu => gradient.where_at_least(x, x.0.splat(f32::MIN_POSITIVE)),
            Self::Silu => {
                let sigmoid = one.times_sigmoid(x);
                gradient * sigmoid * x.mul_add(one - sigmoid, one)
            }
            Self::Sigmoid => {
                let sigmoid = one.times_sigmoid(x);
                gradient * sigmoid * (one - sigmoid)
            }
            Self::Gelu => {
                let sigmoid = one.times_sigmoid(x * even_polynomial(x, GELU));
                let slope = even_polynomial(x, [GELU[0], 3.0 * GELU[1], 5.0 * GELU[2]]);
                gradient * sigmoid * (x * slope).mul_add(one - sigmoid, one)
            }
        }
    }
}

#[inline(always)]
fn even_polynomial<S: Simd>(x: Vector<S>, [constant, second, fourth]: [f32; 3]) -> Vector<S> {
    let (simd, square) = (x.0, (x * x).min(x.0.splat(GELU_REACH)));
    square.mul_add(simd.splat(fourth), simd.splat(second)).mul_add(square, simd.splat(constant))
}

/// `activation(x * scale + shift)`, with a scale and a shift for each channel.
pub(crate) struct Response {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub activation: Activation,
}

/// The epilogue that is applied to a filter's sums while they are still in registers.
#[derive(Clone, Copy)]
pub(crate) enum Finish<'a> {
    Store,
    Accumulate,
    /// With a bias for each channel.
    Activate(&'a [f32], Activation),
    /// For sums that are whole numbers, with a factor and a term for each channel.
    Rescale {
        factors: &'a [f32],
        terms: &'a [f32],
        activation: Activation,
    },
}

impl Finish<'_> {
    #[inline(always)]
    pub(crate) fn bias<S: Simd>(self, simd: S, channel: usize) -> Vector<S> {
        if let Self::Activate(bias, _) = self { simd.load(bias, channel) } else { simd.splat(0.0) }
    }

    #[inline(always)]
    pub(crate) fn activation(self) -> Activation {
        match self {
            Self::Activate(_, activation) | Self::Rescale { activation, .. } => activation,
            Self::Store | Self::Accumulate => Activation::Identity,
        }
    }

    #[inline(always)]
    pub(crate) fn adds(self) -> bool {
        matches!(self, Self::Accumulate)
    }
}
