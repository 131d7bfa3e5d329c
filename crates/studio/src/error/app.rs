//! Errors of a request that the window cannot serve just now.

#[derive(Debug, thiserror::Error)]
pub enum AppError {
    #[error("no test is open. Open one, or press Record")]
    NoSession,
    #[error("a run is going on. Wait for its end, or press Stop")]
    Running,
    #[error("the explorer has the phone. Wait for its end, or press Stop")]
    Exploring,
    #[error("the step has changed since that run. Run the test again")]
    StepChanged,
    #[error("no phone is chosen. Tick at least one")]
    NoPhones,
    #[error("there is no test to run. Choose another tag, or record one")]
    NoTests,
    #[error("cannot open the report {}: {cause}. Open it in a browser yourself", path.display())]
    Report { path: std::path::PathBuf, cause: std::io::Error },
    #[error("there is no failed target to accept. Run the step again")]
    NothingToAccept,
    #[error("nothing is shown yet. Choose a phone or open an image")]
    NothingShown,
    #[error("this is a still picture, so it takes no input. Unfreeze it, or choose a phone")]
    NoInput,
    #[error("the screen changed there before the touch, so it was dropped. Try again")]
    ScreenChanged,
    #[error("retraining or an import is going on. Wait for its end, or cancel it")]
    Busy,
}
