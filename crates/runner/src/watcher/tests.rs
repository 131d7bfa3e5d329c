use std::cell::Cell;

use device::Geometry;
use screen::{Frame, Size};

use super::*;
use crate::Error;

const SIZE: Size = Size::new(128, 256);
const BUTTON: Rect = Rect::new(10.0, 200.0, 110.0, 220.0);
const SPINNER: Rect = Rect::new(50.0, 50.0, 70.0, 70.0);

/// One grey box, by the millisecond.
type Screen = fn(u128) -> (Rect, u8);

struct FakeTime(Instant, Cell<Duration>);

impl Clock for FakeTime {
    fn now(&self) -> Instant {
        self.0 + self.1.get()
    }

    fn sleep(&self, duration: Duration) {
        self.1.set(self.1.get() + duration);
    }
}

fn picture((area, grey): (Rect, u8)) -> Picture {
    let mut frame = Frame::filled(SIZE, [255; 3]);
    frame.fill(&area, [grey; 3]);
    Picture { frame: Arc::new(frame), geometry: Geometry { frame: SIZE, display: SIZE, quarter_turns: 0 } }
}

/// Runs `wait` on a screen whose feed stalls at a time. Returns its result and how long it took.
fn waited<T>(screen: Screen, stall: u128, wait: impl FnOnce(&mut Watcher, &Snapshot) -> T) -> (T, u128) {
    let (clock, stop) = (FakeTime(Instant::now(), Cell::default()), AtomicBool::new(false));
    let now = || clock.1.get().as_millis();
    let stalled = picture(screen(stall));
    let shown = || if now() < stall { picture(screen(now())) } else { stalled.clone() };
    let feed = || Feed { picture: Some(shown()), condition: FeedStatus::Live };
    let mut watcher = Watcher::new(feed, || Ok(picture(screen(now()))), &clock, &stop);
    let first = watcher.still().unwrap();
    (wait(&mut watcher, &first), now())
}

const NEVER: u128 = 1_000_000;

fn answer(watcher: &mut Watcher, _: &Snapshot) -> Snapshot {
    watcher.send_and_settle(true, || Ok::<_, Error>(())).unwrap()
}

#[test]
fn an_answer_is_waited_for_as_long_as_it_takes_and_no_longer() {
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
        let (_, took) = waited(screen, NEVER, answer);
        assert!(took.abs_diff(expected) <= 30, "{case}: {took} ms");
    }
}

#[test]
fn a_stalled_feed_is_not_taken_for_a_screen_at_rest() {
    let slide: Screen = |at| (Rect::new(0.0, 0.0, 128.0, 20.0 + at.min(2800) as f32 / 14.0), 0);
    for stall in [0, 100, 2000] {
        let (snapshot, _) = waited(slide, stall, answer);
        assert_eq!(snapshot.picture, picture(slide(NEVER)), "stalled at {stall} ms");
    }
    let late: Screen = |at| (BUTTON, if at < 1200 { 0 } else { 200 });
    assert_eq!(
        waited(late, 0, |watcher, _| watcher.settle_for(LONG_QUIET)).0.unwrap().picture,
        picture(late(NEVER))
    );
    let after_a_slow_search = |watcher: &mut Watcher, first: &Snapshot| {
        watcher.clock.sleep(LONG_QUIET);
        watcher.holds_still(first, &BUTTON).unwrap()
    };
    assert!(!waited(late, 0, after_a_slow_search).0);
}

#[test]
fn a_target_holds_still_beside_an_endless_animation_but_not_in_it() {
    let spinning: Screen = |at| (SPINNER, (at % 200) as u8);
    for (area, expected) in [(BUTTON, true), (SPINNER, false)] {
        assert_eq!(
            waited(spinning, NEVER, |watcher, first| watcher.holds_still(first, &area).unwrap()).0,
            expected
        );
    }
    for stall in [0, NEVER] {
        let motion =
            waited(|at| (SPINNER, (at / 23) as u8), stall, |watcher, _| watcher.settle_for(LONG_QUIET))
                .0
                .unwrap()
                .motion;
        assert!(matches!(motion[..], [only] if only.iou(&SPINNER) > 0.8), "{motion:?}");
    }
}

#[test]
fn only_motion_that_has_gone_on_in_one_place_is_steady() {
    let cases: [(&str, Screen, bool); 4] = [
        ("an animation", |at| (SPINNER, (at % 200) as u8), true),
        ("at rest", |at| (SPINNER, (at.min(2000) % 200) as u8), false),
        ("a page slides in", |at| (if at < 3000 { SPINNER } else { SIZE.rect() }, (at % 200) as u8), false),
        ("something else moves", |at| (if at < 2900 { SPINNER } else { BUTTON }, (at % 200) as u8), false),
    ];
    for (case, screen, is_steady) in cases {
        let after_a_tap = |watcher: &mut Watcher, first: &Snapshot| {
            answer(watcher, first);
            let found = watcher.in_steady_motion().unwrap().is_some();
            watcher.note_input();
            (found, watcher.in_steady_motion().unwrap().is_some())
        };
        assert_eq!(waited(screen, NEVER, after_a_tap).0, (is_steady, false), "{case}");
    }
}
