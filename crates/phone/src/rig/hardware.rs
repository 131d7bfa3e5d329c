//! A rig's camera, arm and cable, connected.

use std::sync::{Arc, OnceLock, PoisonError};
use std::time::Duration;

use robot::{Arm, Calibration, Connection, Move, Stroke};
use screen::Frame;

use super::controls::ByTouch;
use super::demo::{DemoOptions, Table};
use super::eye::{Eye, View};
use super::hand::{Hand, Journal};
use super::{DEMO_HARDWARE, Lens, Rig};
use crate::feed::Fixed;
use crate::{Adb, Controls, Error, Lease, Phone, Shows, Touches};

/// Copies share the connections, which end with the last of them and of their phones.
#[derive(Clone)]
pub struct Hardware {
    adb: Adb,
    rig: Rig,
    demo: DemoOptions,
    table: Arc<OnceLock<Arc<Table>>>,
    cable: Option<Phone>,
    eye: Option<Arc<Eye>>,
    arm: Result<Arc<Arm>, Error>,
    lease: Option<Arc<Lease>>,
    journal: Journal,
}

impl Hardware {
    /// With nothing connected yet.
    pub fn new(adb: Adb, demo: DemoOptions) -> Self {
        let (rig, table, journal) = Default::default();
        Self { adb, rig, demo, table, cable: None, eye: None, arm: Err(Error::NoArm), lease: None, journal }
    }

    /// Takes `rig` as it is now, and connects what is new in it. An arm that failed is tried again. Nothing moves.
    pub fn fit(&mut self, rig: Rig) {
        let old = std::mem::replace(&mut self.rig, rig.clone());
        if old.cable != rig.cable {
            self.cable = rig.cable.as_deref().map(|serial| match serial {
                DEMO_HARDWARE => self.table().phone.clone(),
                serial => self.adb.phone(serial),
            });
        }
        let lens = rig.camera.as_ref().map(|camera| &camera.source);
        if old.camera.as_ref().map(|camera| &camera.source) != lens {
            self.eye = lens.map(|lens| match lens {
                Lens::Demo => Eye::open(self.table().camera()),
                Lens::Real(source) => Eye::open(source.clone().start()),
            });
        }
        if let Some((eye, camera)) = self.eye.as_ref().zip(rig.camera.as_ref()) {
            eye.set_view(View {
                framing: camera.framing.clone(),
                shape: rig.shape(),
                lag: Duration::from_millis(camera.lag_ms.into()),
                cable: self.cable.as_ref().map(|cable| cable.shows.feed()),
            });
        }
        let connection = rig.arm.as_ref().map(|arm| &arm.connection);
        if self.arm.is_err() || old.arm.as_ref().map(|arm| &arm.connection) != connection {
            // The old one goes first, since it may hold the same port.
            (self.arm, self.lease) = (Err(Error::NoArm), None);
            self.arm = connection.ok_or(Error::NoArm).and_then(|connection| match &*connection.firmware {
                DEMO_HARDWARE => Ok(Arc::new(self.table().arm())),
                _ => self.connect(connection).map(Arc::new),
            });
        }
        self.arm.iter().for_each(|arm| arm.set_limits(rig.arm.as_ref().and_then(|arm| arm.limits)));
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The camera shows and the arm touches. The cable does the rest, and without one the arm types too.
    pub fn phone(&self) -> Phone {
        let (hand, cable) = (self.hand().ok().map(Arc::new), self.cable.clone());
        let by_touch = hand.clone().map(|hand| Arc::new(ByTouch::new(hand)) as Arc<dyn Controls>);
        Phone {
            shows: self.shows(),
            touches: match self.rig.arm {
                Some(_) => hand.map(|hand| hand as Arc<dyn Touches>),
                None => cable.clone().and_then(|cable| cable.touches),
            },
            controls: cable.and_then(|cable| cable.controls).or(by_touch),
        }
    }

    pub fn arm(&self) -> Result<Arc<Arm>, Error> {
        self.arm.clone()
    }

    /// The user's word that the arm may move: it homes and parks.
    pub fn start(&self) -> Result<(), Error> {
        let arm = self.arm()?;
        self.unseen(|| Ok(arm.start()?))
    }

    /// Whatever the screen shows.
    pub fn perform(&self, moves: &[Move]) -> Result<(), Error> {
        self.hand()?.perform(moves)
    }

    /// By the touches that the phone with this serial reports.
    pub fn calibrate(&self, serial: &str, progress: impl FnMut(f32)) -> Result<Calibration, Error> {
        let taught = self.rig.arm.as_ref().and_then(|arm| arm.limits.zip(arm.surface));
        let (arm, (limits, surface)) = (self.arm()?, taught.ok_or(robot::Error::NoLimits)?);
        let mut felt = if serial == DEMO_HARDWARE { self.table().feel() } else { self.adb.feel(serial)? };
        // A rig with a cable follows the screen's rotation. One without knows it only as it is now.
        let quarter_turns = if self.cable.is_some() { 0 } else { felt.quarter_turns };
        let touch = || (felt.next)().map(|at| at.turned(quarter_turns));
        self.unseen(|| Ok(robot::probe(&arm, &limits, surface, touch, progress)?))
    }

    /// All that the camera sees now, arm and all.
    pub fn photo(&self) -> Option<Arc<Frame>> {
        self.eye.as_ref()?.photo()
    }

    /// The same, once the camera runs and the arm has ended its last motion.
    pub fn clear_photo(&self) -> Result<Arc<Frame>, Error> {
        self.eye.as_ref().ok_or(Error::Blind)?.clear_photo()
    }

    /// How far Android has turned the screen, where a cable tells.
    pub fn quarter_turns(&self) -> u8 {
        let picture = self.cable.as_ref().and_then(|cable| cable.shows.feed().borrow().current().ok());
        picture.map_or(0, |picture| picture.geometry.quarter_turns)
    }

    /// Gives the gestures that were made since the last call, and goes on keeping them or not.
    pub fn journal(&self, keep: bool) -> Vec<Stroke> {
        let mut journal = self.journal.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *journal, keep.then(Vec::new)).unwrap_or_default()
    }

    pub(super) fn table(&self) -> &Arc<Table> {
        self.table.get_or_init(|| Arc::new(Table::new(self.demo)))
    }

    /// The lease comes first, since merely opening the port resets many arms.
    fn connect(&mut self, connection: &Connection) -> Result<Arm, Error> {
        let port = std::fs::canonicalize(&connection.port).unwrap_or(connection.port.clone().into());
        let name = format!("the arm on {}", connection.port);
        let lease = Lease::take(&format!("arm {}", port.display()), &name, "a rig")?;
        let arm = Arm::connect(connection)?;
        self.lease = Some(Arc::new(lease));
        Ok(arm)
    }

    fn unseen<T>(&self, motion: impl FnOnce() -> T) -> T {
        match &self.eye {
            Some(eye) => eye.look_away(motion),
            None => motion(),
        }
    }

    fn shows(&self) -> Arc<dyn Shows> {
        match (&self.eye, &self.cable) {
            (Some(eye), _) => eye.clone(),
            (_, Some(cable)) => cable.shows.clone(),
            _ => Arc::new(Fixed::nothing(Error::Blind)),
        }
    }

    fn hand(&self) -> Result<Hand, Error> {
        let (rig, eye, journal) = (self.rig.clone(), self.eye.clone(), self.journal.clone());
        Ok(Hand { arm: self.arm()?, shows: self.shows(), rig, eye, journal })
    }
}
