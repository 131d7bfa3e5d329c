//! Detection on real screens: the shipped model, and designs and data against each other.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tapsight_tests::{program, python, shared};

use crate::{json, score};

/// Each is one change from `tapsight train`'s defaults.
const RUNS: [(&str, &[&str]); 11] = [
    ("mgc", &[]),
    ("another-seed", &["--seed", "1"]),
    ("yolov5", &["--without", "anchors,cbam,microscale,ghost"]),
    ("no-k-means-plus-plus", &["--without", "anchors"]),
    ("no-cbam", &["--without", "cbam"]),
    ("no-microscale", &["--without", "microscale"]),
    ("no-ghost", &["--without", "ghost"]),
    ("stride-64", &["--stride-64"]),
    ("made-up", &["--made-up", "0.4"]),
    ("pasted", &["--pasted", "0.4"]),
    ("photographed", &["--photographed", "0.15"]),
];

fn gui8_with_states(shared: &Path) -> tempfile::TempDir {
    let (folder, mut convert) = (tempfile::tempdir().unwrap(), python());
    convert.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../models/recipe/training_set.py"));
    assert!(convert.arg(shared.join("data/gui8")).arg(folder.path()).status().unwrap().success());
    folder
}

pub(crate) fn shipped() {
    let Some(shared) = shared("accuracy") else { return };
    for (scorer, set) in [("boxes", "gui8"), ("taps", "traces"), ("taps", "recent/measure"), ("taps", "web")]
    {
        println!("{scorer} on {set}: {}", json(&mut score(&shared, scorer, &shared.join("data").join(set))));
    }
    let data = gui8_with_states(&shared);
    let scores = json(Command::new(program("tapsight")).args(["eval", "--json"]).arg(data.path()));
    println!("on or off, on gui8: {}", scores["states"]);
}

/// The models stay beside the programs, so that a comparison that was stopped carries on.
pub(crate) fn ablation(images: u64) {
    let Some(shared) = shared("the ablation") else { return };
    let (data, folder) =
        (gui8_with_states(&shared), program("tapsight").with_file_name(format!("ablation-{images}")));
    std::fs::create_dir_all(&folder).unwrap();
    println!(
        "| Run | mAP@0.5 | Precision | Tiny recall | Taps with a box | Frame, ms |\n{}|",
        "|---".repeat(6)
    );
    for (name, change) in RUNS {
        let model = folder.join(format!("{name}.safetensors"));
        if !model.exists() {
            let mut train = Command::new(program("tapsight"));
            train.arg("train").arg(data.path()).arg("--out").arg(&model).arg(format!("--images={images}"));
            let is_begun = model.with_added_extension("checkpoint").exists();
            let trained = train.args(if is_begun { &["--resume"] } else { change }).output().unwrap();
            assert!(trained.status.success(), "{}", String::from_utf8_lossy(&trained.stderr));
        }
        let of_model = |command: &mut Command| json(command.arg("--model").arg(&model));
        let boxes = of_model(&mut score(&shared, "boxes", &shared.join("data/gui8")));
        let taps = of_model(&mut score(&shared, "taps", &shared.join("data/traces")));
        let speed = of_model(Command::new(program("tapsight")).args(["bench", "--json"]));
        let row = [
            &boxes["map50"],
            &boxes["precision"],
            &boxes["tiny_recall"],
            &taps["covered"],
            &speed["frame_ms"],
        ];
        println!("| {name} | {} |", row.map(Value::to_string).join(" | "));
    }
}
