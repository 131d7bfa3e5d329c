//! A rig in the course of its set-up, and what each request does to it.

use std::sync::Arc;

use perception::Perception;
use rig::Rig;
use robot::{Contact, Position};
use screen::{Scaling, Shares};

use super::messages::{ArmView, Fit, Landmark, Lens, RigRequest, RigView};
use crate::Error;
use crate::rigs::NamedRig;

pub(super) struct RigDraft {
    pub rig: NamedRig,
    pub marks: Vec<(Landmark, Position)>,
    pub contacts: Vec<Contact>,
    pub teaching: Option<String>,
}

impl RigDraft {
    pub(super) fn new(rig: NamedRig) -> Self {
        Self { rig, marks: vec![], contacts: vec![], teaching: None }
    }

    /// Applies one request to `rig`.
    pub(super) fn serve(
        &mut self,
        request: RigRequest,
        rig: &mut Rig,
        perception: impl Fn() -> Arc<Perception>,
        progress: impl Fn(f32),
    ) -> Result<(), Error> {
        match request {
            RigRequest::Camera { source } => self.set_camera(rig, source.map(|Lens(source)| source))?,
            RigRequest::Cable { serial } => rig.cable = serial,
            RigRequest::FindDisplay => self.find_display(rig, &perception())?,
            RigRequest::Corners { corners } => self.set_corners(rig, corners)?,
            RigRequest::Turn => self.turn(rig)?,

            RigRequest::Arm { connection } => self.set_arm(rig, connection),
            RigRequest::Start => self.prepare_start(rig),
            RigRequest::Jog { by_mm } => self.rig.hardware.arm()?.jog(by_mm)?,
            RigRequest::Park => self.park(rig)?,
            RigRequest::Mark { landmark } => self.mark(landmark)?,
            RigRequest::UndoMark => _ = self.marks.pop(),
            RigRequest::UseLimits { below_mm } => self.use_limits(rig, below_mm)?,
            RigRequest::ForgetLimits => self.forget_limits(rig),
            RigRequest::Calibrate { serial } => self.calibrate(rig, &serial, progress)?,
            RigRequest::Contact { at } => self.add_contact(rig, at.into())?,
            RigRequest::Stylus { stylus } => self.set_stylus(rig, stylus)?,

            RigRequest::ReadPage { page } => self.read_page(rig, page, &perception())?,
            RigRequest::Page { page, rows } => self.set_page(rig, page, rows)?,
            RigRequest::Teach { name } => self.teach(rig, name),
            RigRequest::ForgetGesture { name } => _ = rig.gestures.remove(&name),
        }
        Ok(())
    }

    pub(super) fn shown(&self) -> RigView {
        let (hardware, rig) = (&self.rig.hardware, self.rig.hardware.rig());
        let framing = rig.camera.as_ref().and_then(|camera| camera.framing.as_ref());
        let corners = framing.map(|framing| {
            framing
                .corners()
                .map(|corner| Scaling::new(Shares::WHOLE, framing.photo().rect()).point(corner).into())
        });
        let arm = rig.arm.as_ref().map(|arm| ArmView {
            connection: arm.connection.clone(),
            is_connected: hardware.arm().is_ok(),
            halt: None,
            position: None,
            marked: self.marks.iter().map(|(landmark, at)| (*landmark, [at.x, at.y])).collect(),
            limits: arm.limits.map(|limits| [limits.least, limits.most].map(|at| [at.x, at.y, at.z])),
            contacts: self.contacts.len(),
            progress: None,
            calibration: arm.calibration.map(|fit| Fit {
                worst_mm: fit.worst_mm,
                mean_mm: fit.mean_mm,
                sides_mm: fit.sides_mm(),
            }),
            stylus: arm.stylus,
        });
        RigView {
            name: self.rig.name.clone(),
            is_saved: self.rig.file.is_some(),
            camera: rig.camera.as_ref().map(|camera| Lens(camera.source.clone())),
            corners,
            cable: rig.cable.clone(),
            arm,
            pages: rig.keyboard.pages.iter().map(|(name, page)| (*name, page.rows.clone())).collect(),
            gestures: rig.gestures.iter().map(|(name, strokes)| (name.clone(), strokes.len())).collect(),
            teaching: self.teaching.clone(),
        }
    }
}
