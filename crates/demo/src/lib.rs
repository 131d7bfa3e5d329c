//! The built-in phone, which runs the demo app.

mod capabilities;
mod effects;
mod lag;

use std::sync::Arc;
use std::time::{Duration, Instant};

use device::{Error, Feed, FrameSource, Geometry, Gesture, Phone, Picture, TouchInput};
use mockup::{Demo, Fault, Key, SystemSwipe, Theme};
use parking_lot::Mutex;
use screen::{Frame, Point, Size};
use tokio::sync::watch;

use self::lag::Lag;

pub use self::capabilities::app_key;

const FRAME_TIME: Duration = Duration::from_millis(25);
const DRAG_TIME: Duration = Duration::from_millis(300);

/// How the demo phone differs from one that is flawless and answers at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quirks {
    pub fault: Option<Fault>,
    /// The seed of random delays and animations.
    pub lag: Option<u64>,
}

struct DemoPhone {
    display: Arc<DemoScreen>,
    lag: Option<Lag>,
}

struct DemoScreen {
    demo: Mutex<Demo>,
    feed: watch::Sender<Feed>,
}

enum Input {
    Tap(Point),
    DoubleTap(Point),
    /// A vertical drag by this many pixels.
    Drag(f32, Duration),
    System(SystemSwipe),
    Press(Key),
    Type(String),
    ClearText,
}

pub fn phone(size: Size, theme: Theme, quirks: Quirks) -> Phone {
    let demo = Demo::with_fault(size, theme, quirks.fault);
    let feed = watch::Sender::new(Feed::live(Picture::exact(demo.frame())));
    let display = Arc::new(DemoScreen { demo: Mutex::new(demo), feed });
    let phone =
        Arc::new(DemoPhone { lag: quirks.lag.map(|seed| Lag::start(display.clone(), seed)), display });
    Phone { log: Some(phone.clone()), ..Phone::interactive(phone) }
}

impl DemoPhone {
    fn send(&self, input: Input) {
        match &self.lag {
            Some(lag) => lag.send(input),
            None => self.display.take(&input),
        }
    }
}

impl Input {
    fn apply(&self, demo: &mut Demo) {
        match self {
            Self::Tap(point) => demo.tap(*point),
            // Nothing in the app has a double tap of its own, so each tap counts.
            Self::DoubleTap(point) => (0..2).for_each(|_| demo.tap(*point)),
            Self::Drag(pixels, _) => demo.drag(*pixels),
            Self::System(SystemSwipe::CloseApp) => demo.stop(),
            Self::Press(key) | Self::System(SystemSwipe::Key(key)) => demo.press(*key),
            Self::Type(text) => demo.type_text(text),
            Self::ClearText => demo.clear_text(),
        }
    }
}

impl DemoScreen {
    fn shown(&self) -> Arc<Frame> {
        self.feed.borrow().picture.as_ref().expect("the demo phone starts with a picture").frame.clone()
    }

    fn show(&self, frame: Frame) {
        self.feed.send_replace(Feed::live(Picture::exact(frame)));
    }

    fn change<T>(&self, change: impl FnOnce(&mut Demo) -> T) -> T {
        let mut demo = self.demo.lock();
        let result = change(&mut demo);
        self.show(demo.frame());
        result
    }

    fn take(&self, input: &Input) {
        match *input {
            Input::Drag(pixels, duration) => self.drag(pixels, duration),
            _ => self.change(|demo| input.apply(demo)),
        }
    }

    /// Shows the page moving with the finger, as a phone would.
    fn drag(&self, pixels: f32, duration: Duration) {
        let began = Instant::now();
        let mut moved = 0.0;
        let mut share = 0.0;
        while share < 1.0 {
            let due = Instant::now() + FRAME_TIME;
            share = (due - began).div_duration_f32(duration).min(1.0);
            let step = (pixels * share - moved).round();
            self.change(|demo| demo.drag(step));
            moved += step;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
}

impl FrameSource for DemoPhone {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.display.feed.subscribe()
    }

    fn still(&self) -> Result<Picture, Error> {
        self.display.feed.borrow().current()
    }
}

impl TouchInput for DemoPhone {
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), Error> {
        if geometry.frame != self.display.shown().size() {
            return Err(Error::GeometryChanged);
        }
        let system_swipe = |from, to| self.display.demo.lock().system_swipe(from, to);
        self.send(match gesture {
            // Nothing in the app has a long press of its own, so Android would make it a tap.
            Gesture::Tap(point) | Gesture::LongPress(point) => Input::Tap(point),
            Gesture::DoubleTap(point) => Input::DoubleTap(point),
            Gesture::Swipe { from, to, duration } => {
                system_swipe(from, to).map_or(Input::Drag(to.y - from.y, duration), Input::System)
            }
            // The app has no drag and drop, so this scrolls.
            Gesture::Drag { from, to } => Input::Drag(to.y - from.y, DRAG_TIME),
        });
        Ok(())
    }
}
