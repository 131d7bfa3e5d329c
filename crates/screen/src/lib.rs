//! The vocabulary of Tapsight: frames, the elements on them, and their coordinates.

mod decode;
mod element;
mod file;
mod frame;
mod geometry;

pub use decode::{ImageError, ImageFault};
pub use element::{Class, Element, Label};
pub use file::{WriteError, replace_file};
pub use frame::Frame;
pub use geometry::{ModelInput, Point, Rect, Scaling, Screen, Size};
