//! Collects keystrokes into one step, which is saved only when typing ends and it is known whether it is a secret.

use std::sync::atomic::AtomicBool;

use flow::{Action, Editor, Text};

use super::{Recorder, free_variable};
use crate::typing_result::TypingResult;
use crate::watcher::Snapshot;
use crate::{Error, Input, Redactor};

/// A field whose label has one of these words holds a secret, even if it is not masked.
const SECRET_LABELS: [&str; 4] = ["password", "passcode", "passphrase", "pin"];

/// Has no `Debug`, since it may hold a secret.
pub(super) struct Typing {
    pub text: String,
    before: Option<Snapshot>,
    secret: bool,
}

impl Recorder {
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let before = if self.typing.is_none() { self.at_rest() } else { None };
        self.driver.send(Input::Type { text, secret: self.secret })?;
        self.typing.get_or_insert(Typing { text: String::new(), before, secret: self.secret }).text += text;
        Ok(())
    }

    pub fn characters_typed(&self) -> usize {
        self.typing.as_ref().map_or(0, |typing| typing.text.chars().count())
    }

    /// Hides what is being typed, which may yet turn out to be a secret.
    pub fn hide_typing_in(&self, redactor: &Redactor) {
        self.typing.iter().for_each(|typing| redactor.hide(&typing.text));
    }

    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// Turning it on also covers what is being typed.
    pub fn set_secret(&mut self, secret: bool) {
        self.secret = secret;
        self.typing.iter_mut().for_each(|typing| typing.secret |= secret);
    }

    pub fn finish(&mut self, editor: &mut Editor) -> Result<(), Error> {
        let Some(Typing { text, before, secret }) =
            self.typing.take().filter(|typing| !typing.text.is_empty())
        else {
            return Ok(());
        };
        let sights = before.zip(self.at_rest());
        let keyboard = sights.as_ref().and_then(|(_, after)| self.driver.keyboard(&after.picture));
        let arrival = sights.as_ref().and_then(|(before, after)| {
            TypingResult::of(&text, [before, after], keyboard, &self.driver.perception).ok()
        });
        // Treat text as a secret unless the screen or the phone shows that it is not.
        let is_shown =
            matches!(arrival, Some(TypingResult::Seen | TypingResult::Garbled(_) | TypingResult::Unread(_)));
        let is_masked = secret || self.may_be_masked(editor) || arrival == Some(TypingResult::Masked);
        if !is_masked && !self.dump.focus_is_password(&self.driver).unwrap_or(!is_shown) {
            return self.add(
                editor,
                &Action::Type { text: Text::literal(&text), into: None, secret: false },
                0,
            );
        }
        self.driver.redactor.hide(&text);
        if let Some((before, after)) = sights {
            self.driver.hide_field(&before, &after);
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
            .before_cursor()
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

    pub(super) fn at_rest(&self) -> Option<Snapshot> {
        self.driver.watcher(&AtomicBool::new(false)).settle().ok()
    }
}
