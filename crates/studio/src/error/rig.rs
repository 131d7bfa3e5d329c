//! Errors of a rig's file and its set-up.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum RigError {
    #[error("there is no rig {name:?}. Name one of these, or a rig's file: {known}")]
    NoSuchRig { name: String, known: String },
    #[error("the rig {} does not open: {cause}. Restore the file, or set the rig up again", path.display())]
    BadRig { path: PathBuf, cause: String },
    #[error("the rig {} was saved by a later Tapsight. Update this one", .0.display())]
    NewerRig(PathBuf),
    #[error("another program has changed {}, so it was not saved. Choose another phone and then this rig, to open it as it is now", .0.display())]
    RigChanged(PathBuf),
    #[error("no rig is open. Choose one, or set one up")]
    NoRig,
    #[error("the rig is busy. Wait for the arm, or press Stop")]
    RigBusy,
    #[error(
        "the arm of {0} does not home, so it cannot tell where it is. Put the stylus at its parking place, and pass --parked"
    )]
    NotParked(String),
    #[error("this plan was made for the rig {own}, not {given}. Play it there, or export it again")]
    OtherRig { own: String, given: String },
    #[error("G-code is written in one arm's coordinates. Name its rig by --rig")]
    GcodeNeedsRig,
    #[error(
        "no lit display was found in the photo. Wake the phone and open a light page, or drag the corners onto it"
    )]
    NoDisplay,
    #[error("no keyboard was seen. Tap a text field so that it comes up, or add its rows by hand")]
    NoKeyboardSeen,
    #[error("{0}")]
    Marks(&'static str),
}
