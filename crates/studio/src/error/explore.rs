//! Errors of starting an exploration.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum ExploreError {
    #[error(
        "without the text model, the explorer cannot tell Delete or Pay from any other button. Run `tapsight model get-text`, or agree to that by --without-text"
    )]
    CannotRead,
    #[error("there is no map in {} to resume. Start a new exploration", .0.display())]
    NothingToResume(PathBuf),
    #[error("exploring takes more than 0 minutes, and {0} at most. Name such a time")]
    BadExploringTime(f64),
}
