//! Which arm is on which port.

use serde::{Deserialize, Serialize};
use serialport::{SerialPortInfo, SerialPortType};

use crate::Error;

const MAX_SWING_MS: u32 = 5000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct Servo {
    /// The spindle's S value that lifts the pen.
    pub up: u32,
    pub down: u32,
    /// The time to swing from one to the other.
    pub milliseconds: u32,
}

impl Default for Servo {
    fn default() -> Self {
        Self { up: 0, down: 90, milliseconds: 150 }
    }
}

impl Servo {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        (self.up.max(1) != self.down.max(1) && self.milliseconds <= MAX_SWING_MS)
            .then_some(self)
            .ok_or(Error::BadServo)
    }
}

/// The path and description of each serial port, USB first. None is opened.
pub fn ports() -> Vec<(String, String)> {
    listed().into_iter().map(described).collect()
}

pub fn usb_ports() -> Vec<(String, String)> {
    listed().into_iter().filter(is_usb).map(described).collect()
}

fn listed() -> Vec<SerialPortInfo> {
    // `serialport` panics where this folder is missing, as it is in some containers.
    if cfg!(target_os = "linux") && !std::path::Path::new("/sys/class/tty").is_dir() {
        return Vec::new();
    }
    let mut ports = serialport::available_ports().unwrap_or_default();
    // macOS lists each port twice, and this twin waits for a modem's carrier.
    ports.retain(|port| !port.port_name.starts_with("/dev/tty."));
    ports.sort_by_key(|port| (!is_usb(port), port.port_name.clone()));
    ports
}

fn is_usb(port: &SerialPortInfo) -> bool {
    matches!(port.port_type, SerialPortType::UsbPort(_))
}

fn described(port: SerialPortInfo) -> (String, String) {
    let description = match port.port_type {
        SerialPortType::UsbPort(usb) => {
            usb.product.or(usb.manufacturer).unwrap_or_else(|| format!("USB {:04x}:{:04x}", usb.vid, usb.pid))
        }
        SerialPortType::BluetoothPort => "Bluetooth".into(),
        _ => "Serial port".into(),
    };
    (port.port_name, description)
}
