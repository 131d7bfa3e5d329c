//! Frames to elements.

use std::collections::HashMap;

use candle_core::{Result, Tensor};
use screen::{Class, Element, Frame};

use crate::decode::{Candidate, collect, suppress};
use crate::{Level, Model, input};

/// A little under the best F1, since a missed element costs a tester more than a spare box.
pub const DEFAULT_MIN_SCORE: f32 = 0.45;

/// A model made ready to run.
pub struct Detector {
    model: Model,
    folded: HashMap<String, (Tensor, Tensor)>,
}

impl Detector {
    pub fn new(model: &Model) -> Result<Self> {
        let model = model.map_tensors(|_, tensor| Ok(tensor.detach()))?;
        let folded = model.graph.layers().map(|layer| Ok((layer.name.clone(), model.padded(layer)?)));
        Ok(Self { folded: folded.collect::<Result<_>>()?, model })
    }

    pub fn classes(&self) -> &[Class] {
        self.model.classes()
    }

    /// The elements that score at least `min_score`, best first.
    pub fn detect(&self, frame: &Frame, min_score: f32) -> Result<Vec<Element>> {
        let (input, screen_from_input) = input::prepare(frame)?;
        let mut candidates = Vec::new();
        for (index, output) in self.network(&input)?.iter().enumerate() {
            let level = Level::of(output, index, self.model.anchors(), self.classes().len())?;
            kernels::with_values(output, |values| collect(&level, values, min_score, &mut candidates))?;
        }
        let element = |Candidate { class, score, bounds }| Element {
            class: self.classes()[class].clone(),
            score,
            bounds: screen_from_input.rect(&bounds).intersection(&frame.size().rect()),
        };
        Ok(suppress(candidates)
            .into_iter()
            .map(element)
            .filter(|element| element.bounds.area() > 0.0)
            .collect())
    }

    /// The heads' raw outputs.
    pub fn network(&self, input: &Tensor) -> Result<Vec<Tensor>> {
        // On a thread of the pool, handing out each layer's work needs no sleep and wake-up.
        rayon::scope(|_| {
            self.model.graph.run(input, |layer, x| {
                let (weight, bias) = &self.folded[&layer.name];
                layer.convolution.biased(x, weight, bias)
            })
        })
    }
}
