//! Which arm is on which port.

use serde::{Deserialize, Serialize};
use serialport::SerialPortType;

use crate::Error;

const SLOWEST_SWING_MS: u32 = 5000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Connection {
    /// The `id` of one of [`FIRMWARES`](crate::FIRMWARES).
    pub firmware: String,
    pub port: String,
    /// The firmware's usual rate, if none is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baud: Option<u32>,
    /// Whether the arm can find its own place. If not, it is put at the parking place by hand.
    pub homes: bool,
    #[serde(default)]
    pub servo: Servo,
}

/// A pen lift on the spindle output.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Servo {
    /// The spindle's S value that lifts the pen.
    pub up: u32,
    pub down: u32,
    /// The time to swing from one to the other.
    pub milliseconds: u32,
}

impl Default for Servo {
    /// A reset turns the spindle off, so up is the value that is safe then.
    fn default() -> Self {
        Self { up: 0, down: 90, milliseconds: 150 }
    }
}

impl Servo {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        (self.up != self.down && self.milliseconds <= SLOWEST_SWING_MS).then_some(self).ok_or(Error::BadServo)
    }
}

/// The path and description of each serial port, USB first. None is opened.
pub fn ports() -> Vec<(String, String)> {
    // `serialport` panics where this folder is missing, as it is in some containers.
    if cfg!(target_os = "linux") && !std::path::Path::new("/sys/class/tty").is_dir() {
        return Vec::new();
    }
    let mut ports = serialport::available_ports().unwrap_or_default();
    ports.sort_by_key(|port| (!matches!(port.port_type, SerialPortType::UsbPort(_)), port.port_name.clone()));
    ports.into_iter().map(|port| (port.port_name, describe(port.port_type))).collect()
}

fn describe(kind: SerialPortType) -> String {
    match kind {
        SerialPortType::UsbPort(usb) => {
            usb.product.or(usb.manufacturer).unwrap_or_else(|| format!("USB {:04x}:{:04x}", usb.vid, usb.pid))
        }
        SerialPortType::BluetoothPort => "Bluetooth".into(),
        _ => "Serial port".into(),
    }
}
