//! All that can go wrong. Each message names the cause and the mend.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Image(#[from] screen::ImageError),
    #[error(transparent)]
    Write(#[from] screen::WriteError),
    #[error(transparent)]
    Model(#[from] detector::ModelError),
    #[error("the network failed: {0}")]
    Network(#[from] detector::NetworkError),
    #[error(transparent)]
    Dataset(#[from] dataset::Error),
    #[error(transparent)]
    Training(#[from] training::Error),
    #[error(transparent)]
    Phone(#[from] phone::Error),
    #[error("nothing is shown yet. Choose a phone or open an image")]
    NothingShown,
    #[error("this is a still picture, so it takes no input. Unfreeze it, or choose a phone")]
    NoInput,
    #[error("the screen changed there before the touch, so it was dropped. Try again")]
    ScreenChanged,
    #[error("Tapsight hit a fault of its own ({0}). Try again, and please report it")]
    Internal(String),
}

/// An error as a front end gets it.
#[derive(Debug, Serialize, TS)]
pub struct Failure {
    /// Stays the same from version to version, where `message` may not.
    pub code: &'static str,
    pub message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Image(_) => "image",
            Error::Write(_) => "write",
            Error::Model(_) => "model",
            Error::Dataset(_) => "dataset",
            Error::Training(_) => "training",
            Error::Phone(_) => "phone",
            Error::NothingShown | Error::NoInput => "no-input",
            Error::ScreenChanged => "screen-changed",
            Error::Network(_) | Error::Internal(_) => "internal",
        };
        Self { code, message: error.to_string() }
    }
}

/// Runs slow work off the async threads.
pub async fn blocking<T: Send + 'static, E: Into<Error> + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|panic| Error::Internal(panic.to_string()))?
        .map_err(Into::into)
}
