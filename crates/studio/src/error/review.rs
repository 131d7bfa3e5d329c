//! Errors of frames and their labels.

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error("that frame is no longer in this workspace. Choose another")]
    NoSuchFrame,
    #[error("another program has changed this frame's labels, so this change was not saved. Make it again")]
    FrameChanged,
    #[error("the labels were not saved, as {0}. Fix or delete that box")]
    BadLabels(String),
    #[error("a class needs a name of 1 to {0} characters. Give one, such as Slider")]
    BadClass(usize),
    #[error(
        "no frame is complete, and other tools would take what has no box for background. Mark some as complete"
    )]
    NoCompleteFrames,
}
