//! Pairs of real screens, each model-labelled as the same screen or not.

use std::path::{Path, PathBuf};

pub struct Pair {
    pub screens: [PathBuf; 2],
    pub is_same: bool,
}

/// `list` is a file in `fixed_controls`.
pub fn screen_pairs(shared: &Path, list: &str) -> Vec<Pair> {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(list)).unwrap();
    let pair = |line: &str| {
        let [first, second, label] = Vec::from_iter(line.split(',')).try_into().unwrap();
        Pair {
            screens: [first, second].map(|name| shared.join("data/traces").join(name)),
            is_same: label == "same",
        }
    };
    text.lines().skip(1).map(pair).collect()
}

/// Of answers with the labels, taking "the same" for the positive.
#[derive(Clone, Copy)]
pub struct Agreement {
    pub precision: f32,
    pub recall: f32,
    pub f1: f32,
}

impl Agreement {
    pub fn of(pairs: &[Pair], is_same: impl Fn(&Pair) -> bool) -> Self {
        let said: Vec<_> = pairs.iter().filter(|pair| is_same(pair)).collect();
        let right = said.iter().filter(|pair| pair.is_same).count() as f32;
        let (said, labelled) = (said.len() as f32, pairs.iter().filter(|pair| pair.is_same).count() as f32);
        Self { precision: right / said, recall: right / labelled, f1: 2.0 * right / (said + labelled) }
    }
}
