//! YOLOv5-MGC on candle: the network, its file, and frames to elements.
//!
//! `layout` defines the network once, as a `graph`. Training, detection and export all walk that.

mod decode;
mod detect;
mod file;
mod graph;
mod head;
mod input;
mod layout;
mod model;
mod onnx;

pub use detect::{DEFAULT_MIN_SCORE, Detector};
pub use file::{ModelError, ModelFault};
pub use head::{ANCHORS_PER_CELL, Anchors, BOX_VALUES, Level, OBJECTNESS, STRIDES, sigmoid};
pub use input::{LONG_SIDE, PADDING, REFERENCE_INPUT, batch, input_size};
pub use model::{Model, Role};

/// The network could not run. No input of a user's leads here.
pub type NetworkError = candle_core::Error;
