//! Touch input through a robot arm.

use std::sync::Arc;

use device::{FrameSource, Geometry, Gesture, Picture, TouchInput};
use parking_lot::Mutex;
use robot::{Arm, Move, Stroke};
use screen::{Point, Scaling, Shares};

use crate::camera_feed::CameraFeed;
use crate::{Error, Rig};

/// The gestures made since logging began, or `None` while it is off.
pub(crate) type GestureLog = Arc<Mutex<Option<Vec<Stroke>>>>;

pub(crate) struct ArmTouch {
    pub rig: Rig,
    pub arm: Arc<Arm>,
    pub camera_feed: Option<Arc<CameraFeed>>,
    pub frames: Arc<dyn FrameSource>,
    pub gesture_log: GestureLog,
}

impl ArmTouch {
    /// Performs the strokes in one motion, after checking that the phone has not moved.
    pub(crate) fn make(&self, strokes: &[Stroke]) -> Result<(), Error> {
        self.arm.halt().map_or(Ok(()), Err)?;
        self.look()?;
        self.perform(&self.rig.moves(strokes, false)?)
    }

    pub(crate) fn perform(&self, moves: &[Move]) -> Result<(), Error> {
        let limits = self.rig.arm.as_ref().and_then(|arm| arm.limits).ok_or(Error::NotCalibrated)?;
        let motion = || self.arm.park(&limits).and_then(|()| self.arm.perform(moves));
        Ok(self.camera_feed.as_ref().map_or_else(motion, |camera_feed| camera_feed.while_moving(motion))?)
    }

    pub(crate) fn look(&self) -> Result<Picture, Error> {
        Ok(self.frames.feed().borrow().current()?)
    }
}

impl TouchInput for ArmTouch {
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), device::Error> {
        if self.look().is_ok_and(|now| now.geometry != geometry) {
            return Err(device::Error::GeometryChanged);
        }
        let content = geometry.content();
        let on_glass = |point: Point| {
            let Point { x, y, .. } = Scaling::new(Shares::WHOLE, content).point(point);
            let share = Point::new(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0)).turned(4 - geometry.quarter_turns);
            content.grown(1.0).contains(point).then_some(share).ok_or(device::Error::OutsideScreen)
        };
        let stroke = match gesture {
            Gesture::Tap(at) => Stroke::Tap(on_glass(at)?),
            Gesture::DoubleTap(at) => Stroke::DoubleTap(on_glass(at)?),
            Gesture::LongPress(at) => Stroke::LongPress(on_glass(at)?),
            Gesture::Swipe { from, to, duration } => Stroke::Swipe {
                from: on_glass(from)?,
                to: on_glass(to)?,
                milliseconds: duration.as_millis() as u32,
            },
            Gesture::Drag { from, to } => Stroke::Drag { from: on_glass(from)?, to: on_glass(to)? },
        };
        self.make(&[stroke])?;
        self.gesture_log.lock().iter_mut().for_each(|made| made.push(stroke));
        Ok(())
    }
}
