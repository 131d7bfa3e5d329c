//! What each step does.

use std::time::Duration;

use device::{Gesture, Key, Setup};
use flow::{Action, Direction, Expected, Selector, Session, SetupStep, Text, Touch};
use locator::{Search, whole_pattern};
use perception::{has_emoji, plain_text};
use screen::{Point, Rect};

use super::check::setups;
use super::search::{Attempt, place, spot};
use super::{Answer, Run, StepError, state};
use crate::watcher::Snapshot;
use crate::{Error, Input};

/// A fraction of the height above the keyboard. Swipes are short and slow, so that no row passes unseen.
const SCROLL_SHARE: f32 = 0.4;
const SCROLL_TIME: Duration = Duration::from_millis(600);

impl Run<'_, '_> {
    pub(super) fn act(
        &mut self,
        action: &Action,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let has_one = |text: &Text| self.fill(text, session).is_ok_and(|text| has_emoji(&text));
        if action.sought_texts().into_iter().any(has_one) && !matches!(action, Action::AssertAbsent(..)) {
            self.unverified = Some("its emoji is not read, only its words");
        }
        match action {
            Action::Touch(touch, selector) => self.touch(*touch, selector, session, timeout, false),
            Action::Swipe { from, by, duration } => self.retry_on_outage(|run| {
                let (from, snapshot) = run.point(from, session, timeout, false)?;
                let size = snapshot.picture.frame.size();
                let to = place(
                    [from.x / size.width as f32 + by[0], from.y / size.height as f32 + by[1]],
                    &snapshot,
                );
                run.evidence.iter_mut().for_each(|evidence| evidence.marks.push(spot(to, &snapshot)));
                run.gesture(Gesture::Swipe { from, to, duration: *duration }, &snapshot).map(drop)
            }),
            Action::Drag { from, to } => self.retry_on_outage(|run| run.drag(from, to, session, timeout)),
            Action::ScrollTo { selector, direction } => {
                self.retry_on_outage(|run| run.scroll_to(selector, *direction, session, timeout))
            }
            Action::Type { text, into, secret } => {
                into.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.type_text(&self.fill(text, session)?, *secret, timeout)
            }
            Action::Clear(field) => {
                field.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.send(Input::ClearText).map(drop)
            }
            Action::Key(key) => self.send(Input::Press(*key)).map(drop),
            Action::WaitFor(selector) | Action::AssertVisible(selector) => {
                self.await_visible(&self.target(selector, session)?, timeout)
            }
            Action::AssertAbsent(selector, scope) => {
                self.await_absent(&self.target(selector, session)?, *scope, timeout)
            }
            Action::AssertText(selector, expected) => {
                let pattern = match expected {
                    Expected::Equals(text) => literal_pattern(&self.fill(text, session)?),
                    Expected::Matches(pattern) => pattern.clone(),
                };
                let whole = whole_pattern(&pattern)?;
                let is_expected = |text: &str| whole.is_match(plain_text(text).trim());
                self.read(selector, session, timeout, is_expected).map(drop)
            }
            Action::AssertState { selector, on } => {
                let target = self.target(selector, session)?;
                self.retry(&target, timeout, |_, _, locator| Ok(state::attempt(locator, &target, *on)?))
                    .map(drop)
            }
            Action::Read { selector, into } => {
                let text = self.read(selector, session, timeout, |text| !text.is_empty())?;
                self.runner.variables.set(into, &text);
                Ok(())
            }
            Action::Screenshot(name) => self.screenshot(name),
            Action::Setup(step) => self.set_up(step, &action.to_string(), session),
            Action::Repeat { .. } | Action::Run(_) => unreachable!("`Run::step` expands `repeat` and `run`"),
        }
    }

    fn touch(
        &mut self,
        touch: Touch,
        selector: &Selector,
        session: &Session,
        timeout: Duration,
        is_field: bool,
    ) -> Result<(), StepError> {
        self.retry_on_outage(|run| {
            let (point, snapshot) = run.point(selector, session, timeout, is_field)?;
            let gesture = match touch {
                Touch::Tap => Gesture::Tap(point),
                Touch::DoubleTap => Gesture::DoubleTap(point),
                Touch::LongPress => Gesture::LongPress(point),
            };
            run.gesture(gesture, &snapshot).map(drop)
        })
    }

    /// Sends the gesture once, and waits for the screen to respond.
    fn gesture(&mut self, gesture: Gesture, on: &Snapshot) -> Result<Snapshot, StepError> {
        let is_press = !matches!(gesture, Gesture::Swipe { .. });
        self.watcher
            .send_and_settle(is_press, || Ok(self.driver.send(Input::Touch(gesture, on.picture.geometry))?))
    }

    /// Waits for a still screen, sends a non-touch input, and waits for the response.
    pub(super) fn send(&mut self, input: Input) -> Result<Snapshot, StepError> {
        let is_press =
            matches!(input, Input::Press(Key::Enter) | Input::Type { text: "\n" | "\r\n" | "\t", .. });
        self.retry_on_outage(|run| {
            run.watcher.settle()?;
            run.watcher.send_and_settle(is_press, || Ok(run.driver.send(input)?))
        })
    }

    fn drag(
        &mut self,
        from: &Selector,
        to: &Selector,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let second = |error| match error {
            StepError::Missed { message, .. } => {
                StepError::Missed { message: format!("where to drop it: {message}"), selector: 1 }
            }
            error => error,
        };
        let (start, first) = self.point(from, session, timeout, false)?;
        let (end, snapshot) = self.point(to, session, timeout, false).map_err(second)?;
        if first.coarse.differs_in(&snapshot.coarse, &spot(start, &snapshot)) {
            return Err(StepError::Failed(
                "it moved while the place to drop it was sought. Put a `wait_for` for that before this step"
                    .into(),
            ));
        }
        self.evidence.iter_mut().for_each(|evidence| evidence.marks.push(spot(start, &snapshot)));
        self.gesture(Gesture::Drag { from: start, to: end }, &snapshot).map(drop)
    }

    fn scroll_to(
        &mut self,
        selector: &Selector,
        direction: Direction,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let (target, deadline) = (self.target(selector, session)?, self.watcher.now() + timeout);
        let mut swipes_in_vain = 0;
        loop {
            let snapshot = self.watcher.settle()?;
            let nearest = match self.driver.locator(&snapshot, &target)?.find(&target)? {
                Search::Absent(_, nearest) | Search::Unsure(_, nearest) => nearest,
                _ => {
                    return self
                        .await_visible(&target, deadline.saturating_duration_since(self.watcher.now()));
                }
            };
            // A second try gives a list the time to load more.
            if swipes_in_vain == 2 || self.watcher.now() > deadline {
                let message = if swipes_in_vain == 2 {
                    "the page scrolls no further, and it is not there"
                } else {
                    "it did not come in time. Raise `timeout`"
                };
                self.show(&snapshot, nearest.iter().map(|candidate| candidate.bounds).collect());
                return Err(StepError::Missed { message: message.into(), selector: 0 });
            }
            let whole: Rect = snapshot.picture.frame.size().rect();
            let room: Rect = Rect::new(
                0.0,
                0.0,
                whole.x1,
                self.driver.keyboard(&snapshot.picture).map_or(whole.y1, |keyboard| keyboard.y0),
            );
            let [x, y] = direction.by(SCROLL_SHARE / 2.0);
            let end = |sign: f32| Point::new((0.5 + sign * x) * room.x1, (0.5 + sign * y) * room.y1);
            let after = self.gesture(
                Gesture::Swipe { from: end(1.0), to: end(-1.0), duration: SCROLL_TIME },
                &snapshot,
            )?;
            swipes_in_vain =
                if snapshot.coarse.changes(&after.coarse).is_empty() { swipes_in_vain + 1 } else { 0 };
        }
    }

    /// The target's text, once it is as `wanted`.
    fn read(
        &mut self,
        selector: &Selector,
        session: &Session,
        timeout: Duration,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<String, StepError> {
        let target = self.target(selector, session)?;
        let read = self.retry(&target, timeout, |_, _, locator| {
            let search = locator.find_value(&target)?;
            let Search::Found { candidate, .. } = search else { return Ok(Attempt::NotFound(search)) };
            let text = locator.screen.read(&candidate.bounds)?;
            Ok(if wanted(&text) {
                Attempt::Done(text, vec![candidate.bounds])
            } else {
                Attempt::NotYet(format!("it says “{text}”"), vec![candidate])
            })
        });
        read.map(|(text, _)| text)
    }

    fn screenshot(&mut self, name: &str) -> Result<(), StepError> {
        let snapshot = self.watcher.settle()?;
        let frame = self.driver.redacted(&snapshot.picture.frame, self.driver.keyboard(&snapshot.picture));
        Ok(flow::write_in(&self.runner.screenshots.join(format!("{name}.png")), &frame.to_png())?)
    }

    fn set_up(&mut self, step: &SetupStep, sentence: &str, session: &Session) -> Result<(), StepError> {
        let text = self.fill(step.text(), session)?;
        for setup in setups(step, text, session, &self.runner.variables).map_err(StepError::Failed)? {
            let input = Input::Setup(&setup);
            if let (Err(Error::Device(device::Error::ByHand)), Some(ask)) =
                (self.driver.check(input), self.runner.ask_user)
            {
                let answer = ask(sentence);
                self.watcher.note_input();
                return match answer {
                    Answer::Done => Ok(()),
                    Answer::Skip => Err(StepError::LeftOut),
                    Answer::Stop => Err(StepError::Stopped),
                };
            }
            if let Setup::Launch { app } = &setup {
                self.app = Some(app.clone());
            }
            if matches!(setup, Setup::Launch { .. } | Setup::OpenLink { .. }) {
                self.send(input)?;
            } else {
                self.retry_on_outage(|run| Ok(run.driver.send(input)?))?;
                self.watcher.note_input();
            }
        }
        Ok(())
    }
}

/// Matches `text` and nothing else, but for its spaces, which cannot be counted from pixels.
fn literal_pattern(text: &str) -> String {
    let plain = plain_text(text);
    let letters = plain.chars().filter(|letter| !letter.is_whitespace());
    letters.map(|letter| regex::escape(&letter.to_string())).collect::<Vec<_>>().join(r"\s*")
}
