//! The failures that all back ends share, or that callers act on. Each message names the cause and the fix.

use std::path::PathBuf;

use crate::MAX_TEXT_CHARS;

pub const BY_HAND_FIX: &str = "Run it in a terminal, to be asked to do it by hand, or pass --skip-setup";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The phone may come back by itself. No input has reached it.
    #[error("{0}")]
    Unreachable(String),
    /// The user has stopped the arm.
    #[error("{0}")]
    Stopped(String),
    #[error("{limit} {what}, so nothing was typed. {fix}")]
    CannotType { limit: &'static str, what: String, fix: &'static str },
    #[error("the screen turned or changed size, so the touch was dropped. Try again")]
    GeometryChanged,
    #[error("the touch is outside the screen. Aim inside it")]
    OutsideScreen,
    #[error(
        "the text is over the limit of {MAX_TEXT_CHARS} characters, so nothing was typed. Type it in parts"
    )]
    TextTooLong,
    #[error(
        "{0:?} is not a package name. Write it as `adb shell pm list packages` does, such as com.example.shop"
    )]
    BadApp(String),
    #[error("{0:?} is not a bundle identifier. Write it as Xcode does, such as com.example.Shop")]
    BadBundle(String),
    #[error("{0:?} is not the name of a permission. Write it like CAMERA or android.permission.CAMERA")]
    BadPermission(String),
    #[error(
        "that is not a link. Start it with a scheme such as https:, and keep it to one line of 2,000 bytes"
    )]
    BadLink,
    /// The app does not ask for that permission, or the user is never asked for it.
    #[error("{0}")]
    NoSuchPermission(String),
    #[error("nothing on the phone opens that link. Check its spelling, and that its app is installed")]
    NothingOpensLink,
    #[error("{device} is in use by {holder}. Wait for that to end, or choose another device")]
    InUse { device: String, holder: String },
    #[error("cannot tell whether another run has this device: {cause}. Check that {} may be written to", folder.display())]
    NoLease { folder: PathBuf, cause: String },
    #[error("the phone shows no picture yet. Wait a moment, or plug it in again")]
    NoPictureYet,
    #[error("a rig with no cable cannot do that")]
    ByHand,
    /// Any other failure, with the back end's message.
    #[error("{0}")]
    Backend(String),
}

impl Error {
    /// Removes the offending character from the error if the text is a secret.
    pub fn hiding_text_if(self, is_secret: bool) -> Self {
        match self {
            Self::CannotType { limit, fix, .. } if is_secret => {
                Self::CannotType { limit, what: "a character of the secret".into(), fix }
            }
            error => error,
        }
    }
}
