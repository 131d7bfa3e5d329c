//! Waiting on a screen: for its answer to an input, and for it to come to rest. Every wait has a bound.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use phone::{Condition, Feed, Picture, Shows};
use screen::Rect;

use crate::glance::Glance;

const POLL: Duration = Duration::from_millis(15);
/// A screen that has not changed for this long is at rest.
const QUIET: Duration = Duration::from_millis(250);
/// The same after a change in one strip only, which may be just the highlight of a press.
const QUIET_AFTER_HIGHLIGHT: Duration = Duration::from_millis(900);
const QUIET_IN_STILLS: Duration = Duration::from_secs(2);
/// The share of the screen's height that such a strip has at most.
const STRIP: f32 = 0.15;
/// After this long without a change, an input is taken to have no visible effect.
const LONGEST_ANSWER: Duration = Duration::from_secs(2);
/// After this long in motion, the screen is searched as it is.
const LONGEST_MOTION: Duration = Duration::from_secs(3);
const LONGEST_OUTAGE: Duration = Duration::from_secs(20);

pub(crate) trait Clock {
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

/// Why a wait could not go on.
#[derive(Debug, PartialEq)]
pub(crate) enum Interruption {
    Stopped,
    Blind(String),
}

/// A picture, and how it looks at a glance.
#[derive(Clone)]
pub(crate) struct Sight {
    pub picture: Picture,
    pub glance: Arc<Glance>,
    pub is_black: bool,
}

pub(crate) struct Watch<'a> {
    feed: Box<dyn Fn() -> Feed + 'a>,
    pub clock: &'a dyn Clock,
    stop: &'a AtomicBool,
    pub newest: Option<Sight>,
    /// The screen as it was after its last change. A slow fade adds up against it.
    anchor: Option<Arc<Glance>>,
    changed: Instant,
    quiet: Duration,
}

impl<'a> Watch<'a> {
    pub(crate) fn of(shows: &'a dyn Shows, stop: &'a AtomicBool) -> Self {
        Self::by(&RealTime, shows, stop)
    }

    pub(crate) fn by(clock: &'a dyn Clock, shows: &'a dyn Shows, stop: &'a AtomicBool) -> Self {
        Self::new(Box::new(|| shows.feed().borrow().clone()), clock, stop)
    }

    fn new(feed: Box<dyn Fn() -> Feed + 'a>, clock: &'a dyn Clock, stop: &'a AtomicBool) -> Self {
        Self { feed, clock, stop, newest: None, anchor: None, changed: clock.now(), quiet: QUIET }
    }

    /// What the phone shows now, once it shows anything.
    pub(crate) fn look(&mut self) -> Result<Sight, Interruption> {
        let began = self.clock.now();
        let (picture, condition) = loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(Interruption::Stopped);
            }
            let Feed { picture, condition } = (self.feed)();
            let cause = match (picture, condition) {
                (_, Condition::Lost(error)) => error.to_string(),
                (_, Condition::Locked) => {
                    "the phone is locked. Unlock it, or turn its screen lock off".into()
                }
                (None, _) | (_, Condition::Connecting) => {
                    "the phone shows no picture. Plug it in again".into()
                }
                (Some(picture), condition) => break (picture, condition),
            };
            if self.clock.now() - began > LONGEST_OUTAGE {
                return Err(Interruption::Blind(cause));
            }
            self.clock.sleep(POLL);
        };
        self.quiet = if condition == Condition::Stills { QUIET_IN_STILLS } else { QUIET };
        if let Some(same) =
            self.newest.as_ref().filter(|sight| Arc::ptr_eq(&sight.picture.frame, &picture.frame))
        {
            return Ok(same.clone());
        }
        let glance = Arc::new(Glance::at(&picture.frame));
        if self.anchor.as_ref().is_none_or(|anchor| !anchor.changes(&glance).is_empty()) {
            (self.anchor, self.changed) = (Some(glance.clone()), self.clock.now());
        }
        Ok(self.newest.insert(Sight { picture, glance, is_black: condition == Condition::Black }).clone())
    }

    /// The screen at rest, or as it is once it has moved for too long.
    pub(crate) fn settle(&mut self) -> Result<Sight, Interruption> {
        self.until(LONGEST_MOTION + self.quiet, |watch, _| watch.is_still_for(watch.quiet))
    }

    /// The screen once it has answered an input that was made on `before`.
    pub(crate) fn answer(&mut self, before: &Sight, may_be_highlight: bool) -> Result<Sight, Interruption> {
        let moved = self.changed;
        self.until(LONGEST_ANSWER + self.quiet, |watch, _| watch.changed > moved)?;
        let strip = STRIP * before.picture.frame.size().height as f32;
        self.until(LONGEST_MOTION + self.quiet, |watch, now| {
            let is_slight =
                || before.glance.changes(&now.glance).iter().map(Rect::height).sum::<f32>() < strip;
            watch.is_still_for(watch.quiet)
                && (!may_be_highlight || watch.is_still_for(QUIET_AFTER_HIGHLIGHT) || !is_slight())
        })
    }

    /// Whether the screen comes to differ from `seen` within `limit`.
    pub(crate) fn changes(&mut self, seen: &Sight, limit: Duration) -> Result<bool, Interruption> {
        let differs = |now: &Sight| {
            !Arc::ptr_eq(&now.glance, &seen.glance) && !seen.glance.changes(&now.glance).is_empty()
        };
        Ok(differs(&self.until(limit, |_, now| differs(now))?))
    }

    /// Whether `area` stays as it was in `seen`: up to now, and while the rest moves, for a while longer.
    pub(crate) fn holds_still(&mut self, seen: &Sight, area: &Rect) -> Result<bool, Interruption> {
        let differs = |now: &Sight| seen.glance.differs_in(&now.glance, area);
        Ok(!differs(&self.until(self.quiet, |watch, now| watch.is_still_for(watch.quiet) || differs(now))?))
    }

    fn is_still_for(&self, duration: Duration) -> bool {
        self.clock.now() - self.changed >= duration
    }

    fn until(
        &mut self,
        limit: Duration,
        done: impl Fn(&Self, &Sight) -> bool,
    ) -> Result<Sight, Interruption> {
        let began = self.clock.now();
        loop {
            let sight = self.look()?;
            if done(self, &sight) || self.clock.now() - began >= limit {
                return Ok(sight);
            }
            self.clock.sleep(POLL);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use phone::Geometry;
    use screen::{Frame, Size};

    use super::*;

    const SIZE: Size = Size::new(128, 256);
    const BUTTON: Rect = Rect::new(10.0, 200.0, 110.0, 220.0);
    const SPINNER: Rect = Rect::new(50.0, 50.0, 70.0, 70.0);

    struct FakeTime(Instant, Cell<Duration>);

    impl Clock for FakeTime {
        fn now(&self) -> Instant {
            self.0 + self.1.get()
        }

        fn sleep(&self, duration: Duration) {
            self.1.set(self.1.get() + duration);
        }
    }

    /// Runs `wait` on a screen that has one grey box, by the millisecond. Gives its result and its time.
    fn waited<T>(
        screen: impl Fn(u128) -> (Rect, u8),
        wait: impl FnOnce(&mut Watch, &Sight) -> T,
    ) -> (T, u128) {
        let (clock, stop) = (FakeTime(Instant::now(), Cell::default()), AtomicBool::new(false));
        let feed = || {
            let ((area, grey), mut frame) =
                (screen(clock.1.get().as_millis()), Frame::filled(SIZE, [255; 3]));
            frame.fill(&area, [grey; 3]);
            let geometry = Geometry { frame: SIZE, display: SIZE, quarter_turns: 0 };
            Feed { picture: Some(Picture { frame: Arc::new(frame), geometry }), condition: Condition::Live }
        };
        let mut watch = Watch::new(Box::new(feed), &clock, &stop);
        let first = watch.look().unwrap();
        (wait(&mut watch, &first), clock.1.get().as_millis())
    }

    #[test]
    fn an_answer_is_waited_for_as_long_as_it_takes_and_no_longer() {
        type Screen = fn(u128) -> (Rect, u8);
        let cases: [(&str, Screen, u128); 6] = [
            ("a late page", |at| if at < 1200 { (BUTTON, 0) } else { (SIZE.rect(), 90) }, 1450),
            ("a slow fade", |at| (SIZE.rect(), (at / 10).min(104) as u8), 1200),
            (
                "a highlight, then a page",
                |at| if at < 800 { (BUTTON, 99 * u8::from(at > 0)) } else { (SIZE.rect(), 90) },
                1060,
            ),
            ("no effect", |_| (BUTTON, 0), 2250),
            (
                "a blinking caret",
                |at| (Rect::new(20.0, 20.0, 21.0, 30.0), 255 * u8::from(at / 100 % 2 == 0)),
                2250,
            ),
            ("an endless spinner", |at| (SPINNER, (at % 200) as u8), 3270),
        ];
        for (case, screen, expected) in cases {
            let (_, took) = waited(screen, |watch, first| watch.answer(first, true).map(drop).unwrap());
            assert!(took.abs_diff(expected) <= 30, "{case}: {took} ms");
        }
    }

    #[test]
    fn a_target_holds_still_beside_an_endless_animation_but_not_in_it() {
        for (area, expected) in [(BUTTON, true), (SPINNER, false)] {
            let (held, _) =
                waited(|at| (SPINNER, (at % 200) as u8), |watch, first| watch.holds_still(first, &area));
            assert_eq!(held, Ok(expected));
        }
    }
}
