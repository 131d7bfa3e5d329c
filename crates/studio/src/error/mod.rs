//! All that can go wrong, with a file for each area. Each message names the cause and the fix.

mod agent;
mod app;
mod device;
mod explore;
mod retrain;
mod review;
mod rig;
mod workspace;

use serde::Serialize;
use ts_rs::TS;

pub use self::agent::AgentError;
pub use self::app::AppError;
pub use self::device::DeviceError;
pub use self::explore::ExploreError;
pub use self::retrain::RetrainError;
pub use self::review::ReviewError;
pub use self::rig::RigError;
pub use self::workspace::WorkspaceError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error(transparent)]
    Device(#[from] DeviceError),
    #[error(transparent)]
    Agent(#[from] AgentError),
    #[error(transparent)]
    App(#[from] AppError),
    #[error(transparent)]
    Explore(#[from] ExploreError),
    #[error(transparent)]
    Rig(#[from] RigError),
    #[error(transparent)]
    Review(#[from] ReviewError),
    #[error(transparent)]
    Retrain(#[from] RetrainError),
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
    Flow(#[from] flow::Error),
    #[error("the target cannot be sought: {0}")]
    BadTarget(String),
    #[error(transparent)]
    Locator(#[from] locator::Error),
    #[error(transparent)]
    Perception(#[from] perception::Error),
    #[error(transparent)]
    Phone(#[from] ::device::Error),
    #[error(transparent)]
    Runner(#[from] runner::Error),
    #[error(transparent)]
    Explorer(#[from] explorer::Error),
    #[error(transparent)]
    Export(#[from] export::Error),
    #[error("{}", .0.join("\n"))]
    Refused(Vec<String>),
    #[error("Tapsight hit a fault of its own ({0}). Try again, and please report it")]
    Internal(String),
}

macro_rules! phone_errors {
    ($($error:ty => $back_end:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::Phone(<$back_end>::into(error.into()))
            }
        }
    )*};
}
phone_errors!(android::Error => android::Error, ios::Error => ios::Error, ::rig::Error => ::rig::Error, robot::Error => ::rig::Error, camera::Error => ::rig::Error);

/// An error as a front end gets it.
#[derive(Debug, Serialize, TS)]
pub struct Failure {
    /// What the page and the log go by, since `message` may be reworded.
    pub code: &'static str,
    pub message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use WorkspaceError::{Folder, OwnFlow, Remove, TooMuchToStore};
        let code = match error {
            Error::Review(ReviewError::FrameChanged) => "frame-changed",
            Error::Explore(ExploreError::CannotRead) => "cannot-read",
            Error::Write(_)
            | Error::Workspace(OwnFlow(_) | Folder { .. } | Remove { .. } | TooMuchToStore(_)) => "write",
            Error::Workspace(_) => "workspace",
            Error::Device(_) => "device",
            Error::Agent(_) | Error::App(_) => "not-now",
            Error::Explore(_) | Error::Explorer(_) => "explore",
            Error::Rig(_) => "rig",
            Error::Review(_) | Error::Dataset(_) => "labels",
            Error::Model(_) | Error::Retrain(_) => "model",
            Error::Training(_) => "training",
            Error::Image(_) => "image",
            Error::Phone(_) | Error::Runner(runner::Error::Device(_)) => "phone",
            Error::BadTarget(_) | Error::Locator(_) | Error::Perception(_) => "locator",
            Error::Flow(_) | Error::Runner(_) | Error::Export(_) | Error::Refused(_) => "flow",
            Error::Network(_) | Error::Internal(_) => "internal",
        };
        let failure = Self { code, message: error.to_string() };
        crate::log::failure(&failure);
        failure
    }
}

/// Runs slow work off the async threads.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| Error::Internal(panic.to_string()))?
}
