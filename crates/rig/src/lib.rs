//! A rig: any mix of a camera, an arm and a cable, with all that it has been taught.

mod arm_touch;
mod camera_feed;
mod error;
mod hardware;
mod keyboard;
mod simulation;
mod taught_input;

use std::collections::BTreeMap;

use camera::Framing;
use device::Key;
use robot::{Calibration, Connection, Limits, Move, Position, Stroke, Stylus};
use screen::Shares;
use serde::{Deserialize, Serialize};

pub use self::error::Error;
pub use self::hardware::Hardware;
pub use self::keyboard::{KeyRow, Keyboard, Page, PageName};
pub use self::simulation::DemoOptions;

/// Names the simulated arm in place of a firmware, and the phone under it in place of a serial.
pub const DEMO_HARDWARE: &str = "demo";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rig {
    pub camera: Option<CameraSetup>,
    /// The serial of the phone, if it is on ADB too. That does whatever the camera and the arm do not.
    pub cable: Option<String>,
    pub arm: Option<ArmSetup>,
    pub keyboard: Keyboard,
    /// By the name of their purpose.
    pub gestures: BTreeMap<String, Vec<Stroke>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraSetup {
    pub source: Lens,
    /// How old a photo may be when it arrives.
    pub lag_ms: u16,
    pub framing: Option<Framing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    rename_all = "snake_case",
    expecting = "the camera's `source` is not \"demo\", or one of usb, mjpeg and folder"
)]
pub enum Lens {
    Demo,
    #[serde(untagged)]
    Real(camera::Source),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmSetup {
    pub connection: Connection,
    pub limits: Option<Limits>,
    /// Where the stylus touches the middle of the screen.
    pub surface: Option<Position>,
    pub calibration: Option<Calibration>,
    #[serde(default)]
    pub stylus: Stylus,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Press(Key),
    Open(&'a str),
}

impl Purpose<'_> {
    fn name(self) -> String {
        match self {
            Self::Press(key) => format!("{key:?}").to_lowercase(),
            Self::Open(app) => format!("open {app}"),
        }
    }
}

impl CameraSetup {
    pub fn new(source: Lens) -> Self {
        let lag_ms = match source {
            Lens::Demo => 100,
            Lens::Real(camera::Source::Mjpeg { .. }) => 600,
            Lens::Real(_) => 300,
        };
        Self { source, lag_ms, framing: None }
    }
}

impl ArmSetup {
    pub fn new(connection: Connection) -> Self {
        Self { connection, limits: None, surface: None, calibration: None, stylus: Stylus::default() }
    }
}

impl Rig {
    /// The apps that the rig was taught to open.
    pub fn apps(&self) -> Vec<&str> {
        let prefix = Purpose::Open("").name();
        self.gestures.keys().filter_map(|name| name.strip_prefix(&prefix)).collect()
    }

    /// Refuses numbers that no set-up would give, as an edited file may have.
    pub fn check(&self) -> Result<(), Error> {
        self.camera.iter().flat_map(|camera| &camera.framing).try_for_each(Framing::check)?;
        self.keyboard.check()?;
        let Some(arm) = &self.arm else { return Ok(()) };
        arm.limits.iter().try_for_each(|limits| limits.check(&[]))?;
        arm.calibration.iter().try_for_each(Calibration::check)?;
        arm.stylus.fault().map_or(Ok(()), |(name, least, most)| Err(Error::BadStylus(name, least, most)))
    }

    /// The arm's whole motion for `strokes`, from its parking place and back, if all of it is within the limits.
    pub fn moves(&self, strokes: &[Stroke], dry: bool) -> Result<Vec<Move>, Error> {
        let arm = self.arm.as_ref().ok_or(Error::NoArm)?;
        let (limits, calibration) = arm.limits.zip(arm.calibration).ok_or(Error::NotCalibrated)?;
        if !strokes.iter().flat_map(|stroke| stroke.ends()).all(|end| Shares::WHOLE.contains(end)) {
            return Err(device::Error::OutsideScreen.into());
        }
        let moves = arm.stylus.moves(strokes, &calibration, limits.park, dry);
        Ok(limits.check(&moves).map(|()| moves)?)
    }

    /// Refuses an arm that cannot touch every part of the screen.
    pub fn check_reach(&self) -> Result<(), Error> {
        match self.moves(&Shares::CORNERS.map(Stroke::Tap), false) {
            Err(Error::Arm(robot::Error::OutOfReach(_))) => Err(Error::ScreenOutOfReach),
            other => other.map(drop),
        }
    }

    pub fn gesture(&self, purpose: Purpose) -> Result<&[Stroke], Error> {
        let name = purpose.name();
        self.gestures.get(&name).map(Vec::as_slice).ok_or(Error::NotTaught(name))
    }

    /// The gestures for `key`, where nothing can be seen.
    pub fn strokes_for(&self, key: Key) -> Result<Vec<Stroke>, Error> {
        match keyboard::key_of(key) {
            Some(key) => self.keyboard.blind(&[key]),
            None => self.gesture(Purpose::Press(key)).map(Vec::from),
        }
    }

    /// The screen's width over its height, as the arm has measured it.
    pub fn shape(&self) -> Option<f32> {
        let [width, height] = self.arm.as_ref()?.calibration?.sides_mm();
        Some(width / height)
    }
}
