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

impl Error {
    /// Whether the next input may work, although this one did not.
    pub(crate) fn may_pass(&self) -> bool {
        use device::Error::{Backend, GeometryChanged, Unreachable};
        matches!(
            self,
            Self::Driver(
                runner::Error::Unwatched(_)
                    | runner::Error::Device(Unreachable(_) | Backend(_) | GeometryChanged)
            )
        )
    }
}

impl<Cause: Into<runner::Error>> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::Driver(cause.into())
    }
}
