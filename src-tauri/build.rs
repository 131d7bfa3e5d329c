//! Builds the page first, so that plain `cargo build` and `cargo install` give a whole program.

use std::path::Path;
use std::process::Command;

fn main() {
    for input in ["src", "index.html", "package-lock.json", "vite.config.ts"] {
        println!("cargo::rerun-if-changed=../ui/{input}");
    }
    if !Path::new("../ui/node_modules").exists() {
        npm(&["ci"]);
    }
    npm(&["run", "build"]);
    tauri_build::build();
}

fn npm(arguments: &[&str]) {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir("../ui")
        .status();
    assert!(
        status.expect("npm was not found. Install Node 20.19 or later").success(),
        "npm {arguments:?} failed"
    );
}
