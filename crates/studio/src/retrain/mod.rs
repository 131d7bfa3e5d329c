//! Retraining: from corrected frames to a new model, with a report on whether it is better.

mod library;
mod report;
mod trial;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use dataset::{Dataset, Sample};
use detector::{Detector, Model};
use flow::Session;
use training::{Budget, Progress};

use self::trial::Trial;
use crate::{Error, load_model};

pub(crate) use self::library::Pin;
pub use self::library::{ModelEntry, pinned_model};
pub use self::report::{Change, ClassChange, FrameChange, Judgement, Report, SessionChange};

/// If no frames can be held out, this many training frames are used to judge the model.
const MAX_FRAMES_TRIED: usize = 40;
/// However long the judging takes, training gets this share of the time.
const MIN_TRAINING: f64 = 0.5;

pub(crate) struct Retraining<'a> {
    /// Every run starts from this, so that nothing drifts and no held-out frame was ever seen.
    pub base: &'a Model,
    /// What the new model is compared with.
    pub in_use: Arc<Detector>,
    pub train: &'a [Sample],
    /// Where this is empty, some screens are held out of `train`.
    pub val: &'a [Sample],
    pub sessions: &'a [(String, Session)],
    pub budget: Budget,
    pub began: Instant,
}

impl Retraining<'_> {
    /// `None` if `report` stopped it. `report` is called often, with the progress if there is any.
    pub(crate) fn run(
        &self,
        mut report: impl FnMut(Option<&Progress>) -> ControlFlow<()>,
    ) -> Result<Option<(Model, Report)>, Error> {
        let (train, judged) = match self.val {
            [] => training::hold_out(self.train, &self.in_use)?,
            val => (self.train.to_vec(), val.to_vec()),
        };
        let tried = if judged.is_empty() { &train[..train.len().min(MAX_FRAMES_TRIED)] } else { &judged };
        let judging = Instant::now();
        let before = Trial::run(self.in_use.clone(), tried, self.sessions, || report(None).is_continue())?;
        let spoken_for = (self.began.elapsed() + judging.elapsed()).as_secs_f64() / 60.0;
        let budget = match self.budget {
            Budget::Minutes(all) => Budget::Minutes((all - spoken_for).max(MIN_TRAINING * all)),
            images => images,
        };
        let Some(model) = training::finetune(self.base, &train, budget, |progress| report(Some(progress)))?
        else {
            return Ok(None);
        };
        let after =
            Trial::run(Detector::new(&model)?.into(), tried, self.sessions, || report(None).is_continue())?;
        Ok(report(None)
            .is_continue()
            .then(|| (model, Report::new([&before, &after], train.len(), judged.len()))))
    }
}

/// Fine-tunes `model` on a labelled set, and writes the result to `out` however it is judged.
pub fn finetune(
    model: Option<&Path>,
    data: &Path,
    budget: Budget,
    out: &Path,
    mut report: impl FnMut(&Progress),
) -> Result<Report, Error> {
    let began = Instant::now();
    let base = load_model(model)?;
    let set = Dataset::open(data)?;
    screen::check_writable(out)?;
    let in_use = Detector::new(&base)?.into();
    let named = |sample: Sample| sample.with_classes_of(base.classes());
    let train = &Vec::from_iter(set.train.into_iter().map(named));
    // Ultralytics insists on a `val`, so a small set often names its training images there too.
    let trained: std::collections::HashSet<_> = train.iter().map(Sample::image).collect();
    let val =
        &Vec::from_iter(set.val.into_iter().filter(|sample| !trained.contains(sample.image())).map(named));
    let retraining = Retraining { base: &base, in_use, train, val, sessions: &[], budget, began };
    let done = retraining.run(|progress| {
        progress.into_iter().for_each(&mut report);
        ControlFlow::Continue(())
    })?;
    let (model, report) = done.ok_or(Error::Internal("fine-tuning stopped unasked".into()))?;
    screen::replace_file(out, &model.to_bytes()?)?;
    Ok(report)
}
