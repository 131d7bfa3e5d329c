//! Labelled screens: reading them in YOLO form, and varying them for training.

mod augment;
mod labels;
mod yolo;

use std::path::PathBuf;

pub use augment::augment;
pub use yolo::{Dataset, Sample};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}: {cause}. Check the path, and that text files are saved as UTF-8", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{}: {problem}", path.display())]
    Manifest { path: PathBuf, problem: String },
    #[error("{}, line {line}: {problem}", path.display())]
    Label { path: PathBuf, line: usize, problem: String },
}
