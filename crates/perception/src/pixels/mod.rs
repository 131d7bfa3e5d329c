//! What can be told from lightness alone, with no model.

mod blobs;
mod borders;
mod grey;
mod lines;
mod marks;
mod masked;
mod plane;
mod snap;

pub(crate) use blobs::{Blob, blobs, ink_blobs};
pub(crate) use borders::Borders;
pub use grey::Grey;
pub(crate) use marks::{Mark, Origin, marks};
pub use masked::is_masked;
pub use plane::Plane;
pub use snap::snap;
