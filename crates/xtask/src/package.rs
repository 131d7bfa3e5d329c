//! This system's installer, by Tauri's bundler: a Debian package, a Windows set-up program or a macOS disk image.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{build_programs, npm, root, run, setup};

/// Where `src-tauri/bundle.json` looks for what is made here.
const STAGE: &str = "src-tauri/gen/package";

pub(crate) fn package() -> Result<()> {
    build_programs()?;
    // The bundler reads the program from a target folder, so it gets its own, with stripped copies.
    let built = setup::target().join("release");
    let target = setup::target().join("package");
    let stage = root().join(STAGE);
    std::fs::remove_dir_all(&target).ok();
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
    bundle(&target)?;
    if cfg!(target_os = "linux") { shrink(&target.join("release/bundle/deb")) } else { Ok(()) }
}

/// The bundler packs by gzip, which is a third larger than xz. It also adds a media plug-in that we have no use for.
fn shrink(folder: &Path) -> Result<()> {
    let mut files = folder.read_dir()?.flatten().map(|entry| entry.path());
    let package = files.find(|file| file.is_file()).context("the bundler made no package")?;
    let tree = folder.join("unpacked");
    run(Command::new("dpkg-deb").arg("--raw-extract").args([&package, &tree]))?;
    std::fs::remove_dir_all(tree.join("usr/lib/Tapsight/gstreamer-1.0"))?;
    let sums = std::fs::read_to_string(tree.join("DEBIAN/md5sums"))?;
    std::fs::write(
        tree.join("DEBIAN/md5sums"),
        String::from_iter(sums.split_inclusive('\n').filter(|line| !line.contains("gstreamer"))),
    )?;
    run(Command::new("dpkg-deb").args(["--root-owner-group", "-Zxz", "--build"]).args([&tree, &package]))?;
    eprintln!("{} has {:.1} MB", package.display(), package.metadata()?.len() as f64 / 1e6);
    Ok(())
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
