//! The server's list of phones. `adb_client` rejects the whole list if it cannot parse one line, as
//! with "no permissions" on Linux, so this one request is made here.

use std::io::{Read, Write};
use std::net::{SocketAddrV4, TcpStream};
use std::time::Duration;

use crate::Error;

#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub serial: String,
    /// Known once the phone trusts this computer.
    pub model: Option<String>,
    pub state: DeviceState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeviceState {
    Ready,
    Unauthorised,
    NoPermissions,
    Connecting,
    Offline,
    /// In its bootloader, in recovery or the like.
    NotBooted,
}

impl DeviceState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Unauthorised => "unauthorised",
            Self::NoPermissions => "no permissions",
            Self::Connecting => "connecting",
            Self::Offline => "offline",
            Self::NotBooted => "not booted",
        }
    }

    /// What is wrong, and what to do about it.
    pub fn remedy(self) -> Option<&'static str> {
        Some(match self {
            Self::Ready => return None,
            Self::Unauthorised => {
                "the phone does not trust this computer yet. Unlock it, and accept \"Allow USB debugging?\""
            }
            Self::NoPermissions => {
                "this user may not use the phone's USB port. Install the udev rules (on Debian: android-sdk-platform-tools-common), join the plugdev group, and plug it in again"
            }
            Self::Connecting => "the phone is still connecting. Give it a moment",
            Self::Offline => {
                "the phone is offline. Plug it in again, or turn its USB or Wireless debugging off and on"
            }
            Self::NotBooted => "the phone is not running Android. Restart it normally",
        })
    }

    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "device" => Self::Ready,
            "unauthorized" => Self::Unauthorised,
            "no" => Self::NoPermissions,
            "connecting" | "authorizing" => Self::Connecting,
            "offline" | "detached" | "unknown" => Self::Offline,
            "bootloader" | "recovery" | "rescue" | "sideload" | "host" => Self::NotBooted,
            _ => return None,
        })
    }
}

/// To the server, which takes each after its length.
pub(crate) fn send_request(server: &mut TcpStream, request: &str) -> std::io::Result<()> {
    server.write_all(format!("{:04x}{request}", request.len()).as_bytes())
}

pub(crate) fn list(server: SocketAddrV4, limit: Duration) -> Result<Vec<Device>, Error> {
    let ask = || {
        let (mut stream, mut reply) = (TcpStream::connect(server)?, Vec::new());
        stream.set_read_timeout(Some(limit))?;
        send_request(&mut stream, "host:devices-l")?;
        stream.take(1 << 17).read_to_end(&mut reply).map(|_| reply)
    };
    let reply = ask().map_err(|error: std::io::Error| Error::Server(error.to_string()))?;
    // The status, then the list's length in four digits.
    let list = reply.strip_prefix(b"OKAY").and_then(|rest| rest.get(4..));
    let list = list.ok_or_else(|| Error::Server("something else is on its port".into()))?;
    Ok(String::from_utf8_lossy(list).lines().filter_map(parse).collect())
}

/// A serial, which over Wi-Fi may hold spaces; a state; and `key:value` pairs.
fn parse(line: &str) -> Option<Device> {
    let words: Vec<_> = line.split_whitespace().collect();
    let serial_words = if line.starts_with("(no serial number)") { 3 } else { 1 };
    let known = words
        .iter()
        .enumerate()
        .skip(serial_words)
        .find_map(|(at, word)| Some((at, DeviceState::parse(word)?)));
    let (at, state) = known.unwrap_or((1, DeviceState::Offline));
    let model =
        words.iter().find_map(|word| word.strip_prefix("model:")).map(|model| model.replace('_', " "));
    Some(Device { serial: words.get(..at)?.join(" "), model, state })
}

#[cfg(test)]
mod tests {
    use super::{DeviceState::*, *};

    #[test]
    fn every_line_is_read_by_itself() {
        let lines = [
            ("R5CT1   device usb:1-4 product:a54x model:SM_A546B device:a54x transport_id:3", "R5CT1", Ready),
            ("0A1B    unauthorized usb:1-2 transport_id:4", "0A1B", Unauthorised),
            (
                "7f3a    no permissions (missing udev rules? user is in the plugdev group); see [x] usb:3-1",
                "7f3a",
                NoPermissions,
            ),
            (
                "adb-9X (2)._adb-tls-connect._tcp device product:p model:M device:d",
                "adb-9X (2)._adb-tls-connect._tcp",
                Ready,
            ),
            ("(no serial number)     device usb:1-1", "(no serial number)", Ready),
            ("emulator-5554   recovery transport_id:1", "emulator-5554", NotBooted),
            ("X1      hibernating transport_id:1", "X1", Offline),
        ];
        for (line, serial, state) in lines {
            let device = parse(line).unwrap();
            assert_eq!((device.serial.as_str(), device.state), (serial, state));
            assert_eq!(state.remedy().is_none(), state == Ready);
        }
        assert_eq!(parse(lines[0].0).unwrap().model.unwrap(), "SM A546B");
        assert_eq!(parse(""), None);
    }

    #[test]
    fn fuzz_a_listed_phone_has_a_serial() {
        let lines =
            ["R5CT1 device usb:1-4 model:SM_A546B", "(no serial number) no permissions (udev) usb:3-1"];
        mangle::texts(5000, &lines, |line| {
            assert!(parse(line).is_none_or(|device| !device.serial.is_empty()))
        });
    }
}
