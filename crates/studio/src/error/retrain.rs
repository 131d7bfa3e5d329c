//! Errors of retraining and the workspace's models.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum RetrainError {
    #[error("no frame has been corrected yet. Correct some in Review, or import labels there")]
    NothingCorrected,
    #[error("retraining takes a time above 0 and up to {0} minutes. Give one, such as 3")]
    BadMinutes(f64),
    #[error("there is no model {0:?} in this workspace. Choose one from the list")]
    NoSuchModel(String),
    #[error("{} pins the model {name:?}, whose file under models/ is missing or is another. Fetch that file, or adopt a model in the Train view", pin.display())]
    NotAsPinned { pin: PathBuf, name: String },
    #[error(
        "these tests are in workspaces that pin different models. Run them apart, or name one by --model"
    )]
    SeveralPins,
}
