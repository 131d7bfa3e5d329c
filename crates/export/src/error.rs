//! What can be wrong with a plan, or with an import as a whole.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Plan { path: PathBuf, cause: String },
    #[error("line {line} of the test: {step}: {cause}")]
    Blind { line: usize, step: String, cause: String },
    #[error("there is no Maestro flow in {}. Name a flow's YAML file, or the folder of a workspace such as .maestro", .0.display())]
    NoFlows(PathBuf),
    #[error("{} holds over {} files and folders. Name the folder of the flows itself", .0.display(), .1)]
    TooManyFiles(PathBuf, usize),
    #[error("{} is there already, and differs. Nothing was written. Import into a new folder", .0.display())]
    WouldOverwrite(PathBuf),
    #[error(transparent)]
    Flow(#[from] flow::Error),
    #[error(transparent)]
    Rig(#[from] rig::Error),
}
