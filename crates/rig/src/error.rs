//! What can go wrong with a rig. Each message names the cause and the fix.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Camera(#[from] camera::Error),
    #[error(transparent)]
    Arm(#[from] robot::Error),
    #[error(transparent)]
    Calibration(#[from] robot::CalibrationError),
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
    #[error("this rig has not been taught the gesture “{0}”. Teach it in the Rig view")]
    NotTaught(String),
    #[error("this rig has not been taught a keyboard. Teach it in the Rig view")]
    NoKeyboard,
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
    #[error(transparent)]
    Device(#[from] device::Error),
}

impl Error {
    pub(crate) fn no_key(what: String) -> Self {
        let fix = "Teach that key, and those that lead to its page, in the Rig view";
        device::Error::CannotType { limit: "the rig's keyboard has no way to", what, fix }.into()
    }
}

impl From<Error> for device::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Device(error) => error,
            Error::Arm(robot::Error::Stopped) => Self::Stopped(error.to_string()),
            error => Self::Backend(error.to_string()),
        }
    }
}
