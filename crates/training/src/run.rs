//! A training run, from its plan to the model file.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dataset::Dataset;
use detector::{Detector, Model};
use serde::{Deserialize, Serialize};

use crate::batches::{BATCH, batch};
use crate::checkpoint::{self, Record};
use crate::design::box_sizes;
use crate::optimiser::Moment;
use crate::screens::Screens;
use crate::trainer::Trainer;
use crate::{Design, Error, Mix, Recipe, evaluate, require_classes};

const DEFAULT_BUDGET: Budget = Budget::Images(32_000);
const CHECKPOINT_EVERY: Duration = Duration::from_secs(30);
/// How often in a run the model is scored on `val`. The scores are shown and decide nothing.
const VALIDATIONS: f64 = 5.0;

/// How long a run is. The learning rate reaches zero at its end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    Images(u64),
    /// Wall time.
    Minutes(f64),
}

impl Budget {
    /// How much of it these have spent.
    pub(crate) fn share(self, images: u64, seconds: f64) -> f64 {
        let share = match self {
            Self::Images(all) => images as f64 / all as f64,
            Self::Minutes(minutes) => seconds / 60.0 / minutes,
        };
        share.min(1.0)
    }
}

pub enum Start {
    /// From random weights, with the data set's classes and anchors fitted to its boxes.
    Scratch(Design),
    From(Box<Model>),
    /// From the checkpoint beside the output, with that run's recipe, mix and seed.
    Resume,
}

pub struct Plan {
    pub start: Start,
    pub recipe: Recipe,
    /// The share of the recipe's learning rate, if not all of it.
    pub rate: Option<f64>,
    pub mix: Mix,
    pub seed: u64,
    /// Without one, a new run sees 32,000 images and a resumed run keeps its own.
    pub budget: Option<Budget>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Progress {
    pub images: u64,
    pub seconds: f64,
    /// The share of the budget that is spent.
    pub done: f64,
    pub loss: f32,
    /// On `val`, after the steps that measure it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map50: Option<f32>,
}

impl Record {
    fn images(&self) -> u64 {
        self.steps * BATCH as u64
    }

    fn spent(&self) -> f64 {
        self.budget.share(self.images(), self.seconds)
    }
}

/// Trains, and writes the model to `out`. Until then the run is kept in a checkpoint beside it. `report` is called
/// after every step, and can stop the run.
pub fn train(
    data: &Dataset,
    plan: Plan,
    out: &Path,
    mut report: impl FnMut(&Progress) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    if out.is_dir() {
        return Err(Error::OutputIsFolder(out.into()));
    }
    let began = Instant::now();
    let path = checkpoint_path(out);
    let (mut trainer, mut run) = begin(data, plan, &path)?;
    let classes = trainer.model.classes().to_vec();
    let screens = Screens::new(&data.train, &classes, run.mix, run.seed)?;
    // A folder that cannot be written to is better found now than after the run.
    checkpoint::save(&path, &trainer, &run)?;
    let (seconds_before, mut saved) = (run.seconds, Instant::now());
    let mut next = batch(&screens, &classes, run.steps);
    while run.spent() < 1.0 {
        let now = Moment { step: run.steps + 1, spent: run.spent(), scale: run.rate.unwrap_or(1.0) };
        let (input, targets) = next?;
        // The next batch is drawn by whichever threads this step leaves idle.
        let loss;
        (loss, next) = rayon::join(
            || trainer.step(&input, &targets, run.recipe, now),
            || batch(&screens, &classes, now.step),
        );
        let loss = loss?;
        if !loss.is_finite() {
            return Err(Error::Diverged(run.images()));
        }
        (run.steps, run.seconds) = (now.step, seconds_before + began.elapsed().as_secs_f64());
        let validate =
            (run.spent() * VALIDATIONS).floor() > (now.spent * VALIDATIONS).floor() && !data.val.is_empty();
        let map50 =
            if validate { Some(evaluate(&Detector::new(&trainer.average)?, &data.val)?.map50) } else { None };
        let stop =
            report(&Progress { images: run.images(), seconds: run.seconds, done: run.spent(), loss, map50 })
                .is_break();
        if stop || saved.elapsed() >= CHECKPOINT_EVERY {
            checkpoint::save(&path, &trainer, &run)?;
            saved = Instant::now();
        }
        if stop {
            return Ok(());
        }
    }
    screen::replace_file(out, &trainer.average.to_bytes()?)?;
    // The model is saved, so failing to delete the checkpoint is not an error.
    std::fs::remove_file(path).ok();
    Ok(())
}

fn checkpoint_path(out: &Path) -> PathBuf {
    let mut path = out.as_os_str().to_owned();
    path.push(".checkpoint");
    path.into()
}

fn begin(data: &Dataset, plan: Plan, checkpoint: &Path) -> Result<(Trainer, Record), Error> {
    if data.train.is_empty() {
        return Err(Error::NoImages("train"));
    }
    let Plan { start, recipe, rate, mix, seed, budget } = plan;
    let fresh = Record { recipe, rate, mix, seed, budget: DEFAULT_BUDGET, steps: 0, seconds: 0.0 };
    let (trainer, run) = match start {
        Start::Resume => checkpoint::load(checkpoint)?,
        _ if checkpoint.exists() => return Err(Error::Unfinished(checkpoint.into())),
        Start::From(model) => {
            box_sizes(&data.train)?;
            let model = if mix.has_states(&data.train) { model.with_states()? } else { *model };
            (Trainer::new(model)?, fresh)
        }
        Start::Scratch(design) => (Trainer::new(design.untrained(data, mix, seed)?)?, fresh),
    };
    require_classes(&data.train, trainer.model.classes())?;
    require_classes(&data.val, trainer.model.classes())?;
    Ok((trainer, Record { budget: budget.unwrap_or(run.budget), ..run }))
}
