//! Setting the arm up: its limits, and where the screen is.

use rig::{ArmSetup, Rig};
use robot::{Calibration, CalibrationError, Connection, Limits, Position, Stylus};
use screen::{Point, Shares};

use super::camera::framing;
use super::draft::RigDraft;
use super::messages::Landmark;
use crate::{Error, RigError};

/// The parking place's minimum height above the surface. The arm travels at that height.
const MIN_CLEARANCE_MM: f32 = 4.9;
/// After a point is touched, so that the next jog does not scrape the glass.
const LIFT_MM: f32 = 2.5;
const BELOW_MM: std::ops::RangeInclusive<f32> = 0.5..=10.0;
/// How much the camera and the arm may disagree on the screen's aspect ratio.
const SAME_SHAPE: f32 = 0.15;

impl RigDraft {
    /// The same arm on another port keeps what it was taught.
    pub(super) fn set_arm(&mut self, rig: &mut Rig, connection: Option<Connection>) {
        let old = rig.arm.take();
        rig.arm = connection.map(|connection| {
            let is_same = |old: &ArmSetup| {
                old.connection.firmware == connection.firmware && old.connection.homes == connection.homes
            };
            ArmSetup {
                connection: connection.clone(),
                ..old.filter(is_same).unwrap_or(ArmSetup::new(connection))
            }
        });
        (self.marks, self.contacts) = (vec![], vec![]);
    }

    /// An arm that does not home gets a new origin, from which earlier marks mean nothing.
    pub(super) fn prepare_start(&mut self, rig: &Rig) {
        if rig.arm.as_ref().is_some_and(|arm| !arm.connection.homes) {
            self.marks.clear();
        }
    }

    pub(super) fn park(&self, rig: &Rig) -> Result<(), Error> {
        let limits = rig.arm.as_ref().and_then(|arm| arm.limits).ok_or(robot::Error::NoLimits)?;
        Ok(self.rig.hardware.arm()?.park(&limits)?)
    }

    pub(super) fn mark(&mut self, landmark: Landmark) -> Result<(), Error> {
        let at = self.position()?;
        self.marks.retain(|(old, _)| *old != landmark || landmark == Landmark::Area);
        self.marks.push((landmark, at));
        Ok(())
    }

    pub(super) fn use_limits(&mut self, rig: &mut Rig, below_mm: f32) -> Result<(), Error> {
        let marked = |wanted| self.marks.iter().find(|(landmark, _)| *landmark == wanted).map(|(_, at)| *at);
        let (park, surface) = marked(Landmark::Park)
            .zip(marked(Landmark::Surface))
            .ok_or(RigError::Marks("mark the surface and the parking place first"))?;
        if park.z - surface.z < MIN_CLEARANCE_MM {
            return Err(RigError::Marks(
                "the parking place is less than 5 mm above the surface, and the arm travels at its height. Mark it higher",
            ).into());
        }
        if !BELOW_MM.contains(&below_mm) {
            return Err(RigError::Marks(
                "the lowest Z must be 0.5 to 10 mm under the surface. Give as much as the stylus can spring",
            )
            .into());
        }
        let all: Vec<_> = self.marks.iter().map(|(_, at)| *at).collect();
        let limits = Limits::around(&all, park, surface.z - below_mm);
        let arm = rig.arm.as_mut().ok_or(rig::Error::NoArm)?;
        (arm.limits, arm.surface) = (Some(limits), Some(surface));
        let connected = self.rig.hardware.arm()?;
        connected.set_limits(arm.limits);
        self.marks.clear();
        // The limits hold even where this is stopped.
        connected.park(&limits).ok();
        Ok(())
    }

    pub(super) fn forget_limits(&mut self, rig: &mut Rig) {
        rig.arm.iter_mut().for_each(|arm| (arm.limits, arm.surface, arm.calibration) = (None, None, None));
        (self.marks, self.contacts) = (vec![], vec![]);
    }

    pub(super) fn calibrate(
        &mut self,
        rig: &mut Rig,
        serial: &str,
        progress: impl Fn(f32),
    ) -> Result<(), Error> {
        self.contacts.clear();
        progress(0.0);
        adopt(rig, self.rig.hardware.calibrate(serial, progress)?)
    }

    /// Once there are enough points, they are fitted. A bad fit discards them.
    pub(super) fn add_contact(&mut self, rig: &mut Rig, at: Point<Shares>) -> Result<(), Error> {
        self.contacts.push((at, self.position()?));
        match Calibration::fit(&self.contacts) {
            Err(CalibrationError::TooFew) => Ok(self.rig.hardware.arm()?.jog([0.0, 0.0, LIFT_MM])?),
            fitted => {
                self.contacts.clear();
                self.park(rig)?;
                adopt(rig, fitted.map_err(rig::Error::from)?)
            }
        }
    }

    pub(super) fn set_stylus(&self, rig: &mut Rig, stylus: Stylus) -> Result<(), Error> {
        rig.arm.as_mut().ok_or(rig::Error::NoArm)?.stylus = stylus;
        rig.check()?;
        match rig.check_reach() {
            Err(rig::Error::NotCalibrated) => Ok(()),
            reach => Ok(reach?),
        }
    }

    fn position(&self) -> Result<Position, Error> {
        let arm = self.rig.hardware.arm()?;
        arm.halt().map_or(Ok(()), Err)?;
        Ok(arm.position().ok_or(robot::Error::NotStarted)?)
    }
}

fn adopt(rig: &mut Rig, calibration: Calibration) -> Result<(), Error> {
    let arm = rig.arm.as_mut().ok_or(rig::Error::NoArm)?;
    (arm.calibration, arm.stylus.slow) = (Some(calibration), true);
    if framing(rig)
        .zip(rig.shape())
        .is_some_and(|(seen, events)| (seen.shape() / events - 1.0).abs() > SAME_SHAPE)
    {
        return Err(RigError::Marks(
            "the camera's picture has another shape than the screen that the arm touched. Check its corners, and turn it upright",
        ).into());
    }
    Ok(rig.check_reach()?)
}
