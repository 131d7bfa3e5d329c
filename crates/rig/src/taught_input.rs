//! Input for a rig without ADB: keys and launches are taught gestures, and text is tapped on the keyboard.

use std::sync::Arc;
use std::time::{Duration, Instant};

use camera::Thumbnail;
use device::{Apps, Geometry, Key, Keys, Setup};
use robot::Stroke;
use screen::{Frame, Rect, Scaling, Shares};

use crate::arm_touch::ArmTouch;
use crate::keyboard::Recogniser;
use crate::keyboard::{Move, key_of, keys_of};
use crate::{Error, PageName, Purpose};

const POLL: Duration = Duration::from_millis(20);
/// For a keyboard to come up, or to turn its page.
const KEYBOARD_TIME: Duration = Duration::from_secs(3);
const MAX_RESPONSE_TIME: Duration = Duration::from_millis(1200);
const QUIET: Duration = Duration::from_millis(300);
const MAX_SETTLE_TIME: Duration = Duration::from_secs(3);
/// The most page switches between any two keyboard pages.
const MAX_TURNS: usize = 4;
/// Rounds, and backspaces per round. Clearing ends when a round changes no more than a caret.
const CLEARING: (usize, usize) = (30, 7);
const CARET: f32 = 0.025;

pub(crate) struct TaughtInput {
    arm_touch: Arc<ArmTouch>,
    recogniser: Recogniser,
}

impl TaughtInput {
    pub(crate) fn new(arm_touch: Arc<ArmTouch>) -> Self {
        Self { recogniser: Recogniser::new(&arm_touch.rig.keyboard), arm_touch }
    }

    /// Looks before each run of keys, since a keyboard turns its pages by itself too.
    fn tap_out(&self, mut keys: &[String]) -> Result<(), Error> {
        let keyboard = &self.arm_touch.rig.keyboard;
        keyboard.blind(keys)?;
        let mut turns = 0;
        while !keys.is_empty() {
            let page = self.page_other_than(None)?.ok_or(Error::KeyboardNotUp)?;
            match keyboard.next(page, keys)? {
                Move::Type(taps) => {
                    (keys, turns) = (&keys[taps.len()..], 0);
                    self.make(&taps)?;
                }
                Move::Turn { key, tap, .. } => {
                    turns += 1;
                    self.arm_touch.make(&[tap])?;
                    self.page_other_than(Some(page))?
                        .filter(|_| turns <= MAX_TURNS)
                        .ok_or(Error::PageDidNotTurn(key))?;
                }
            }
        }
        Ok(())
    }

    fn page_other_than(&self, old: Option<PageName>) -> Result<Option<PageName>, Error> {
        let deadline = Instant::now() + KEYBOARD_TIME;
        loop {
            let frame = self.arm_touch.look()?.frame;
            let page =
                self.recogniser.page_in(&frame).map(|(page, _)| page).filter(|page| Some(*page) != old);
            if page.is_some() || !self.changes(&frame, deadline.saturating_duration_since(Instant::now())) {
                return Ok(page);
            }
        }
    }

    /// Returns once the screen has answered, and has come to rest.
    fn make(&self, strokes: &[Stroke]) -> Result<(), Error> {
        let before = self.arm_touch.look()?.frame;
        self.arm_touch.make(strokes)?;
        self.changes(&before, MAX_RESPONSE_TIME);
        let began = Instant::now();
        while self.arm_touch.look().is_ok_and(|now| self.changes(&now.frame, QUIET))
            && began.elapsed() < MAX_SETTLE_TIME
        {}
        Ok(())
    }

    /// Whether the screen comes to differ from `seen` by more than a caret, within `limit`.
    fn changes(&self, seen: &Arc<Frame>, limit: Duration) -> bool {
        let began = Instant::now();
        let thumbnail = Thumbnail::of(seen);
        let mut same = seen.clone();
        while began.elapsed() < limit {
            match self.arm_touch.look().map(|now| now.frame) {
                Ok(now) if Arc::ptr_eq(&now, &same) => {}
                Ok(now) if thumbnail.difference(&Thumbnail::of(&now)) > CARET => return true,
                now => same = now.unwrap_or(same),
            }
            std::thread::sleep(POLL);
        }
        false
    }

    fn make_taught(&self, purpose: Purpose) -> Result<(), Error> {
        self.arm_touch.rig.gesture(purpose)?.iter().try_for_each(|stroke| self.make(&[*stroke]))
    }
}

impl Keys for TaughtInput {
    fn press(&self, key: Key) -> Result<(), device::Error> {
        Ok(key_of(key).map_or_else(|| self.make_taught(Purpose::Press(key)), |key| self.tap_out(&[key]))?)
    }

    fn check_key(&self, key: Key) -> Result<(), device::Error> {
        Ok(self.arm_touch.rig.strokes_for(key).map(drop)?)
    }

    fn type_text(&self, text: &str) -> Result<(), device::Error> {
        Ok(self.tap_out(&keys_of(text)?)?)
    }

    fn types_by_touch(&self) -> bool {
        true
    }

    fn clear_text(&self) -> Result<(), device::Error> {
        let backspaces: Vec<_> = std::iter::repeat_n(key_of(Key::Backspace), CLEARING.1).flatten().collect();
        for _ in 0..CLEARING.0 {
            let before = Thumbnail::of(&self.arm_touch.look()?.frame);
            self.tap_out(&backspaces)?;
            if before.difference(&Thumbnail::of(&self.arm_touch.look()?.frame)) <= CARET {
                break;
            }
        }
        Ok(())
    }

    fn check_text(&self, text: &str) -> Result<(), device::Error> {
        Ok(self.arm_touch.rig.keyboard.blind_text(text).map(drop)?)
    }

    fn keyboard(&self, geometry: Geometry) -> Result<Option<Rect>, device::Error> {
        let page = self.recogniser.page_in(&self.arm_touch.look()?.frame);
        Ok(page.map(|(_, area)| Scaling::new(geometry.frame.rect(), Shares::WHOLE).rect(&area)))
    }
}

impl Apps for TaughtInput {
    fn check(&self, setup: &Setup) -> Result<(), device::Error> {
        match setup {
            Setup::Launch { app, arguments, .. }
                if arguments.is_empty() && self.arm_touch.rig.gesture(Purpose::Open(app)).is_ok() =>
            {
                Ok(())
            }
            _ => Err(device::Error::ByHand),
        }
    }

    fn set_up(&self, setup: &Setup) -> Result<(), device::Error> {
        self.check(setup)?;
        Ok(self.make_taught(Purpose::Open(setup.app().unwrap_or_default()))?)
    }

    fn app_in_front(&self) -> Result<Option<String>, device::Error> {
        Ok(None)
    }
}
