//! What can be wrong with a plan.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Plan { path: PathBuf, cause: String },
    #[error("line {line} of the test: {step}: {cause}")]
    Blind { line: usize, step: String, cause: String },
    #[error(transparent)]
    Flow(#[from] flow::Error),
    #[error(transparent)]
    Rig(#[from] rig::Error),
}
