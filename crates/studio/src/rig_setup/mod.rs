//! The rig that is open, and the steps that set it up. Each step is saved as it is made.

mod arm;
mod camera;
mod draft;
mod messages;
mod teaching;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Mutex, MutexGuard};
use perception::Perception;
use rig::{Hardware, Rig};
use screen::Size;

use self::draft::RigDraft;
use crate::draw::data_url;
use crate::rigs::NamedRig;
use crate::{Error, Mirror, RigError, Source};

pub use self::messages::{ArmView, Equipment, Fit, Landmark, Lens, RigRequest, RigView};

const JPEG_QUALITY: u8 = 80;

pub(crate) struct RigSetup {
    mirror: Arc<Mirror>,
    /// Held for as long as a step takes.
    draft: Mutex<Option<RigDraft>>,
    /// A copy from after the last step, so that the rig can be shown and stopped while a step runs.
    shown: Mutex<Option<(RigView, Hardware)>>,
    /// A Stop that comes while an arm is being connected has nothing to brake, but must keep it from starting.
    stopped: AtomicBool,
}

impl RigSetup {
    pub(crate) fn new(mirror: Arc<Mirror>) -> Self {
        Self { mirror, draft: Mutex::default(), shown: Mutex::default(), stopped: false.into() }
    }

    pub(crate) fn open(&self, rig: NamedRig) -> Result<(), Error> {
        let mut draft = self.draft()?;
        self.show(draft.insert(RigDraft::new(rig)));
        Ok(())
    }

    pub(crate) fn close(&self) -> Result<(), Error> {
        if self.draft()?.take().is_some() {
            self.stop();
            *self.shown.lock() = None;
            self.mirror.show(None);
        }
        Ok(())
    }

    pub(crate) fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
        self.shown.lock().iter().flat_map(|(_, hardware)| hardware.arm()).for_each(|arm| arm.stop());
    }

    /// With the arm as it is at this moment.
    pub(crate) fn rig(&self) -> Option<RigView> {
        let (mut rig, hardware) = self.shown.lock().clone()?;
        if let Some(shown) = &mut rig.arm {
            let arm = hardware.arm();
            shown.halt = arm
                .as_ref()
                .map_or_else(|error| Some(error.to_string()), |arm| arm.halt().map(|halt| halt.to_string()));
            shown.position = arm.ok().and_then(|arm| arm.position()).map(|at| [at.x, at.y, at.z]);
        }
        Some(rig)
    }

    /// The camera's photo as a data URL: all of it, or the display straightened.
    pub(crate) fn photo(&self, room: Size, straight: bool) -> Option<String> {
        let hardware = self.shown.lock().clone()?.1;
        let (photo, rig) = (hardware.photo()?, hardware.rig());
        let jpeg = match rig.camera.as_ref()?.framing.as_ref().filter(|_| straight) {
            Some(framing) => framing.straightened(&photo, 0, rig.shape()).to_jpeg(room, JPEG_QUALITY),
            None => photo.to_jpeg(room, JPEG_QUALITY),
        };
        Some(data_url(&jpeg))
    }

    pub(crate) fn with<T>(&self, work: impl FnOnce(&NamedRig) -> Result<T, Error>) -> Result<T, Error> {
        work(&self.draft()?.as_ref().ok_or(RigError::NoRig)?.rig)
    }

    /// A touch in the middle of a calibration or a dry run would take the arm off its way.
    pub(crate) fn refuse_while_busy(&self) -> Result<(), Error> {
        self.draft().map(drop)
    }

    /// Allows full speed, after a run has passed.
    pub(crate) fn prove(&self) -> Result<(), Error> {
        let mut draft = self.draft()?;
        let Some((rig, draft)) = draft.as_mut().and_then(|draft| Some((draft.rig.proven()?, draft))) else {
            return Ok(());
        };
        self.change(draft, rig)
    }

    pub(crate) fn serve(
        &self,
        request: RigRequest,
        perception: impl Fn() -> Arc<Perception>,
    ) -> Result<(), Error> {
        let mut draft = self.draft()?;
        let draft = draft.as_mut().ok_or(RigError::NoRig)?;
        self.stopped.store(false, Ordering::Relaxed);
        let mut rig = draft.rig.hardware.rig().clone();
        let starts = matches!(request, RigRequest::Start);
        let is_reconnecting =
            matches!(request, RigRequest::Arm { .. }) || starts && draft.rig.hardware.arm().is_err();
        if is_reconnecting {
            // Everything that holds the old arm lets go of it, so that its port is free.
            draft.rig.hardware.fit(Rig { arm: None, ..rig.clone() });
            self.show(draft);
        }
        let progress = |share: f32| {
            self.shown
                .lock()
                .iter_mut()
                .flat_map(|(rig, _)| &mut rig.arm)
                .for_each(|arm| arm.progress = Some((100.0 * share) as u8));
        };
        let served = draft.serve(request, &mut rig, perception, progress).and_then(|()| Ok(rig.check()?));
        let changed = if served.is_ok() && (is_reconnecting || rig != *draft.rig.hardware.rig()) {
            self.change(draft, rig)
        } else {
            Ok(())
        };
        *self.shown.lock() = Some((draft.shown(), draft.rig.hardware.clone()));
        served.and(changed)?;
        if starts && !self.stopped.load(Ordering::Relaxed) { Ok(draft.rig.hardware.start()?) } else { Ok(()) }
    }

    /// Takes effect even where it cannot be saved.
    fn change(&self, draft: &mut RigDraft, rig: Rig) -> Result<(), Error> {
        let saved = draft.rig.save(&rig);
        draft.rig.hardware.fit(rig);
        self.show(draft);
        saved
    }

    fn show(&self, draft: &RigDraft) {
        let NamedRig { name, hardware, .. } = &draft.rig;
        *self.shown.lock() = Some((draft.shown(), hardware.clone()));
        self.mirror.show(Some((Source::Rig { name: name.clone() }, hardware.phone())));
    }

    fn draft(&self) -> Result<MutexGuard<'_, Option<RigDraft>>, Error> {
        Ok(self.draft.try_lock().ok_or(RigError::RigBusy)?)
    }
}
