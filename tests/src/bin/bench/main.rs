//! The project's figures, each beside its peer in the same run. `cargo xtask bench` runs this.

mod arms;
mod locate;
mod mirror;
mod replays;
mod retraining;
mod rigs;
mod usage;

use std::process::Command;

use clap::{Parser, ValueEnum};
use serde_json::Value;
use tapsight_tests::{program, python, run_in_onnx_runtime, shared};

/// We and the peers take this many turns, so that a slow spell of the machine hits both.
const TURNS: usize = 5;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Accuracy,
    Speed,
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
}

#[derive(Parser)]
struct Arguments {
    /// All, if none is named
    parts: Vec<Part>,
    /// Only these of the traces
    #[arg(long)]
    task: Vec<String>,
    /// Be the program that `kills` kills
    #[arg(long, hide = true)]
    save_in: Option<std::path::PathBuf>,
}

fn main() {
    let Arguments { parts, task, save_in } = Arguments::parse();
    if let Some(workspace) = save_in {
        tapsight_tests::kills::save_for_ever(&workspace);
    }
    for part in Part::value_variants().iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        match part {
            Part::Accuracy => accuracy(),
            Part::Speed => speed(),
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
}

fn speed() {
    let reference = shared("the PyTorch peer").map(|shared| shared.join("tools/reference.py"));
    let (mut network, mut frame, mut training) = (vec![], vec![], vec![]);
    for _ in 0..TURNS {
        let (peer_ms, difference) = run_in_onnx_runtime(60);
        assert!(difference < 0.01, "ONNX Runtime's outputs differ from ours by {difference}");
        let ours = json(Command::new(program("tapsight")).args(["bench", "--f32", "--json"]));
        let figure = |name: &str| ours[name].as_f64().unwrap();
        network.push([figure("network_ms"), peer_ms]);
        frame.push([figure("frame_ms"), figure("network_ms")]);
        if let Some(reference) = &reference {
            training
                .push([figure("train_images_per_s"), json(python().arg(reference))["f32"].as_f64().unwrap()]);
        }
    }
    compare("network, ms", "ONNX Runtime", &network);
    compare("frame, ms", "our network", &frame);
    compare("training in f32, images a second", "PyTorch", &training);
}

/// Prints the medians, and the median ratio of a turn with its range.
fn compare(what: &str, peer: &str, turns: &[[f64; 2]]) {
    if turns.is_empty() {
        return;
    }
    let sorted = |of: fn(&[f64; 2]) -> f64| {
        let mut values: Vec<_> = turns.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        [values[0], values[values.len() / 2], values[values.len() - 1]]
    };
    let (ours, theirs, [least, ratio, most]) =
        (sorted(|turn| turn[0])[1], sorted(|turn| turn[1])[1], sorted(|turn| turn[0] / turn[1]));
    println!("{what}: {ours:.1}, {peer} {theirs:.1}, ratio {ratio:.2} ({least:.2} to {most:.2})");
}
