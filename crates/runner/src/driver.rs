//! The one way to a phone, for the runner, the recorder, the explorer and the window alike.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use device::{AppFailure, Geometry, Gesture, Key, Lease, LogMark, Node, Phone, Picture, Platform, Setup};
use locator::{Locator, Selector, View};
use perception::{Perception, Screen};
use screen::{Frame, Rect};

use crate::watcher::RealTime;
use crate::{Clock, Error, Film, Redactor, Snapshot, Strictness, Watcher};

/// Looks at one phone, finds things on it, gives it input, and waits for it. It needs no window.
/// Copies share the lease and the secrets.
#[derive(Clone)]
pub struct Driver {
    /// The phone's name in reports.
    pub name: String,
    pub perception: Arc<Perception>,
    pub redactor: Redactor,
    pub clock: Arc<dyn Clock + Send + Sync>,
    phone: Phone,
    lease: Option<Arc<Lease>>,
}

/// A touch has the geometry of the picture that it was aimed at. No `Debug`, since it may hold a secret.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Touch(Gesture, Geometry),
    Press(Key),
    Type { text: &'a str, secret: bool },
    ClearText,
    Setup(&'a Setup),
}

impl Driver {
    pub fn new(name: &str, phone: Phone, perception: Arc<Perception>, redactor: Redactor) -> Self {
        Self { name: name.into(), perception, redactor, clock: Arc::new(RealTime), phone, lease: None }
    }

    /// A copy that holds the phone's lease. `purpose` appears in the error that others get meanwhile.
    pub fn leased(&self, purpose: &str) -> Result<Self, Error> {
        let lease = match (&self.lease, &self.phone.lease_key) {
            (None, Some(key)) => Some(Arc::new(Lease::take(key, purpose)?)),
            (held, _) => held.clone(),
        };
        Ok(Self { lease, ..self.clone() })
    }

    pub fn release(&mut self) {
        self.lease = None;
    }

    pub fn watcher<'a>(&'a self, stop: &'a AtomicBool) -> Watcher<'a> {
        Watcher::of(&*self.phone.frames, &*self.clock, stop)
    }

    pub fn screen(&self, snapshot: &Snapshot) -> Result<Screen, perception::Error> {
        self.perception.screen(snapshot.picture.frame.clone())
    }

    /// For finding `selector` in `picture`. The hierarchy takes seconds, so it is fetched only for an id, or `for_words`.
    pub fn locator(
        &self,
        picture: &Picture,
        selector: &Selector,
        for_words: bool,
    ) -> Result<Locator, perception::Error> {
        let is_needed =
            selector.flattened().iter().any(|part| part.has_id() || for_words && part.has_words());
        let hierarchy = self.phone.hierarchy.as_ref().filter(|_| is_needed);
        let view = |Node { id, bounds, text, description, clickable, .. }| {
            let words =
                [text, description].into_iter().filter(|words| for_words && !words.is_empty()).collect();
            View { id, bounds, words, is_preferred: for_words && clickable }
        };
        let nodes = hierarchy.and_then(|hierarchy| hierarchy.nodes(picture.geometry));
        Ok(Locator {
            screen: self.perception.screen(picture.frame.clone())?,
            views: nodes.map(|all| all.into_iter().map(view).collect()),
        })
    }

    pub(crate) fn has_hierarchy(&self) -> bool {
        self.phone.hierarchy.is_some()
    }

    /// Gives `input` once. A driver with no lease takes one for that long.
    pub fn send(&self, input: Input) -> Result<(), Error> {
        let Self { phone, lease: _held, .. } = self.leased("the window")?;
        let keys = || phone.keys.as_ref().ok_or(Error::NoInput);
        Ok(match input {
            Input::Touch(gesture, on) => phone.touch.as_ref().ok_or(Error::NoInput)?.touch(gesture, on),
            Input::Press(key) => keys()?.press(key),
            Input::Type { text, secret } => {
                keys()?.type_text(text).map_err(|error| error.hiding_text_if(secret))
            }
            Input::ClearText => keys()?.clear_text(),
            Input::Setup(setup) => phone.apps.as_ref().ok_or(Error::NoInput)?.set_up(setup),
        }?)
    }

    /// Whether the phone can take `input` at all. Sends nothing.
    pub fn check(&self, input: Input) -> Result<(), Error> {
        let keys = || self.phone.keys.as_ref().ok_or(Error::NoInput);
        Ok(match input {
            Input::Touch(..) => return self.check_touch(),
            Input::Press(key) => keys()?.check_key(key),
            Input::Type { text, secret } => {
                keys()?.check_text(text).map_err(|error| error.hiding_text_if(secret))
            }
            Input::ClearText => keys()?.check_key(Key::Backspace),
            Input::Setup(setup) => self.phone.apps.as_ref().ok_or(device::Error::ByHand)?.check(setup),
        }?)
    }

    pub fn check_touch(&self) -> Result<(), Error> {
        self.phone.touch.as_ref().map(drop).ok_or(Error::NoInput)
    }

    pub(crate) fn types_by_touch(&self) -> bool {
        self.phone.keys.as_ref().is_some_and(|keys| keys.types_by_touch())
    }

    /// Where the on-screen keyboard is in `picture`, if it is up.
    pub fn keyboard(&self, picture: &Picture) -> Option<Rect> {
        self.phone.keys.as_ref()?.keyboard(picture.geometry).ok()?
    }

    /// Unlike `keyboard`, it does not take a failure for a no.
    pub(crate) fn is_keyboard_up(&self, picture: &Picture) -> Result<bool, Error> {
        Ok(self.phone.keys.as_ref().ok_or(Error::NoInput)?.keyboard(picture.geometry)?.is_some())
    }

    pub fn platform(&self) -> Option<Platform> {
        self.phone.apps.as_ref()?.platform()
    }

    /// Those of the phone and of `app` that the phone tells, each with its name in reports.
    pub fn facts(&self, app: Option<&str>) -> Vec<(&'static str, String)> {
        let apps = self.phone.apps.as_ref();
        let versioned = |app: &str| {
            Vec::from_iter([app.into()].into_iter().chain(apps.and_then(|apps| apps.version_of(app))))
                .join(" ")
        };
        let facts = [("Phone", apps.and_then(|apps| apps.model())), ("App", app.map(versioned))];
        facts.into_iter().filter_map(|(name, fact)| Some((name, fact?))).collect()
    }

    /// Keeps what the phone shows during `work`.
    pub fn filming<T>(&self, work: impl FnOnce() -> T) -> (T, Film) {
        Film::during(&*self.phone.frames, work)
    }

    pub fn app_in_front(&self) -> Result<Option<String>, device::Error> {
        self.phone.apps.as_ref().map_or(Ok(None), |apps| apps.app_in_front())
    }

    /// The one in front first, and the others in order.
    pub fn apps(&self) -> Result<Vec<String>, device::Error> {
        let installed = self.phone.apps.as_ref().map_or(Ok(vec![]), |apps| apps.installed())?;
        let (in_front, mut others) = (self.app_in_front()?, BTreeSet::from_iter(installed));
        others.retain(|app| Some(app) != in_front.as_ref());
        Ok(in_front.into_iter().chain(others).collect())
    }

    /// The last picture of the video, with the phone's own views if it gives them.
    pub(crate) fn hierarchy(&self) -> Option<(Picture, Vec<Node>)> {
        let picture = self.phone.frames.feed().borrow().picture.clone()?;
        let nodes = self.phone.hierarchy.as_ref()?.nodes(picture.geometry)?;
        Some((picture, nodes))
    }

    pub fn has_log(&self) -> bool {
        self.phone.log.is_some()
    }

    /// `None` if the phone has no log.
    pub fn mark_log(&self) -> Result<Option<LogMark>, device::Error> {
        self.phone.log.as_ref().map(|log| log.mark_log()).transpose()
    }

    pub fn failure_since(
        &self,
        mark: &LogMark,
        app: Option<&str>,
    ) -> Result<Option<AppFailure>, device::Error> {
        self.phone.log.as_ref().map_or(Ok(None), |log| log.failure_since(mark, app))
    }

    /// Without secrets.
    pub(crate) fn log_since(&self, mark: &LogMark) -> Option<String> {
        let log = self.phone.log.as_ref()?.log_since(mark).ok()?;
        Some(self.redactor.text(&log, Strictness::Possible))
    }

    /// For a report: all that may be a secret is blanked.
    pub fn redacted(&self, frame: &Arc<Frame>, keyboard: Option<Rect>) -> Arc<Frame> {
        self.redactor.picture(frame, keyboard, &self.perception)
    }

    /// For describing targets on: only what is likely a secret is blanked.
    pub fn redacted_for_targets(&self, frame: &Arc<Frame>, keyboard: Option<Rect>) -> Arc<Frame> {
        self.redactor.picture_for_targets(frame, keyboard, &self.perception)
    }

    /// From now on, blanks the field into which a secret was typed between these two.
    pub fn hide_field(&self, before: &Snapshot, after: &Snapshot) {
        let keyboard = self.keyboard(&after.picture);
        self.redactor.hide_field(&before.picture.frame, &after.picture.frame, keyboard, &self.perception);
    }
}
