//! Installs what a task lacks, and says so first.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::{root, run};

/// Debian's packages. Without `nasm`, the video decoder is built without its fast code. The camera's
/// bindings are made by `libclang`.
pub(crate) const FOR_THE_WINDOW: &[&str] = &[
    "build-essential",
    "pkg-config",
    "nasm",
    "libclang-dev",
    "libwebkit2gtk-4.1-dev",
    "libdbus-1-dev",
    "adb",
    "fonts-dejavu-core",
];
pub(crate) const FOR_THE_TESTS: &[&str] =
    &["webkit2gtk-driver", "xvfb", "ffmpeg", "python3-venv", "mksh", "toybox", "ustreamer"];

pub(crate) const FOR_THE_RECIPE: &[&str] = &[
    "chromium",
    "fonts-roboto-unhinted",
    "fonts-inter",
    "fonts-open-sans",
    "fonts-lato",
    "fonts-noto-core",
    "fonts-noto-cjk",
];
pub(crate) const FOR_ARM: &[&str] = &["qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"];
pub(crate) const FOR_WINDOWS: &[&str] = &["g++-mingw-w64-x86-64-posix", "nasm", "llvm"];

/// The folder that cargo builds in, which is where this program is.
pub(crate) fn target() -> PathBuf {
    std::env::current_exe()
        .ok()
        .and_then(|own| Some(own.ancestors().nth(2)?.into()))
        .unwrap_or_else(|| root().join("target"))
}

pub(crate) fn system(lists: &[&[&str]]) -> Result<()> {
    let packages = lists.concat();
    if !Path::new("/etc/debian_version").exists() {
        if cfg!(target_os = "linux") {
            eprintln!(
                "This is not Debian. If the build fails, install your system's packages for: {}",
                packages.join(" ")
            );
        }
        return Ok(());
    }
    let installed = |package: &&str| {
        printed(Command::new("dpkg-query").args(["-W", "-f=${db:Status-Status} ", package]))
            .split(' ')
            .any(|status| status == "installed")
    };
    let missing: Vec<_> = packages.into_iter().filter(|package| !installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing system packages: {}", missing.join(" "));
    let is_root = printed(Command::new("id").arg("-u")).trim() == "0";
    let apt = |arguments: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        if !is_root && !std::io::stdin().is_terminal() {
            command.arg("--non-interactive");
        }
        run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]).args(arguments))
    };
    let install = [&["install", "--yes", "--no-install-recommends"][..], &missing].concat();
    if apt(&["update"]).and_then(|()| apt(&install)).is_err() {
        bail!(
            "the packages could not be installed from here. Run this, and try again:\n  sudo apt-get update && sudo apt-get {}",
            install.join(" ")
        );
    }
    Ok(())
}

pub(crate) fn npm() -> Result<()> {
    let ui = root().join("ui");
    once(
        &std::fs::read(ui.join("package-lock.json"))?,
        &ui.join("node_modules"),
        "the window's npm packages",
        || {
            run(crate::npm().args(["ci", "--no-audit", "--no-fund", "--loglevel=error"]))
                .context("the window needs Node 20.19 or later")
        },
    )
}

/// Appium's server, with a driver of ours that hands its commands to a stand-in.
pub(crate) fn appium() -> Result<PathBuf> {
    let (source, folder) = (root().join("tests/appium"), target().join("appium"));
    let copy = |name: &str| {
        std::fs::create_dir_all(folder.join("stub"))
            .and_then(|()| std::fs::copy(source.join(name), folder.join(name)))
    };
    for name in ["package.json", "package-lock.json", "stub/package.json", "stub/driver.js"] {
        copy(name)?;
    }
    once(&std::fs::read(source.join("package-lock.json"))?, &folder, "Appium's server", || {
        run(crate::npm()
            .args(["ci", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"])
            .current_dir(&folder))
    })?;
    Ok(folder)
}

/// With ONNX Runtime and Appium's client, to check the exports, and a linter.
pub(crate) fn python_for_tests() -> Result<PathBuf> {
    python("python", &[], |folder| {
        run(Command::new(if cfg!(windows) { "python" } else { "python3" }).args(["-m", "venv"]).arg(folder))
    })
}

/// With OpenVINO too, and PyTorch from conda-forge: PyPI's comes with gigabytes of CUDA.
pub(crate) fn python_for_benchmarks() -> Result<PathBuf> {
    python("python-peers", &["nncf==3.4.0", "openvino==2026.5.1", "rapidocr==3.10.0"], |folder| {
        conda(folder, &["python=3.11", "pip", "pytorch-cpu"])
    })
}

/// With all that `models/recipe` imports. The text-line teacher is a file in `rapidocr`.
pub(crate) fn python_for_the_recipe() -> Result<PathBuf> {
    let packages = ["faker==40.83.0", "playwright==1.66.1", "rapidocr==3.10.0", "safetensors==0.8.0"];
    python("python-recipe", &packages, |folder| conda(folder, &["python=3.11", "pip", "pytorch-cpu"]))
}

/// A folder with the recipe's UI kits and icon sets in its `node_modules`.
pub(crate) fn kits() -> Result<PathBuf> {
    let (list, folder) = (std::fs::read(root().join("models/recipe/package.json"))?, target().join("recipe"));
    once(&list, &folder, "the UI kits and icon sets", || {
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join("package.json"), &list)?;
        let install = ["install", "--no-audit", "--no-fund", "--ignore-scripts", "--legacy-peer-deps"];
        run(crate::npm().args(install).current_dir(&folder))
    })?;
    Ok(folder)
}

/// The oldest Rust that the project builds with, and its library for `triple`.
pub(crate) fn rust_for(triple: &str) -> Result<PathBuf> {
    from_conda(
        &format!("rust-{triple}"),
        &[concat!("rust=", env!("CARGO_PKG_RUST_VERSION")), &format!("rust-std-{triple}")],
    )
}

pub(crate) fn cargo_deny() -> Result<PathBuf> {
    Ok(from_conda("cargo-deny", &["cargo-deny"])?.join("bin/cargo-deny"))
}

fn from_conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let (folder, list) = (target().join(name), packages.join(" "));
    once(list.as_bytes(), &folder, &format!("{list} into {}", folder.display()), || {
        conda(&folder, packages)
    })?;
    Ok(folder)
}

fn conda(folder: &Path, packages: &[&str]) -> Result<()> {
    let create = ["create", "--yes", "--quiet", "-c", "conda-forge", "--prefix"];
    run(Command::new("micromamba").args(create).arg(folder).args(packages))
}

fn python(name: &str, more: &[&str], create: impl Fn(&Path) -> Result<()>) -> Result<PathBuf> {
    let (folder, requirements) = (target().join(name), root().join("tests/reference/requirements.txt"));
    let (python, list) = (
        folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" }),
        std::fs::read_to_string(&requirements)? + &more.concat(),
    );
    once(list.as_bytes(), &folder, &format!("Python packages into {}", folder.display()), || {
        create(&folder)?;
        run(Command::new(&python)
            .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r"])
            .arg(&requirements)
            .args(more))
    })?;
    Ok(python)
}

/// A copy of the text model, so that the tests need no model hub.
pub(crate) fn text_model(python: &Path) -> Result<PathBuf> {
    let (folder, script) = (target().join("text-model"), root().join("tests/reference/text_model.py"));
    once(&std::fs::read(&script)?, &folder, &format!("the text model into {}", folder.display()), || {
        run(Command::new(python).arg(&script).arg(&folder))
    })?;
    Ok(folder)
}

/// Runs `install` unless `folder` was last filled from this very `list`.
fn once(list: &[u8], folder: &Path, what: &str, install: impl Fn() -> Result<()>) -> Result<()> {
    let stamp = folder.join(".installed-from");
    if std::fs::read(&stamp).ok().as_deref() != Some(list) {
        eprintln!("Installing {what}");
        install()?;
        std::fs::write(stamp, list)?;
    }
    Ok(())
}

fn printed(command: &mut Command) -> String {
    command.output().map(|output| String::from_utf8_lossy(&output.stdout).into()).unwrap_or_default()
}
