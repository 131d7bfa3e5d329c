//! Waiting on a screen: for its answer to an input, and for it to come to rest. Every wait has a bound.
//!
//! The feed only says when to look, since a stalled one is just like a screen at rest. What is judged or
//! touched is always a still that was taken after the last input.

mod motion;
mod snapshot;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use device::{Feed, FeedStatus, FrameSource, Picture};
use screen::{Frame, Rect, Scaling, Shares};

use crate::Error;
use crate::coarse::CoarseFrame;

use self::motion::Motion;
pub use self::snapshot::Snapshot;

const POLL: Duration = Duration::from_millis(15);
/// A screen that has not changed for this long is at rest.
pub(crate) const QUIET: Duration = Duration::from_millis(250);
/// A screen that has not changed for this long is likely to stay, and so is worth reading ahead.
const LULL: Duration = Duration::from_millis(40);
const MAX_LULL_WAIT: Duration = Duration::from_millis(600);
/// The quiet time after a change in only one strip, which may be just a press highlight.
const QUIET_AFTER_HIGHLIGHT: Duration = Duration::from_millis(900);
/// The quiet time for checks that a late page would make wrong.
pub(crate) const LONG_QUIET: Duration = Duration::from_millis(1500);
/// After this long without a change, an input is taken to have no visible effect.
const MAX_RESPONSE_TIME: Duration = Duration::from_secs(2);
/// After this long in motion, the screen is searched as it is.
const MAX_SETTLE_TIME: Duration = Duration::from_secs(3);
const MAX_OUTAGE: Duration = Duration::from_secs(20);
/// A still is taken again after this long, even if the feed shows no change.
const MAX_STILL_AGE: Duration = Duration::from_secs(1);

pub trait Clock {
    fn now(&self) -> Instant;
    fn sleep(&self, duration: Duration);
}

pub(crate) struct RealTime;

impl Clock for RealTime {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

pub struct Watcher<'a> {
    feed: Box<dyn Fn() -> Feed + 'a>,
    take_still: Box<dyn Fn() -> Result<Picture, device::Error> + 'a>,
    clock: &'a dyn Clock,
    stop: &'a AtomicBool,
    /// The last still.
    pub newest: Option<Snapshot>,
    /// When that still arrived, and what the feed showed then. `None` after any input.
    fresh: Option<(Instant, Arc<CoarseFrame>)>,
    /// What the feed shows.
    shown: Option<Snapshot>,
    /// The feed just after its last change. Comparing with this, not the previous frame, catches a slow fade.
    anchor: Option<Arc<CoarseFrame>>,
    motion: Motion,
    changed: Instant,
    last_input: Instant,
    /// How long the phone has been away in all.
    outages: Duration,
    /// Whether no still has differed from the feed lately. With video, each does.
    is_feed_exact: bool,
}

impl<'a> Watcher<'a> {
    pub(crate) fn of(frames: &'a dyn FrameSource, clock: &'a dyn Clock, stop: &'a AtomicBool) -> Self {
        Self::new(|| frames.feed().borrow().clone(), || frames.still(), clock, stop)
    }

    fn new(
        feed: impl Fn() -> Feed + 'a,
        take_still: impl Fn() -> Result<Picture, device::Error> + 'a,
        clock: &'a dyn Clock,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            feed: Box::new(feed),
            take_still: Box::new(take_still),
            clock,
            stop,
            newest: None,
            fresh: None,
            shown: None,
            anchor: None,
            motion: Motion::default(),
            changed: clock.now(),
            last_input: clock.now(),
            outages: Duration::ZERO,
            is_feed_exact: true,
        }
    }

    /// The clock for time-outs, which stands still while the phone is away.
    pub(crate) fn now(&self) -> Instant {
        self.clock.now() - self.outages
    }

    /// The screen at rest, or as it is once it has moved for too long.
    pub fn settle(&mut self) -> Result<Snapshot, Error> {
        self.settle_for(QUIET)
    }

    pub(crate) fn settle_for(&mut self, quiet: Duration) -> Result<Snapshot, Error> {
        self.settle_when(quiet, |watcher, _| watcher.is_still_for(quiet))
    }

    /// The screen and what moves on it, if that has outlasted the wait after an input and nothing else has stirred.
    pub(crate) fn in_steady_motion(&mut self) -> Result<Option<Snapshot>, Error> {
        let goes_on = |watcher: &Self| {
            watcher.now() - watcher.last_input >= MAX_SETTLE_TIME
                && !watcher.is_still_for(QUIET)
                && watcher.motion.is_steady(watcher.clock.now())
        };
        self.follow()?;
        let snapshot = goes_on(self).then(|| self.still()).transpose()?.filter(|_| goes_on(self));
        Ok(snapshot.map(|snapshot| Snapshot { motion: self.motion.areas_in(&snapshot.picture), ..snapshot }))
    }

    /// What the feed shows once that is at rest. It may be out of date, so nothing is judged on it.
    pub(crate) fn settled_feed(&mut self) -> Result<Snapshot, Error> {
        self.until(MAX_SETTLE_TIME, |watcher, _| watcher.is_still_for(QUIET))
    }

    /// Waits this long, unless the run is stopped.
    pub(crate) fn pause(&mut self, time: Duration) -> Result<(), Error> {
        self.until(time, |_, _| false).map(drop)
    }

    /// After something was done to the phone, no earlier picture counts.
    pub fn note_input(&mut self) {
        self.fresh = None;
        self.changed = self.clock.now();
        self.last_input = self.now();
    }

    /// Sends an input, and returns the screen once it has responded.
    pub fn send_and_settle<E: From<Error>>(
        &mut self,
        may_be_highlight: bool,
        input: impl FnOnce() -> Result<(), E>,
    ) -> Result<Snapshot, E> {
        let before = self.send(input)?;
        if may_be_highlight { Ok(self.outlast_highlight(&before)?) } else { Ok(self.settle()?) }
    }

    /// Sends an input, and waits until the screen begins to respond. Returns what the feed showed before.
    pub(crate) fn send<E: From<Error>>(
        &mut self,
        input: impl FnOnce() -> Result<(), E>,
    ) -> Result<Snapshot, E> {
        let before = self.follow()?;
        let given = input();
        self.note_input();
        given?;
        self.wait_for_change(&before, MAX_RESPONSE_TIME + QUIET)?;
        Ok(before)
    }

    /// As `settle`, but longer while the screen differs only slightly from `before`.
    pub(crate) fn outlast_highlight(&mut self, before: &Snapshot) -> Result<Snapshot, Error> {
        self.settle_when(QUIET, |watcher, now| {
            watcher.is_still_for(QUIET)
                && (watcher.is_still_for(QUIET_AFTER_HIGHLIGHT) || !now.differs_slightly(before))
        })
    }

    /// What the feed shows at its next pause, if the screen may come to rest with those very pixels.
    pub(crate) fn preview(&mut self) -> Result<Option<Snapshot>, Error> {
        if !self.is_feed_exact {
            return Ok(None);
        }
        let shown = self.until(MAX_LULL_WAIT, |watcher, _| watcher.is_still_for(LULL))?;
        Ok(Some(shown).filter(|_| self.is_still_for(LULL)))
    }

    /// Whether the screen has changed since `seen`, or does within `limit`.
    pub fn wait_for_change(&mut self, seen: &Snapshot, limit: Duration) -> Result<bool, Error> {
        self.until(limit, |watcher, _| watcher.motion.count > seen.changes)?;
        Ok(self.motion.count > seen.changes)
    }

    /// Whether `area` is unchanged since `seen`. If the rest of the screen moves, it is watched a while longer.
    pub fn holds_still(&mut self, seen: &Snapshot, area: &Rect) -> Result<bool, Error> {
        let shares = Scaling::new(Shares::WHOLE, seen.picture.geometry.content()).rect(area);
        let has_moved = |watcher: &Self| watcher.motion.has_reached(&shares, seen.changes);
        self.until(QUIET, |watcher, _| watcher.is_still_for(QUIET) || has_moved(watcher))?;
        Ok(!has_moved(self) && !seen.coarse.differs_in(&self.still()?.coarse, area))
    }

    /// The screen now, at rest or not.
    pub fn still(&mut self) -> Result<Snapshot, Error> {
        let (began, shown) = (self.clock.now(), self.follow()?);
        let is_fresh = |(came, then): &(Instant, Arc<CoarseFrame>)| {
            began - *came < MAX_STILL_AGE && Arc::ptr_eq(then, &shown.coarse)
        };
        if let Some(snapshot) = self.newest.clone().filter(|_| self.fresh.as_ref().is_some_and(is_fresh)) {
            return Ok(snapshot);
        }
        let picture = loop {
            let asked = self.clock.now();
            match (self.take_still)() {
                Ok(picture) => break picture,
                Err(error) => {
                    self.clock.sleep(QUIET);
                    self.outages += self.clock.now() - asked;
                    let shown = self.follow()?.picture;
                    // Older phones give no still of a secure screen.
                    if !matches!(error, device::Error::Unreachable(_)) && device::is_black(&shown.frame) {
                        break shown;
                    }
                    if asked - began > MAX_OUTAGE {
                        return Err(Error::Blind(error.to_string()));
                    }
                }
            }
        };
        let is_shown = Arc::ptr_eq(&picture.frame, &shown.picture.frame);
        let coarse = if is_shown { shown.coarse.clone() } else { CoarseFrame::at(&picture.frame).into() };
        self.is_feed_exact = picture.frame == shown.picture.frame;
        // The feed lags, or is too coarse to compare, so only an earlier still can show that this one is at rest.
        if !shown.coarse.changes(&coarse).is_empty() {
            let earlier = self.newest.as_ref().unwrap_or(&shown);
            self.note_changes(&earlier.coarse.changes(&coarse), &picture);
        }
        let snapshot = Snapshot { picture, coarse, motion: vec![], changes: self.motion.count };
        (self.newest, self.fresh) = (Some(snapshot.clone()), Some((self.clock.now(), shown.coarse)));
        self.follow().map(|_| snapshot)
    }

    fn settle_when(
        &mut self,
        quiet: Duration,
        is_at_rest: impl Fn(&Self, &Snapshot) -> bool,
    ) -> Result<Snapshot, Error> {
        let deadline = self.clock.now() + MAX_SETTLE_TIME + quiet;
        loop {
            self.until(deadline.saturating_duration_since(self.clock.now()), &is_at_rest)?;
            let snapshot = self.still()?;
            let age = self.fresh.as_ref().map_or(Duration::ZERO, |(came, _)| self.clock.now() - *came);
            match self.is_still_for(quiet) {
                // A still from early in the wait does not show that the rest has lasted.
                true if !self.is_still_for(quiet + age) => self.fresh = None,
                true => return Ok(snapshot),
                false if self.clock.now() < deadline => self.fresh = None,
                false => return Ok(Snapshot { motion: self.motion.areas_in(&snapshot.picture), ..snapshot }),
            }
        }
    }

    /// What the feed shows now, once it shows anything.
    fn follow(&mut self) -> Result<Snapshot, Error> {
        let began = self.clock.now();
        let picture = loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(Error::Stopped);
            }
            let Feed { picture, condition } = (self.feed)();
            let cause = match (picture, condition) {
                (_, FeedStatus::Lost(error)) => error.to_string(),
                (_, FeedStatus::Locked) => {
                    "the phone is locked. Unlock it, or turn its screen lock off".into()
                }
                (None, _) | (_, FeedStatus::Connecting) => {
                    "the phone shows no picture. Plug it in again".into()
                }
                (Some(picture), _) => break picture,
            };
            if self.clock.now() - began > MAX_OUTAGE {
                return Err(Error::Blind(cause));
            }
            self.clock.sleep(POLL);
            self.outages += POLL;
        };
        // A feed of stills repeats its pixels, which is no reason to take another.
        let is_same = |shown: &Arc<Frame>| Arc::ptr_eq(shown, &picture.frame) || *shown == picture.frame;
        if let Some(same) = self.shown.as_mut().filter(|snapshot| is_same(&snapshot.picture.frame)) {
            same.picture = picture;
            return Ok(Snapshot { changes: self.motion.count, ..same.clone() });
        }
        let coarse = Arc::new(CoarseFrame::at(&picture.frame));
        let bands = self.anchor.get_or_insert_with(|| coarse.clone()).changes(&coarse);
        if !bands.is_empty() {
            self.anchor = Some(coarse.clone());
        }
        self.note_changes(&bands, &picture);
        Ok(self
            .shown
            .insert(Snapshot { picture, coarse, motion: vec![], changes: self.motion.count })
            .clone())
    }

    fn note_changes(&mut self, bands: &[Rect], picture: &Picture) {
        if !bands.is_empty() {
            self.changed = self.clock.now();
            self.motion.note(bands, picture, self.changed);
        }
    }

    fn is_still_for(&self, duration: Duration) -> bool {
        self.clock.now() - self.changed >= duration
    }

    fn until(&mut self, limit: Duration, done: impl Fn(&Self, &Snapshot) -> bool) -> Result<Snapshot, Error> {
        let began = self.clock.now();
        loop {
            let snapshot = self.follow()?;
            if done(self, &snapshot) || self.clock.now() - began >= limit {
                return Ok(snapshot);
            }
            self.clock.sleep(POLL);
        }
    }
}

#[cfg(test)]
mod tests;
