//! What can go wrong with a phone, each with its mend.

use crate::{DeviceState, LONGEST_TEXT};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "adb was not found. Install Android's platform tools (on Debian: sudo apt install adb), or name the program in the variable ADB"
    )]
    NoAdb,
    #[error("the adb server does not answer ({0}). Run `adb devices` to see why")]
    Server(String),
    #[error("the phone is not connected. Plug it in or connect it over Wi-Fi, and it will be picked up")]
    Gone,
    #[error("{}", .0.remedy().unwrap_or_default())]
    NotReady(DeviceState),
    #[error("the phone does not answer. Plug it in again, or restart it")]
    Frozen,
    #[error(
        "the phone rejects input. In Developer options, also turn on \"USB debugging (Security settings)\", then restart it"
    )]
    InputRejected,
    #[error("the screen turned or changed size, so the touch was dropped. Try again")]
    GeometryChanged,
    #[error("the touch is outside the screen. Aim inside it")]
    OutsideScreen,
    #[error(
        "adb cannot type {0:?}, so nothing was typed. Install ADBKeyBoard on the phone to type any character"
    )]
    Untypable(char),
    #[error(
        "the text is over the limit of {LONGEST_TEXT} characters, so nothing was typed. Type it in parts"
    )]
    TextTooLong,
    #[error("`{program}` failed on the phone: {said}. Check that the phone has finished starting up")]
    Failed { program: String, said: String },
    #[error("{0:?} is not an address and port. Type it as the phone shows it, such as 192.168.1.20:5555")]
    BadAddress(String),
    #[error(
        "adb said: {0}. Check that both are on one network, and copy the address from Wireless debugging; a new phone must be paired first"
    )]
    CannotConnect(String),
    #[error(
        "pairing failed: {0}. Keep \"Pair device with pairing code\" open on the phone, and copy its address and six digits"
    )]
    CannotPair(String),
}
