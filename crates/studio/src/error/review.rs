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
    #[error(r#"{0:?} cannot name an icon. Use up to 60 characters, with none of < > : " / \ | ? * and no dot at either end"#)]
    BadIconName(String),
    #[error("nothing is drawn in this box. Put it around the icon")]
    BlankIcon,
    #[error("a workspace holds at most {0} pictures of icons. Delete some from its folder `icons`")]
    TooManyIcons(usize),
    #[error(
        "no frame is complete, and other tools would take what has no box for background. Mark some as complete"
    )]
    NoCompleteFrames,
}
