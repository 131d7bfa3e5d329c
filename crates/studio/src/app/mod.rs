//! The desk: a workspace's sessions beside the mirror, to record, edit and run.

mod arm;
mod explore;
mod export;
mod frames;
mod messages;
mod model;
mod open_session;
mod run;
mod state;
mod unrecorded;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use screen::Size;
use tokio::sync::watch;

pub use self::arm::{PlanRequest, PlannedTouch, Preview};
pub use self::explore::{Explorations, ExploreOptions, ExploreProgress, ExploreTask};
pub use self::messages::{
    Check, FailedStep, Mark, Mode, Reply, Request, RunEnd, SessionView, StepView, UiState,
};
use self::open_session::OpenSession;
use self::state::State;
use self::unrecorded::Unrecorded;
use crate::draw::data_url;
use crate::mirror::Input;
use crate::rig_setup::RigSetup;
use crate::workspace::Workspace;
use crate::{Command, Diagnosis, Error, Job, Mirror, Review, Source, blocking};

/// How often the files are looked at for what other programs have saved.
const REFRESH: Duration = Duration::from_millis(1500);
const THUMBNAIL: Size = Size::new(192, 96);

pub struct App {
    mirror: Arc<Mirror>,
    shared: Arc<Shared>,
}

struct Shared {
    state: Mutex<State>,
    ui_state: watch::Sender<UiState>,
    stop: AtomicBool,
    rig_setup: RigSetup,
    review: Review,
    job: Job,
    /// While the explorer has the phone.
    exploring: watch::Sender<Option<ExploreProgress>>,
    unrecorded: Unrecorded,
}

impl App {
    /// Without a `workspace`, it is `Tapsight` among the user's documents. `model` is the file that the mirror's
    /// detector came from: it takes the built-in model's place, and goes before the workspace's pin.
    pub fn new(mirror: Mirror, workspace: Option<PathBuf>, model: Option<PathBuf>) -> Self {
        let (mirror, workspace) =
            (Arc::new(mirror), workspace.map(|folder| Workspace { folder }).unwrap_or_default());
        let state = State::new(mirror.clone(), workspace.clone(), model);
        let shared = Shared {
            ui_state: watch::Sender::new(state.ui_state(1)),
            state: Mutex::new(state),
            stop: AtomicBool::new(false),
            rig_setup: RigSetup::new(mirror.clone()),
            review: Review::new(mirror.clone(), workspace),
            job: Job::default(),
            exploring: watch::Sender::new(None),
            unrecorded: Unrecorded::default(),
        };
        Self { mirror, shared: Arc::new(shared) }
    }

    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    pub async fn diagnose(&self) -> Result<Vec<Diagnosis>, Error> {
        let (adb, shared) = (self.mirror.adb(), self.shared.clone());
        blocking(move || Ok::<_, Error>(crate::diagnose(&adb, Some(shared.workspace().folder)))).await
    }

    /// Waits for a board newer than the version `seen`.
    pub async fn next_ui_state(&self, seen: u32) -> Result<UiState, Error> {
        let mut boards = self.shared.ui_state.subscribe();
        loop {
            if let Ok(Ok(ui_state)) =
                tokio::time::timeout(REFRESH, boards.wait_for(|ui_state| ui_state.version > seen)).await
            {
                return Ok(ui_state.clone());
            }
            self.change(|state| {
                state.refresh();
                Ok(())
            })
            .await?;
        }
    }

    /// Shows another phone, which ends a recording.
    pub async fn show(&self, source: Source) -> Result<(), Error> {
        self.shared.refuse_while_exploring()?;
        self.change(State::drop_recorder).await?;
        if let Source::Rig { name } = source {
            return self.show_rig(name).await;
        }
        self.shared.rig_setup.close()?;
        self.mirror.open(source).await
    }

    /// Gives input to the phone, and makes a step of it while recording.
    pub async fn command(&self, command: Command) -> Result<(), Error> {
        let clicked = Instant::now();
        self.shared.refuse_while_exploring()?;
        self.shared.rig_setup.refuse_while_busy()?;
        let mode = self.shared.ui_state.borrow().open.as_ref().map(|open| open.mode);
        match mode.unwrap_or_default() {
            Mode::Running => return Err(Error::Running),
            Mode::Idle => return self.command_unrecorded(command).await,
            Mode::Recording => {}
        }
        // That may take seconds, so it comes before the check that the target is still there.
        if matches!(command, Command::Touch { .. }) {
            self.request(Request::FinishTyping).await?;
        }
        let (phone, input) = self.mirror.input(command).await?;
        let shared = self.shared.clone();
        self.change(move |state| {
            state.idle()?.record(&phone, |recorder, editor| match input {
                Input::Touch(mut resolved) => {
                    recorder.take_missed();
                    recorder.touch(editor, resolved.gesture, &resolved.picture, clicked)?;
                    // The recorder knows better what a click was on.
                    resolved.spots.retain(|spot| spot.reason != crate::Reason::Click);
                    recorder
                        .take_missed()
                        .into_iter()
                        .for_each(|seen| shared.keep_missed(seen, resolved.spots.clone()));
                    Ok(())
                }
                Input::Press(key) => recorder.press(editor, key),
                Input::Type(text) => recorder.type_text(&text),
            })
        })
        .await
    }

    async fn command_unrecorded(&self, command: Command) -> Result<(), Error> {
        let ((phone, input), shared) = (self.mirror.input(command).await?, self.shared.clone());
        blocking(move || {
            // Refused while a run has the phone.
            drop(phone.lease("the window")?);
            let ends_typing = shared.unrecorded.note(&input);
            input.send(&phone)?;
            // The keyboard may still show the last key of a secret.
            if let Input::Touch(resolved) = input
                && !ends_typing
            {
                shared.keep(resolved.picture.frame, resolved.spots);
            }
            Ok::<_, Error>(())
        })
        .await
    }

    pub async fn request(&self, request: Request) -> Result<(), Error> {
        if matches!(request, Request::Workspace { .. } | Request::Record { on: true } | Request::Check { .. })
        {
            self.shared.refuse_while_exploring()?;
        }
        let resolved = match request {
            // This one touches the phone, so the picture must be live.
            Request::Check { check: Check::Clear, .. } if self.mirror.is_frozen() => {
                return Err(Error::NoInput);
            }
            Request::Check { version, touch, .. } | Request::PickAgain { version, touch, .. } => {
                Some(self.mirror.aim(version, touch).await?)
            }
            _ => None,
        };
        let moves = matches!(request, Request::Workspace { .. });
        if moves && self.shared.job.progress().is_some() {
            return Err(Error::Busy);
        }
        let (device, shared) = (self.mirror.device(), self.shared.clone());
        self.change(move |state| {
            state.serve(request, device, resolved)?;
            if moves {
                shared.review.move_to(state.workspace.clone());
            }
            Ok(())
        })
        .await
    }

    /// Runs the open session on the phone that is shown, from a step up to another or to the end.
    pub async fn run(&self, from: usize, to: Option<usize>) -> Result<RunEnd, Error> {
        let (device, shared) = (self.mirror.device().ok_or(Error::NothingShown)?, self.shared.clone());
        self.mirror.freeze(false);
        blocking(move || shared.run(&device, from..to.unwrap_or(usize::MAX))).await
    }

    /// Ends a run or an exploration, and brakes the arm at once.
    pub fn stop(&self) {
        self.shared.stop.store(true, Ordering::Relaxed);
        self.shared.rig_setup.stop();
    }

    /// The picture of one of the open session's looks, as a data URL.
    pub async fn thumbnail(&self, look: String) -> Result<Option<String>, Error> {
        let shared = self.shared.clone();
        blocking(move || {
            let state = shared.state.lock().unwrap_or_else(PoisonError::into_inner);
            let picture = state
                .open_session
                .as_ref()
                .and_then(|open_session| open_session.editor.session().picture(&look));
            Ok::<_, Error>(picture.map(|picture| data_url(&picture.to_jpeg(THUMBNAIL, 90))))
        })
        .await
    }

    pub async fn get_text_model(&self) -> Result<(), Error> {
        let shared = self.shared.clone();
        blocking(move || {
            let tell = |percent| shared.change(|state| state.text_download = percent);
            tell(Some(0));
            let got = crate::get_text_model(|done, all| tell(Some((100 * done / all) as u8)));
            tell(None);
            got.and_then(|_| shared.change(State::reload_locator))
        })
        .await
    }

    async fn change(
        &self,
        change: impl FnOnce(&mut State) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let shared = self.shared.clone();
        blocking(move || shared.change(change)).await
    }
}

impl Shared {
    fn workspace(&self) -> Workspace {
        self.change(|state| state.workspace.clone())
    }

    /// Tells the window of whatever changed, even where the rest failed.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut state);
        self.ui_state.send_if_modified(|ui_state| {
            let now = state.ui_state(ui_state.version);
            let is_new = now != *ui_state;
            *ui_state = UiState { version: ui_state.version + u32::from(is_new), ..now };
            is_new
        });
        result
    }
}
