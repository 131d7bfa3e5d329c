//! Keystrokes gather into one step. It stays in memory until it ends, since only then is it known whether it is a secret.

use std::sync::atomic::AtomicBool;

use phone::Picture;
use screen::Rect;

use super::{Recorder, free_variable};
use crate::run::Watch;
use crate::step::Action;
use crate::text::Text;
use crate::veil::typed_into;
use crate::{Editor, Error};

/// Words of a field's label that make it a secret's, whatever it shows.
const SECRET_LABELS: [&str; 4] = ["password", "passcode", "passphrase", "pin"];

/// Has no `Debug`, since it may hold a secret.
pub(super) struct Typing {
    pub text: String,
    before: Option<Picture>,
    secret: bool,
}

impl Recorder {
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let before = if self.typing.is_none() { self.at_rest() } else { None };
        self.controls()?.type_text(text)?;
        self.typing.get_or_insert(Typing { text: String::new(), before, secret: self.secret }).text += text;
        Ok(())
    }

    /// How many characters wait to become a step.
    pub fn characters_typed(&self) -> usize {
        self.typing.as_ref().map_or(0, |typing| typing.text.chars().count())
    }

    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// Turning it on also covers what is being typed.
    pub fn set_secret(&mut self, secret: bool) {
        self.secret = secret;
        self.typing.iter_mut().for_each(|typing| typing.secret |= secret);
    }

    /// Makes a step of what has been typed.
    pub fn finish(&mut self, editor: &mut Editor) -> Result<(), Error> {
        let Some(Typing { text, before, secret }) =
            self.typing.take().filter(|typing| !typing.text.is_empty())
        else {
            return Ok(());
        };
        let pictures = before.zip(self.at_rest());
        let keyboard = pictures.as_ref().and_then(|(_, after)| self.keyboard(after));
        // With no picture there is no telling, and a needless secret costs less than a leaked one.
        let shows_dots = || {
            pictures.as_ref().is_none_or(|(before, after)| {
                let view = self.locator.view(after.frame.clone());
                let bands = typed_into(&before.frame, &after.frame, keyboard);
                // Suggestions and icons have dots too, but then the text itself can be read.
                let is_typed = |(line, read): &(Rect, String)| {
                    bands.iter().any(|band| band.contains(line.centre()))
                        && read.split_whitespace().eq(text.split_whitespace())
                };
                bands.iter().any(|band| view.is_masked(band))
                    && !view.texts().unwrap_or_default().iter().any(is_typed)
            })
        };
        if !(secret || self.may_be_masked(editor) || shows_dots() || self.dump.focus_is_password(&self.phone))
        {
            return self.add(
                editor,
                &Action::Type { text: Text::literal(&text), into: None, secret: false },
                0,
            );
        }
        self.veil.hide(&text);
        if let Some((before, after)) = pictures {
            self.veil.hide_field(&before.frame, &after.frame, keyboard, &self.locator);
        }
        // A password that is typed again to confirm it is the same variable.
        let same =
            editor.session().secrets().into_iter().find(|name| self.variables.get(name) == Some(&text));
        let name = same.map_or_else(|| free_variable(editor.session(), "password"), String::from);
        self.variables.set(&name, &text);
        self.add(editor, &Action::Type { text: Text::variable(&name), into: None, secret: true }, 0)
    }

    /// Whether the last step tapped a field whose label asks for a secret.
    pub(super) fn may_be_masked(&self, editor: &Editor) -> bool {
        let last = editor
            .session()
            .flow
            .steps
            .last()
            .filter(|step| matches!(step.action, Action::Touch(..) | Action::Clear(_)));
        let label = last
            .and_then(|step| step.action.texts().first().map(|text| text.to_string().to_lowercase()))
            .unwrap_or_default();
        label
            .rsplit(|letter: char| !letter.is_alphabetic())
            .find(|word| !word.is_empty())
            .is_some_and(|word| SECRET_LABELS.contains(&word))
            && !label.contains("forgot")
    }

    pub(super) fn at_rest(&self) -> Option<Picture> {
        Some(Watch::of(&*self.phone.shows, &AtomicBool::new(false)).settle().ok()?.picture)
    }
}
