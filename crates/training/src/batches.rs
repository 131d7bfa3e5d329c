//! The stream of training batches. A batch depends only on the seed and its number, so a resumed
//! run sees what an unbroken one would have.

use std::collections::HashMap;

use candle_core::Tensor;
use dataset::Sample;
use detector::{PADDING, REFERENCE_INPUT};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use screen::{Class, Label, ModelInput, Rect, Scaling};

use crate::Error;
use crate::loss::Target;

pub(crate) const BATCH: usize = 8;
/// A class with less than this share of the boxes is rare, and its screens are drawn more often.
const RARE_SHARE: f32 = 0.02;
const RARE_DRAWS: usize = 3;

pub(crate) struct Batches<'a> {
    /// One epoch, before shuffling.
    draws: Vec<&'a Sample>,
    classes: Vec<Class>,
    seed: u64,
}

impl<'a> Batches<'a> {
    pub(crate) fn new(samples: &'a [Sample], classes: &[Class], seed: u64) -> Self {
        let mut counts = HashMap::<&Class, f32>::new();
        samples.iter().flat_map(Sample::classes).for_each(|class| *counts.entry(class).or_default() += 1.0);
        let rare_below = RARE_SHARE * counts.values().sum::<f32>();
        let draws = |sample: &'a Sample| {
            let rare = sample.classes().any(|class| counts[class] < rare_below);
            std::iter::repeat_n(sample, if rare { RARE_DRAWS } else { 1 })
        };
        Self { draws: samples.iter().flat_map(draws).collect(), classes: classes.to_vec(), seed }
    }

    pub(crate) fn get(&self, step: u64) -> Result<(Tensor, Vec<Target>), Error> {
        let draw = |image: usize| {
            let number = step * BATCH as u64 + image as u64;
            dataset::augment(self.sample(number), REFERENCE_INPUT, PADDING, &mut self.rng(2 * number + 1))
        };
        let drawn = (0..BATCH).into_par_iter().map(draw).collect::<Result<Vec<_>, _>>()?;
        let input_from_canvas = Scaling::<ModelInput, _>::new(REFERENCE_INPUT.rect(), REFERENCE_INPUT.rect());
        let target = |image: usize, label: &Label| {
            let class = self.classes.iter().position(|class| *class == label.class)?;
            let bounds: Rect<ModelInput> = input_from_canvas.rect(&label.bounds);
            Some(Target { image, class, bounds })
        };
        let targets = drawn
            .iter()
            .enumerate()
            .flat_map(|(image, (_, labels))| labels.iter().filter_map(move |label| target(image, label)));
        let frames: Vec<_> = drawn.iter().map(|(frame, _)| frame).collect();
        Ok((detector::batch(&frames, REFERENCE_INPUT)?, targets.collect()))
    }

    fn sample(&self, number: u64) -> &'a Sample {
        let mut epoch = self.draws.clone();
        let length = epoch.len() as u64;
        epoch.shuffle(&mut self.rng(2 * (number / length)));
        epoch[(number % length) as usize]
    }

    /// Even streams shuffle epochs, and odd ones vary images.
    fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }
}
