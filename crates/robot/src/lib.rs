//! Robot arms: their drivers, the rules that keep them safe, calibration and motion.

mod arm;
mod calibration;
mod connection;
mod controller;
mod driver;
mod error;
mod firmware;
mod gcode;
mod gesture;
mod halt;
mod motion;
mod route;

pub use arm::Arm;
pub use calibration::{Calibration, CalibrationError, Contact, probe};
pub use connection::{Connection, Servo, ports, usb_ports};
pub use driver::Driver;
pub use error::Error;
pub use firmware::{FIRMWARES, Firmware};
pub use gcode::gcode;
pub use gesture::{Stroke, Stylus};
pub use halt::stop_all;
pub use motion::{Limits, Move, Position};
