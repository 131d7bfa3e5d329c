//! A rig's camera, arm and cable, connected.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use android::Adb;
use device::{FixedFrames, FrameSource, Lease, LeaseKey, Phone, TouchInput};
use robot::{Arm, Calibration, Connection, Move, Stroke};
use screen::Frame;

use crate::arm_touch::{ArmTouch, GestureLog};
use crate::camera_feed::{CameraFeed, View};
use crate::simulation::Simulation;
use crate::taught_input::TaughtInput;
use crate::{DEMO_HARDWARE, DemoOptions, Error, Lens, Rig};

/// Copies share the connections, which end with the last of them and of their phones.
#[derive(Clone)]
pub struct Hardware {
    adb: Adb,
    rig: Rig,
    demo: DemoOptions,
    simulation: Arc<OnceLock<Arc<Simulation>>>,
    cable: Option<Phone>,
    camera_feed: Option<Arc<CameraFeed>>,
    arm: Result<Arc<Arm>, Error>,
    lease: Option<Arc<Lease>>,
    gesture_log: GestureLog,
}

impl Hardware {
    /// With nothing connected yet.
    pub fn new(adb: Adb, demo: DemoOptions) -> Self {
        let (rig, simulation, gesture_log) = Default::default();
        Self {
            adb,
            rig,
            demo,
            simulation,
            cable: None,
            camera_feed: None,
            arm: Err(Error::NoArm),
            lease: None,
            gesture_log,
        }
    }

    /// Applies a changed `rig`: connects its new parts and retries a failed arm. Nothing moves.
    pub fn fit(&mut self, rig: Rig) {
        let old = std::mem::replace(&mut self.rig, rig.clone());
        if old.cable != rig.cable {
            self.cable = rig.cable.as_deref().map(|serial| match serial {
                DEMO_HARDWARE => self.simulation().phone.clone(),
                serial => self.adb.phone(serial),
            });
        }
        let lens = rig.camera.as_ref().map(|camera| &camera.source);
        if old.camera.as_ref().map(|camera| &camera.source) != lens {
            self.camera_feed = lens.map(|lens| match lens {
                Lens::Demo => CameraFeed::open(self.simulation().camera()),
                Lens::Real(source) => CameraFeed::open(source.clone().start()),
            });
        }
        if let Some((camera_feed, camera)) = self.camera_feed.as_ref().zip(rig.camera.as_ref()) {
            camera_feed.set_view(View {
                framing: camera.framing.clone(),
                shape: rig.shape(),
                lag: Duration::from_millis(camera.lag_ms.into()),
                cable: self.cable.as_ref().map(|cable| cable.frames.feed()),
            });
        }
        let connection = rig.arm.as_ref().map(|arm| &arm.connection);
        if self.arm.is_err() || old.arm.as_ref().map(|arm| &arm.connection) != connection {
            // The old one goes first, since it may hold the same port.
            (self.arm, self.lease) = (Err(Error::NoArm), None);
            self.arm = connection.ok_or(Error::NoArm).and_then(|connection| match &*connection.firmware {
                DEMO_HARDWARE => Ok(Arc::new(self.simulation().arm())),
                _ => self.connect(connection).map(Arc::new),
            });
        }
        self.arm.iter().for_each(|arm| arm.set_limits(rig.arm.as_ref().and_then(|arm| arm.limits)));
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The camera gives frames and the arm touches. ADB does the rest; without it, the arm also types.
    pub fn phone(&self) -> Phone {
        let arm_touch = self.arm_touch().ok().map(Arc::new);
        let mut phone = match &self.cable {
            Some(cable) => Phone { frames: self.frames(), ..cable.clone() },
            None => Phone::showing(self.frames()),
        };
        if let Some(arm_touch) = arm_touch.clone().filter(|_| self.cable.is_none()) {
            let taught = Arc::new(TaughtInput::new(arm_touch));
            phone.keys = Some(taught.clone());
            phone.apps = Some(taught);
        }
        if self.rig.arm.is_some() {
            phone.touch = arm_touch.map(|arm_touch| arm_touch as Arc<dyn TouchInput>);
        }
        phone
    }

    pub fn arm(&self) -> Result<Arc<Arm>, Error> {
        self.arm.clone()
    }

    /// Homes and parks the arm. Call it only when the user has said that the arm may move.
    pub fn start(&self) -> Result<(), Error> {
        let arm = self.arm()?;
        self.while_moving(|| Ok(arm.start()?))
    }

    /// Performs the moves without looking at the screen.
    pub fn perform(&self, moves: &[Move]) -> Result<(), Error> {
        self.arm_touch()?.perform(moves)
    }

    /// Calibrates from the touch events of the phone with this serial.
    pub fn calibrate(&self, serial: &str, progress: impl FnMut(f32)) -> Result<Calibration, Error> {
        let taught = self.rig.arm.as_ref().and_then(|arm| arm.limits.zip(arm.surface));
        let (arm, (limits, surface)) = (self.arm()?, taught.ok_or(robot::Error::NoLimits)?);
        let mut events = if serial == DEMO_HARDWARE {
            self.simulation().touch_events()
        } else {
            self.adb.touch_events(serial).map_err(device::Error::from)?
        };
        // A rig with a cable follows the screen's rotation. One without knows it only as it is now.
        let quarter_turns = if self.cable.is_some() { 0 } else { events.quarter_turns };
        let touch = || (events.next)().map(|at| at.turned(quarter_turns));
        self.while_moving(|| Ok(robot::probe(&arm, &limits, surface, touch, progress)?))
    }

    /// The newest raw photo, which may show the arm.
    pub fn photo(&self) -> Option<Arc<Frame>> {
        self.camera_feed.as_ref()?.photo()
    }

    /// The first raw photo after the arm's last motion.
    pub fn clear_photo(&self) -> Result<Arc<Frame>, Error> {
        self.camera_feed.as_ref().ok_or(Error::Blind)?.clear_photo()
    }

    /// How far Android has turned the screen, where a cable tells.
    pub fn quarter_turns(&self) -> u8 {
        let picture = self.cable.as_ref().and_then(|cable| cable.frames.feed().borrow().current().ok());
        picture.map_or(0, |picture| picture.geometry.quarter_turns)
    }

    /// Returns the gestures made since the last call. `keep` says whether to go on logging.
    pub fn gesture_log(&self, keep: bool) -> Vec<Stroke> {
        let mut gesture_log = self.gesture_log.lock();
        std::mem::replace(&mut *gesture_log, keep.then(Vec::new)).unwrap_or_default()
    }

    pub(crate) fn simulation(&self) -> &Arc<Simulation> {
        self.simulation.get_or_init(|| Arc::new(Simulation::new(self.demo)))
    }

    /// The lease comes first, since merely opening the port resets many arms.
    fn connect(&mut self, connection: &Connection) -> Result<Arm, Error> {
        let port = std::fs::canonicalize(&connection.port).unwrap_or(connection.port.clone().into());
        let name = format!("the arm on {}", connection.port);
        let lease = Lease::take(&LeaseKey { id: format!("arm {}", port.display()), name }, "a rig")?;
        let arm = Arm::connect(connection)?;
        self.lease = Some(Arc::new(lease));
        Ok(arm)
    }

    fn while_moving<T>(&self, motion: impl FnOnce() -> T) -> T {
        match &self.camera_feed {
            Some(camera_feed) => camera_feed.while_moving(motion),
            None => motion(),
        }
    }

    fn frames(&self) -> Arc<dyn FrameSource> {
        match (&self.camera_feed, &self.cable) {
            (Some(camera_feed), _) => camera_feed.clone(),
            (_, Some(cable)) => cable.frames.clone(),
            _ => Arc::new(FixedFrames::nothing(Error::Blind.into())),
        }
    }

    fn arm_touch(&self) -> Result<ArmTouch, Error> {
        let rig = self.rig.clone();
        let camera_feed = self.camera_feed.clone();
        let gesture_log = self.gesture_log.clone();
        Ok(ArmTouch { arm: self.arm()?, frames: self.frames(), rig, camera_feed, gesture_log })
    }
}
