//! A phone is something that shows frames, something that touches, and something that controls.
//! Any mix works, so code above asks what a phone can do, never what it is.

mod adb;
mod demo;
mod error;
mod feed;
mod strokes;

use std::sync::Arc;
use std::time::Duration;

pub use adb::{Adb, Device, DeviceState, Timings};
pub use error::Error;
pub use feed::{Condition, Feed, Geometry, Picture};
pub use mockup::{Key, Theme};
use screen::{Frame, Point};
use tokio::sync::watch;

/// The most characters that are typed in one call.
pub const LONGEST_TEXT: usize = 5000;

pub trait Shows: Send + Sync {
    /// The newest picture wins: capture never waits for a reader.
    fn feed(&self) -> watch::Receiver<Feed>;

    /// The screen now, without the losses of a video stream.
    fn still(&self) -> Result<Arc<Frame>, Error>;
}

pub trait Touches: Send + Sync {
    /// Makes a gesture that was aimed at a picture with `geometry`. If the screen no longer has that
    /// geometry, the gesture would land elsewhere, and is refused.
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), Error>;
}

pub trait Controls: Send + Sync {
    fn press(&self, key: Key) -> Result<(), Error>;

    /// Types all of `text`, or refuses before typing any.
    fn type_text(&self, text: &str) -> Result<(), Error>;
}

#[derive(Clone)]
pub struct Phone {
    pub shows: Arc<dyn Shows>,
    pub touches: Option<Arc<dyn Touches>>,
    pub controls: Option<Arc<dyn Controls>>,
}

impl Phone {
    /// Shows one frame for good, and takes no input.
    pub fn picture(frame: Frame) -> Self {
        Self { shows: Arc::new(feed::Fixed::new(frame)), touches: None, controls: None }
    }

    fn complete(phone: impl Shows + Touches + Controls + 'static) -> Self {
        let phone = Arc::new(phone);
        Self { shows: phone.clone(), touches: Some(phone.clone()), controls: Some(phone) }
    }
}

/// In pixels of the picture that it was aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Point),
    LongPress(Point),
    Swipe { from: Point, to: Point, duration: Duration },
}
