//! The use cases of Tapsight: the one API behind both the window and the command line.

mod bindings;
mod devices;
mod draw;
mod error;
mod mirror;
mod models;

pub use bindings::typescript;
pub use detector::{DEFAULT_MIN_SCORE, Detector};
pub use devices::{DeviceEntry, DeviceList, Source, list_devices};
pub use draw::save_with_boxes;
pub use error::{Error, Failure, blocking};
pub use mirror::{
    ClassColour, Command, Mirror, PhoneKey, Scene, SceneElement, Seen, Settings, Status, Touch,
};
pub use models::{bench, detect_file, evaluate, export_onnx, load_detector, load_model, train};
pub use phone::Adb;
pub use screen::{Element, Frame, Size};
pub use training::{Budget, Plan, Progress, Recipe, Scores, Shown, Start};
