//! The model in use: retraining it, adopting another, and following the workspace's pin and icons.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use flow::Session;
use screen::Rect;
use thread_priority::{ThreadPriority, ThreadPriorityValue};
use training::{Budget, Progress};

use super::App;
use super::state::State;
use crate::retrain::{Pin, Retraining};
use crate::{Error, Mode, ModelEntry, Report, RetrainError, icons, load_detector, load_model};

/// Thread priority out of 99: below normal, but enough to get time on a busy machine.
const PRIORITY: u8 = 33;
const MAX_MINUTES: f64 = 600.0;
/// Tests are tried until they have this many steps between them. A target takes about a tenth of a second.
const MAX_STEPS_TRIED: usize = 150;

#[derive(Default)]
pub(super) struct InUse {
    /// The model from `--model`, which replaces the built-in one.
    pub base: Option<PathBuf>,
    /// The pin as it was last seen.
    pub pin: Option<Pin>,
    /// The name of the loaded workspace model.
    pub name: Option<String>,
    /// Why the pinned model is not the loaded one.
    pub problem: Option<String>,
    /// The pictures of the taught icons that are loaded.
    pub icons: Vec<PathBuf>,
    /// Why those are not the workspace's.
    pub icons_problem: Option<String>,
}

impl App {
    pub fn models(&self) -> Vec<ModelEntry> {
        self.workspace().models()
    }

    pub fn report(&self, name: &str) -> Result<Option<Report>, Error> {
        self.workspace().report(name)
    }

    /// Returns the new model's name, unless it was cancelled. The model in use stays in use.
    pub fn retrain(&self, minutes: f64) -> Result<Option<String>, Error> {
        if !(minutes > 0.0 && minutes <= MAX_MINUTES) {
            return Err(RetrainError::BadMinutes(MAX_MINUTES).into());
        }
        // On threads of its own that yield to others, so that the mirror never queues behind it.
        let priority = ThreadPriorityValue::try_from(PRIORITY).map(ThreadPriority::Crossplatform);
        let yielding = move |_| _ = priority.clone().map(ThreadPriority::set_for_current);
        let threads = rayon::ThreadPoolBuilder::new().start_handler(yielding).build();
        let threads = threads.map_err(|cause| Error::Internal(cause.to_string()))?;
        self.job.run(|| threads.install(|| self.train_on_frames(minutes)))
    }

    /// Puts one of the workspace's models to use, or with no name the built-in one.
    pub fn adopt(&self, name: Option<String>) -> Result<(), Error> {
        self.change(move |state| {
            state.refuse_while_running()?;
            state.workspace.set_pin(name.as_deref())?;
            state.load_pinned()
        })
    }

    /// Names the icon in `bounds` of a kept frame, on every screen from now on.
    pub fn teach_icon(&self, frame: &str, bounds: Rect, name: &str) -> Result<(), Error> {
        self.workspace().teach_icon(&self.review.icon_picture(frame, bounds)?, name)?;
        self.change(|state| state.load_icons())
    }

    fn train_on_frames(&self, minutes: f64) -> Result<Option<String>, Error> {
        let (began, workspace) = (Instant::now(), self.workspace());
        let (base, in_use) = self.change(|state| (state.model.base.clone(), state.mirror.detector()));
        let (base, train) = (&load_model(base.as_deref())?, &self.review.samples()?);
        let open = |name: String| Some((Session::open(&workspace.path(&name).ok()?).ok()?, name));
        let mut steps = 0;
        let has_room = |(session, _): &(Session, String)| {
            steps += session.step_count();
            steps - session.step_count() < MAX_STEPS_TRIED
        };
        let sessions = workspace.names().into_iter().filter_map(open).take_while(has_room);
        let sessions = &Vec::from_iter(sessions.map(|(session, name)| (name, session)));
        let report = |progress: Option<&Progress>| {
            let done = began.elapsed().as_secs_f64() / 60.0 / minutes;
            self.job.advance(done as f32, progress.map(|progress| progress.loss));
            if self.job.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let retraining =
            Retraining { base, in_use, train, val: &[], sessions, budget: Budget::Minutes(minutes), began };
        retraining.run(report)?.map(|(model, report)| workspace.add_model(&model, report)).transpose()
    }
}

impl State {
    /// Takes in a pin that another window or a colleague has changed, but not in the middle of a test.
    pub(super) fn follow_pin(&mut self) {
        if self.mode() == Mode::Idle
            && (self.model.problem.is_some() || self.workspace.pin().ok().as_ref() != Some(&self.model.pin))
        {
            self.model.problem = self.load_pinned().err().map(|problem| problem.to_string());
        }
    }

    pub(super) fn follow_icons(&mut self) {
        self.model.icons_problem = self.load_icons().err().map(|problem| problem.to_string());
    }

    fn load_icons(&mut self) -> Result<(), Error> {
        let files = self.workspace.icon_files();
        if files != self.model.icons {
            self.mirror.use_detector(self.mirror.detector().with_icons(icons::load(&files)?));
            self.model.icons = files;
            self.reload_perception();
        }
        Ok(())
    }

    fn load_pinned(&mut self) -> Result<(), Error> {
        let pin = self.workspace.pin()?;
        let file = pin.as_ref().map(|pin| self.workspace.pinned_file(pin)).transpose()?;
        self.mirror.use_detector(load_detector(file.or(self.model.base.clone()).as_deref())?);
        self.model = InUse {
            name: pin.as_ref().map(|pin| pin.name.clone()),
            pin,
            base: self.model.base.take(),
            ..InUse::default()
        };
        self.reload_perception();
        self.follow_icons();
        Ok(())
    }
}
