//! What can go wrong with an arm. Each message names the cause and the fix.

use crate::{FIRMWARES, Position};

const AGAIN: &str = "press Start or run the command again";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the arm was stopped. When its way is clear, {AGAIN}")]
    Stopped,
    #[error("the arm has not been started. Clear its way, then press Start")]
    NotStarted,
    #[error("the arm has no work area yet, so nothing moved. Calibrate the rig first")]
    NoLimits,
    #[error(
        "{0} is outside the work area, so nothing moved. Move the phone into it, or teach the limits again"
    )]
    OutOfReach(Position),
    #[error("the work area is not a box with the parking place inside it. Teach the limits again")]
    BadLimits,
    #[error("a speed of {0} mm/s makes no sense, so nothing moved. Choose one from 0.1 to 1000")]
    BadSpeed(f32),
    #[error("a pause of over a minute makes no sense in a gesture, so nothing moved. Shorten it")]
    LongDwell,
    #[error("a jog goes at most 10 mm along each axis, so nothing moved. Take smaller steps")]
    LongJog,
    #[error("the pen servo's settings make no sense. Give up and down different values, and at most 5000 ms")]
    BadServo,
    #[error("{0:?} is not a firmware that Tapsight drives. Choose from {ids}", ids = ids())]
    UnknownFirmware(String),
    #[error("there is no port {0}. Plug the arm in and switch it on, or choose another port")]
    NoPort(String),
    #[error("another program has {0} open. Close it, or disconnect it from the arm")]
    Busy(String),
    #[error(
        "you may not open {0}. On Linux, join its group (sudo usermod -aG dialout $USER) and log in again"
    )]
    NoPermission(String),
    #[error("{port} does not open as a serial port ({said}). Choose another port, or another baud rate")]
    CannotOpen { port: String, said: String },
    #[error(
        "nothing answers on {0}. Switch the arm off and on, and check the port, the firmware and the baud rate"
    )]
    NoAnswer(String),
    #[error("only noise comes from the arm at {0} baud. Set the baud rate that its firmware uses")]
    WrongBaud(u32),
    #[error("the arm does not answer as {expected} does: it said {said:?}. Choose the firmware that it runs")]
    WrongFirmware { expected: &'static str, said: String },
    /// The firmware is the right one, but built or set so that it cannot be used. The text names the fix.
    #[error("{0}")]
    Unsuitable(&'static str),
    #[error("the arm raised an alarm ({0}). Clear the cause, then {AGAIN}")]
    Alarm(String),
    #[error("the arm restarted and lost its place. Check its power and cable, then {AGAIN}")]
    Reset,
    #[error(
        "the arm did not answer in time, and nothing was sent twice. Check its power and cable, then {AGAIN}"
    )]
    TimedOut,
    #[error("noise on the cable garbled a message. Use a shorter one, away from the motors, then {AGAIN}")]
    Garbled,
    #[error("the arm was unplugged. Plug it in, then {AGAIN}")]
    Unplugged,
    #[error("the arm refused a command ({0}). Check that the work area is within its reach, then {AGAIN}")]
    Refused(String),
    #[error(
        "the arm is at {found}, not at {expected}. Check that it can reach there and that nothing blocks it, then {AGAIN}"
    )]
    Astray { expected: Position, found: Position },
    #[error("the {0} cannot play a G-code file. Export a robot plan, and play it with `tapsight robot play`")]
    NoGcode(&'static str),
}

fn ids() -> String {
    FIRMWARES.iter().map(|firmware| firmware.id).collect::<Vec<_>>().join(", ")
}
