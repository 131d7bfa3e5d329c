use std::ops::ControlFlow;
use std::path::PathBuf;

use serde_json::json;
use studio::{Architecture, Budget, Design, ExtraHead, Mix, Plan, Recipe, Start};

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
    /// Carry on from FILE.checkpoint, with that run's start, recipe, shares and seed
    #[arg(long)]
    resume: bool,
    #[arg(long, value_enum, default_value_t = RecipeName::Quick)]
    recipe: RecipeName,
    /// The share of the recipe's learning rate. With --from, a lower one keeps more of what the model knows
    #[arg(long, value_name = "SHARE", value_parser = share, conflicts_with = "resume")]
    rate: Option<f64>,
    /// Decides the first weights, the anchors, and the order and variation of the images
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The share of the images that are synthetic screens, which Tapsight draws as it goes
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.0)]
    made_up: f64,
    /// The share of the set's images that get parts of others pasted in
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.0)]
    pasted: f64,
    /// The share of the images that look as if a camera had taken them
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.0)]
    photographed: f64,
    /// Leave out these of the paper's changes to YOLOv5
    #[arg(long, value_name = "CHANGES", value_enum, value_delimiter = ',', conflicts_with = "from")]
    without: Vec<Change>,
    /// The channels of the first layer, a multiple of 4 up to 128. All others grow with it
    #[arg(long, value_name = "N", value_parser = width, default_value_t = Architecture::default().width, conflicts_with = "from")]
    width: usize,
    /// Put the extra head at stride 64, as the paper's text has it, and not at 4
    #[arg(long = "stride-64", conflicts_with = "from")]
    stride_64: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Change {
    /// K-means++ for the anchors, in place of K-means
    Anchors,
    /// Attention after two stages of the backbone
    Cbam,
    /// The extra head at stride 4
    Microscale,
    /// Ghost bottlenecks in the backbone
    Ghost,
}

impl Arguments {
    fn design(&self) -> Design {
        let has = |change| !self.without.contains(&change);
        let extra_head = match self.stride_64 {
            true => Some(ExtraHead::Coarse),
            false => has(Change::Microscale).then_some(ExtraHead::Microscale),
        };
        let (ghost, cbam) = (has(Change::Ghost), has(Change::Cbam));
        Design {
            architecture: Architecture { width: self.width, ghost, cbam, extra_head, ..Default::default() },
            plain_k_means: !has(Change::Anchors),
        }
    }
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

fn width(text: &str) -> Result<usize, &'static str> {
    let is_buildable = |&width: &usize| Architecture { width, ..Default::default() }.is_buildable();
    text.parse().ok().filter(is_buildable).ok_or("give a multiple of 4 up to 128, such as 24")
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a number from 0 to 1, such as 0.25")
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let start = match &arguments.from {
        _ if arguments.resume => Start::Resume,
        Some(model) => Start::From(Box::new(studio::load_model(Some(model))?)),
        None => Start::Scratch(arguments.design()),
    };
    let recipe = match arguments.recipe {
        RecipeName::Quick => Recipe::Quick,
        RecipeName::Sgd => Recipe::Sgd,
    };
    let budget = arguments.minutes.map(Budget::Minutes).or(arguments.images.map(Budget::Images));
    let Arguments { made_up, pasted, photographed, .. } = arguments;
    let plan = Plan {
        start,
        recipe,
        rate: arguments.rate,
        mix: Mix { made_up, pasted, photographed },
        seed: arguments.seed,
        budget,
    };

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
