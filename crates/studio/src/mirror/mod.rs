//! The mirror: a phone's screen with its elements, and touches on it.

mod coarse;
mod input;
mod messages;
mod state;
mod touch_point;
mod uncertain;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use android::Adb;
use detector::{DEFAULT_MIN_SCORE, Detector};
use device::{Phone, Picture};
use parking_lot::Mutex;
use screen::{Element, Size};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use self::input::Sent;
use self::state::{MIN_SCORE, State, change};
use crate::draw::data_url;
use crate::error::blocking;
use crate::{AppError, Device, Error, Source, Spot};

pub(crate) use self::input::{ResolvedTouch, UserInput};
pub use self::messages::{ClassColour, Command, Press, Scene, SceneElement, Seen, Settings, Status, Touch};
pub(crate) use self::uncertain::unsure;

/// A touch may name one of this many latest scenes: some seconds of a moving screen.
const REMEMBERED_SCENES: usize = 128;
const JPEG_QUALITY: u8 = 90;

pub struct Mirror {
    adb: Adb,
    runtime: Handle,
    detector: watch::Sender<Arc<Detector>>,
    state: watch::Sender<State>,
    detecting: AbortHandle,
    following: Mutex<Option<AbortHandle>>,
    sent: Mutex<VecDeque<Sent>>,
}

impl Mirror {
    /// Must be called within a Tokio runtime.
    pub(crate) fn new(adb: Adb, detector: Detector) -> Self {
        let (detector, state) = (
            watch::Sender::new(Arc::new(detector)),
            watch::Sender::new(State { version: 1, ..State::default() }),
        );
        let detecting = tokio::spawn(state::detect(detector.subscribe(), state.clone())).abort_handle();
        Self {
            adb,
            runtime: Handle::current(),
            detector,
            state,
            detecting,
            following: Default::default(),
            sent: Mutex::default(),
        }
    }

    pub fn settings(&self) -> Settings {
        let classes = self.detector().classes().iter().map(ClassColour::from).collect();
        Settings { classes, lowest_score: MIN_SCORE, default_score: DEFAULT_MIN_SCORE }
    }

    /// Shows `source`. If it cannot be opened, what was shown goes on.
    pub(crate) fn open(&self, source: Source) -> Result<(), Error> {
        source.open(&self.adb).map(|phone| self.show(Some((source, phone))))
    }

    pub(crate) fn show(&self, opened: Option<(Source, Phone)>) {
        tracing::info!(source = opened.as_ref().map(|(source, _)| source.id()), "showing");
        let feed = opened.as_ref().map(|(_, phone)| phone.frames.feed());
        change(&self.state, |state| {
            *state = State { version: state.version, opened, opened_at: state.version, ..State::default() };
            state.refresh();
        });
        let next =
            feed.map(|feed| self.runtime.spawn(state::follow(feed, self.state.clone())).abort_handle());
        let mut following = self.following.lock();
        std::mem::replace(&mut *following, next).iter().for_each(AbortHandle::abort);
    }

    /// Holds the picture, to look at its elements at leisure. It takes no input meanwhile.
    pub fn freeze(&self, frozen: bool) {
        change(&self.state, |state| {
            state.frozen = frozen && state.snapshot.is_some();
            state.refresh();
        });
    }

    /// Waits for a scene newer than `seen`. Its picture comes as a data URL, unless that has been seen.
    pub async fn next_scene(&self, seen: Seen) -> Result<(Scene, Option<String>), Error> {
        let newer = self
            .state
            .subscribe()
            .wait_for(|state| state.version > seen.version)
            .await
            .map(|state| state.clone());
        let state = newer.map_err(|closed| Error::Internal(closed.to_string()))?;
        let unseen = state.snapshot.clone().filter(|snapshot| snapshot.id != seen.picture);
        let encoding = blocking(move || {
            // Scaled here to the size at which it is shown, since a web view is slow at both size and scaling.
            let room = Size::new(seen.width, seen.height);
            Ok(unseen.map(|snapshot| data_url(&snapshot.picture.frame.to_jpeg(room, JPEG_QUALITY))))
        });
        let following = blocking(move || {
            let elements = state.elements();
            let scene = scene(&state, &elements);
            let record = state.snapshot.as_ref().map(|snapshot| Sent {
                version: state.version,
                geometry: snapshot.picture.geometry,
                coarse: snapshot.coarse().clone(),
                elements,
            });
            Ok((scene, record))
        });
        let (picture, (scene, record)) = tokio::try_join!(encoding, following)?;
        let mut sent = self.sent.lock();
        sent.truncate(REMEMBERED_SCENES);
        record.into_iter().for_each(|record| sent.push_front(record));
        Ok((scene, picture))
    }

    pub(crate) fn resolve(&self, command: Command) -> Result<UserInput, Error> {
        Ok(match command {
            _ if self.is_frozen() => return Err(AppError::NoInput.into()),
            Command::Touch { version, touch } => UserInput::Touch(self.resolve_touch(version, touch)?),
            Command::Press { key } => UserInput::Press(key),
            Command::Type { text } => UserInput::Type(text),
        })
    }

    /// Where a touch on the scene of `version` lands on the picture that is shown now.
    pub(crate) fn resolve_touch(&self, version: u32, touch: Touch) -> Result<ResolvedTouch, Error> {
        let State { snapshot, detection, opened_at, .. } = self.state.borrow().clone();
        let sent = self.sent.lock().iter().find(|sent| sent.version == version).cloned();
        let (sent, now) =
            sent.filter(|_| version >= opened_at).zip(snapshot).ok_or(AppError::ScreenChanged)?;
        Ok(sent.resolve(touch, &now, detection.as_deref()).ok_or(AppError::ScreenChanged)?)
    }

    pub(crate) fn device(&self) -> Result<Device, Error> {
        let (source, phone) = self.state.borrow().opened.clone().ok_or(AppError::NothingShown)?;
        Ok(Device { id: source.id(), phone, rig: None })
    }

    pub(crate) fn adb(&self) -> Adb {
        self.adb.clone()
    }

    pub(crate) fn detector(&self) -> Arc<Detector> {
        self.detector.borrow().clone()
    }

    pub(crate) fn use_detector(&self, detector: Detector) {
        self.detector.send_replace(Arc::new(detector));
        change(&self.state, |state| state.detection = None);
    }

    /// The picture that is shown, and the boxes on it that are unsure or flicker.
    pub(crate) fn uncertain(&self) -> Option<(Picture, Vec<Spot>)> {
        let State { snapshot, detection, .. } = self.state.borrow().clone();
        let snapshot = snapshot?;
        Some((
            snapshot.picture.clone(),
            detection.map(|detection| detection.uncertain(&snapshot)).unwrap_or_default(),
        ))
    }

    /// The picture that is shown, with its number in scenes.
    pub(crate) fn picture(&self) -> Result<(u32, Picture), Error> {
        let snapshot = self.state.borrow().snapshot.clone().ok_or(AppError::NothingShown)?;
        Ok((snapshot.id, snapshot.picture.clone()))
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.state.borrow().frozen
    }

    /// Saves a PNG: of the frozen picture if there is one, or else a lossless still of the phone.
    pub fn save_screenshot(&self, path: &Path) -> Result<(), Error> {
        let State { snapshot, frozen, .. } = self.state.borrow().clone();
        let frames = self.device()?.phone.frames;
        let picture = match snapshot
            .filter(|_| frozen)
            .map_or_else(|| frames.still(), |snapshot| Ok(snapshot.picture.clone()))
        {
            // A camera that fills a folder has a new photo only when one is taken.
            Err(error) if error == rig::Error::from(camera::Error::Silent).into() => {
                frames.feed().borrow().current()?
            }
            still => still?,
        };
        Ok(screen::replace_file(path, &picture.frame.to_png())?)
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        self.detecting.abort();
        self.state.send_replace(State::default());
    }
}

fn scene(state: &State, elements: &[Element]) -> Scene {
    let (status, notice) = messages::describe(&state.condition);
    let size = state.snapshot.as_ref().map_or(Size::new(0, 0), |snapshot| snapshot.picture.frame.size());
    Scene {
        version: state.version,
        picture: state.snapshot.as_ref().map_or(0, |snapshot| snapshot.id),
        detection: state.detection.as_ref().map_or(0, |detection| detection.snapshot.id),
        source: state.opened.as_ref().map(|(source, _)| source.clone()),
        width: size.width,
        height: size.height,
        elements: elements.iter().map(SceneElement::from).collect(),
        settled: state.is_current() && state.snapshot.is_some() && state.undetected().is_none(),
        frozen: state.frozen,
        takes_input: !state.frozen
            && state.is_current()
            && state.opened.as_ref().is_some_and(|(_, phone)| phone.touch.is_some()),
        status,
        notice,
    }
}
