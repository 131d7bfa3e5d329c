//! The connection to one phone: its status, the thread that polls it, and its feed.

use std::sync::{Arc, Weak};
use std::time::Instant;

use device::{Feed, FeedStatus, FrameSource, Picture, is_black};
use parking_lot::Mutex;
use screen::{Frame, Size};
use tokio::sync::watch;

use crate::screencap::{self, Encoding};
use crate::shell::Shell;
use crate::status::{Display, Status};
use crate::{Adb, DeviceState, Error, capture};

pub(crate) struct AdbPhone {
    pub shell: Shell,
    pub link: Arc<Link>,
}

/// State shared with the polling and capture threads. They hold it weakly, so they end when the phone is dropped.
#[derive(Default)]
pub(crate) struct Link {
    state: Mutex<State>,
    feed: watch::Sender<Feed>,
}

#[derive(Default)]
struct State {
    /// `None` before the first poll.
    status: Option<Result<Status, Error>>,
    /// Increases when the phone connects, disconnects, wakes or rotates. Frames from before that are dropped.
    session: u64,
    /// `None` until the current capture has produced something.
    capture: Option<FeedStatus>,
}

impl AdbPhone {
    pub(crate) fn follow(adb: Adb, serial: &str) -> Self {
        let phone = Self { shell: Shell::new(adb, serial), link: Arc::default() };
        for job in [poll_status, capture::run] {
            let (link, shell) = (Arc::downgrade(&phone.link), phone.shell.clone());
            std::thread::spawn(move || job(link, shell));
        }
        phone
    }

    pub(crate) fn reachable(&self) -> Result<&Shell, Error> {
        self.link.reachable().map(|()| &self.shell)
    }

    /// Sends input, which is never retried. The display is queried first, so that an outage shows before anything is
    /// sent.
    pub(crate) fn send(
        &self,
        input: impl FnOnce(&Shell, Display) -> Result<(), Error>,
    ) -> Result<(), device::Error> {
        let display = Display::read(self.reachable()?)?;
        input(&self.shell, display)
            .map_err(|error| if error.is_outage() { Error::Interrupted.into() } else { error.into() })
    }
}

impl FrameSource for AdbPhone {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.link.feed.subscribe()
    }

    fn still(&self) -> Result<Picture, device::Error> {
        self.link.reachable()?;
        let known = self.link.session().map(|(_, display)| display);
        let display = known.map_or_else(|| Display::read(&self.shell), Ok)?;
        let take = |encoding| screencap::take(&self.shell, display, encoding);
        // Over USB, raw pixels arrive sooner than the phone can compress them.
        let frame = match self.shell.serial.contains([':', '.']) {
            true => take(Encoding::Png)?,
            false => take(Encoding::Raw).or_else(|_| take(Encoding::Png))?,
        };
        // Polling can be a second behind a rotation.
        let display = if frame.size() == display.size { display } else { Display::read(&self.shell)? };
        Ok(Picture { geometry: display.geometry(frame.size()), frame: Arc::new(frame) })
    }
}

/// Polls the phone's connection, rotation and lock, and keeps it awake without changing a setting.
fn poll_status(link: Weak<Link>, shell: Shell) {
    let (timings, mut nudged) = (shell.adb.timings, Instant::now());
    loop {
        let status = Status::read(&shell);
        let key = match status {
            Ok(Status { awake: false, .. }) => Some("KEYCODE_WAKEUP"),
            // Apps ignore this key, but it resets the screen time-out.
            Ok(_) if nudged.elapsed() >= timings.keep_awake => Some("KEYCODE_UNKNOWN"),
            _ => None,
        };
        let is_lost = matches!(status, Err(Error::Gone | Error::NotReady(DeviceState::Offline)));
        if link.upgrade().map(|link| link.observe(status)).is_none() {
            return;
        }
        // The server reconnects a USB phone by itself.
        if is_lost && let Ok(address) = shell.serial.parse() {
            shell.adb.reconnect(address).ok();
        }
        if let Some(key) = key {
            // A phone that rejects input still mirrors, and says so at the first touch.
            shell.text(&format!("input keyevent {key}")).ok();
            nudged = Instant::now();
        }
        std::thread::sleep(timings.poll);
    }
}

impl Link {
    /// The current session's number and display, while the phone is there.
    pub(crate) fn session(&self) -> Option<(u64, Display)> {
        let state = self.state.lock();
        Some((state.session, state.present()?.display))
    }

    /// Input to a frozen phone could arrive much later, on another screen, so none is sent.
    fn reachable(&self) -> Result<(), Error> {
        self.state.lock().status.clone().transpose().map(drop)
    }

    pub(crate) fn show(&self, session: u64, frame: Frame, in_place_of_video: bool) {
        let mut state = self.state.lock();
        let Some(Status { display, .. }) = state.present().filter(|_| state.session == session) else {
            return;
        };
        let usual = if in_place_of_video { FeedStatus::Stills } else { FeedStatus::Live };
        state.capture = Some(if is_black(&frame) { FeedStatus::Black } else { usual });
        self.publish(
            &state,
            Some(Picture { geometry: display.geometry(frame.size()), frame: Arc::new(frame) }),
        );
    }

    /// The phone gives no picture at all, as older ones do on a secure screen.
    pub(crate) fn show_nothing(&self, session: u64) {
        if let Some((_, display)) = self.session() {
            self.show(session, Frame::filled(display.size.fitted(Size::new(640, 640)), [0; 3]), true);
        }
    }

    fn observe(&self, status: Result<Status, Error>) {
        let mut state = self.state.lock();
        let outlook = |status: Status| (status.display, status.awake);
        if state.present().map(outlook) != status.clone().ok().map(outlook) {
            (state.session, state.capture) = (state.session + 1, None);
        }
        state.status = Some(status);
        self.publish(&state, None);
    }

    /// Readers are woken only by a real change.
    fn publish(&self, state: &State, picture: Option<Picture>) {
        let condition = match (&state.status, &state.capture) {
            (Some(Err(error)), _) => FeedStatus::Lost(error.clone().into()),
            (None, _) | (_, None) => FeedStatus::Connecting,
            (Some(Ok(status)), _) if status.locked => FeedStatus::Locked,
            (_, Some(capture)) => capture.clone(),
        };
        self.feed.send_if_modified(|feed| {
            let picture = picture.filter(|picture| feed.picture.as_ref() != Some(picture));
            let changed = picture.is_some() || feed.condition != condition;
            *feed = Feed { picture: picture.or(feed.picture.take()), condition };
            changed
        });
    }
}

impl State {
    fn present(&self) -> Option<Status> {
        self.status.as_ref()?.as_ref().ok().copied()
    }
}
