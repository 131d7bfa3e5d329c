//! This system's installer, by Tauri's bundler: a Debian package, a Windows set-up program or a macOS disk image.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{build_programs, npm, root, run, setup};

/// Where `src-tauri/bundle.json` looks for what is made here.
const STAGE: &str = "src-tauri/gen/package";

pub(crate) fn package() -> Result<()> {
    build_programs()?;
    // The bundler takes the window from a target folder. It gets one of its own, with stripped copies.
    let (built, target, stage) =
        (setup::target().join("release"), setup::target().join("package"), root().join(STAGE));
    let host = printed(Command::new("rustc").args(["--print", "host-tuple"]))?;
    for (name, copy) in [
        ("tapsight-studio", target.join(format!("release/tapsight-studio{EXE_SUFFIX}"))),
        ("tapsight", stage.join(format!("tapsight-{}{EXE_SUFFIX}", host.trim()))),
    ] {
        std::fs::create_dir_all(copy.with_file_name(""))?;
        std::fs::copy(built.join(format!("{name}{EXE_SUFFIX}")), &copy)?;
        if cfg!(target_os = "linux") {
            run(Command::new("strip").arg(copy))?;
        }
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = printed(Command::new(built.join("tapsight")).args(["completions", shell]))?;
        std::fs::write(stage.join(format!("tapsight.{shell}")), script)?;
    }
    std::fs::write(stage.join("NOTICES.txt"), crate::notices::all()?)?;
    bundle(&target)
}

fn bundle(target: &Path) -> Result<()> {
    run(npm()
        .args([
            "exec",
            "--prefix",
            "../ui",
            "--",
            "tauri",
            "bundle",
            "--ci",
            "--no-binary-patching",
            "--config",
            "bundle.json",
        ])
        .current_dir(root().join("src-tauri"))
        .env("CARGO_TARGET_DIR", target))
}

pub(crate) fn printed(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
