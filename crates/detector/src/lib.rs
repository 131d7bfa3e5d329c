//! YOLOv5-MGC on candle: the network, its file, and frames to elements.
//!
//! `layout` defines the network once, as a `graph`. Training, detection and export all walk that.

mod blocks;
mod decode;
mod detect;
mod engine;
mod file;
mod graph;
mod head;
mod icons;
mod input;
mod layout;
mod model;
mod network;
mod onnx;
mod pass;

pub use detect::{DEFAULT_MIN_SCORE, Detector};
pub use engine::Engine;
pub use file::{ModelError, ModelFault};
pub use head::{ANCHORS_PER_CELL, Anchors, BOX_VALUES, Heads, Level, OBJECTNESS, sigmoid};
pub use icons::{IconName, Shape, TaughtIcon, common_icons, icon_picture};
pub use input::{LONG_SIDE, PADDING, REFERENCE_INPUT, batch, input_size};
pub use layout::{Architecture, ExtraHead};
pub use model::{Model, Role};
pub use network::Cost;
pub use pass::{Learning, Named, Pass};

/// The network could not run. The only user input that can cause this is the choice of engine.
pub type NetworkError = candle_core::Error;
