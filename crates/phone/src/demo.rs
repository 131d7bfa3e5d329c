//! The built-in phone, which runs the demo app.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mockup::Demo;
use screen::{Frame, Size};
use tokio::sync::watch;

use crate::strokes::{self, Stroke};
use crate::{Controls, Error, Feed, Geometry, Gesture, Key, Phone, Picture, Shows, Theme, Touches};

const FRAME_TIME: Duration = Duration::from_millis(25);

struct DemoPhone {
    demo: Mutex<Demo>,
    feed: watch::Sender<Feed>,
}

impl Phone {
    pub fn demo(size: Size, theme: Theme) -> Self {
        let demo = Demo::new(size, theme);
        Self::complete(DemoPhone {
            feed: watch::Sender::new(Feed::live(Picture::exact(demo.frame()))),
            demo: Mutex::new(demo),
        })
    }
}

impl DemoPhone {
    fn demo(&self) -> MutexGuard<'_, Demo> {
        self.demo.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Demo)) {
        let mut demo = self.demo();
        change(&mut demo);
        self.feed.send_replace(Feed::live(Picture::exact(demo.frame())));
    }

    /// Shows the page moving with the finger, as a phone would.
    fn drag(&self, pixels: f32, duration: Duration) {
        let (began, mut moved, mut share) = (Instant::now(), 0.0, 0.0);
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

impl Shows for DemoPhone {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.feed.subscribe()
    }

    fn still(&self) -> Result<Arc<Frame>, Error> {
        Ok(Arc::new(self.demo().frame()))
    }
}

impl Touches for DemoPhone {
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), Error> {
        if geometry.frame != self.demo().size() {
            return Err(Error::GeometryChanged);
        }
        match gesture {
            // Nothing in the app has a long press of its own, so Android would make it a tap.
            Gesture::Tap(point) | Gesture::LongPress(point) => self.change(|demo| demo.tap(point)),
            Gesture::Swipe { from, to, duration } => self.drag(to.y - from.y, duration),
        }
        Ok(())
    }
}

impl Controls for DemoPhone {
    fn press(&self, key: Key) -> Result<(), Error> {
        self.change(|demo| demo.press(key));
        Ok(())
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        for stroke in strokes::split(text)? {
            match stroke {
                Stroke::Text(text) => self.change(|demo| demo.type_text(text)),
                Stroke::Key(key) => self.press(key)?,
            }
        }
        Ok(())
    }
}
