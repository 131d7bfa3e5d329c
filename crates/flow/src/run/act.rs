//! What each step does.

use std::sync::Arc;
use std::time::Duration;

use locator::Search;
use phone::{Controls, Gesture, Key, Setup};
use screen::{Point, Rect};

use super::check::setups;
use super::seek::{Attempt, not_found, place, spot};
use super::watch::Sight;
use super::{Answer, Halt, Run, state};
use crate::step::{Action, Aim, Direction, Expected, Touch};
use crate::{Error, Session};

/// Of the room above the keyboard. Short and slow, so that no row flies past unseen.
const SCROLL_SHARE: f32 = 0.4;
const SCROLL_TIME: Duration = Duration::from_millis(600);

impl Run<'_, '_> {
    pub(super) fn act(&mut self, action: &Action, session: &Session, timeout: Duration) -> Result<(), Halt> {
        match action {
            Action::Touch(touch, aim) => self.touch(*touch, aim, session, timeout, false),
            Action::Swipe { from, by, duration } => {
                let (from, sight) = self.point(from, session, timeout, false)?;
                let size = sight.picture.frame.size();
                let to =
                    place([from.x / size.width as f32 + by[0], from.y / size.height as f32 + by[1]], &sight);
                self.evidence.iter_mut().for_each(|evidence| evidence.marks.push(spot(to, &sight)));
                self.gesture(Gesture::Swipe { from, to, duration: *duration }, &sight).map(drop)
            }
            Action::Drag { from, to } => self.drag(from, to, session, timeout),
            Action::ScrollTo { aim, direction } => self.scroll_to(aim, *direction, session, timeout),
            Action::Type { text, into, secret } => {
                into.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.type_text(&self.fill(text, session)?, *secret)
            }
            Action::Clear(field) => {
                field.iter().try_for_each(|field| self.touch(Touch::Tap, field, session, timeout, true))?;
                self.control(false, |controls| Ok(controls.clear_text()?))
            }
            Action::Key(key) => self.control(*key == Key::Enter, |controls| Ok(controls.press(*key)?)),
            Action::WaitFor(aim) | Action::AssertVisible(aim) | Action::AssertAbsent(aim) => {
                let (target, wanted) =
                    (self.target(aim, session)?, !matches!(action, Action::AssertAbsent(_)));
                let attempt = self.retry(timeout, |_, _, view| {
                    Ok(match (view.find(&target)?, wanted) {
                        (Search::Found { candidate, .. }, true) => Attempt::Done((), vec![candidate.bounds]),
                        (Search::Ambiguous(all), true) => {
                            Attempt::Done((), all.iter().map(|one| one.bounds).collect())
                        }
                        (Search::Ambiguous(all), false) => {
                            Attempt::NotYet(format!("it is on the screen {} times", all.len()), all)
                        }
                        (Search::Absent(_), false) => Attempt::Done((), vec![]),
                        (search, _) => not_found(search),
                    })
                });
                attempt.map(drop)
            }
            Action::AssertText(aim, expected) => {
                let pattern = match expected {
                    Expected::Equals(text) => literal_pattern(&self.fill(text, session)?),
                    Expected::Matches(pattern) => pattern.clone(),
                };
                let whole = regex::Regex::new(&format!("^(?:{pattern})$"))
                    .map_err(|error| Halt::Failed(error.to_string()))?;
                self.read(aim, session, timeout, |text| whole.is_match(text)).map(drop)
            }
            Action::AssertState { aim, on } => {
                let target = self.target(aim, session)?;
                self.retry(timeout, |_, _, view| Ok(state::attempt(view, &target, *on)?)).map(drop)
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
        let (point, sight) = self.point(aim, session, timeout, is_field)?;
        let gesture = match touch {
            Touch::Tap => Gesture::Tap(point),
            Touch::DoubleTap => Gesture::DoubleTap(point),
            Touch::LongPress => Gesture::LongPress(point),
        };
        self.gesture(gesture, &sight).map(drop)
    }

    /// Makes it once, and waits for the answer.
    fn gesture(&mut self, gesture: Gesture, on: &Sight) -> Result<Sight, Halt> {
        self.watch.look()?;
        self.runner.phone.touches.as_ref().ok_or(Error::NoInput)?.touch(gesture, on.picture.geometry)?;
        Ok(self.watch.answer(on, !matches!(gesture, Gesture::Swipe { .. }))?)
    }

    pub(super) fn control(
        &mut self,
        may_be_highlight: bool,
        input: impl FnOnce(&dyn Controls) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let before = self.watch.settle()?;
        input(&**self.runner.phone.controls.as_ref().ok_or(Error::NoInput)?)?;
        Ok(self.watch.answer(&before, may_be_highlight).map(drop)?)
    }

    fn drag(&mut self, from: &Aim, to: &Aim, session: &Session, timeout: Duration) -> Result<(), Halt> {
        let second = |halt| match halt {
            Halt::Missed { message, candidates, .. } => {
                Halt::Missed { message: format!("where to drop it: {message}"), aim: 1, candidates }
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
        let (target, deadline) = (self.target(aim, session)?, self.watch.clock.now() + timeout);
        let mut swipes_in_vain = 0;
        loop {
            let sight = self.watch.settle()?;
            let nearest = match self.runner.locator.view(sight.picture.frame.clone()).find(&target)? {
                Search::Absent(nearest) => nearest,
                _ => {
                    return self.act(
                        &Action::AssertVisible(aim.clone()),
                        session,
                        deadline.saturating_duration_since(self.watch.clock.now()),
                    );
                }
            };
            // A second try gives a list the time to load more.
            if swipes_in_vain == 2 || self.watch.clock.now() > deadline {
                let message = if swipes_in_vain == 2 {
                    "the page scrolls no further, and it is not there"
                } else {
                    "it did not come in time. Raise `timeout`"
                };
                self.show(&sight, nearest.iter().map(|candidate| candidate.bounds).collect());
                return Err(Halt::Missed { message: message.into(), aim: 0, candidates: nearest });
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
        let read = self.retry(timeout, |_, _, view| {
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
        // The veil knows its fields in the pixels of the stream, which a still may not share.
        let frame = if self.veil.is_empty() {
            self.runner.phone.shows.still()?
        } else {
            Arc::clone(&sight.picture.frame)
        };
        let frame = self.veil.picture(&frame, self.keyboard(&sight), self.runner.locator);
        Ok(crate::edit::write_in(&self.runner.screenshots.join(format!("{name}.png")), &frame.to_png())?)
    }

    fn set_up(&mut self, action: &Action, session: &Session) -> Result<(), Halt> {
        action.texts().into_iter().try_for_each(|text| self.fill(text, session).map(drop))?;
        for setup in setups(action, session, &self.runner.variables, |text| self.fill(text, session).ok())
            .map_err(Halt::Failed)?
        {
            if let (Err(phone::Error::ByHand), Some(ask)) = (self.runner.can(&setup), self.runner.assistant) {
                return match ask(&action.to_string()) {
                    Answer::Done => Ok(()),
                    Answer::Skip => Err(Halt::LeftOut),
                    Answer::Stop => Err(Halt::Stopped),
                };
            }
            let input = |controls: &dyn Controls| Ok(controls.set_up(&setup)?);
            match &setup {
                Setup::Launch { app } => {
                    self.app = Some(app.clone());
                    self.control(false, input)?
                }
                Setup::OpenLink { .. } => self.control(false, input)?,
                _ => input(&**self.runner.phone.controls.as_ref().ok_or(Error::NoInput)?)?,
            }
        }
        Ok(())
    }
}

/// Matches `text` and nothing else, but for its spaces, which cannot be counted from pixels.
fn literal_pattern(text: &str) -> String {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    letters.map(|letter| regex::escape(&letter.to_string())).collect::<Vec<_>>().join(r"\s*")
}
