//! From features to probabilities, by a small network. `models/recipe/scorer.py` fits it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Features;

pub(super) static SCORER: LazyLock<Scorer> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../models/locator.json"))
        .expect("the tests load the built-in scorer")
});

#[derive(Deserialize)]
pub(super) struct Scorer {
    /// The least probability at which a place is touched.
    pub threshold: f32,
    bias: f32,
    /// What each feature adds to the score directly.
    inputs: Weights,
    units: Vec<Unit>,
}

/// A logistic regression, whose result is added to the score.
#[derive(Deserialize)]
struct Unit {
    weight: f32,
    bias: f32,
    inputs: Weights,
}

/// By the name of the feature.
type Weights = BTreeMap<String, f32>;

impl Scorer {
    /// For each place, that it is the target. What they leave to 1 is that none is.
    pub(super) fn probabilities<'a>(&self, places: impl Iterator<Item = &'a Features>) -> Vec<f32> {
        let score = |features: &Features| {
            let sum = |inputs: &Weights| {
                inputs.iter().map(|(name, weight)| weight * features.get(name)).sum::<f32>()
            };
            let output = |unit: &Unit| unit.weight / (1.0 + (-unit.bias - sum(&unit.inputs)).exp());
            self.bias + sum(&self.inputs) + self.units.iter().map(output).sum::<f32>()
        };
        let odds = Vec::from_iter(places.map(|features| f64::from(score(features)).exp()));
        let total = 1.0 + odds.iter().sum::<f64>();
        odds.iter().map(|odds| (odds / total) as f32).collect()
    }
}
