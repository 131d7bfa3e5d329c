//! Fine-tunes on a few frames of one app, with distillation on synthetic screens against forgetting.

mod distil;
mod sample_set;
mod split;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use candle_core::Tensor;
use dataset::Sample;
use detector::{Detector, Engine, Learning, Model, Named, Pass, Role};
use rayon::prelude::*;

pub use self::sample_set::unrehearsed_screen;
use self::sample_set::{SampleSet, TrainingSample};
pub use self::split::hold_out;
use crate::loss::Loss;
use crate::optimiser::{Memory, Moment, adam, blend, muon};
use crate::trainer::clipped;
use crate::{Budget, Error, Progress};

/// Half are the user's frames, and half are synthetic.
const SCREENS_PER_STEP: u64 = 4;
const WARM_UP_STEPS: f64 = 10.0;
/// These see edges and strokes, which are alike in every app.
const FROZEN: [&str; 2] = ["stem", "backbone.0"];
const HIDDEN_RATE: f64 = 0.004;
/// High, since a new class starts from nothing.
const HEAD_RATE: f64 = 0.01;
const NORM_RATE: f64 = 0.0005;
/// Against 1 for the user's labels.
const DEPARTURE_GAIN: f32 = 6.0;
const RISE_GAIN: f32 = 0.2;
/// The result is blended with the base model's weights, which recovers some of what was forgotten.
const TUNED_SHARE: f64 = 0.9;
/// About as many anchors as have a box to learn on one screen.
const POSITIVES_PER_SCREEN: f32 = 200.0;

/// `base`, fine-tuned on `samples` with any new classes. `None` if `report` stopped it.
pub fn finetune(
    base: &Model,
    samples: &[Sample],
    budget: Budget,
    mut report: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Option<Model>, Error> {
    if samples.is_empty() {
        return Err(Error::NoImages("train"));
    }
    let began = Instant::now();
    let base = base.with_classes(samples.iter().flat_map(Sample::classes))?;
    let mut tuner = FineTuner::new(&base)?;
    let sample_set = SampleSet::new(samples, &tuner.teacher)?;
    let mut progress = Progress { images: 0, seconds: 0.0, done: 0.0, loss: 0.0, map50: None };
    for step in 1.. {
        progress.loss = tuner.step(&sample_set, Moment { step, spent: progress.done, scale: 1.0 })?;
        if !progress.loss.is_finite() {
            return Err(Error::Diverged(progress.images));
        }
        (progress.images, progress.seconds) = (step * SCREENS_PER_STEP, began.elapsed().as_secs_f64());
        progress.done = budget.share(progress.images, progress.seconds);
        if report(&progress).is_break() {
            return Ok(None);
        }
        if progress.done == 1.0 {
            break;
        }
    }
    Ok(Some(tuner.model.map_tensors(|name, tuned| blend(tuned, &base.tensors()[name], TUNED_SHARE))?))
}

struct FineTuner {
    model: Model,
    teacher: Detector,
    /// Of the tensors that learn.
    memory: BTreeMap<String, Memory>,
}

impl FineTuner {
    fn new(base: &Model) -> candle_core::Result<Self> {
        let learns = |(name, role): &(String, Role)| {
            *role != Role::Statistics && !FROZEN.iter().any(|stage| name.starts_with(stage))
        };
        let blank = |(name, _): (String, Role)| {
            let zeros = base.tensors()[&name].zeros_like()?;
            Ok((name, [zeros.clone(), zeros]))
        };
        let memory =
            base.roles().into_iter().filter(learns).map(blank).collect::<candle_core::Result<_>>()?;
        Ok(Self {
            model: base.clone(),
            teacher: Detector::on(base, &Engine::chosen()?.for_training())?,
            memory,
        })
    }

    /// Returns the loss on the user's frames.
    fn step(&mut self, sample_set: &SampleSet, now: Moment) -> Result<f32, Error> {
        // With fixed norm statistics the images are independent, so each has its own thread and size.
        let learn = |number: u64| match number.is_multiple_of(2) {
            true => self.learn(&sample_set.own(number / 2)?),
            false => self.rehearse(&sample_set.made_up(number / 2)?),
        };
        let numbers = (now.step - 1) * SCREENS_PER_STEP..now.step * SCREENS_PER_STEP;
        let results = numbers.into_par_iter().map(learn).collect::<Result<Vec<_>, _>>()?;
        let sum = |name: &String| {
            let sum =
                results[1..].iter().try_fold(results[0].1[name].clone(), |sum, (_, next)| sum + &next[name]);
            Ok((name.clone(), sum?))
        };
        let gradients =
            clipped(self.memory.par_iter().map(|(name, _)| sum(name)).collect::<candle_core::Result<_>>()?)?;

        self.descend(&gradients, now)?;
        Ok(results.iter().map(|(loss, _)| loss).sum::<f32>() / (SCREENS_PER_STEP / 2) as f32)
    }

    fn descend(&mut self, gradients: &Named, now: Moment) -> candle_core::Result<()> {
        let (roles, values) = (self.model.roles(), self.model.tensors());
        let pace = (now.step as f64 / WARM_UP_STEPS).min(1.0) * (1.0 - now.spent);
        let next = self.memory.par_iter_mut().map(|(name, memory)| {
            let (value, gradient) = (&values[name], &gradients[name]);
            let value = match roles[name] {
                Role::Hidden => muon(value, gradient, &mut memory[0], pace * HIDDEN_RATE, 0.0)?,
                _ if name.starts_with("head") => adam(value, gradient, memory, pace * HEAD_RATE, now.step)?,
                _ => adam(value, gradient, memory, pace * NORM_RATE, now.step)?,
            };
            Ok((name.clone(), value))
        });
        let next = next.collect::<candle_core::Result<BTreeMap<_, _>>>()?;
        self.model = self.model.map_tensors(|name, past| Ok(next.get(name).unwrap_or(past).clone()))?;
        Ok(())
    }

    fn learn(&self, example: &TrainingSample) -> Result<(f32, Named), Error> {
        self.gradients(&example.input, |loss| {
            loss.add_labels(1.0 / POSITIVES_PER_SCREEN, &example.targets, example.reviewed.as_deref())?;
            let own = loss.value;
            if let Some(reviewed) = &example.reviewed {
                loss.add_rise(
                    RISE_GAIN / POSITIVES_PER_SCREEN,
                    &self.teacher.network(&example.input)?,
                    reviewed,
                )?;
            }
            Ok(own)
        })
    }

    fn rehearse(&self, input: &Tensor) -> Result<(f32, Named), Error> {
        self.gradients(input, |loss| {
            loss.add_departure(DEPARTURE_GAIN / POSITIVES_PER_SCREEN, &self.teacher.network(input)?)
                .map(|()| 0.0)
        })
    }

    /// `judge` adds the terms of the loss, and returns the part of it that is reported.
    fn gradients(
        &self,
        input: &Tensor,
        judge: impl FnOnce(&mut Loss) -> candle_core::Result<f32>,
    ) -> Result<(f32, Named), Error> {
        // A few screens of one app would give the norms statistics that suit no other.
        let pass =
            Pass::forward(&self.model, input, Learning::Tuning { frozen: &FROZEN }, &Engine::chosen()?)?;
        let mut loss = Loss::new(&pass.outputs, self.model.heads())?;
        let (reported, gradients) = (judge(&mut loss)?, loss.gradients);
        Ok((reported, pass.backward(gradients)?))
    }
}
