//! The app behind the window: a workspace's tests beside the mirror, to record, edit and run.
//!
//! It needs no window, and its methods block. It has two locks. `session` makes inputs and edits take turns, so
//! it may wait for a phone. `state` never does, and is taken second.

mod arm;
mod changes;
mod explore;
mod export;
mod frames;
mod inspector;
mod messages;
mod model;
mod open_session;
mod requests;
mod run;
mod state;
mod suites;
mod unrecorded;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use android::Adb;
use parking_lot::Mutex;
use perception::{Perception, Script};
use runner::{Driver, Redactor};
use screen::Size;
use tokio::sync::watch;

use self::open_session::OpenSession;
use self::state::State;
use self::unrecorded::Unrecorded;
use crate::draw::data_url;
use crate::error::blocking;
use crate::mirror::UserInput;
use crate::rig_setup::RigSetup;
use crate::rigs::NamedRig;
use crate::workspace::Workspace;
use crate::{AppError, Command, Error, Job, Mirror, Reason, Review, Source, load_detector};

pub use self::arm::{PlanRequest, Preview};
pub use self::changes::ChangedTarget;
pub use self::explore::{Explorations, ExploreOptions, ExploreProgress, ExploreTask};
pub use self::inspector::{Reading, Tried};
pub use self::messages::{Mark, Mode, Request, RunEnd, SessionView, UiState};
pub use self::suites::{SuiteRequest, SuiteView, TestRow};

/// How often the files are looked at for what other programs have saved.
const REFRESH: Duration = Duration::from_millis(1500);
const THUMBNAIL: Size = Size::new(192, 96);

pub struct App {
    pub mirror: Arc<Mirror>,
    pub review: Review,
    pub job: Job,
    /// Why the model that was asked for at the start is not in use, and whether a workspace was named.
    pub(crate) startup: (Option<String>, bool),
    session: Mutex<Option<OpenSession>>,
    state: Mutex<State>,
    ui_state: watch::Sender<UiState>,
    stop: AtomicBool,
    rig_setup: RigSetup,
    /// While the explorer has the phone.
    exploring: watch::Sender<Option<ExploreProgress>>,
    /// While a suite or a typed step has the phones.
    is_testing: AtomicBool,
    suite: Mutex<SuiteView>,
    changes: Mutex<changes::Changes>,
    /// Outlasts each test, since the phone may go on showing its secrets.
    redactor: Redactor,
    unrecorded: Unrecorded,
}

impl App {
    /// Must be called within a Tokio runtime. Without a `workspace`, it is `Tapsight` among the user's documents.
    /// `model` takes the place of the built-in model, and of the one that the workspace pins.
    pub fn new(adb: Adb, workspace: Option<PathBuf>, model: Option<PathBuf>) -> Result<Arc<Self>, Error> {
        let (detector, model, problem) = match load_detector(model.as_deref()) {
            Ok(detector) => (detector, model, None),
            Err(error) => {
                (load_detector(None)?, None, Some(format!("{error}. The built-in model is in use")))
            }
        };
        let startup = (problem, workspace.is_some());
        let mirror = Arc::new(Mirror::new(adb, detector));
        let workspace = workspace.map(|folder| Workspace { folder }).unwrap_or_default();
        let state = State::new(mirror.clone(), workspace.clone(), model);
        Ok(Arc::new(Self {
            review: Review::new(mirror.clone(), workspace),
            job: Job::default(),
            startup,
            session: Mutex::default(),
            ui_state: watch::Sender::new(state.ui_state(1)),
            state: Mutex::new(state),
            stop: AtomicBool::new(false),
            rig_setup: RigSetup::new(mirror.clone()),
            exploring: watch::Sender::new(None),
            is_testing: AtomicBool::new(false),
            suite: Mutex::default(),
            changes: Mutex::default(),
            redactor: Redactor::default(),
            unrecorded: Unrecorded::default(),
            mirror,
        }))
    }

    /// Waits for a state newer than the version `seen`.
    pub async fn next_ui_state(self: &Arc<Self>, seen: u32) -> Result<UiState, Error> {
        let mut states = self.ui_state.subscribe();
        loop {
            if let Ok(Ok(newer)) =
                tokio::time::timeout(REFRESH, states.wait_for(|state| state.version > seen)).await
            {
                return Ok(newer.clone());
            }
            let app = self.clone();
            blocking(move || {
                app.refresh();
                Ok(())
            })
            .await?;
        }
    }

    /// Shows another phone, which ends a recording.
    pub fn show(&self, source: Source) -> Result<(), Error> {
        self.refuse_while_taken()?;
        self.drop_recorder()?;
        self.rig_setup.close()?;
        match source {
            Source::Rig { name } => {
                self.rig_setup.open(NamedRig::open(&self.mirror.adb(), &name, &[self.workspace()])?)
            }
            source => self.mirror.open(source),
        }
    }

    /// Gives input to the phone, and makes a step of it while recording.
    pub fn command(self: &Arc<Self>, command: Command) -> Result<(), Error> {
        let clicked = Instant::now();
        self.refuse_while_taken()?;
        self.rig_setup.refuse_while_busy()?;
        match self.change(|state| state.mode()) {
            Mode::Running => Err(AppError::Running.into()),
            Mode::Idle => self.send_unrecorded(self.mirror.resolve(command)?),
            Mode::Recording => self.with_idle(|session| {
                // Finishing the typing may take seconds, so do it before checking that the target is still there.
                if matches!(command, Command::Touch { .. }) {
                    session.finish_typing()?;
                }
                let input = self.mirror.resolve(command)?;
                session.record(self.driver()?, |recorder, editor| match input {
                    UserInput::Touch(mut touch) => {
                        recorder.take_missed();
                        recorder.touch(editor, touch.gesture, &touch.picture, clicked)?;
                        // The recorder knows better what a click was on.
                        touch.spots.retain(|spot| spot.reason != Reason::Click);
                        recorder
                            .take_missed()
                            .into_iter()
                            .for_each(|seen| self.keep_missed(seen, touch.spots.clone()));
                        Ok(())
                    }
                    UserInput::Press(key) => recorder.press(editor, key),
                    UserInput::Type(text) => recorder.type_text(&text),
                })
            }),
        }
    }

    fn send_unrecorded(self: &Arc<Self>, input: UserInput) -> Result<(), Error> {
        // Nothing is read here, so the text model need not be loaded.
        let perception = Arc::new(Perception::new(self.mirror.detector(), None));
        let driver = self.mirror.device()?.driver(&perception, &self.redactor).leased("the window")?;
        let ends_typing = self.unrecorded.note(&input);
        driver.send(input.as_input())?;
        // The keyboard may still show the last key of a secret.
        if let UserInput::Touch(touch) = input
            && !ends_typing
        {
            self.keep(touch.picture.frame, touch.spots);
        }
        Ok(())
    }

    /// Ends a run or an exploration, and brakes the arm at once.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.rig_setup.stop();
    }

    /// The picture of one of the open test's targets, as a data URL.
    pub(crate) fn thumbnail(&self, look: &str) -> Option<String> {
        let session = self.session.lock();
        Some(data_url(&session.as_ref()?.editor.session().picture(look)?.to_jpeg(THUMBNAIL, 90)))
    }

    pub(crate) fn get_text_model(&self) -> Result<(), Error> {
        let show = |percent| self.change(|state| state.text_download = percent);
        show(Some(0));
        let got = crate::get_text_model(Script::USUAL, |done, all| show(Some((100 * done / all) as u8)));
        show(None);
        got.map(|_| self.change(State::reload_perception))
    }

    pub(crate) fn workspace(&self) -> Workspace {
        self.change(|state| state.workspace.clone())
    }

    /// Of the phone that is shown.
    fn driver(&self) -> Result<Driver, Error> {
        Ok(self.mirror.device()?.driver(&self.change(State::perception), &self.redactor))
    }

    /// Takes in what other programs have saved. A test that is busy is left until the next time.
    fn refresh(&self) {
        self.change(State::refresh);
        if let Some(mut session) = self.session.try_lock() {
            // The test keeps its problem, to show it.
            idle(&mut session).and_then(OpenSession::refresh).ok();
            self.publish(&session);
        }
    }

    /// Call before switching to another phone.
    fn drop_recorder(&self) -> Result<(), Error> {
        self.with_session(|session| if session.is_some() { idle(session)?.drop_recorder() } else { Ok(()) })
    }

    fn with_idle<T>(&self, work: impl FnOnce(&mut OpenSession) -> Result<T, Error>) -> Result<T, Error> {
        self.with_session(|session| work(idle(session)?))
    }

    fn with_session<T>(&self, work: impl FnOnce(&mut Option<OpenSession>) -> T) -> T {
        let mut session = self.session.lock();
        let result = work(&mut session);
        self.publish(&session);
        result
    }

    fn publish(&self, session: &Option<OpenSession>) {
        let view = session.as_ref().map(OpenSession::view);
        self.change(|state| state.session = view);
    }

    /// Changes the state and notifies the window, even if the change failed halfway.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let result = change(&mut state);
        self.ui_state.send_if_modified(|shown| {
            let now = state.ui_state(shown.version);
            let is_new = now != *shown;
            *shown = UiState { version: shown.version + u32::from(is_new), ..now };
            is_new
        });
        result
    }
}

/// The open test, unless it is running.
fn idle(session: &mut Option<OpenSession>) -> Result<&mut OpenSession, Error> {
    let session = session.as_mut().ok_or(AppError::NoSession)?;
    if session.mode == Mode::Running { Err(AppError::Running.into()) } else { Ok(session) }
}
