//! Simulates a slow phone: input is queued, and pages are animated.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::Frame;

use crate::{DemoScreen, Input, effects};

const DELAY_MS: std::ops::RangeInclusive<u64> = 0..=700;
const TRANSITION_MS: std::ops::RangeInclusive<u64> = 100..=400;
/// Few frames, since each is a copy of the whole screen.
const TRANSITION_FRAME: Duration = Duration::from_millis(40);
const SPINNER_FRAME: Duration = Duration::from_millis(80);
const MAX_QUEUE: usize = 1024;

/// Its thread ends when this is dropped.
pub(crate) struct Lag(SyncSender<Job>);

enum Job {
    Input(Input, Instant),
    /// Dropped when the queue reaches it, which wakes the waiter.
    Turn(SyncSender<()>),
}

impl Lag {
    pub(crate) fn start(display: Arc<DemoScreen>, seed: u64) -> Self {
        let (sender, jobs) = sync_channel(MAX_QUEUE);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        std::thread::spawn(move || {
            for job in jobs {
                match job {
                    Job::Input(input, sent) => react(&display, &input, sent, &mut random),
                    Job::Turn(waiting) => drop(waiting),
                }
            }
        });
        Self(sender)
    }

    pub(crate) fn send(&self, input: Input) {
        self.0.send(Job::Input(input, Instant::now())).ok();
    }

    /// Waits until all input so far has had its effect.
    pub(crate) fn catch_up(&self) {
        let (waiting, turn) = sync_channel(0);
        self.0.send(Job::Turn(waiting)).ok();
        turn.recv().ok();
    }
}

fn react(display: &DemoScreen, input: &Input, sent: Instant, random: &mut ChaCha8Rng) {
    let due = sent + Duration::from_millis(random.random_range(DELAY_MS));
    let transition = Duration::from_millis(random.random_range(TRANSITION_MS));
    let sign = random.random_range(0..4);
    let slides = random.random_bool(0.5);
    let before = display.shown();
    if let Input::Tap(point) = *input {
        let pressed = display.demo.lock().target_at(point);
        match (pressed, sign) {
            (Some(bounds), 0) => display.show(effects::pressed(&before, &bounds)),
            (Some(_), 1) => play(display, due, SPINNER_FRAME, |tick, _| effects::spinning(&before, tick)),
            _ => {}
        }
    }
    sleep(due.saturating_duration_since(Instant::now()));
    if let Input::Drag(..) = input {
        return display.take(input);
    }
    let (moves, after) = {
        let mut demo = display.demo.lock();
        let scene = demo.scene();
        input.apply(&mut demo);
        (demo.scene() != scene, demo.frame())
    };
    if moves {
        let effect = if slides { effects::sliding } else { effects::fading };
        play(display, Instant::now() + transition, TRANSITION_FRAME, |_, share| {
            effect(&before, &after, share)
        });
    }
    display.show(after);
}

/// Plays an animation until `end`. `draw` gets the frame number and the progress from 0 to 1.
fn play(display: &DemoScreen, end: Instant, frame_time: Duration, draw: impl Fn(usize, f32) -> Frame) {
    let began = Instant::now();
    for tick in 0.. {
        let next = Instant::now() + frame_time;
        if next >= end {
            break;
        }
        display.show(draw(tick, (next - began).div_duration_f32(end - began)));
        sleep(next.saturating_duration_since(Instant::now()));
    }
}
