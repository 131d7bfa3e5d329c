//! Keeps pictures coming: video where the phone gives it, stills where it does not.

use std::sync::Weak;
use std::time::{Duration, Instant};

use screen::Frame;

use crate::link::Link;
use crate::recording::{End, Options, Recording, Update};
use crate::screencap::{self, Encoding};
use crate::shell::Shell;
use crate::status::Display;

/// The longest wait before checking that the phone is still in use and its display unchanged.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// After this much silence, a frame counts as complete. That is well before the next one starts.
const FIRST_PAUSE: Duration = Duration::from_millis(4);
/// For a connection that has stalled within a frame. It doubles at each further stall.
const LONG_PAUSE: Duration = Duration::from_millis(40);
const MAX_PAUSE: Duration = Duration::from_millis(640);
/// After this many recordings in a row that showed nothing, stills take over for a while.
const TRIES: u32 = 3;
const STILLS_FOR: Duration = Duration::from_secs(30);

/// Runs until the phone is dropped.
pub(crate) fn run(link: Weak<Link>, shell: Shell) {
    while let Some(session) = link.upgrade().map(|link| link.session()) {
        match session {
            Some((number, display)) => {
                Capture { link: &link, shell: &shell, number, display, pause: FIRST_PAUSE }.run()
            }
            None => std::thread::sleep(POLL_INTERVAL),
        }
    }
}

/// Capture for as long as the phone stays connected and its display stays as it is.
struct Capture<'a> {
    link: &'a Weak<Link>,
    shell: &'a Shell,
    number: u64,
    display: Display,
    pause: Duration,
}

impl Capture<'_> {
    fn run(&mut self) {
        // An encoder may hold its first frame back until the screen changes, so start from a still.
        self.still(Encoding::Png, false);
        let (mut failures, mut options) = (0, Options::for_display(self.shell, self.display));
        while self.goes_on() {
            let mut shown = false;
            let end = self.record(&mut options, &mut shown);
            options = options.at_any_size().filter(|_| !shown && failures > 0).unwrap_or(options);
            // One that broke may only have been cut short, so it does not count while a longer pause is left to try.
            let may_have_stalled = matches!(end, Err(End::Broken)) && self.pause < MAX_PAUSE;
            failures = if shown { 0 } else { failures + u32::from(!may_have_stalled) };
            if may_have_stalled {
                self.pause = (2 * self.pause).clamp(LONG_PAUSE, MAX_PAUSE);
            }
            if failures == TRIES {
                self.stills();
                (failures, self.pause) = (0, FIRST_PAUSE);
            }
        }
    }

    fn record(&mut self, options: &mut Options, shown: &mut bool) -> Result<(), End> {
        let timings = self.shell.adb.timings;
        let (mut recording, mut successor) = (Recording::start(self.shell, *options)?, None);
        while self.goes_on() {
            // With B-frames a pause costs a still, so only a long one counts.
            let pause = if options.has_b_frames { self.pause.max(LONG_PAUSE) } else { self.pause };
            let update = recording.next(pause, POLL_INTERVAL);
            options.has_b_frames = recording.has_b_frames;
            match update? {
                Update::Nothing => {}
                Update::Frame(frame) => {
                    *shown = true;
                    self.show(frame, false);
                }
                Update::HeldBack => *shown |= self.still(Encoding::Png, false),
            }
            if !*shown && recording.began.elapsed() > timings.deadline {
                return Err(End::Finished);
            }
            // The next recording takes over once it is running, so that no gap shows.
            if successor.is_none() && recording.began.elapsed() > timings.renew_recording {
                successor = Some(Recording::start(self.shell, *options)?);
            }
            if let Some(next) = successor.take_if(Recording::has_output) {
                recording = next;
            }
        }
        Ok(())
    }

    fn stills(&self) {
        let began = Instant::now();
        while self.goes_on() && began.elapsed() < STILLS_FOR {
            // Raw is quicker, but its pixel format may be one that only the phone can read.
            if !self.still(Encoding::Raw, true) && !self.still(Encoding::Png, true) {
                self.link.upgrade().inspect(|link| link.show_nothing(self.number));
                std::thread::sleep(self.shell.adb.timings.poll);
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    fn still(&self, encoding: Encoding, in_place_of_video: bool) -> bool {
        screencap::take(self.shell, self.display, encoding)
            .map(|frame| self.show(frame, in_place_of_video))
            .is_ok()
    }

    fn show(&self, frame: Frame, in_place_of_video: bool) {
        if let Some(link) = self.link.upgrade() {
            link.show(self.number, frame, in_place_of_video);
        }
    }

    fn goes_on(&self) -> bool {
        self.link.upgrade().and_then(|link| link.session()).is_some_and(|(number, _)| number == self.number)
    }
}
