//! The network, training and the whole command, each in turns with its peers.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use mockup::{Demo, Theme};
use screen::Size;
use serde_json::Value;
use tapsight_tests::{EXAMPLES, export_onnx, program, python, run_in_peer, shared};

use crate::json;

/// We and the peers take this many turns, so that a slow spell of the machine hits both.
const TURNS: usize = 7;
/// For what takes many seconds.
const FEW_TURNS: usize = 3;
const SCREENS_READ: usize = 20;
/// Ours and OpenVINO's. ONNX Runtime has no such switch.
const HELD_TO_AVX2: [(&str, &str); 2] = [("TAPSIGHT_ISA", "avx2"), ("ONEDNN_MAX_CPU_ISA", "AVX2")];

fn tapsight(arguments: &[&str]) -> Command {
    let mut command = Command::new(program("tapsight"));
    command.args(arguments).arg("--json");
    command
}

fn number(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap()
}

fn peer_ms(peer: &str, variables: &[(&str, &str)]) -> f64 {
    let run = run_in_peer(peer, 60, variables);
    // A peer may compute in bf16 or int8.
    let tolerance = if peer.ends_with("int8") { 0.5 } else { 0.05 };
    assert!(run.mean_difference < tolerance, "{peer}'s outputs differ from ours by {}", run.mean_difference);
    run.median_ms
}

pub(crate) fn network_and_training() {
    let reference = shared("the PyTorch peer").map(|shared| shared.join("tools/reference.py"));
    let [mut runtime, mut vino, mut vino_int8, mut frame, mut training] = [const { Vec::new() }; 5];
    for turn in 0..TURNS {
        let (runtime_ms, vino_ms) = (peer_ms("ONNX Runtime", &[]), peer_ms("OpenVINO", &[]));
        let ours = json(&mut tapsight(&["bench"]));
        if turn == 0 {
            println!("{} with {} on {} threads", ours["engine"], ours["instruction_set"], ours["threads"]);
        }
        runtime.push([number(&ours, "network_ms"), runtime_ms]);
        vino.push([number(&ours, "network_ms"), vino_ms]);
        vino_int8.push([number(&ours, "network_ms"), peer_ms("OpenVINO in int8", &[])]);
        frame.push([number(&ours, "frame_ms"), number(&ours, "network_ms")]);
        if let Some(reference) = &reference {
            let theirs = json(python().arg(reference));
            training.push([
                number(&ours, "train_images_per_s"),
                number(&theirs, "f32").max(number(&theirs, "bf16")),
            ]);
        }
    }
    compare("network, ms", "ONNX Runtime", &runtime);
    compare("network, ms", "OpenVINO", &vino);
    compare("network, ms", "OpenVINO in int8", &vino_int8);
    compare("frame, ms", "our network", &frame);
    compare("training, images a second", "PyTorch at its better precision", &training);
}

pub(crate) fn held_to_avx2() {
    if !cfg!(target_arch = "x86_64") {
        return println!("skipped AVX2: this is no x86 processor");
    }
    let turn = |_| {
        let ours = json(tapsight(&["bench"]).envs(HELD_TO_AVX2));
        [number(&ours, "network_ms"), peer_ms("OpenVINO", &HELD_TO_AVX2)]
    };
    compare("network held to AVX2, ms", "OpenVINO", &Vec::from_iter((0..TURNS).map(turn)));
}

pub(crate) fn layers() {
    assert!(Command::new(program("tapsight")).args(["bench", "--layers"]).status().unwrap().success());
}

pub(crate) fn precision() {
    let Some(shared) = shared("the cost of rounding") else { return };
    for engine in ["f32", "bf16", "int8"] {
        let mut eval = tapsight(&["eval", "data/gui8/data.yaml"]);
        let scores = json(eval.current_dir(&shared).env("TAPSIGHT_ENGINE", engine));
        println!("mAP@0.5 on gui8 val in {engine}: {:.4}", number(&scores, "map50"));
    }
}

pub(crate) fn whole_command() {
    let folder = tempfile::tempdir().unwrap();
    let (network, image) = (export_onnx(folder.path()), folder.path().join("screen.png"));
    std::fs::write(&image, Demo::new(Size::new(1080, 1800), Theme::Light).frame().to_png()).unwrap();
    let timed = |command: &mut Command| {
        let began = Instant::now();
        let found = json(command.arg(&image))["elements"].as_array().unwrap().len();
        (1000.0 * began.elapsed().as_secs_f64(), found)
    };
    let turn = |_| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/reference/detect.py");
        let (ours, theirs) = (timed(&mut tapsight(&["detect"])), timed(python().arg(script).arg(&network)));
        assert!(ours.1.abs_diff(theirs.1) <= ours.1 / 5, "{} elements against {}", ours.1, theirs.1);
        [ours.0, theirs.0]
    };
    compare("detect, whole process, ms", "Python on ONNX Runtime", &Vec::from_iter((0..2 * TURNS).map(turn)));
}

/// Whole processes, so each also loads its models.
pub(crate) fn reading() {
    let Some(shared) = shared("reading") else { return };
    let mut screens = Vec::from_iter(
        shared.join("data/gui8/images/val").read_dir().unwrap().map(|file| file.unwrap().path()),
    );
    screens.sort();
    let screens = Vec::from_iter(screens.iter().step_by(screens.len() / SCREENS_READ).take(SCREENS_READ));
    let per_screen = |command: &mut Command| seconds(command.args(&screens)) * 1000.0 / SCREENS_READ as f64;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/reference/read.py");
    let turn = |_| [per_screen(&mut tapsight(&["inspect"])), per_screen(python().arg(script))];
    compare("inspect, ms a screen", "RapidOCR", &Vec::from_iter((0..FEW_TURNS).map(turn)));
}

pub(crate) fn steps(release: Option<&Path>) {
    let Some(release) = release else {
        return println!("skipped steps: name the last release's program by --release");
    };
    let sessions = studio::open_sessions(&[EXAMPLES.into()], &Default::default()).unwrap();
    let count: usize = sessions.iter().map(|session| session.leaves().len()).sum();
    let per_step = |program: &Path| {
        seconds(Command::new(program).args(["run", EXAMPLES, "--device", "demo"])) * 1000.0 / count as f64
    };
    let turn = |_| [per_step(&program("tapsight")), per_step(release)];
    compare(
        &format!("each of the examples' {count} steps, ms"),
        "the release",
        &Vec::from_iter((0..FEW_TURNS).map(turn)),
    );
}

fn seconds(command: &mut Command) -> f64 {
    let (began, output) = (Instant::now(), command.output().unwrap());
    assert!(output.status.success(), "{output:?}");
    began.elapsed().as_secs_f64()
}

/// Prints the medians, and the median ratio of a turn with its range.
pub(crate) fn compare(what: &str, peer: &str, turns: &[[f64; 2]]) {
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
