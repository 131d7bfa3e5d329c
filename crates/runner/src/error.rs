//! What can go wrong in driving a phone. Each message names the cause and the fix.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this phone takes no such input. Choose one that does")]
    NoInput,
    #[error(
        "a secret is not tapped out on the phone's keyboard, since each tap would be recorded. Press T, and type it on your own"
    )]
    SecretByTaps,
    #[error("crashes cannot be watched: {0}")]
    Unwatched(device::Error),
    #[error("the screen changed there before the touch, so it was dropped. Try again")]
    ScreenChanged,
    #[error("the run was stopped")]
    Stopped,
    /// Why the phone has shown no picture for too long.
    #[error("{0}")]
    Blind(String),
    #[error("no text can be read there. Choose an element that has some")]
    NoText,
    #[error(transparent)]
    Flow(#[from] flow::Error),
    #[error(transparent)]
    Script(#[from] script::Error),
    #[error(transparent)]
    Locator(#[from] locator::Error),
    #[error(transparent)]
    Perception(#[from] perception::Error),
    #[error(transparent)]
    Device(#[from] device::Error),
}
