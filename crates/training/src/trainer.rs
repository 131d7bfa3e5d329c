//! A model that is being trained, and one step of that.

use std::collections::BTreeMap;

use candle_core::{Result, Tensor};
use detector::{Engine, Learning, Model, Named, Pass};
use rayon::prelude::*;

use crate::loss::{Loss, Target};
use crate::optimiser::{Memory, Moment, Recipe, blend};

const MAX_GRADIENT_NORM: f64 = 10.0;
const STATISTICS_KEPT: f64 = 0.97;
const AVERAGE_KEPT: f64 = 0.995;

pub(crate) struct Trainer {
    pub model: Model,
    /// The running mean of `model`, which scores better and is the result.
    pub average: Model,
    pub memory: BTreeMap<String, Memory>,
}

pub(crate) fn clipped(gradients: Named) -> Result<Named> {
    let squares = gradients.values().map(|gradient| gradient.sqr()?.sum_all()?.to_scalar::<f32>());
    let clip = (MAX_GRADIENT_NORM / f64::from(squares.sum::<Result<f32>>()?).sqrt()).min(1.0);
    gradients.into_iter().map(|(name, gradient)| Ok((name, (gradient * clip)?))).collect()
}

impl Trainer {
    pub(crate) fn new(model: Model) -> Result<Self> {
        let blank = |(name, tensor): (&String, &Tensor)| {
            Ok((name.clone(), [tensor.zeros_like()?, tensor.zeros_like()?]))
        };
        Ok(Self {
            memory: model.tensors().iter().map(blank).collect::<Result<_>>()?,
            average: model.clone(),
            model,
        })
    }

    /// Learns from one batch, and returns its loss.
    pub(crate) fn step(
        &mut self,
        input: &Tensor,
        targets: &[Target],
        recipe: Recipe,
        now: Moment,
    ) -> Result<f32> {
        let mut pass = Pass::forward(&self.model, input, Learning::All, &Engine::chosen()?)?;
        let statistics = std::mem::take(&mut pass.statistics);
        let mut loss = Loss::new(&pass.outputs, self.model.heads())?;
        loss.add_labels(1.0 / loss.positives(targets).max(1) as f32, targets, None)?;
        let Loss { value: loss, gradients, .. } = loss;
        let gradients = clipped(pass.backward(gradients)?)?;

        // Early on, a long memory would mostly hold the random start.
        let young = now.step as f64 / (now.step as f64 + 9.0);
        let (roles, values) = (self.model.roles(), self.model.tensors());
        let next = self.memory.par_iter_mut().map(|(name, memory)| {
            let value = match gradients.get(name) {
                Some(gradient) => recipe.update(roles[name], &values[name], gradient, memory, now)?,
                None => blend(&values[name], &statistics[name], STATISTICS_KEPT.min(young))?,
            };
            Ok((name.as_str(), value))
        });
        let next = next.collect::<Result<BTreeMap<_, _>>>()?;
        self.model = self.model.map_tensors(|name, _| Ok(next[name].clone()))?;
        self.average =
            self.average.map_tensors(|name, past| blend(past, &next[name], AVERAGE_KEPT.min(young)))?;
        Ok(loss)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::{Frame, Rect, Size};

    #[test]
    fn both_recipes_learn_a_small_picture() {
        let mut frame = Frame::filled(Size::new(64, 64), [240; 3]);
        frame.fill(&Rect::new(8.0, 20.0, 48.0, 36.0), [30; 3]);
        let input = detector::batch(&[&frame], frame.size()).unwrap();
        let targets = [Target { image: 0, class: 3, bounds: Rect::new(8.0, 20.0, 48.0, 36.0), on: None }];
        for recipe in [Recipe::Quick, Recipe::Sgd] {
            let model = Model::shipped().reset(0);
            let mut trainer = Trainer::new(model.unwrap()).unwrap();
            let mut step =
                |step| trainer.step(&input, &targets, recipe, Moment { step, spent: 0.0, scale: 1.0 });
            let losses: Vec<_> = (1..=120).map(|number| step(number).unwrap()).collect();
            assert!(losses[119] < 0.6 * losses[0], "{recipe:?}: {losses:?}");
        }
    }
}
