//! Labelled screens: reading and writing them as YOLO, COCO and Pascal VOC, and varying them for training.

mod augment;
mod classes;
mod error;
mod files;
mod header;
mod photograph;
mod problem;
mod read;
mod set;
#[cfg(test)]
mod tests;
mod write;

pub use augment::Variation;
pub use classes::class_named;
pub use error::Error;
pub use photograph::photographed;
pub use problem::{Fault, Problem};
pub use set::{Dataset, Sample};
pub use write::Form;
