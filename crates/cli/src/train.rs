//! `tapsight train`

use std::ops::ControlFlow;
use std::path::PathBuf;

use serde_json::json;
use studio::{Budget, Plan, Recipe, Start};

use crate::meter::Meter;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The data set's folder, or its main file, such as data.yaml
    data: PathBuf,
    /// The model file to write. Until the run ends, it is kept in FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from this model's weights, classes and anchors, not from nothing
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// Train for this long in all, in wall time
    #[arg(long, value_name = "N", value_parser = minutes, conflicts_with = "images")]
    minutes: Option<f64>,
    /// Train until this many images have been seen [default: 32000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    images: Option<u64>,
    /// Carry on from FILE.checkpoint, with that run's start, recipe and seed
    #[arg(long)]
    resume: bool,
    #[arg(long, value_enum, default_value_t = RecipeName::Quick)]
    recipe: RecipeName,
    /// Decides the first weights, the anchors, and the order and variation of the images
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RecipeName {
    /// Muon and AdamW
    Quick,
    /// The paper's SGD
    Sgd,
}

pub(crate) fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|minutes: &f64| minutes.is_finite() && *minutes > 0.0)
        .ok_or("give a number above 0, such as 2.5")
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let start = match &arguments.from {
        _ if arguments.resume => Start::Resume,
        Some(model) => Start::From(Box::new(studio::load_model(Some(model))?)),
        None => Start::Scratch,
    };
    let recipe = match arguments.recipe {
        RecipeName::Quick => Recipe::Quick,
        RecipeName::Sgd => Recipe::Sgd,
    };
    let budget = arguments.minutes.map(Budget::Minutes).or(arguments.images.map(Budget::Images));
    let plan = Plan { start, recipe, seed: arguments.seed, budget };

    let mut meter = Meter::new(output)?;
    studio::train(&arguments.data, plan, &arguments.out, |progress| {
        meter.show(progress);
        ControlFlow::Continue(())
    })?;
    drop(meter);
    output.print(&json!({ "model": arguments.out.to_string_lossy() }), || {
        format!("Wrote {}", arguments.out.display())
    })
}
