//! The stream of training batches. A batch depends only on the seed and its number, so a resumed
//! run sees what an unbroken one would have.

use std::collections::HashMap;

use candle_core::Tensor;
use dataset::Sample;
use detector::REFERENCE_INPUT;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use screen::{Class, Label, ModelInput, Rect};

use crate::Error;
use crate::loss::Target;
use crate::screens::Screens;

pub(crate) const BATCH: usize = 8;
/// A class with less than this share of the boxes is rare, and its screens are drawn more often.
const RARE_SHARE: f32 = 0.02;
const RARE_DRAWS: usize = 3;

/// The order in which samples come.
pub(crate) struct Draws {
    /// Their indices in one epoch, before shuffling.
    epoch: Vec<usize>,
    seed: u64,
}

impl Draws {
    pub(crate) fn new(samples: &[Sample], seed: u64) -> Self {
        let mut counts = HashMap::<&Class, f32>::new();
        samples.iter().flat_map(Sample::classes).for_each(|class| *counts.entry(class).or_default() += 1.0);
        let rare_below = RARE_SHARE * counts.values().sum::<f32>();
        let draws = |(index, sample): (usize, &Sample)| {
            let rare = sample.classes().any(|class| counts[class] < rare_below);
            std::iter::repeat_n(index, if rare { RARE_DRAWS } else { 1 })
        };
        Self { epoch: samples.iter().enumerate().flat_map(draws).collect(), seed }
    }

    /// A sample's index, and the random source for its augmentation.
    pub(crate) fn get(&self, number: u64) -> (usize, ChaCha8Rng) {
        let (mut epoch, length) = (self.epoch.clone(), self.epoch.len() as u64);
        epoch.shuffle(&mut self.rng(2 * (number / length)));
        (epoch[(number % length) as usize], self.rng(2 * number + 1))
    }

    /// Some sample's index.
    pub(crate) fn any(&self, rng: &mut impl Rng) -> usize {
        self.epoch[rng.random_range(0..self.epoch.len())]
    }

    /// Even streams shuffle epochs, and odd ones vary images.
    pub(crate) fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }
}

pub(crate) fn batch(screens: &Screens, classes: &[Class], step: u64) -> Result<(Tensor, Vec<Target>), Error> {
    let draw = |image: usize| {
        let (frame, labels) = screens.get(step * BATCH as u64 + image as u64)?;
        Ok((frame, targets(image, &labels, classes)))
    };
    let (frames, targets): (Vec<_>, Vec<_>) =
        (0..BATCH).into_par_iter().map(draw).collect::<Result<_, Error>>()?;
    Ok((detector::batch(&Vec::from_iter(&frames), REFERENCE_INPUT)?, targets.into_iter().flatten().collect()))
}

/// From labels on a canvas, which is the network's input as it is.
pub(crate) fn targets(image: usize, labels: &[Label], classes: &[Class]) -> Vec<Target> {
    let target = |label: &Label| {
        let class = classes.iter().position(|class| *class == label.class)?;
        Some(Target { image, class, bounds: in_input(&label.bounds), on: label.on })
    };
    labels.iter().filter_map(target).collect()
}

pub(crate) fn in_input(bounds: &Rect) -> Rect<ModelInput> {
    Rect::new(bounds.x0, bounds.y0, bounds.x1, bounds.y1)
}
