//! Frames to elements.

use std::sync::Arc;

use candle_core::{Result, Tensor};
use screen::{Class, Element, Frame, Rect};

use crate::decode::{Candidate, collect, distinct};
use crate::network::{Cost, Network};
use crate::{Engine, Heads, IconName, Level, Model, TaughtIcon, icons, input};

/// A little under the best F1, since a missed element costs a tester more than a spare box.
pub const DEFAULT_MIN_SCORE: f32 = 0.35;

/// A model made ready to run.
#[derive(Clone)]
pub struct Detector {
    network: Arc<Network>,
    classes: Vec<Class>,
    heads: Heads,
    taught: Arc<[TaughtIcon]>,
}

impl Detector {
    pub fn new(model: &Model) -> Result<Self> {
        Self::on(model, &Engine::chosen()?)
    }

    pub fn on(model: &Model, engine: &Engine) -> Result<Self> {
        Ok(Self {
            network: Network::new(model, engine)?.into(),
            classes: model.classes.clone(),
            heads: model.heads.clone(),
            taught: Arc::default(),
        })
    }

    /// The same detector, with these as its taught icons.
    pub fn with_icons(&self, taught: Vec<TaughtIcon>) -> Self {
        Self { taught: taught.into(), ..self.clone() }
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn tells_state(&self) -> bool {
        self.heads.tells_state
    }

    /// The elements that score at least `min_score`, best first.
    pub fn detect(&self, frame: &Frame, min_score: f32) -> Result<Vec<Element>> {
        // On a thread of the pool throughout, so that no stage has to wake another.
        rayon::scope(|_| self.elements(frame, min_score))
    }

    fn elements(&self, frame: &Frame, min_score: f32) -> Result<Vec<Element>> {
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
        self.name_elements(frame, &mut elements)?;
        Ok(elements)
    }

    /// Sets `icon` on each element that has a name. `detect` does this itself.
    pub fn name_elements(&self, frame: &Frame, elements: &mut [Element]) -> Result<()> {
        icons::name_elements(frame, elements, &self.taught)
    }

    /// What is known of the icon in each box.
    pub fn name_icons(&self, frame: &Frame, boxes: &[Rect]) -> Result<Vec<IconName>> {
        icons::name(frame, boxes, &self.taught)
    }

    /// Whether any icon could get this name.
    pub fn knows_icon(&self, name: &str) -> bool {
        icons::common_icons().any(|known| known == name) || self.taught.iter().any(|icon| icon.name == name)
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
