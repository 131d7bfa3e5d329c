//! The shipped model on real screens.

use std::path::Path;
use std::process::Command;

use tapsight_tests::{program, python, shared};

use crate::{json, score};

pub(crate) fn gui8_with_states(shared: &Path) -> tempfile::TempDir {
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
