//! What runs the network.

use std::sync::LazyLock;

use candle_core::utils::{cuda_is_available, metal_is_available};
use candle_core::{Device, Result, bail};
use kernels::Precision;

const CHOICE: &str = "TAPSIGHT_ENGINE";

#[derive(Clone, Debug)]
pub enum Engine {
    /// Our own kernels.
    Processor(Precision),
    /// candle's own operators, which is how a GPU is used.
    Candle(Device),
}

/// Opened once, since that takes seconds.
static GPU: LazyLock<std::result::Result<Device, String>> = LazyLock::new(|| {
    let opened = match (cuda_is_available(), metal_is_available()) {
        (true, _) => Device::new_cuda(0),
        (_, true) => Device::new_metal(0),
        _ => return Err("this program was built without the feature `cuda` or `metal`".into()),
    };
    opened.map_err(|cause| cause.to_string())
});

impl Engine {
    pub const F32: Self = Self::Processor(Precision::F32);

    /// The one that `TAPSIGHT_ENGINE` names, or else the fastest.
    pub fn chosen() -> Result<Self> {
        kernels::instruction_set()?;
        let choice = std::env::var(CHOICE).unwrap_or_default();
        Ok(match choice.trim().to_lowercase().as_str() {
            "" => GPU.clone().map_or(Self::Processor(Precision::fastest()), Self::Candle),
            "f32" => Self::F32,
            "bf16" => Self::Processor(Precision::Bf16),
            "int8" => Self::Processor(Precision::Int8),
            "gpu" => match GPU.clone() {
                Ok(device) => Self::Candle(device),
                Err(cause) => bail!("{CHOICE} asks for a GPU, and there is none: {cause}. Unset it"),
            },
            _ => bail!("{CHOICE} is {choice:?}. Unset it, or give one of: f32, bf16, int8, gpu"),
        })
    }

    /// As `TAPSIGHT_ENGINE` has it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Processor(Precision::F32) => "f32",
            Self::Processor(Precision::Bf16) => "bf16",
            Self::Processor(Precision::Int8) => "int8",
            Self::Candle(_) => "gpu",
        }
    }

    /// The one that trains in its place.
    pub fn for_training(self) -> Self {
        if let Self::Processor(precision) = self { Self::Processor(precision.without_int8()) } else { self }
    }
}
