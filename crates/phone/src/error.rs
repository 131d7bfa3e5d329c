//! What can go wrong with a phone, each with its mend.

use std::path::PathBuf;

use crate::{DEMO_APP, DeviceState, MAX_TEXT_CHARS};

pub(crate) const GET_ADB_KEYBOARD: &str = "For other text, download ADBKeyboard.apk from github.com/senzhk/ADBKeyBoard, and run `adb install ADBKeyboard.apk`. Tapsight selects that keyboard only while it types";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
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
    #[error("the screen turned or changed size, so the touch was dropped. Try again")]
    GeometryChanged,
    #[error("the touch is outside the screen. Aim inside it")]
    OutsideScreen,
    #[error("adb types only ASCII, and not {0:?}, so nothing was typed. {GET_ADB_KEYBOARD}")]
    Untypable(char),
    #[error(
        "the text is over the limit of {MAX_TEXT_CHARS} characters, so nothing was typed. Type it in parts"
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
    #[error(
        "{0:?} is not a package name. Write it as `adb shell pm list packages` does, such as com.example.shop"
    )]
    BadApp(String),
    #[error("{0:?} is not the name of a permission. Write it like CAMERA or android.permission.CAMERA")]
    BadPermission(String),
    #[error(
        "that is not a link. Start it with a scheme such as https:, and keep it to one line of 2,000 bytes"
    )]
    BadLink,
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
    #[error("{app} did not start: {said}. Check that it starts from the launcher")]
    CannotLaunch { app: String, said: String },
    #[error(
        "the data of {app} was not cleared: {said}. Some phones allow it only after a further switch in Developer options"
    )]
    CannotClear { app: String, said: String },
    #[error(
        "{permission} was not granted: {said}. Name a run-time permission that the app's manifest asks for"
    )]
    CannotGrant { permission: String, said: String },
    #[error("nothing on the phone opens that link. Check its spelling, and that its app is installed")]
    NothingOpensLink,
    #[error(
        "the phone did not install the app: {0}. Check that the build suits the phone; one with another signature or a higher version must be uninstalled first"
    )]
    CannotInstall(String),
    #[error("the demo phone cannot install apps. Use an Android phone")]
    DemoCannotInstall,
    #[error("the demo phone has only {DEMO_APP}, not {0}. Use an Android phone")]
    NotOnDemo(String),
    #[error("{device} is in use by {holder}. Wait for that to end, or choose another device")]
    InUse { device: String, holder: String },
    #[error("cannot tell whether another run has this device: {cause}. Check that {} may be written to", folder.display())]
    NoLease { folder: PathBuf, cause: String },
    #[error(transparent)]
    Camera(#[from] camera::Error),
    #[error(transparent)]
    Arm(#[from] robot::Error),
    #[error(transparent)]
    Calibration(#[from] robot::CalibrationError),
    #[error("the phone shows no picture yet. Wait a moment, or plug it in again")]
    NoPictureYet,
    #[error(
        "this rig has neither a camera nor a cable, so it shows nothing. Add one in the Rig view, or play a plan blind"
    )]
    Blind,
    #[error("the display has not been marked in the camera's photo. Find it in the Rig view")]
    NotFramed,
    #[error("this rig has no arm. Add one in the Rig view")]
    NoArm,
    #[error("the arm has not been calibrated for this phone. Calibrate it in the Rig view")]
    NotCalibrated,
    #[error(
        "the arm's work area does not hold all of the screen. Teach the limits again: beyond each corner of the display, above hover height and below press depth"
    )]
    ScreenOutOfReach,
    #[error("the stylus's {0} is outside its range of {1} to {2}. Set it within that")]
    BadStylus(&'static str, f32, f32),
    #[error("the phone lists no touch screen that adb may read. Calibrate by hand")]
    NoTouchScreen,
    #[error("this rig has not been taught the gesture “{0}”. Teach it in the Rig view")]
    NotTaught(String),
    #[error("a rig with no cable cannot do that")]
    ByHand,
    #[error("this rig has not been taught a keyboard. Teach it in the Rig view")]
    NoKeyboard,
    #[error(
        "the rig's keyboard has no way to {0}, so nothing was typed. Teach that key, and those that lead to its page, in the Rig view"
    )]
    NoKey(String),
    #[error(
        "the keyboard on the screen is not the one that was taught, or none is up. Tap a field first, or teach the keyboard again"
    )]
    KeyboardNotUp,
    #[error("the keyboard did not turn its page. Check the place of its {0} key in the Rig view")]
    PageDidNotTurn(&'static str),
    #[error(
        "{0:?} is not a key. Put a space between keys, and write each as one character or as space, enter, backspace, shift, symbols, more or letters"
    )]
    BadKey(String),
}

impl Error {
    /// Whether the phone is out of reach, and may come back by itself. No input has reached it.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Gone | Self::NotReady(_) | Self::Frozen | Self::Server(_) | Self::ServerStopped)
    }
}
