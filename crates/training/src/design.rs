//! The model that a run from nothing begins with.

use dataset::{Dataset, Sample};
use detector::{Architecture, LONG_SIDE, Model};
use rayon::prelude::*;
use screen::{ImageError, Size};

use crate::{Error, Mix, anchors};

/// By default, with all four of the paper's changes.
#[derive(Clone, Debug, Default)]
pub struct Design {
    pub architecture: Architecture,
    /// For the anchors, in place of K-means++.
    pub plain_k_means: bool,
}

impl Design {
    /// With anchors that fit the set's boxes. It tells states if any screen of the run has one.
    pub(crate) fn untrained(self, data: &Dataset, mix: Mix, seed: u64) -> Result<Model, Error> {
        let heads = self.architecture.strides().len();
        let anchors = anchors::cluster(&box_sizes(&data.train)?, heads, !self.plain_k_means, seed);
        Ok(Model::untrained(
            self.architecture,
            data.classes.clone(),
            anchors,
            mix.has_states(&data.train),
            seed,
        )?)
    }
}

/// Every box's size in input pixels. This reads each image, so a bad one is found before the run.
pub(crate) fn box_sizes(samples: &[Sample]) -> Result<Vec<[f32; 2]>, ImageError> {
    let sizes = |sample: &Sample| {
        let labels = sample.labels(sample.frame()?.size().fitted(Size::new(LONG_SIDE, LONG_SIDE)));
        Ok(labels.iter().map(|label| [label.bounds.width(), label.bounds.height()]).collect())
    };
    Ok(samples.par_iter().map(sizes).collect::<Result<Vec<Vec<_>>, _>>()?.concat())
}
