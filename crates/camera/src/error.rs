//! What can go wrong with a camera or its view. Each message names the cause and the fix.

use std::path::PathBuf;

use screen::Size;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the camera {0:?} is not connected. Plug it in, and it will be picked up")]
    Unplugged(String),
    #[error(
        "the camera does not work ({0}). Close other programs that use it, check that you may use cameras (on Linux: the group video), or plug it in again"
    )]
    Refused(String),
    #[error("the camera cannot give {}x{}. Choose another resolution", .0.width, .0.height)]
    NoSuchResolution(Size),
    #[error("the camera's address does not answer ({0}). Check that it opens in a browser")]
    Unreachable(String),
    #[error(
        "the camera's address gives {0}, not MJPEG. Use the address of the stream itself, which often ends in /video or ?action=stream, and close any other program that shows it"
    )]
    NotMjpeg(String),
    #[error(
        "this computer does not have the camera's password. Type it in place of *** in the Rig view, or give it in {}",
        crate::source::password::VARIABLE
    )]
    NoPassword,
    #[error("cannot keep the camera's password in {}: {cause}. Check that it may be written, or delete it", file.display())]
    Passwords { file: PathBuf, cause: String },
    #[error("there is no PNG, JPEG or WebP photo in {}. Put one there, or choose another folder", .0.display())]
    NoPhotos(PathBuf),
    #[error("the camera's photo is of no use: {0}")]
    Damaged(String),
    #[error("the camera gives no new photo. Plug it in again, or restart it")]
    Silent,
    #[error(
        "the display's corners cross, or lie in a line. Drag each to its own corner of the display, clockwise from the top left"
    )]
    CrossedCorners,
    #[error(
        "the display's corners are too close together, or far outside the photo. Move the camera so that the display fills more of it"
    )]
    BadCorners,
    #[error("the camera now gives {}x{}, which is not what the rig was set up with. Find the display again", .0.width, .0.height)]
    OtherResolution(Size),
    #[error("the display is dark. Wake the phone, and turn its brightness up")]
    Dark,
    #[error(
        "something covers the display, or lies against it. Take it away, or find the display again in the Rig view"
    )]
    Covered,
    #[error("the phone or the camera has moved. Put it back, or find the display again in the Rig view")]
    Moved,
}
