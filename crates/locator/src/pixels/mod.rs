//! What can be told from lightness alone, with no model.

mod blobs;
mod dimming;
mod grey;
mod lines;
mod marks;
mod masked;
mod placeholders;
mod plane;
mod snap;

pub(crate) use blobs::{Blob, blobs, ink_blobs};
pub(crate) use dimming::lit_panel;
pub(crate) use grey::Grey;
pub(crate) use marks::{Mark, Origin, marks};
pub(crate) use masked::is_masked;
pub(crate) use placeholders::placeholders;
pub(crate) use plane::Plane;
pub use snap::snap;
