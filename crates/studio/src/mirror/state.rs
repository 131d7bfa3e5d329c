//! What the mirror knows, and the two tasks that keep it up to date. Neither waits for the other.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use detector::Detector;
use device::{FeedStatus, Phone, Picture};
use screen::{Element, Rect};
use tokio::sync::watch;
use tokio::time::Instant;

use super::coarse::CoarseFrame;
use super::uncertain::{flickering_boxes, unsure};
use crate::error::blocking;
use crate::{Reason, Source, Spot};

pub(super) const MIN_SCORE: f32 = 0.05;
/// Between the starts of two detections, which leaves the processor room to decode and paint. Boxes follow a scroll
/// in between.
const DETECTION_INTERVAL: Duration = Duration::from_millis(90);

#[derive(Clone, Default)]
pub(super) struct State {
    /// Goes up with every change.
    pub version: u32,
    pub opened: Option<(Source, Phone)>,
    /// The version at which that was opened. Earlier scenes were of something else.
    pub opened_at: u32,
    pub condition: FeedStatus,
    pub snapshot: Option<Arc<Snapshot>>,
    pub detection: Option<Arc<Detection>>,
    pub frozen: bool,
}

pub(super) struct Snapshot {
    /// The version at which it arrived.
    pub id: u32,
    pub picture: Picture,
    coarse: OnceLock<Arc<CoarseFrame>>,
}

pub(super) struct Detection {
    pub snapshot: Arc<Snapshot>,
    pub elements: Vec<Element>,
    /// Boxes that came or went while their pixels stayed.
    flickering: Vec<Rect>,
}

impl Detection {
    fn new(snapshot: Arc<Snapshot>, elements: Vec<Element>, before: Option<&Self>) -> Self {
        let mut flickering = Vec::<Rect>::new();
        // On another page, an element that stayed may fairly be judged anew.
        if let Some(before) = before.filter(|before| before.elements_stayed(&snapshot)) {
            for bounds in
                before.flickering.iter().copied().chain(flickering_boxes(&before.elements, &elements))
            {
                let is_new = flickering.iter().all(|known| known.iou(&bounds) < 0.5);
                flickering.extend(
                    (is_new && before.snapshot.coarse().is_unchanged(&bounds, snapshot.coarse()))
                        .then_some(bounds),
                );
            }
        }
        Self { snapshot, elements, flickering }
    }

    fn elements_stayed(&self, now: &Snapshot) -> bool {
        let stays = |element: &&Element| self.snapshot.coarse().is_unchanged(&element.bounds, now.coarse());
        4 * self.elements.iter().filter(stays).count() >= 3 * self.elements.len()
    }

    /// The uncertain spots that are still valid for `now`.
    pub(super) fn uncertain(&self, now: &Snapshot) -> Vec<Spot> {
        let flickering = self.flickering.iter().map(|&bounds| Spot::at(Reason::Flicker, bounds));
        let holds = |spot: &Spot| {
            spot.bounds.is_some_and(|bounds| self.snapshot.coarse().is_unchanged(&bounds, now.coarse()))
        };
        flickering.chain(unsure(&self.elements)).filter(holds).collect()
    }
}

impl Snapshot {
    pub(super) fn coarse(&self) -> &Arc<CoarseFrame> {
        self.coarse.get_or_init(|| Arc::new(CoarseFrame::of(&self.picture.frame)))
    }
}

impl State {
    /// Takes what the phone shows now, unless frozen.
    pub(super) fn refresh(&mut self) {
        let Some((_, phone)) = self.opened.as_ref().filter(|_| !self.frozen) else { return };
        let feed = phone.frames.feed().borrow().clone();
        let is_new = |picture: &Picture| {
            self.snapshot
                .as_ref()
                .is_none_or(|snapshot| !Arc::ptr_eq(&snapshot.picture.frame, &picture.frame))
        };
        if let Some(picture) = feed.picture.filter(is_new) {
            self.snapshot = Some(Arc::new(Snapshot { id: self.version, picture, coarse: OnceLock::new() }));
        }
        if self.condition != feed.condition {
            tracing::info!(status = ?super::messages::describe(&feed.condition).0, "phone");
        }
        self.condition = feed.condition;
    }

    /// Whether the picture is what the phone shows, or showed when it was frozen.
    pub(super) fn is_current(&self) -> bool {
        !matches!(self.condition, FeedStatus::Connecting | FeedStatus::Lost(_))
    }

    pub(super) fn undetected(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot
            .as_ref()
            .filter(|snapshot| self.detection.as_ref().is_none_or(|done| done.snapshot.id != snapshot.id))
    }

    /// The detected elements whose pixels are in the picture, where they are now, in reading order.
    pub(super) fn elements(&self) -> Vec<Element> {
        let (Some(snapshot), Some(detection), true) = (&self.snapshot, &self.detection, self.is_current())
        else {
            return vec![];
        };
        let places = detection
            .snapshot
            .coarse()
            .follow(detection.elements.iter().map(|element| element.bounds), snapshot.coarse());
        let moved = detection
            .elements
            .iter()
            .zip(places)
            .filter_map(|(element, bounds)| Some(Element { bounds: bounds?, ..element.clone() }));
        reading_order(moved.collect())
    }
}

/// By lines from the top, and from the left within a line.
fn reading_order(mut elements: Vec<Element>) -> Vec<Element> {
    elements.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
    let level = |a: &Element, b: &Element| {
        b.bounds.centre().y - a.bounds.centre().y < a.bounds.height().min(b.bounds.height()) / 3.0
    };
    elements.chunk_by_mut(level).for_each(|line| line.sort_by(|a, b| a.bounds.x0.total_cmp(&b.bounds.x0)));
    elements
}

pub(super) fn change(state: &watch::Sender<State>, change: impl FnOnce(&mut State)) {
    state.send_modify(|state| {
        state.version += 1;
        change(state);
    });
}

/// Ends when the phone has been dropped.
pub(super) async fn follow(mut feed: watch::Receiver<device::Feed>, state: watch::Sender<State>) {
    while feed.changed().await.is_ok() {
        if !state.borrow().frozen {
            change(&state, State::refresh);
        }
    }
}

/// Always takes the newest picture, and skips those that came in between.
pub(super) async fn detect(mut detectors: watch::Receiver<Arc<Detector>>, state: watch::Sender<State>) {
    let mut changes = state.subscribe();
    loop {
        let waiting = changes
            .wait_for(|state| state.undetected().is_some())
            .await
            .map(|state| state.undetected().cloned());
        let Ok(Some(snapshot)) = waiting else { return };
        let (next, detector) = (Instant::now() + DETECTION_INTERVAL, detectors.borrow_and_update().clone());
        let before = state.borrow().detection.clone();
        let detected = blocking(move || {
            // The network fails on no frame, and if it did, no boxes would be the honest result.
            let elements = detector.detect(&snapshot.picture.frame, MIN_SCORE).unwrap_or_default();
            Ok::<_, crate::Error>(Arc::new(Detection::new(snapshot, elements, before.as_deref())))
        });
        let detection = detected.await.ok();
        // Another model may have been adopted meanwhile.
        change(&state, |state| {
            state.detection = detection.filter(|_| detectors.has_changed().is_ok_and(|new| !new))
        });
        tokio::time::sleep_until(next).await;
    }
}
