//! What can go wrong with an Android phone. Each message names the cause and the fix.

use std::path::PathBuf;

use crate::DeviceState;

pub(crate) const GET_ADB_KEYBOARD: &str = "For other text, download ADBKeyboard.apk from github.com/senzhk/ADBKeyBoard, and run `adb install ADBKeyboard.apk`. Tapsight selects that keyboard only while it types";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(
        "adb was not found. Install Android's platform tools (on Debian: sudo apt install adb), or name the program in the variable ADB"
    )]
    NoAdb,
    #[error("the adb server does not answer ({0}). Run `adb devices` to see why")]
    Server(String),
    #[error(
        "the adb server has stopped, and its port is left to the program that had it. Start that program again, or run `adb start-server`"
    )]
    ServerStopped,
    #[error("the phone is not connected. Plug it in or connect it over Wi-Fi, and it will be picked up")]
    Gone,
    #[error("{}", .0.remedy().unwrap_or_default())]
    NotReady(DeviceState),
    #[error("the phone does not answer. Plug it in again, or restart it")]
    Frozen,
    #[error(
        "the phone went away in the middle of an input, which may or may not have arrived. Check its cable or its Wi-Fi, and try again"
    )]
    Interrupted,
    #[error(
        "the phone does not let adb do that. In Developer options, also turn on \"USB debugging (Security settings)\" or \"Disable permission monitoring\", then restart it"
    )]
    Restricted,
    #[error(
        "`{program}` failed on the phone: {server_message}. Check that the phone has finished starting up"
    )]
    Failed { program: String, server_message: String },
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
    #[error("{} is not an .apk file, or a folder of them. Check the path, or build the app first", .0.display())]
    NoApk(PathBuf),
    #[error("{} holds the app for every kind of phone. Name the folder that `bundletool extract-apks` makes of it for yours, or build an APK", .0.display())]
    AppBundle(PathBuf),
    #[error(
        "the phone does not let adb install apps. In Developer options, turn on \"Install via USB\", and accept the question that it shows"
    )]
    InstallRestricted,
    #[error(
        "{0} is not installed on the phone. Install it first, or check its name with `adb shell pm list packages`"
    )]
    NotInstalled(String),
    #[error("{0} has no icon on the launcher to start it by. Open one of its links instead")]
    NoLauncherIcon(String),
    #[error("{app} did not start: {server_message}. Check that it starts from the launcher")]
    CannotLaunch { app: String, server_message: String },
    #[error(
        "the data of {app} was not cleared: {server_message}. Some phones allow it only after a further switch in Developer options"
    )]
    CannotClear { app: String, server_message: String },
    #[error(
        "the phone did not change that: {0}. A location needs Android 12, and the other settings Android 10"
    )]
    CannotChange(String),
    #[error(
        "the phone did not install the app: {0}. Check that the build suits the phone; one with another signature or a higher version must be uninstalled first"
    )]
    CannotInstall(String),
    #[error("the phone lists no touch screen that adb may read. Calibrate by hand")]
    NoTouchScreen,
    #[error(transparent)]
    Device(#[from] device::Error),
}

impl Error {
    /// Whether the phone is out of reach, and may come back by itself. No input has reached it.
    pub(crate) fn is_outage(&self) -> bool {
        matches!(self, Self::Gone | Self::NotReady(_) | Self::Frozen | Self::Server(_) | Self::ServerStopped)
    }
}

impl From<Error> for device::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Device(error) => error,
            error if error.is_outage() => Self::Unreachable(error.to_string()),
            error => Self::Backend(error.to_string()),
        }
    }
}
