//! Frames to elements.

use candle_core::{Result, Tensor};
use screen::{Class, Element, Frame};

use crate::decode::{Candidate, collect, distinct};
use crate::network::{Cost, Network};
use crate::{Engine, Heads, Level, Model, input, name_icons};

/// A little under the best F1, since a missed element costs a tester more than a spare box.
pub const DEFAULT_MIN_SCORE: f32 = 0.35;

/// A model made ready to run.
pub struct Detector {
    network: Network,
    classes: Vec<Class>,
    heads: Heads,
}

impl Detector {
    pub fn new(model: &Model) -> Result<Self> {
        Self::on(model, &Engine::chosen()?)
    }

    pub fn on(model: &Model, engine: &Engine) -> Result<Self> {
        Ok(Self {
            network: Network::new(model, engine)?,
            classes: model.classes.clone(),
            heads: model.heads.clone(),
        })
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn tells_state(&self) -> bool {
        self.heads.tells_state
    }

    /// The elements that score at least `min_score`, best first.
    pub fn detect(&self, frame: &Frame, min_score: f32) -> Result<Vec<Element>> {
        let (input, screen_from_input) = input::prepare(frame)?;
        let mut candidates = Vec::new();
        for (index, output) in self.network(&input)?.iter().enumerate() {
            let level = Level::of(output, index, &self.heads)?;
            kernels::with_values(output, |values| collect(&level, values, min_score, &mut candidates))?;
        }
        let element = |Candidate { class, score, bounds, on }| Element {
            class: self.classes()[class].clone(),
            score,
            on: on.filter(|_| self.classes[class].has_state()),
            icon: None,
            bounds: screen_from_input.rect(&bounds).intersection(&frame.size().rect()),
        };
        let found = distinct(candidates, min_score).into_iter().map(element);
        let mut elements = Vec::from_iter(found.filter(|element| element.bounds.area() > 0.0));
        name_icons(frame, &mut elements)?;
        Ok(elements)
    }

    /// The heads' raw outputs.
    pub fn network(&self, input: &Tensor) -> Result<Vec<Tensor>> {
        self.network.run(input, |_, _| ())
    }

    /// What each node of the network costs in one run.
    pub fn costs(&self, input: &Tensor) -> Result<Vec<Cost>> {
        self.network.costs(input)
    }
}
