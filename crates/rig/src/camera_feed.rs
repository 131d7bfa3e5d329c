//! Frames from a camera. They are rectified, and never show the arm.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use camera::{Camera, Framing, Thumbnail};
use device::{Feed, FeedStatus, FrameSource, Geometry, Picture};
use parking_lot::{Condvar, Mutex};
use screen::Frame;
use tokio::sync::watch;

use crate::Error;

const FRAME_TIME: Duration = Duration::from_millis(60);
const POLL_INTERVAL: Duration = Duration::from_millis(150);
/// The longest wait for a photo after the arm has left the view.
const MAX_TIMEOUT: Duration = Duration::from_secs(6);
/// Streams drop a damaged photo now and then.
const DAMAGED_IN_A_ROW: u32 = 3;

/// Its thread ends when this is dropped.
#[derive(Default)]
pub(crate) struct CameraFeed {
    feed: watch::Sender<Feed>,
    state: Mutex<State>,
    looked: Condvar,
}

#[derive(Clone, Default)]
pub(crate) struct View {
    pub framing: Option<Framing>,
    pub shape: Option<f32>,
    pub lag: Duration,
    /// The ADB feed, which gives the screen's shape and rotation.
    pub cable: Option<watch::Receiver<Feed>>,
}

#[derive(Default)]
struct State {
    /// A new setting that the camera thread has not picked up yet.
    new_view: Option<View>,
    lag: Duration,
    photo: Option<(Instant, Arc<Frame>)>,
    arms_in_view: u32,
    /// A photo that arrived before this may have the arm in it.
    clear_from: Option<Instant>,
    /// A still is awaited, from a photo that arrives after this.
    wanted_from: Option<Instant>,
    /// When the newest photo that matches the feed arrived.
    seen: Option<Instant>,
}

impl CameraFeed {
    pub(crate) fn open(camera: Camera) -> Arc<Self> {
        let camera_feed = Arc::default();
        let watching = Arc::downgrade(&camera_feed);
        std::thread::spawn(move || watch(&watching, &camera));
        camera_feed
    }

    pub(crate) fn set_view(&self, view: View) {
        let mut state = self.state.lock();
        (state.lag, state.new_view) = (view.lag, Some(view));
    }

    /// The newest raw photo, which may show the arm.
    pub(crate) fn photo(&self) -> Option<Arc<Frame>> {
        self.state.lock().photo.clone().map(|(_, photo)| photo)
    }

    /// The first photo without the arm, or else what is wrong with the camera.
    pub(crate) fn clear_photo(&self) -> Result<Arc<Frame>, Error> {
        self.await_photo();
        match (self.feed.borrow().condition.clone(), self.photo()) {
            (FeedStatus::Lost(error), None) => Err(error.into()),
            (_, photo) => photo.ok_or(camera::Error::Silent.into()),
        }
    }

    /// Holds the feed while `motion` runs, and returns once the feed shows the screen after it.
    pub(crate) fn while_moving<T>(&self, motion: impl FnOnce() -> T) -> T {
        self.state.lock().arms_in_view += 1;
        let done = motion();
        let mut state = self.state.lock();
        state.arms_in_view -= 1;
        state.clear_from = Some(Instant::now() + state.lag);
        drop(state);
        if !self.await_photo() {
            self.publish(Err(camera::Error::Silent.into()));
        }
        done
    }

    fn await_photo(&self) -> bool {
        let is_stale = |state: &mut State| state.seen.is_none() || state.seen < state.clear_from;
        !self.looked.wait_while_for(&mut self.state.lock(), is_stale, MAX_TIMEOUT).timed_out()
    }

    fn publish(&self, picture: Result<Picture, Error>) {
        self.feed.send_if_modified(|feed| match picture {
            Ok(picture) => {
                *feed = Feed::live(picture);
                true
            }
            Err(error) => {
                std::mem::replace(&mut feed.condition, FeedStatus::Lost(error.into())) != feed.condition
            }
        });
    }
}

impl FrameSource for CameraFeed {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.feed.subscribe()
    }

    fn still(&self) -> Result<Picture, device::Error> {
        let mut state = self.state.lock();
        let from = Some(Instant::now() + state.lag);
        state.wanted_from = from;
        if self.looked.wait_while_for(&mut state, |state| state.seen < from, MAX_TIMEOUT).timed_out() {
            return Err(Error::from(camera::Error::Silent).into());
        }
        self.feed.borrow().current()
    }
}

impl View {
    fn display(&self) -> Result<Option<Geometry>, Error> {
        self.cable.as_ref().map(|feed| Ok(feed.borrow().current()?.geometry)).transpose()
    }

    fn picture(&mut self, photo: &Frame) -> Result<Picture, Error> {
        let display = self.display()?;
        let framing = self.framing.as_mut().ok_or(Error::NotFramed)?;
        let Some(Geometry { display, quarter_turns, .. }) = display else {
            return Ok(Picture::exact(framing.picture(photo, 0, self.shape)?));
        };
        let natural = if quarter_turns % 2 == 1 { display.turned() } else { display };
        let frame =
            framing.picture(photo, quarter_turns, Some(natural.width as f32 / natural.height as f32))?;
        Ok(Picture {
            geometry: Geometry { frame: frame.size(), display, quarter_turns },
            frame: Arc::new(frame),
        })
    }
}

fn watch(camera_feed: &Weak<CameraFeed>, camera: &Camera) -> Option<()> {
    let mut view = View::default();
    let mut shown = None;
    let mut damaged = 0;
    loop {
        let (due, news) = (Instant::now() + FRAME_TIME, camera.next(POLL_INTERVAL));
        let camera_feed = camera_feed.upgrade()?;
        damaged = if matches!(news, Err(camera::Error::Damaged(_))) { damaged + 1 } else { 0 };
        let mut state = camera_feed.state.lock();
        if let Some(new) = state.new_view.take() {
            (view, shown) = (new, None);
        }
        match news {
            Ok(Some((arrived, photo))) => state.photo = Some((arrived, Arc::new(photo))),
            Err(error) if damaged == 0 || damaged >= DAMAGED_IN_A_ROW => {
                camera_feed.publish(Err(error.into()));
                (state.photo, state.seen, shown) = (None, Some(Instant::now()), None);
            }
            _ => {}
        }
        let is_clear =
            |(arrived, _): &(Instant, _)| state.arms_in_view == 0 && Some(*arrived) >= state.clear_from;
        let (clear, seen) = (state.photo.clone().filter(is_clear), state.seen);
        // A requested still is always published, since a thumbnail may miss a small change.
        let is_awaited = seen < state.wanted_from;
        drop(state);
        let display = view.display();
        let is_shown =
            |shown: &Option<(_, Thumbnail)>| shown.as_ref().is_some_and(|(then, _)| *then == display);
        if let Some((arrived, photo)) =
            clear.filter(|(arrived, _)| Some(*arrived) != seen || !is_shown(&shown))
        {
            // Noise alone makes no new picture, so a still screen costs no detection.
            let thumbnail = Thumbnail::of(&photo);
            let is_same = is_shown(&shown)
                && shown.as_ref().is_some_and(|(_, then)| then.difference(&thumbnail) == 0.0);
            if !is_same
                || is_awaited
                || camera_feed.feed.borrow().condition
                    == FeedStatus::Lost(Error::from(camera::Error::Silent).into())
            {
                camera_feed.publish(view.picture(&photo));
                shown = Some((display.clone(), thumbnail));
            }
            camera_feed.state.lock().seen = Some(arrived);
        }
        camera_feed.looked.notify_all();
        drop(camera_feed);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}
