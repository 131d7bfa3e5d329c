//! What can end an exploration.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Map { path: PathBuf, cause: String },
    #[error("{0}")]
    Explore(String),
    #[error(transparent)]
    Driver(runner::Error),
}

impl<Cause: Into<runner::Error>> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::Driver(cause.into())
    }
}
