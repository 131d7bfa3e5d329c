//! Sends an input, and waits for the app's response. The next step's target is sought meanwhile.

use device::{Gesture, Key};
use flow::{Action, Session, Step, Text, variable_value};
use locator::{Locator, Selector as Target};
use perception::{Layer, Screen};
use screen::{Class, Point, Rect};

use super::{Run, StepError};
use crate::{Input, Snapshot};

/// What is known of the step after the current one.
#[derive(Default)]
pub(super) struct Upcoming {
    target: Option<Target>,
    /// Whether it types into whatever has the focus.
    pub types: bool,
}

impl Run<'_, '_> {
    /// No script is run for it, since that step has not begun.
    pub(super) fn foresee(&mut self, step: Option<&Step>, session: &Session) {
        let value = |name: &str| variable_value(name, &self.runner.variables, self.top, session);
        let fill = |text: &Text, _| Ok::<_, String>(text.sketched(|name| value(name)));
        let selector = step.and_then(|step| step.action.selectors().first().copied());
        self.upcoming = Upcoming {
            target: selector.and_then(|selector| session.resolve(selector, fill).ok()),
            types: step.is_some_and(|step| matches!(step.action, Action::Type { into: None, .. })),
        };
    }

    /// Sends the gesture once.
    pub(super) fn gesture(&mut self, gesture: Gesture, on: &Snapshot) -> Result<Snapshot, StepError> {
        let input = Input::Touch(gesture, on.picture.geometry);
        let before = self.watcher.send(|| Ok::<_, StepError>(self.driver.send(input)?))?;
        let after = self.settle_ahead()?;
        let is_over = match gesture {
            Gesture::Swipe { .. } => true,
            _ if after.is_moving() => true,
            Gesture::Tap(point) if after.differs_slightly(on) => self.is_response(point, on, &after)?,
            _ => false,
        };
        Ok(if is_over { after } else { self.watcher.outlast_highlight(&before)? })
    }

    /// Sends what is no touch, once the screen is still.
    pub(super) fn send(&mut self, input: Input) -> Result<Snapshot, StepError> {
        let is_press =
            matches!(input, Input::Press(Key::Enter) | Input::Type { text: "\n" | "\r\n" | "\t", .. });
        self.retry_on_outage(|run| {
            run.settle()?;
            let before = run.watcher.send(|| Ok::<_, StepError>(run.driver.send(input)?))?;
            let after = run.settle_ahead()?;
            Ok(if is_press && !after.is_moving() { run.watcher.outlast_highlight(&before)? } else { after })
        })
    }

    /// Nothing is decided on what is found ahead. It only fills the caches that the real search will use.
    pub(super) fn settle_ahead(&mut self) -> Result<Snapshot, StepError> {
        if let Some(preview) = self.watcher.preview()? {
            let locator = Locator::new(self.driver.screen(&preview)?);
            self.upcoming.target.iter().for_each(|target| _ = locator.find(target));
        }
        Ok(self.watcher.settle()?)
    }

    /// The screen at rest. A video or a clock never rests, so that is waited out only once after an input.
    pub(super) fn settle(&mut self) -> Result<Snapshot, StepError> {
        if let Some(snapshot) = self.watcher.in_steady_motion()? {
            let screen = self.driver.screen(&snapshot)?;
            let verdicts = snapshot.motion.iter().map(|area| screen.is_content(area));
            if !verdicts.collect::<Result<Vec<_>, _>>()?.contains(&false) {
                return Ok(snapshot);
            }
        }
        Ok(self.watcher.settle()?)
    }

    /// Whether a slight change after a tap is surely more than a highlight, so that no late page is to be expected.
    fn is_response(&self, tap: Point, before: &Snapshot, after: &Snapshot) -> Result<bool, StepError> {
        let (old, new) = (self.driver.screen(before)?, self.driver.screen(after)?);
        let touched = |screen: &Screen, is_kind: fn(&Class) -> bool| {
            screen.elements().iter().find(|own| is_kind(&own.class) && own.bounds.contains(tap)).cloned()
        };
        let [was_on, is_on] = [&old, &new].map(|screen| touched(screen, Class::has_state)?.on);
        let has_flipped = was_on.zip(is_on).is_some_and(|(was_on, is_on)| was_on != is_on);
        // Typing has a check of its own.
        let awaits_text = self.upcoming.types && touched(&old, |class| *class == Class::TEXT_FIELD).is_some();
        if has_flipped || awaits_text || !new.reads() {
            return Ok(has_flipped || awaits_text);
        }
        // A button's new words alone may be "Sending…". With a count elsewhere, they are its result.
        let (here, elsewhere): (Vec<Rect>, _) = before
            .coarse
            .changes(&after.coarse)
            .into_iter()
            .partition(|band| (band.y0..band.y1).contains(&tap.y));
        let has_new_words = |band: &Rect| {
            let says = |screen: &Screen| {
                let lines = screen.line_boxes().filter(|line| line.intersection(band).area() > 0.0);
                screen.text(&Vec::from_iter(lines.copied())).ok().flatten()
            };
            new.layer_at(band.centre()) != Layer::System
                && says(&old).zip(says(&new)).is_some_and(|(a, b)| a != b)
        };
        Ok(!elsewhere.is_empty() && here.iter().any(has_new_words) && elsewhere.iter().any(has_new_words))
    }
}
