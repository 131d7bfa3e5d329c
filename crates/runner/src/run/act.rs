//! What each step does.

use std::time::Duration;

use device::{Gesture, Key};
use flow::{Action, Expected, Script, Selector, Session, Touch};
use locator::{Search, whole_pattern};
use perception::plain_text;
use script::Value;

use super::search::{Attempt, place, spot};
use super::{Run, StepError, state};
use crate::Input;
use crate::watcher::QUIET;

impl Run<'_, '_> {
    pub(super) fn act(
        &mut self,
        action: &Action,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), StepError> {
        match action {
            Action::Touch(touch, selector) => self.touch(*touch, selector, session, timeout, false),
            Action::Swipe { from, by, duration } => self.retry_on_outage(|run| {
                let (from, snapshot) = run.point(from, session, timeout, false)?;
                let size = snapshot.picture.frame.size();
                let to = place(
                    [from.x / size.width as f32 + by[0], from.y / size.height as f32 + by[1]],
                    &snapshot,
                );
                run.mark(spot(to, &snapshot));
                run.gesture(Gesture::Swipe { from, to, duration: *duration }, &snapshot).map(drop)
            }),
            Action::Drag { from, to } => self.retry_on_outage(|run| run.drag(from, to, session, timeout)),
            Action::ScrollTo { selector, direction, list, centre, either_way } => {
                let (target, list) = (
                    self.target(selector, session)?,
                    list.as_ref().map(|list| self.target(list, session)).transpose()?,
                );
                let lane = list.map(|list| self.lane_of(&list, *direction, timeout)).transpose()?;
                let turn = either_way.then(|| direction.opposite());
                self.retry_on_outage(|run| run.scroll_to(&target, (*direction, turn), lane, *centre, timeout))
            }
            Action::SetSlider { selector, to } => {
                let target = self.target(selector, session)?;
                self.retry_on_outage(|run| run.set_slider(&target, *to, timeout))
            }
            Action::Type { text, into, secret } => {
                self.upcoming.types = true;
                into.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                let text = self.fill(text, session)?;
                self.type_text(&text, *secret || self.driver.redactor.is_in(&text), timeout)
            }
            Action::Clear(field) => {
                field.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.send(Input::ClearText).map(drop)
            }
            Action::Key(key) => self.send(Input::Press(*key)).map(drop),
            Action::HideKeyboard => self.hide_keyboard(timeout),
            Action::Wait(time) => {
                Ok(self.watcher.pause(*time).and_then(|()| self.watcher.settle()).map(drop)?)
            }
            Action::WaitFor(selector) | Action::AssertVisible(selector) => {
                let target = self.target(selector, session)?;
                self.await_visible(&target, timeout)
            }
            Action::AssertAbsent(selector, scope) => {
                self.await_absent(&self.resolve(selector, session)?, *scope, timeout)
            }
            Action::AssertNever { selector, scope, time } => {
                let target = self.resolve(selector, session)?;
                self.watch_absent(&target, *scope, *time)?;
                self.await_absent(&target, *scope, timeout)
            }
            Action::AssertText(selector, expected) => {
                let pattern = match expected {
                    Expected::Equals(text) => {
                        let text = self.fill(text, session)?;
                        self.runner.check_words(&text).map_err(StepError::Failed)?;
                        self.note_emoji(&text);
                        literal_pattern(&text)
                    }
                    Expected::Matches(pattern) => self.fill_as(pattern, true, session)?,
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
                self.store(into, &text);
                Ok(())
            }
            Action::ReadSlider { selector, into } => {
                let target = self.target(selector, session)?;
                let (slider, _) = self.slider(&target, timeout)?;
                self.store(into, &format!("{:.0}", 100.0 * slider.value()));
                Ok(())
            }
            Action::AssertTrue(text) => match self.truth(text, session)? {
                // A misspelt name is `undefined`, which differs from everything.
                Value { unknown_name: Some(name), .. } => Err(StepError::missed(format!(
                    "it uses {name}, which has no value. Check its spelling, or give it one"
                ))),
                Value { is_true: false, .. } => {
                    Err(StepError::missed(format!("it is false{}", self.values_in(text, session))))
                }
                _ => Ok(()),
            },
            Action::Fail(message) => Err(StepError::Failed(message.clone())),
            Action::Set(assignments) => self.assign(assignments, session),
            Action::Script { script, with } => self.in_scope(|run| {
                run.assign(with, session)?;
                run.evaluate(
                    match script {
                        Script::Inline(source) => source,
                        Script::File(path) => &session.scripts[path],
                    },
                    session,
                )
                .map(drop)
            }),
            Action::Screenshot(name) => self.screenshot(name),
            Action::AssertScreenshot { name, ignore, tolerance } => {
                self.assert_screenshot(name, ignore, *tolerance, session, timeout)
            }
            Action::Setup(step) => self.set_up(step, session),
            Action::Repeat { .. }
            | Action::Retry { .. }
            | Action::If { .. }
            | Action::While { .. }
            | Action::Run { .. } => {
                unreachable!("`Run::step` opens blocks")
            }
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

    fn drag(
        &mut self,
        from: &Selector,
        to: &Selector,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let (start, first) = self.point(from, session, timeout, false)?;
        let (end, snapshot) = self
            .point(to, session, timeout, false)
            .map_err(|error| error.of_second_target("where to drop it"))?;
        if first.coarse.differs_in(&snapshot.coarse, &spot(start, &snapshot)) {
            return Err(StepError::Failed(
                "it moved while the place to drop it was sought. Put a `wait_for` for that before this step"
                    .into(),
            ));
        }
        self.mark(spot(start, &snapshot));
        self.gesture(Gesture::Drag { from: start, to: end }, &snapshot).map(drop)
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

    /// Back closes a keyboard, but without one it would leave the page.
    fn hide_keyboard(&mut self, timeout: Duration) -> Result<(), StepError> {
        let mut snapshot = self.settle()?;
        if !self.driver.is_keyboard_up(&snapshot.picture)? {
            return Ok(());
        }
        let deadline = self.watcher.now() + timeout;
        snapshot = self.send(Input::Press(Key::Back))?;
        while self.driver.is_keyboard_up(&snapshot.picture)? {
            if self.watcher.now() >= deadline {
                return Err(StepError::missed("the keyboard stays up. Tap beside the field instead"));
            }
            self.watcher.pause(QUIET)?;
            snapshot = self.settle()?;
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
