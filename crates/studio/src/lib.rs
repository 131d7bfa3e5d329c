//! The use cases of Tapsight: the one API behind both the window and the command line.

mod draw;
mod error;
mod models;

pub use detector::{DEFAULT_MIN_SCORE, Detector};
pub use draw::save_with_boxes;
pub use error::Error;
pub use models::{bench, detect_file, evaluate, export_onnx, load_detector, load_model, train};
pub use screen::{Element, Frame};
pub use training::{Budget, Plan, Progress, Recipe, Scores, Shown, Start};
