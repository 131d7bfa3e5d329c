//! The project's figures, each beside its peer in the same run. `cargo xtask bench` runs this.

mod arms;
mod explore;
mod locate;
mod mirror;
mod replays;
mod retraining;
mod rigs;
mod speed;
mod usage;

use std::process::Command;

use clap::{Parser, ValueEnum};
use serde_json::Value;
use tapsight_tests::{program, python, shared};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Accuracy,
    Speed,
    Avx2,
    Layers,
    Precision,
    Command,
    Memory,
    Mirror,
    Locate,
    Search,
    Traces,
    Replays,
    Camera,
    Keyboards,
    Taps,
    Rig,
    Faults,
    Stop,
    Game,
    Apps,
    Review,
    Kills,
    Explore,
    Findings,
    Suites,
    Pairs,
}

#[derive(Parser)]
struct Arguments {
    /// All, if none is named
    parts: Vec<Part>,
    /// Only these of the traces
    #[arg(long)]
    task: Vec<String>,
    /// Only the generated apps of these seeds
    #[arg(long, default_values_t = explore::FRESH_SEEDS, value_delimiter = ',')]
    seed: Vec<u64>,
    /// Be the program that `kills` kills
    #[arg(long, hide = true)]
    save_in: Option<std::path::PathBuf>,
}

fn main() {
    let Arguments { parts, task, seed, save_in } = Arguments::parse();
    if let Some(workspace) = save_in {
        tapsight_tests::kills::save_for_ever(&workspace);
    }
    for part in Part::value_variants().iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        match part {
            Part::Accuracy => accuracy(),
            Part::Speed => speed::network_and_training(),
            Part::Avx2 => speed::held_to_avx2(),
            Part::Layers => speed::layers(),
            Part::Precision => speed::precision(),
            Part::Command => speed::whole_command(),
            Part::Memory => usage::memory(),
            Part::Mirror => mirror::measure(),
            Part::Locate => locate::score(),
            Part::Search => locate::time(),
            Part::Traces => replays::traces(&task),
            Part::Replays => replays::examples(),
            Part::Camera => rigs::camera(),
            Part::Keyboards => rigs::keyboards(),
            Part::Taps => rigs::taps(),
            Part::Rig => rigs::runs(),
            Part::Faults => arms::faults(),
            Part::Stop => arms::stop(),
            Part::Game => retraining::game(),
            Part::Apps => retraining::apps(),
            Part::Review => retraining::large_workspace(),
            Part::Kills => retraining::kills(),
            Part::Explore => explore::coverage(&seed),
            Part::Findings => explore::findings(),
            Part::Suites => explore::suites(&seed),
            Part::Pairs => explore::pairs(),
        }
    }
}

fn json(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn accuracy() {
    let Some(shared) = shared("accuracy") else { return };
    for (scorer, set) in [("boxes", "gui8"), ("taps", "traces")] {
        let mut score = python();
        score.arg(shared.join("tools/score.py")).arg(scorer).arg(shared.join("data").join(set));
        println!("{scorer} on {set}: {}", json(score.env("TAPSIGHT", program("tapsight"))));
    }
    let (with_states, mut convert) = (tempfile::tempdir().unwrap(), python());
    convert
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../models/recipe/gui8.py"))
        .arg(shared.join("data/gui8"));
    assert!(convert.arg(with_states.path()).status().unwrap().success());
    let scores = json(Command::new(program("tapsight")).args(["eval", "--json"]).arg(with_states.path()));
    println!("on or off, on gui8: {}", scores["states"]);
}
