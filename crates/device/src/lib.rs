//! One trait for each capability of a phone. A back end implements any mix, and callers check for capabilities.

mod apps;
mod check;
mod error;
mod feed;
mod input;
mod lease;

use std::sync::Arc;

use screen::{Frame, Rect};
use tokio::sync::watch;

pub use apps::{
    ALL_PERMISSIONS, AppFailure, Argument, LogMark, Node, Platform, Setting, Setup, ios_permission,
};
pub use check::{Check, CheckResult};
pub use error::{BY_HAND_FIX, Error};
pub use feed::{Feed, FeedStatus, FixedFrames, Geometry, Picture, is_black};
pub use input::{Gesture, Key, Keystroke, MAX_TEXT_CHARS, keystrokes};
pub use lease::{Lease, LeaseKey};

pub const MAX_LOG_LINES: usize = 2000;

pub trait FrameSource: Send + Sync {
    /// The newest picture wins: capture never waits for a reader.
    fn feed(&self) -> watch::Receiver<Feed>;

    /// A lossless screenshot, taken after this call began. The feed is lossy, and a stalled feed looks like a still
    /// screen.
    fn still(&self) -> Result<Picture, Error>;
}

pub trait TouchInput: Send + Sync {
    /// Performs a gesture given in a picture with `geometry`. Refused if the screen has rotated or resized since.
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), Error>;
}

pub trait Keys: Send + Sync {
    fn press(&self, key: Key) -> Result<(), Error>;

    /// Whether `press` would take `key`. Presses nothing.
    fn check_key(&self, _key: Key) -> Result<(), Error> {
        Ok(())
    }

    /// Types all of `text`, or refuses before typing any.
    fn type_text(&self, text: &str) -> Result<(), Error>;

    /// Whether `type_text` would take `text`. Types nothing.
    fn check_text(&self, text: &str) -> Result<(), Error>;

    /// Whether text is tapped out on the screen, where a key can be missed.
    fn types_by_touch(&self) -> bool {
        false
    }

    /// Empties the focused field.
    fn clear_text(&self) -> Result<(), Error>;

    /// The on-screen keyboard, in pixels of a picture with `geometry`. One that is up but does not say
    /// where is taken to be the lower half.
    fn keyboard(&self, geometry: Geometry) -> Result<Option<Rect>, Error>;
}

pub trait Apps: Send + Sync {
    /// Whether this phone can do that at all. The app need not be installed yet.
    fn check(&self, setup: &Setup) -> Result<(), Error>;

    fn set_up(&self, setup: &Setup) -> Result<(), Error>;

    /// Its package name. `None` on the launcher, and on the system's own screens.
    fn app_in_front(&self) -> Result<Option<String>, Error>;

    /// The package names of the apps that have an icon, where the phone tells them.
    fn installed(&self) -> Result<Vec<String>, Error> {
        Ok(vec![])
    }

    /// `None` if the phone is only seen and touched.
    fn platform(&self) -> Option<Platform> {
        None
    }

    /// The phone's make and system, for reports.
    fn model(&self) -> Option<String> {
        None
    }

    fn version_of(&self, _app: &str) -> Option<String> {
        None
    }
}

pub trait Log: Send + Sync {
    fn mark_log(&self) -> Result<LogMark, Error>;

    /// The last [`MAX_LOG_LINES`] at most. Apps may log anything, even what was typed into them.
    fn log_since(&self, mark: &LogMark) -> Result<String, Error>;

    /// The first crash or freeze of `app` and its processes, or of any app. It is one quick call.
    fn failure_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error>;
}

pub trait Hierarchy: Send + Sync {
    /// The views on the screen, parents first, if the phone gives them within a few seconds.
    fn nodes(&self, geometry: Geometry) -> Option<Vec<Node>>;
}

#[derive(Clone)]
pub struct Phone {
    pub frames: Arc<dyn FrameSource>,
    pub touch: Option<Arc<dyn TouchInput>>,
    pub keys: Option<Arc<dyn Keys>>,
    pub apps: Option<Arc<dyn Apps>>,
    /// Without one, crashes cannot be watched.
    pub log: Option<Arc<dyn Log>>,
    pub hierarchy: Option<Arc<dyn Hierarchy>>,
    /// `None` if no other program can reach this phone.
    pub lease_key: Option<LeaseKey>,
}

impl Phone {
    /// A phone that only shows frames and takes no input.
    pub fn showing(frames: Arc<dyn FrameSource>) -> Self {
        Self { frames, touch: None, keys: None, apps: None, log: None, hierarchy: None, lease_key: None }
    }

    /// A phone that always shows this frame.
    pub fn picture(frame: Frame) -> Self {
        Self::showing(Arc::new(FixedFrames::new(frame)))
    }

    pub fn interactive(phone: Arc<impl FrameSource + TouchInput + Keys + Apps + 'static>) -> Self {
        Self {
            touch: Some(phone.clone()),
            keys: Some(phone.clone()),
            apps: Some(phone.clone()),
            ..Self::showing(phone)
        }
    }
}
