//! The instruction sets, and the choice between them at run time.

use std::sync::LazyLock;

use candle_core::{Result, bail};

/// Names the widest set to use.
const LIMIT: &str = "TAPSIGHT_ISA";
/// AVX2 with products of bytes, as in Intel's laptops since 2021.
#[cfg(target_arch = "x86_64")]
const AVX_VNNI: &str = "AVX-VNNI";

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
fn present() -> impl Iterator<Item = (Isa, &'static str, usize)> {
    let candidates = [
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V4::try_new().map(|simd| (Isa::Avx512(simd), "AVX-512", 16)),
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V3::try_new()
            .filter(|_| is_x86_feature_detected!("avxvnni"))
            .map(|simd| (Isa::Avx2(simd), AVX_VNNI, 8)),
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V3::try_new().map(|simd| (Isa::Avx2(simd), "AVX2", 8)),
        #[cfg(target_arch = "aarch64")]
        pulp::aarch64::Neon::try_new().map(|simd| (Isa::Neon(simd), "NEON", 4)),
        Some((Isa::Scalar(pulp::Scalar), "scalar", 1)),
    ];
    candidates.into_iter().flatten()
}

static ALLOWED: LazyLock<Vec<(Isa, &str, usize)>> = LazyLock::new(|| {
    let plain = |name: &str| name.trim().replace('-', "").to_lowercase();
    let limit = plain(&std::env::var(LIMIT).unwrap_or_default());
    present().skip_while(|(_, name, _)| !limit.is_empty() && plain(name) != limit).collect()
});

impl Isa {
    pub(crate) fn widest() -> Self {
        Self::tiling(0)
    }

    /// The widest set whose vectors tile `channels` exactly, so that no kernel has a remainder loop.
    /// Lanes are powers of two, so `a | b` asks for one that tiles both.
    pub(crate) fn tiling(channels: usize) -> Self {
        let widest = ALLOWED.iter().find(|(_, _, lanes)| channels & (lanes - 1) == 0);
        widest.map_or(Self::Scalar(pulp::Scalar), |found| found.0)
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx_vnni() -> bool {
    ALLOWED.iter().any(|(_, name, _)| *name == AVX_VNNI)
}

/// The name of the widest instruction set that the operators use.
pub fn instruction_set() -> Result<&'static str> {
    let Some((_, name, _)) = ALLOWED.first() else {
        let names = Vec::from_iter(present().map(|(_, name, _)| name)).join(", ");
        bail!("{LIMIT} names no instruction set of this processor. Unset it, or give one of: {names}")
    };
    Ok(name)
}

/// A closure that could be called again is called through a shim, which may not be inlined.
#[inline(always)]
pub(crate) fn once<R, F: FnOnce() -> R>(body: F) -> F {
    body
}

/// Compiles `$body` once for each instruction set and runs the one that tiles `$channels`.
/// Whatever it calls with `$simd` must be `#[inline(always)]`, or is compiled without the set.
macro_rules! vectorised {
    ($channels:expr, |$simd:ident| $body:expr) => {
        match $crate::isa::Isa::tiling($channels) {
            #[cfg(target_arch = "x86_64")]
            $crate::isa::Isa::Avx512($simd) => vectorised!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::isa::Isa::Avx2($simd) => vectorised!(@ $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::isa::Isa::Neon($simd) => vectorised!(@ $simd, $body),
            $crate::isa::Isa::Scalar($simd) => vectorised!(@ $simd, $body),
        }
    };
    (@ $simd:ident, $body:expr) => {
        pulp::Simd::vectorize($simd, $crate::isa::once(#[inline(always)] || $body))
    };
}
pub(crate) use vectorised;
