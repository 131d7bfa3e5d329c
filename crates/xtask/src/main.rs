//! `cargo xtask`: every job that needs more than cargo, with its set-up.

mod cross;
mod notices;
mod package;
mod setup;

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

const USAGE: &str = "usage: cargo xtask TASK
  studio [ARGUMENTS]  build and open the window
  test [FILTER]       run every check, or only the Rust tests that match
  package             build this system's installer
  bench [PART...]     measure the figures. `bench --help` lists the parts
  weights DATA        train the built-in models again, from the real screens in DATA
  scorer DATA         fit the locator's scorer again, on rendered pages with the photos in DATA
  licences            check the licences of the crates
  windows             check that all compiles for Windows
  neon                run the operators' tests for 64-bit Arm under qemu-user";

/// Building the whole workspace every time keeps its features, and so its compiled crates, the same.
/// The end-to-end tests need Linux.
const EVERYTHING: &[&str] = match cfg!(target_os = "linux") {
    true => &["--release", "--workspace", "--locked"],
    false => &["--release", "--workspace", "--locked", "--exclude", "tapsight-tests"],
};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let done = match arguments.split_first() {
        Some((task, rest)) if task == "studio" => studio(rest),
        Some((task, rest)) if task == "test" => test(rest),
        Some((task, rest)) if task == "bench" => bench(rest),
        Some((task, [data])) if task == "weights" => weights(data),
        Some((task, [data])) if task == "scorer" => scorer(data),
        Some((task, [])) if task == "package" => package::package(),
        Some((task, [])) if task == "licences" => licences(),
        Some((task, [])) if task == "windows" => cross::windows(),
        Some((task, [])) if task == "neon" => cross::neon(),
        _ => Err(anyhow::anyhow!(USAGE)),
    };
    done.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn build_programs() -> Result<()> {
    setup::system(&[setup::FOR_THE_WINDOW])?;
    setup::npm()?;
    run(cargo("build").args(EVERYTHING).args(["--bin", "tapsight-studio", "--bin", "tapsight"]))
}

fn studio(arguments: &[String]) -> Result<()> {
    build_programs()?;
    run(Command::new(setup::target().join("release/tapsight-studio")).args(arguments))
}

fn test(filter: &[String]) -> Result<()> {
    setup::system(&[setup::FOR_THE_WINDOW, setup::FOR_THE_TESTS])?;
    setup::npm()?;
    let python = setup::python_for_tests()?;
    let text_model = setup::text_model(&python)?;
    if filter.is_empty() {
        run(cargo("fmt").args(["--all", "--check"]))?;
        for check in [&["format", "--check"][..], &["check"]] {
            run(Command::new(&python)
                .args(["-m", "ruff"])
                .args(check)
                .args(["--no-cache", "tests", "models"])
                .current_dir(root()))?;
        }
        run(cargo("clippy").args(EVERYTHING).args(["--all-targets", "--", "--deny", "warnings"]))?;
    }
    run(cargo("build").args(EVERYTHING))?;
    let shared = std::env::var_os("TAPSIGHT_SHARED").map_or(root().join("../shared"), Into::into);
    run(cargo("test")
        .args(EVERYTHING)
        .args(["--no-fail-fast", "--"])
        .args(filter)
        .args(shared.join("data").exists().then_some("--include-ignored"))
        .env("TAPSIGHT_PYTHON", python)
        .env("TAPSIGHT_APPIUM", setup::appium()?)
        .env("TAPSIGHT_OCR", text_model))?;
    if filter.is_empty() { run(npm().args(["run", "check"])) } else { Ok(()) }
}

fn bench(parts: &[String]) -> Result<()> {
    setup::system(&[setup::FOR_THE_WINDOW, setup::FOR_THE_TESTS])?;
    setup::npm()?;
    let python = setup::python_for_benchmarks()?;
    let text_model = setup::text_model(&python)?;
    run(cargo("build").args(EVERYTHING))?;
    run(Command::new(setup::target().join("release/bench"))
        .args(parts)
        .env("TAPSIGHT_PYTHON", python)
        .env("TAPSIGHT_OCR", text_model))
}

fn weights(data: &str) -> Result<()> {
    build_programs()?;
    setup::system(&[setup::FOR_THE_RECIPE])?;
    run(Command::new(setup::python_for_the_recipe()?).arg(root().join("models/recipe/weights.py")).args([
        setup::target().join("release/tapsight"),
        data.into(),
        setup::kits()?,
    ]))
}

fn scorer(data: &str) -> Result<()> {
    const APPS: &str = "240";
    setup::system(&[setup::FOR_THE_WINDOW, setup::FOR_THE_RECIPE])?;
    let (python, work) = (setup::python_for_the_recipe()?, setup::kits()?);
    let (pairs, features) = (work.join("pairs"), work.join("features.jsonl"));
    let recipe = |script: &str| {
        let mut command = Command::new(&python);
        command.arg(root().join("models/recipe").join(script));
        command
    };
    run(recipe("pairs.py").args([
        work.join("node_modules"),
        Path::new(data).join("gui8"),
        pairs.clone(),
        APPS.into(),
    ]))?;
    run(cargo("build").args(EVERYTHING).args(["--example", "features"]))?;
    run(Command::new(setup::target().join("release/examples/features"))
        .arg(&pairs)
        .env("TAPSIGHT_OCR", setup::text_model(&setup::python_for_tests()?)?)
        .stdout(std::fs::File::create(&features)?))?;
    run(recipe("scorer.py").args([pairs, features, root().join("models/locator.json")]))
}

fn licences() -> Result<()> {
    run(Command::new(setup::cargo_deny()?)
        .args(["--workspace", "--locked", "check", "licenses", "sources"])
        .current_dir(root()))
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn cargo(task: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg(task).current_dir(root());
    // These describe this program. Build scripts that watch them would take them for a change.
    for (name, _) in std::env::vars_os().filter(|(name, _)| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|own| name.to_string_lossy().starts_with(own))
    }) {
        cargo.env_remove(name);
    }
    cargo
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root().join("ui"));
    npm
}

fn run(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`. Is it installed?"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}
