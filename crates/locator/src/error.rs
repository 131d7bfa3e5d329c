//! What can go wrong, and how to fix it.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Perception(#[from] perception::Error),
    #[error("this is no regular expression: {0}. Put \\ before a sign that is meant as it is")]
    BadPattern(String),
    #[error("the look is damaged: {0}. Restore its files, or pick the target again")]
    DamagedLook(String),
    #[error("the look has format version {0}, from a newer Tapsight. Update Tapsight")]
    NewerLook(u64),
    #[error("{0},{1} is not on the screen, which is {2}x{3}. Name a point on it")]
    OffScreen(f32, f32, u32, u32),
    #[error(
        "the target says nothing to find it by. Give it a text, an icon, a class, something that it is near, or a look"
    )]
    EmptyTarget,
}
