//! The basic types of Tapsight: frames, the elements on them, and their coordinates.

mod decode;
mod element;
mod file;
mod fit;
mod frame;
mod geometry;
mod homography;

pub use decode::{ImageError, ImageFault};
pub use element::{Class, Element, Label};
pub use file::{WriteError, check_writable, is_portable_name, replace_file};
pub use fit::least_squares;
pub use frame::Frame;
pub use geometry::{ModelInput, Photo, Point, Rect, Scaling, Screen, Shares, Size};
pub use homography::Homography;
