//! Activations, and the other epilogues of a convolution.

use pulp::Simd;

use crate::simd::{Lanes, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Identity,
    Relu,
    Silu,
    Sigmoid,
}

/// Compiles `$body` once for each activation, so that no loop in it has to ask which.
macro_rules! for_the {
    ($value:expr, |$name:ident| $body:expr) => {
        for_the!(@ $value, $name, $body, Identity Relu Silu Sigmoid)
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
        match self {
            Self::Identity => x,
            Self::Relu => x.max(x.0.splat(0.0)),
            Self::Silu => x.times_sigmoid(x),
            Self::Sigmoid => x.0.splat(1.0).times_sigmoid(x),
        }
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
        }
    }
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
}

impl Finish<'_> {
    #[inline(always)]
    pub(crate) fn bias<S: Simd>(self, simd: S, channel: usize) -> Vector<S> {
        if let Self::Activate(bias, _) = self { simd.load(bias, channel) } else { simd.splat(0.0) }
    }

    #[inline(always)]
    pub(crate) fn activation(self) -> Activation {
        if let Self::Activate(_, activation) = self { activation } else { Activation::Identity }
    }

    #[inline(always)]
    pub(crate) fn adds(self) -> bool {
        matches!(self, Self::Accumulate)
    }
}
