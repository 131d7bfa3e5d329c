//! Fine-tuning: learning a few frames of one app, while rehearsing what the model knew on made-up screens.

mod distil;
mod lessons;
mod split;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use candle_core::Tensor;
use dataset::Sample;
use detector::{Detector, Model, Role};
use rayon::prelude::*;

pub use self::lessons::unrehearsed_screen;
use self::lessons::{Lesson, Lessons};
pub use self::split::hold_out;
use crate::learner::clipped;
use crate::loss::summed_loss;
use crate::optimiser::{Memory, Moment, adam, blend, muon};
use crate::{Budget, Error, Progress};

pub(crate) fn knob(name: &str, default: f64) -> f64 {
    static KNOBS: std::sync::LazyLock<BTreeMap<String, f64>> = std::sync::LazyLock::new(|| {
        let text = std::env::var("KNOBS").unwrap_or_default();
        text.split(',')
            .filter_map(|pair| pair.split_once('='))
            .filter_map(|(a, b)| Some((a.into(), b.parse().ok()?)))
            .collect()
    });
    KNOBS.get(name).copied().unwrap_or(default)
}

/// About as many anchors as have a box to learn on one screen.
const POSITIVES_PER_SCREEN: f64 = 200.0;

type Gradients = BTreeMap<String, Tensor>;

/// `base`, taught `samples` and any class that only they have. Nothing if `report` stopped it.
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
    let (lessons, mut pupil) = (Lessons::new(samples, base.classes()), Pupil::new(&base)?);
    let mut progress = Progress { images: 0, seconds: 0.0, done: 0.0, loss: 0.0, map50: None };
    for step in 1.. {
        let (own, rehearsed) = (knob("own", 2.0) as u64, knob("reh", 2.0) as u64);
        progress.loss = pupil.step(&lessons, own, rehearsed, Moment { step, spent: progress.done })?;
        if !progress.loss.is_finite() {
            return Err(Error::Diverged(progress.images));
        }
        (progress.images, progress.seconds) = (step * (own + rehearsed), began.elapsed().as_secs_f64());
        progress.done = budget.share(progress.images, progress.seconds);
        if report(&progress).is_break() {
            return Ok(None);
        }
        if progress.done == 1.0 {
            break;
        }
    }
    Ok(Some(pupil.model.map_tensors(|name, tuned| blend(tuned, &base.tensors()[name], knob("mix", 1.0)))?))
}

struct Pupil {
    model: Model,
    teacher: Detector,
    /// Of the tensors that learn.
    memory: BTreeMap<String, Memory>,
}

impl Pupil {
    fn new(base: &Model) -> candle_core::Result<Self> {
        let frozen = ["stem", "backbone.0", "backbone.1", "backbone.2", "backbone.3"];
        let frozen = &frozen[..knob("frozen", 2.0) as usize];
        let learns = |(name, role): &(String, Role)| {
            *role != Role::Statistics && !frozen.iter().any(|stage| name.starts_with(stage))
        };
        let blank = |(name, _): (String, Role)| {
            let zeros = base.tensors()[&name].zeros_like()?;
            Ok((name, [zeros.clone(), zeros]))
        };
        let memory =
            base.roles().into_iter().filter(learns).map(blank).collect::<candle_core::Result<_>>()?;
        Ok(Self { model: base.clone(), teacher: Detector::new(base)?, memory })
    }

    /// Returns the loss on the user's frames.
    fn step(&mut self, lessons: &Lessons, own: u64, rehearsed: u64, now: Moment) -> Result<f32, Error> {
        let tracked = self.model.map_tensors(|name, tensor| match self.memory.contains_key(name) {
            true => Ok(candle_core::Var::from_tensor(tensor)?.into_inner()),
            false => Ok(tensor.clone()),
        })?;
        // With fixed statistics the screens do not meet, so each has its own thread and its own size.
        let learn = |index: u64| match index % 2 == 0 && index / 2 < own || index / 2 >= rehearsed {
            true => self.learn(
                &tracked,
                &lessons.own((now.step - 1) * own + (index / 2).max(index.saturating_sub(rehearsed)))?,
            ),
            false => self.rehearse(&tracked, &lessons.made_up(now.step * 16 + index)?),
        };
        let results = (0..own + rehearsed).into_par_iter().map(learn).collect::<Result<Vec<_>, _>>()?;
        let sum = |name: &String| {
            let sum =
                results[1..].iter().try_fold(results[0].1[name].clone(), |sum, (_, next)| sum + &next[name]);
            Ok((name.clone(), sum?))
        };
        let gradients =
            clipped(self.memory.par_iter().map(|(name, _)| sum(name)).collect::<candle_core::Result<_>>()?)?;

        let (roles, values) = (self.model.roles(), self.model.tensors());
        let next = self.memory.par_iter_mut().map(|(name, memory)| {
            let (value, gradient) = (&values[name], &gradients[name]);
            let pace = (now.step as f64 / 10.0).min(1.0) * (1.0 - now.spent);
            let value = match roles[name] {
                Role::Hidden if knob("muon", 0.0) > 0.0 => {
                    muon(value, gradient, &mut memory[0], pace * knob("muon", 0.0), 0.0)?
                }
                _ if name.starts_with("head") => {
                    adam(value, gradient, memory, pace * knob("head", 0.002), now.step)?
                }
                _ => adam(value, gradient, memory, pace * knob("rate", 0.0005), now.step)?,
            };
            Ok((name.clone(), value))
        });
        let next = next.collect::<candle_core::Result<BTreeMap<_, _>>>()?;
        self.model = self.model.map_tensors(|name, past| Ok(next.get(name).unwrap_or(past).clone()))?;
        Ok(results.iter().map(|(loss, _)| loss).sum::<f32>() / own as f32)
    }

    fn learn(&self, tracked: &Model, lesson: &Lesson) -> Result<(f32, Gradients), Error> {
        let (outputs, classes) = (tracked.forward_tuning(&lesson.input)?, tracked.classes().len());
        let (sum, _) =
            summed_loss(&outputs, &lesson.targets, lesson.reviewed.as_deref(), tracked.anchors(), classes)?;
        let loss = (sum / POSITIVES_PER_SCREEN)?;
        Ok((loss.to_scalar()?, self.gradients(tracked, &loss)?))
    }

    fn rehearse(&self, tracked: &Model, input: &Tensor) -> Result<(f32, Gradients), Error> {
        let taught = self.teacher.network(input)?;
        let sum = distil::departure(tracked, &tracked.forward_tuning(input)?, &taught)?;
        Ok((0.0, self.gradients(tracked, &(sum * (knob("keep", 3.0) / POSITIVES_PER_SCREEN))?)?))
    }

    fn gradients(&self, tracked: &Model, loss: &Tensor) -> candle_core::Result<Gradients> {
        let store = loss.backward()?;
        let gradient = |name: &String| Some((name.clone(), store.get(&tracked.tensors()[name])?.detach()));
        Ok(self.memory.keys().filter_map(gradient).collect())
    }
}
