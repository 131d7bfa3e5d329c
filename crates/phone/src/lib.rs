//! A phone is something that shows frames, something that touches, and something that controls.
//! Any mix works, so code above asks what a phone can do, never what it is.

mod adb;
mod apps;
mod demo;
mod error;
mod feed;
mod lease;
mod rig;
mod strokes;

use std::sync::Arc;
use std::time::Duration;

pub use adb::{Adb, Check, CheckResult, Checkup, Device, DeviceState, Exchange, Timings};
pub use apps::{AppFailure, LogMark, Node, Setup};
pub use demo::Quirks;
pub use error::Error;
pub use feed::{Feed, FeedStatus, Geometry, Picture, is_black};
pub use lease::Lease;
pub use mockup::{DEMO_APP, Fault, Key, Theme};
pub use rig::{
    ArmSetup, CameraSetup, DEMO_HARDWARE, DemoOptions, Hardware, KeyRow, Keyboard, Lens, Page, PageName,
    Purpose, Rig,
};
use screen::{Frame, Point, Rect};
use tokio::sync::watch;

/// The most characters that are typed in one call.
const MAX_TEXT_CHARS: usize = 5000;
/// The most lines of a log that are given.
const MAX_LOG_LINES: usize = 2000;

pub trait FrameSource: Send + Sync {
    /// The newest picture wins: capture never waits for a reader.
    fn feed(&self) -> watch::Receiver<Feed>;

    /// The screen at some moment after this call began, without the losses of a video stream. The feed
    /// promises neither: it may lag or stall, and then looks just like a screen at rest.
    fn still(&self) -> Result<Picture, Error>;

    /// Whether the picture changes only on input, and has done so by the time that the input returns.
    fn answers_at_once(&self) -> bool {
        false
    }
}

pub trait TouchInput: Send + Sync {
    /// Makes a gesture that was aimed at a picture with `geometry`. If the screen no longer has that
    /// geometry, the gesture would land elsewhere, and is refused.
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), Error>;
}

pub trait Controls: Send + Sync {
    fn press(&self, key: Key) -> Result<(), Error>;

    /// Whether `press` would take `key`. Presses nothing.
    fn check_key(&self, _key: Key) -> Result<(), Error> {
        Ok(())
    }

    /// Types all of `text`, or refuses before typing any.
    fn type_text(&self, text: &str) -> Result<(), Error>;

    /// Whether text is tapped out on the screen, where a key can be missed.
    fn types_by_touch(&self) -> bool {
        false
    }

    /// Empties the focused field.
    fn clear_text(&self) -> Result<(), Error>;

    /// Whether `type_text` would take `text`. Types nothing.
    fn check_text(&self, text: &str) -> Result<(), Error>;

    /// Whether this phone can do that at all. The app need not be installed yet.
    fn check(&self, setup: &Setup) -> Result<(), Error>;

    fn set_up(&self, setup: &Setup) -> Result<(), Error>;

    /// Its package name. Nothing on the launcher, or on the system's own screens.
    fn app_in_front(&self) -> Result<Option<String>, Error>;

    /// The on-screen keyboard, in pixels of a picture with `geometry`. One that is up but does not say
    /// where is taken to be the lower half.
    fn keyboard(&self, geometry: Geometry) -> Result<Option<Rect>, Error>;

    /// The views on the screen, parents first, if the phone gives them within a few seconds.
    fn hierarchy(&self, geometry: Geometry) -> Option<Vec<Node>>;

    /// Without one, crashes cannot be watched.
    fn has_log(&self) -> bool {
        true
    }

    /// Keeps other runs off this phone, if another program could reach it at all.
    fn lease(&self, _purpose: &str) -> Result<Option<Lease>, Error> {
        Ok(None)
    }

    fn mark_log(&self) -> Result<LogMark, Error>;

    /// The last 2,000 lines at most. Apps may log anything, even what was typed into them.
    fn log_since(&self, mark: &LogMark) -> Result<String, Error>;

    /// The first crash or freeze of `app` and its processes, or of any app. It is one quick call.
    fn failure_since(&self, mark: &LogMark, app: Option<&str>) -> Result<Option<AppFailure>, Error>;
}

#[derive(Clone)]
pub struct Phone {
    pub shows: Arc<dyn FrameSource>,
    pub touches: Option<Arc<dyn TouchInput>>,
    pub controls: Option<Arc<dyn Controls>>,
}

impl Phone {
    /// Shows one frame for good, and takes no input.
    pub fn picture(frame: Frame) -> Self {
        Self { shows: Arc::new(feed::Fixed::new(frame)), touches: None, controls: None }
    }

    /// `purpose` is told to whoever is refused meanwhile, as in "a test run".
    pub fn lease(&self, purpose: &str) -> Result<Option<Lease>, Error> {
        self.controls.as_ref().map_or(Ok(None), |controls| controls.lease(purpose))
    }

    fn complete(phone: impl FrameSource + TouchInput + Controls + 'static) -> Self {
        let phone = Arc::new(phone);
        Self { shows: phone.clone(), touches: Some(phone.clone()), controls: Some(phone) }
    }
}

/// In pixels of the picture that it was aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Point),
    DoubleTap(Point),
    LongPress(Point),
    Swipe {
        from: Point,
        to: Point,
        duration: Duration,
    },
    /// Holds, moves and drops.
    Drag {
        from: Point,
        to: Point,
    },
}

impl Gesture {
    /// Where the finger comes down.
    pub fn start(self) -> Point {
        match self {
            Self::Tap(point) | Self::DoubleTap(point) | Self::LongPress(point) => point,
            Self::Swipe { from, .. } | Self::Drag { from, .. } => from,
        }
    }
}
