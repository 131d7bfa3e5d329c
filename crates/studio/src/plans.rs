//! Plans for an arm: making them, and playing them.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use android::Adb;
use export::{Export, Plan};
use flow::{Session, Variables};
use rig::{DEMO_HARDWARE, Hardware, Rig};
use runner::{Answer, ManualStepHandler, Verdict};

use crate::rigs::{self, NamedRig};
use crate::{Device, Error, RigError, WorkspaceError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArmFormat {
    Plan,
    Gcode,
}

/// A plan that is made for a rig is played on that one only.
pub fn export_for_arm(
    adb: &Adb,
    session: &Session,
    format: ArmFormat,
    rig: Option<&str>,
) -> Result<Export, Error> {
    let rig = rig.map(|id| rigs::describe(adb, id, &rigs::workspaces(session.folder()))).transpose()?;
    export(session, format, rig.as_ref().map(|(name, rig)| (&**name, rig)))
}

pub(crate) fn export(
    session: &Session,
    format: ArmFormat,
    rig: Option<(&str, &Rig)>,
) -> Result<Export, Error> {
    rig.map_or(Ok(()), |(_, rig)| rig.check_reach())?;
    let plan = Plan::of(session, rig.map(|(name, _)| name));
    if format == ArmFormat::Plan {
        return Ok(Export { text: plan.to_text(), losses: plan.losses(), is_complete: true });
    }
    let mut rig = rig.ok_or(RigError::GcodeNeedsRig)?.1.clone();
    let simulated = rig.arm.iter_mut().filter(|arm| arm.connection.firmware == DEMO_HARDWARE);
    simulated.for_each(|arm| arm.connection.firmware = "grbl".into());
    Ok(plan.gcode(&rig)?)
}

/// A plan, and the rig that is to play it. Nothing has moved yet.
pub struct Player {
    plan: Plan,
    session: Session,
    rig: NamedRig,
}

pub struct Blind<'a> {
    pub variables: &'a Variables,
    /// A dry run, at hover height.
    pub dry: bool,
    pub ask_user: Option<ManualStepHandler<'a>>,
    pub stop: &'a AtomicBool,
}

impl Player {
    pub fn open(adb: &Adb, path: &Path, rig: &str) -> Result<Self, Error> {
        let plan = Plan::open(path)?;
        let (session, rig) = (plan.session(path)?, NamedRig::open(adb, rig, &rigs::workspaces(path))?);
        if let Some(own) = plan.rig.clone().filter(|own| *own != rig.name) {
            return Err(RigError::OtherRig { own, given: rig.name }.into());
        }
        rig.hardware.rig().check_reach()?;
        Ok(Self { plan, session, rig })
    }

    pub fn sees(&self) -> bool {
        let rig = self.rig.hardware.rig();
        rig.camera.is_some() || rig.cable.is_some()
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// For playing with a camera, as an ordinary run.
    pub fn into_device(self) -> (Session, Device) {
        (self.session, self.rig.into())
    }

    /// `played` is called after each step.
    pub fn play_blind(
        &self,
        how: &Blind,
        parked: bool,
        played: impl FnMut(&str, Verdict),
    ) -> Result<Verdict, Error> {
        let verdict = play_blind(&self.plan, &self.rig.hardware, how, || self.rig.start(parked), played)?;
        self.rig
            .proven()
            .filter(|_| verdict == Verdict::Passed && !how.dry)
            .map_or(Ok(()), |rig| self.rig.save(&rig))?;
        Ok(verdict)
    }
}

/// `start` is called once the whole plan is known to be playable.
pub(crate) fn play_blind(
    plan: &Plan,
    hardware: &Hardware,
    how: &Blind,
    start: impl FnOnce() -> Result<(), Error>,
    mut played: impl FnMut(&str, Verdict),
) -> Result<Verdict, Error> {
    let steps = plan.blind(hardware.rig(), how.variables, how.dry, how.ask_user.is_some())?;
    if !how.stop.load(Ordering::Relaxed) {
        start()?;
    }
    for step in steps {
        let verdict = match step.moves.as_deref() {
            _ if how.stop.load(Ordering::Relaxed) => Verdict::Stopped,
            Some([]) => Verdict::Skipped,
            Some(moves) => match hardware.perform(moves) {
                Err(rig::Error::Arm(robot::Error::Stopped)) => Verdict::Stopped,
                done => done.map(|()| Verdict::Passed)?,
            },
            None => match how.ask_user.map_or(Answer::Stop, |ask| ask(&step.says)) {
                Answer::Done => Verdict::Passed,
                Answer::Skip => Verdict::LeftOut,
                Answer::Stop => Verdict::Stopped,
            },
        };
        played(&step.says, verdict);
        if verdict == Verdict::Stopped {
            return Ok(verdict);
        }
    }
    Ok(Verdict::Passed)
}

/// Never overwrites the test's own files, since a Maestro flow is often named `flow.yaml` too.
pub fn save_export(session: &Session, text: &str, file: &Path) -> Result<(), Error> {
    if session.is_read_from(file) {
        return Err(WorkspaceError::OwnFlow(file.into()).into());
    }
    Ok(screen::replace_file(file, text.as_bytes())?)
}
