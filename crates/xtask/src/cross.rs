//! What can be checked here of other processors and systems.

use anyhow::Result;

use crate::{cargo, run, setup};

const ARM: &str = "aarch64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-msvc";

pub(crate) fn neon() -> Result<()> {
    setup::system(&[setup::FOR_ARM])?;
    // candle's matrix product does not assemble without `fp16`.
    let settings = [
        ("RUSTFLAGS", "-Ctarget-feature=+fp16"),
        ("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc"),
        ("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu"),
        ("CARGO_PROFILE_DEV_DEBUG", "false"),
        ("TAPSIGHT_ISA", "neon"),
    ];
    run(cargo("test")
        .args(["--locked", "--package", "tapsight-kernels", "--test", "operators"])
        .args(["--target", ARM, "--config", "profile.dev.package.tapsight-kernels.opt-level=2"])
        .env("RUSTC", setup::rust_for(ARM)?.join("bin/rustc"))
        .env("CARGO_TARGET_DIR", setup::target().join("arm"))
        .envs(settings))
}

/// Nothing is linked, so MinGW can stand in for Microsoft's compiler in the build scripts.
pub(crate) fn windows() -> Result<()> {
    setup::system(&[setup::FOR_WINDOWS])?;
    setup::npm()?;
    let tools = [("CC", "x86_64-w64-mingw32-gcc"), ("CXX", "x86_64-w64-mingw32-g++"), ("AR", "llvm-lib")];
    run(cargo("check")
        .args(["--locked", "--workspace", "--exclude", "tapsight-tests", "--all-targets", "--keep-going"])
        .args(["--target", WINDOWS])
        .env("RUSTC", setup::rust_for(WINDOWS)?.join("bin/rustc"))
        .env("CARGO_TARGET_DIR", setup::target().join("windows"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .envs(tools.map(|(name, tool)| (format!("{name}_{WINDOWS}"), tool))))
}
