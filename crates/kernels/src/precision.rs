//! What the factors of a dense convolution are rounded to.

use crate::{bf16, int8};

/// Each is right on any processor, and faster only on those that have an instruction for it. All that is stored is f32.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    F32,
    Bf16,
    /// Too coarse for gradients, so training takes `without_int8`.
    Int8,
}

impl Precision {
    pub fn fastest() -> Self {
        if int8::is_native() { Self::Int8 } else { Self::Int8.without_int8() }
    }

    /// The fastest of the others stands in for int8.
    pub fn without_int8(self) -> Self {
        match self {
            Self::Int8 if bf16::is_native() => Self::Bf16,
            Self::Int8 => Self::F32,
            other => other,
        }
    }

    /// How many factors go into 32 bits.
    pub(crate) fn packing(self) -> usize {
        match self {
            Self::F32 => 1,
            Self::Bf16 => 2,
            Self::Int8 => 4,
        }
    }
}
