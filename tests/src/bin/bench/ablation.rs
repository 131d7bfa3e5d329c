//! What each of the paper's four changes is worth, by a half-fraction factorial design. Each change is in four of
//! the eight runs, which measures it as well as four pairs of runs would.

use std::path::Path;
use std::process::Command;

use tapsight_tests::{program, shared};

use crate::accuracy::gui8_with_states;
use crate::{json, score};

const CHANGES: [&str; 4] = ["anchors", "cbam", "microscale", "ghost"];
/// A bit for each change that the run is without. Its place here is its seed.
const RUNS: [u8; 8] = [0b0000, 0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100, 0b1111];
/// These contrasts hold no change's own effect, so they measure the noise.
const INTERACTIONS: [u8; 3] = [0b0011, 0b0101, 0b1001];
/// Student's t at 95%, for three degrees of freedom.
const T: f64 = 3.18;
/// The other classes are on few screens, which makes their AP noisy.
const COMMON_CLASSES: [&str; 5] = ["Text", "Image", "Icon", "Button", "Others"];
const FIGURES: [&str; 5] = ["mAP@0.5", "Of common classes", "Tiny recall", "Taps with a box", "Frame, ms"];

/// The models stay beside the programs, so that a comparison that was stopped carries on.
pub(crate) fn measure(images: u64) {
    let Some(shared) = shared("the ablation") else { return };
    let (data, folder) =
        (gui8_with_states(&shared), program("tapsight").with_file_name(format!("ablation-{images}")));
    std::fs::create_dir_all(&folder).unwrap();
    println!("| | {} |\n{}|", FIGURES.join(" | "), "|---".repeat(1 + FIGURES.len()));
    let run = |(seed, run): (usize, u8)| {
        let left_out = CHANGES.iter().enumerate().filter(|(bit, _)| run >> bit & 1 == 1);
        let without = Vec::from_iter(left_out.map(|(_, change)| *change)).join(",");
        let model = folder.join(format!("{seed}.safetensors"));
        if !model.exists() {
            train(data.path(), &model, images, seed, &without);
        }
        let figures = figures(&shared, &model);
        println!("| Without [{without}] | {} |", figures.map(|figure| format!("{figure:.3}")).join(" | "));
        figures
    };
    let results = Vec::from_iter(RUNS.into_iter().enumerate().map(run));
    let contrast = |bits: u8, figure: usize| {
        let sign = |run: &u8| if (run & bits).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
        RUNS.iter().zip(&results).map(|(run, result)| sign(run) * result[figure]).sum::<f64>() / 4.0
    };
    let row = |name: &str, cell: &dyn Fn(usize) -> String| {
        println!("| {name} | {} |", Vec::from_iter((0..FIGURES.len()).map(cell)).join(" | "));
    };
    for (bit, change) in CHANGES.iter().enumerate() {
        row(&format!("Effect of {change}"), &|figure| format!("{:+.3}", contrast(1 << bit, figure)));
    }
    let variance =
        |figure| INTERACTIONS.iter().map(|bits| contrast(*bits, figure).powi(2)).sum::<f64>() / 3.0;
    row("Margin at 95%", &|figure| format!("{:.3}", T * variance(figure).sqrt()));
}

fn train(data: &Path, model: &Path, images: u64, seed: usize, without: &str) {
    let mut train = Command::new(program("tapsight"));
    train.arg("train").arg(data).arg("--out").arg(model).arg(format!("--images={images}"));
    if model.with_added_extension("checkpoint").exists() {
        train.arg("--resume");
    } else {
        train
            .arg(format!("--seed={seed}"))
            .args((!without.is_empty()).then(|| format!("--without={without}")));
    }
    let trained = train.output().unwrap();
    assert!(trained.status.success(), "{}", String::from_utf8_lossy(&trained.stderr));
}

fn figures(shared: &Path, model: &Path) -> [f64; FIGURES.len()] {
    let of_model = |command: &mut Command| json(command.arg("--model").arg(model));
    let boxes = of_model(&mut score(shared, "boxes", &shared.join("data/gui8")));
    let taps = of_model(&mut score(shared, "taps", &shared.join("data/traces")));
    let speed = of_model(Command::new(program("tapsight")).args(["bench", "--json"]));
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let common = COMMON_CLASSES.iter().map(|class| number(&boxes[class])).sum::<f64>();
    [
        number(&boxes["map50"]),
        common / COMMON_CLASSES.len() as f64,
        number(&boxes["tiny_recall"]),
        number(&taps["covered"]),
        number(&speed["frame_ms"]),
    ]
}
