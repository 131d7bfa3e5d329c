//! What each step does.

use std::time::Duration;

use locator::{Search, has_emoji, plain_text};
use phone::{Controls, Gesture, Key, Setup};
use screen::{Point, Rect};

use super::check::setups;
use super::seek::{Attempt, not_found, place, spot};
use super::watch::Sight;
use super::{Answer, Halt, Run, state};
use crate::step::{Action, Aim, Direction, Expected, Touch};
use crate::text::Text;
use crate::{Error, Session};

/// Of the room above the keyboard. Short and slow, so that no row flies past unseen.
const SCROLL_SHARE: f32 = 0.4;
const SCROLL_TIME: Duration = Duration::from_millis(600);

impl Run<'_, '_> {
    pub(super) fn act(&mut self, action: &Action, session: &Session, timeout: Duration) -> Result<(), Halt> {
        let has_one = |text: &Text| self.fill(text, session).is_ok_and(|text| has_emoji(&text));
        if action.sought_texts().into_iter().any(has_one) && !matches!(action, Action::AssertAbsent(..)) {
            self.unverified = Some("its emoji is not read, only its words");
        }
        match action {
            Action::Touch(touch, aim) => self.touch(*touch, aim, session, timeout, false),
            Action::Swipe { from, by, duration } => self.persist(|run| {
                let (from, sight) = run.point(from, session, timeout, false)?;
                let size = sight.picture.frame.size();
                let to =
                    place([from.x / size.width as f32 + by[0], from.y / size.height as f32 + by[1]], &sight);
                run.evidence.iter_mut().for_each(|evidence| evidence.marks.push(spot(to, &sight)));
                run.gesture(Gesture::Swipe { from, to, duration: *duration }, &sight).map(drop)
            }),
            Action::Drag { from, to } => self.persist(|run| run.drag(from, to, session, timeout)),
            Action::ScrollTo { aim, direction } => {
                self.persist(|run| run.scroll_to(aim, *direction, session, timeout))
            }
            Action::Type { text, into, secret } => {
                into.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.type_text(&self.fill(text, session)?, *secret, timeout)
            }
            Action::Clear(field) => {
                field.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.control(false, |controls| Ok(controls.clear_text()?)).map(drop)
            }
            Action::Key(key) => {
                self.control(*key == Key::Enter, |controls| Ok(controls.press(*key)?)).map(drop)
            }
            Action::WaitFor(aim) | Action::AssertVisible(aim) => {
                self.await_visible(&self.target(aim, session)?, timeout)
            }
            Action::AssertAbsent(aim, scope) => {
                self.await_absent(&self.target(aim, session)?, *scope, timeout)
            }
            Action::AssertText(aim, expected) => {
                let pattern = match expected {
                    Expected::Equals(text) => literal_pattern(&self.fill(text, session)?),
                    Expected::Matches(pattern) => plain_pattern(pattern),
                };
                let whole = regex::Regex::new(&format!("^(?:{pattern})$"))
                    .map_err(|error| Halt::Failed(error.to_string()))?;
                self.read(aim, session, timeout, |text| whole.is_match(plain_text(text).trim())).map(drop)
            }
            Action::AssertState { aim, on } => {
                let target = self.target(aim, session)?;
                self.retry(&target, timeout, |_, _, view| Ok(state::attempt(view, &target, *on)?)).map(drop)
            }
            Action::Read { aim, into } => {
                let text = self.read(aim, session, timeout, |text| !text.is_empty())?;
                self.runner.variables.set(into, &text);
                Ok(())
            }
            Action::Screenshot(name) => self.screenshot(name),
            _ => self.set_up(action, session),
        }
    }

    fn touch(
        &mut self,
        touch: Touch,
        aim: &Aim,
        session: &Session,
        timeout: Duration,
        is_field: bool,
    ) -> Result<(), Halt> {
        self.persist(|run| {
            let (point, sight) = run.point(aim, session, timeout, is_field)?;
            let gesture = match touch {
                Touch::Tap => Gesture::Tap(point),
                Touch::DoubleTap => Gesture::DoubleTap(point),
                Touch::LongPress => Gesture::LongPress(point),
            };
            run.gesture(gesture, &sight).map(drop)
        })
    }

    /// Makes it once, and waits for the answer.
    fn gesture(&mut self, gesture: Gesture, on: &Sight) -> Result<Sight, Halt> {
        let touches = self.runner.phone.touches.as_ref().ok_or(Error::NoInput)?;
        let is_press = !matches!(gesture, Gesture::Swipe { .. });
        self.watch.answer(is_press, || Ok(touches.touch(gesture, on.picture.geometry)?))
    }

    pub(super) fn control(
        &mut self,
        may_be_highlight: bool,
        input: impl Fn(&dyn Controls) -> Result<(), Halt>,
    ) -> Result<Sight, Halt> {
        let controls = self.runner.phone.controls.as_deref().ok_or(Error::NoInput)?;
        self.persist(|run| {
            run.watch.settle()?;
            run.watch.answer(may_be_highlight, || input(controls))
        })
    }

    fn drag(&mut self, from: &Aim, to: &Aim, session: &Session, timeout: Duration) -> Result<(), Halt> {
        let second = |halt| match halt {
            Halt::Missed { message, .. } => {
                Halt::Missed { message: format!("where to drop it: {message}"), aim: 1 }
            }
            halt => halt,
        };
        let (start, first) = self.point(from, session, timeout, false)?;
        let (end, sight) = self.point(to, session, timeout, false).map_err(second)?;
        if first.glance.differs_in(&sight.glance, &spot(start, &sight)) {
            return Err(Halt::Failed(
                "it moved while the place to drop it was sought. Put a `wait_for` for that before this step"
                    .into(),
            ));
        }
        self.evidence.iter_mut().for_each(|evidence| evidence.marks.push(spot(start, &sight)));
        self.gesture(Gesture::Drag { from: start, to: end }, &sight).map(drop)
    }

    fn scroll_to(
        &mut self,
        aim: &Aim,
        direction: Direction,
        session: &Session,
        timeout: Duration,
    ) -> Result<(), Halt> {
        let (target, deadline) = (self.target(aim, session)?, self.watch.now() + timeout);
        let mut swipes_in_vain = 0;
        loop {
            let sight = self.watch.settle()?;
            let nearest = match self.runner.locator.view(sight.picture.frame.clone()).find(&target)? {
                Search::Absent(nearest) => nearest,
                _ => {
                    return self.await_visible(&target, deadline.saturating_duration_since(self.watch.now()));
                }
            };
            // A second try gives a list the time to load more.
            if swipes_in_vain == 2 || self.watch.now() > deadline {
                let message = if swipes_in_vain == 2 {
                    "the page scrolls no further, and it is not there"
                } else {
                    "it did not come in time. Raise `timeout`"
                };
                self.show(&sight, nearest.iter().map(|candidate| candidate.bounds).collect());
                return Err(Halt::Missed { message: message.into(), aim: 0 });
            }
            let whole: Rect = sight.picture.frame.size().rect();
            let room: Rect =
                Rect::new(0.0, 0.0, whole.x1, self.keyboard(&sight).map_or(whole.y1, |keyboard| keyboard.y0));
            let [x, y] = direction.by(SCROLL_SHARE / 2.0);
            let end = |sign: f32| Point::new((0.5 + sign * x) * room.x1, (0.5 + sign * y) * room.y1);
            let after = self
                .gesture(Gesture::Swipe { from: end(1.0), to: end(-1.0), duration: SCROLL_TIME }, &sight)?;
            swipes_in_vain =
                if sight.glance.changes(&after.glance).is_empty() { swipes_in_vain + 1 } else { 0 };
        }
    }

    /// The target's text, once it is as `wanted`.
    fn read(
        &mut self,
        aim: &Aim,
        session: &Session,
        timeout: Duration,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<String, Halt> {
        let target = self.target(aim, session)?;
        let read = self.retry(&target, timeout, |_, _, view| {
            let search = if target.look.is_none() && target.text.is_some() {
                view.find(&target)?
            } else {
                view.find_slot(&target)?
            };
            let Search::Found { candidate, .. } = search else { return Ok(not_found(search)) };
            let text = view.read(&candidate.bounds)?;
            Ok(if wanted(&text) {
                Attempt::Done(text, vec![candidate.bounds])
            } else {
                Attempt::NotYet(format!("it says “{text}”"), vec![candidate])
            })
        });
        read.map(|(text, _)| text)
    }

    fn screenshot(&mut self, name: &str) -> Result<(), Halt> {
        let sight = self.watch.settle()?;
        let frame =
            self.runner.redactor.picture(&sight.picture.frame, self.keyboard(&sight), self.runner.locator);
        Ok(crate::edit::write_in(&self.runner.screenshots.join(format!("{name}.png")), &frame.to_png())?)
    }

    fn set_up(&mut self, action: &Action, session: &Session) -> Result<(), Halt> {
        action.texts().into_iter().try_for_each(|text| self.fill(text, session).map(drop))?;
        for setup in setups(action, session, &self.runner.variables, |text| self.fill(text, session).ok())
            .map_err(Halt::Failed)?
        {
            if let (Err(phone::Error::ByHand), Some(ask)) = (self.runner.can(&setup), self.runner.assistant) {
                let answer = ask(&action.to_string());
                self.watch.note_input();
                return match answer {
                    Answer::Done => Ok(()),
                    Answer::Skip => Err(Halt::LeftOut),
                    Answer::Stop => Err(Halt::Stopped),
                };
            }
            let input = |controls: &dyn Controls| Ok(controls.set_up(&setup)?);
            match &setup {
                Setup::Launch { app } => {
                    self.app = Some(app.clone());
                    self.control(false, input)?;
                }
                Setup::OpenLink { .. } => _ = self.control(false, input)?,
                _ => {
                    self.persist(|run| input(run.runner.phone.controls.as_deref().ok_or(Error::NoInput)?))?;
                    self.watch.note_input();
                }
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

/// Without typography, as the text is that it will be tried on.
fn plain_pattern(pattern: &str) -> String {
    let plain = |sign: char| match plain_text(&sign.to_string()) {
        plain if sign.is_ascii() || plain.is_empty() => sign.to_string(),
        plain => regex::escape(&plain),
    };
    pattern.chars().map(plain).collect()
}
