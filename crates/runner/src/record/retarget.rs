//! Records the target of a step that is already there.

use std::sync::Arc;

use flow::{Action, Editor, Selector, Text};
use locator::{Locator, Purpose, Search};
use screen::{Frame, Point};

use super::Recorder;
use crate::{Error, Sighting};

impl Recorder {
    /// Replaces a step's target with what is `at` a point of `frame`. Touches nothing.
    pub fn pick_again(
        &mut self,
        editor: &mut Editor,
        step: usize,
        selector: usize,
        frame: Arc<Frame>,
        at: Point,
    ) -> Result<(), Error> {
        self.hide_secrets_of(editor.session());
        let action = editor.session().flow.steps.get(step).map(|step| &step.action);
        let old =
            action.and_then(|action| action.selectors().get(selector).copied().cloned()).unwrap_or_default();
        let purpose = action.map_or(Purpose::Check, purpose);
        let screen = self.driver.perception.screen(self.driver.redacted_for_targets(&frame, None))?;
        let new = self.selector(editor, &frame, &screen, at, purpose)?;
        // What the user made a variable stays one.
        let variable = |text: Option<Text>| text.filter(|text| text.filled(|_| None).is_err());
        let label = |selector: &Selector| selector.near()?.only_text().cloned();
        let near = variable(label(&old)).or(label(&new));
        let text = variable(old.text).filter(|_| purpose != Purpose::Value).or(new.text.clone());
        Ok(editor.replace_selector(step, selector, &Selector { text, ..new }.with_near(near))?)
    }

    /// Gives the written target of `step` a look, unless the step would then ask for less or for something else.
    pub fn add_look(&mut self, editor: &mut Editor, step: usize, seen: &Sighting) -> Result<(), Error> {
        let Some(action) = editor.session().flow.steps.get(step).map(|step| step.action.clone()) else {
            return Ok(());
        };
        let [old] = action.selectors()[..] else { return Ok(()) };
        if !old.is_simple() || old.look.is_some() || old.at.is_some() || !action.blocks().is_empty() {
            return Ok(());
        }
        let (screen, purpose) = (self.driver.perception.screen(seen.frame.clone())?, purpose(&action));
        let new = self.selector(editor, &seen.frame, &screen, seen.at, purpose)?;
        let says_as_much = (old.text.is_none() || old.text == new.text)
            && (old.icon.is_none() || old.icon == new.icon)
            && (old.class.is_none() || old.class == new.class)
            && (old.near().is_none() || old.near() == new.near());
        // `into: Name` is recorded as the field that has this label.
        let names_its_field = matches!(action, Action::Type { .. } | Action::Clear(_))
            && old.only_text().is_some_and(|text| Some(text) == new.near().and_then(Selector::only_text));
        if !says_as_much && !names_its_field {
            return Ok(());
        }
        editor.replace_selector(step, 0, &new)?;
        let recorded = editor.session().resolve(&new, |text, _| text.filled(|_| None).map_err(drop));
        let search = recorded.ok().map(|target| Locator::new(screen).find(&target)).transpose()?;
        if !matches!(search, Some(Search::Found { candidate, .. }) if candidate.bounds.contains(seen.at)) {
            editor.undo()?;
        }
        Ok(())
    }
}

fn purpose(action: &Action) -> Purpose {
    match action {
        Action::AssertText(..) | Action::Read { .. } | Action::Clear(_) => Purpose::Value,
        Action::Touch(..) | Action::Swipe { .. } | Action::Drag { .. } | Action::Type { .. } => {
            Purpose::Touch
        }
        _ => Purpose::Check,
    }
}
