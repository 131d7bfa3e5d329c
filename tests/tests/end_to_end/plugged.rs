//! A stand-in phone, plugged into a real adb server.

use std::time::Duration;

use android::{Adb, Timings};
use device::{Apps, Error, Feed, FeedStatus, Gesture, Keys, Log, Phone, Picture};
use screen::{Class, Frame, Label};
use tapsight_tests::daemon::{Android, Daemon};
use tapsight_tests::{Server, eventually, until};

pub(crate) const QUICK: Timings = Timings {
    deadline: Duration::from_secs(20),
    poll: Duration::from_millis(100),
    keep_awake: Duration::from_secs(600),
    renew_recording: Duration::from_secs(170),
};

pub(crate) struct Plugged {
    pub adb: Adb,
    pub daemon: Daemon,
    pub server: Server,
}

impl Plugged {
    pub(crate) fn new(android: Android) -> Self {
        Self::with(android, QUICK)
    }

    pub(crate) fn with(android: Android, timings: Timings) -> Self {
        let (daemon, server) = (Daemon::start(android, 0), Server::start());
        assert_eq!(server.client(QUICK).connect(&daemon.address).unwrap(), daemon.address);
        Self { adb: server.client(timings), daemon, server }
    }

    pub(crate) fn phone(&self) -> Phone {
        self.adb.phone(&self.daemon.address)
    }

    /// Waits until the demo app draws this, and gives its label.
    #[track_caller]
    pub(crate) fn drawn(&self, class: Class, name: &str) -> Label {
        eventually(name, || self.daemon.look(|android| android.content.label(&class, name)))
    }

    /// As a finger on the phone itself would.
    pub(crate) fn touch_by_hand(&self, class: Class, name: &str) {
        let point = self.drawn(class, name).bounds.centre();
        self.daemon.change(|android| android.content.tap(point));
    }

    pub(crate) fn inputs(&self) -> Vec<String> {
        self.daemon.look(|android| android.inputs.clone())
    }

    /// Waits until the mirror shows what the phone does.
    #[track_caller]
    pub(crate) fn mirrored(&self, phone: &Phone) -> Picture {
        let screen = self.daemon.look(Android::screen);
        let current = |feed: Feed| {
            feed.picture.filter(|_| !matches!(feed.condition, FeedStatus::Connecting | FeedStatus::Lost(_)))
        };
        eventually("the phone's screen", || {
            current(feed(phone)).filter(|picture| alike(&picture.frame, &screen))
        })
    }

    /// Waits until video has taken over from the first still.
    pub(crate) fn streaming(&self, phone: &Phone) -> Picture {
        let screen = self.daemon.look(Android::screen);
        until("video", || *self.mirrored(phone).frame != screen);
        self.mirrored(phone)
    }
}

pub(crate) fn feed(phone: &Phone) -> Feed {
    phone.frames.feed().borrow().clone()
}

#[track_caller]
pub(crate) fn comes_to(phone: &Phone, condition: FeedStatus) {
    until(&format!("{condition:?}"), || feed(phone).condition == condition);
}

pub(crate) fn touch(phone: &Phone, gesture: Gesture, on: &Picture) -> Result<(), Error> {
    phone.touch.as_ref().unwrap().touch(gesture, on.geometry)
}

/// The same picture, but for size and compression.
fn alike(shown: &Frame, screen: &Frame) -> bool {
    let shrunk = |frame: &Frame| frame.size().fitted(screen::Size::new(96, 96));
    let small = shrunk(screen);
    let (shown_small, screen_small) = (shown.resized(small), screen.resized(small));
    shrunk(shown) == small
        && shown_small.rgb().iter().zip(screen_small.rgb()).all(|(a, b)| a.abs_diff(*b) < 40)
}

pub(crate) fn keys(phone: &Phone) -> &dyn Keys {
    phone.keys.as_deref().unwrap()
}

pub(crate) fn apps(phone: &Phone) -> &dyn Apps {
    phone.apps.as_deref().unwrap()
}

pub(crate) fn log(phone: &Phone) -> &dyn Log {
    phone.log.as_deref().unwrap()
}
