//! Trains and measures the detector: anchors, loss, optimisers, fine-tuning and metrics.

mod anchors;
mod batches;
mod bench;
mod checkpoint;
mod ciou;
mod cutout;
mod design;
mod loss;
mod metrics;
mod mistakes;
mod optimiser;
mod run;
mod screens;
mod states;
mod trainer;
mod tune;

use std::path::PathBuf;

pub use bench::{Profile, Speed, bench, profile};
pub use design::Design;
pub use metrics::{ClassScores, Scores, Shown, evaluate};
pub use mistakes::{Mistake, mistakes};
pub use optimiser::Recipe;
pub use run::{Budget, Plan, Progress, Start, train};
pub use screens::Mix;
pub use states::States;
pub use tune::{finetune, hold_out, unrehearsed_screen};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Image(#[from] screen::ImageError),
    #[error(transparent)]
    Write(#[from] screen::WriteError),
    #[error("the network failed: {0}")]
    Network(#[from] detector::NetworkError),
    #[error("the data set has no `{0}` images. Name their folder under `{0}` in its file")]
    NoImages(&'static str),
    #[error("the model has no class {name:?}. In `names`, use its classes: {known}")]
    UnknownClass { name: String, known: String },
    #[error("synthetic screens have the class {0:?}, which the model lacks. Leave out --made-up")]
    NotForMadeUp(String),
    #[error("an unfinished run left {}. Add --resume to carry it on, or delete it to start again", .0.display())]
    Unfinished(PathBuf),
    #[error("cannot resume from {}: {cause}. To start again, leave out --resume and delete any such file", path.display())]
    Checkpoint { path: PathBuf, cause: String },
    #[error("{} is a folder. Name the model's file in --out", .0.display())]
    OutputIsFolder(PathBuf),
    #[error("training diverged after {0} images. Start again with another --seed or --recipe")]
    Diverged(u64),
}

/// Fails unless a model with `known` classes can be trained or scored on `samples`.
fn require_classes(samples: &[dataset::Sample], known: &[screen::Class]) -> Result<(), Error> {
    match samples.iter().flat_map(dataset::Sample::classes).find(|class| !known.contains(class)) {
        Some(class) => {
            let known = known.iter().map(screen::Class::name).collect::<Vec<_>>().join(", ");
            Err(Error::UnknownClass { name: class.to_string(), known })
        }
        None => Ok(()),
    }
}
