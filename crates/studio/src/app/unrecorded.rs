//! What is typed while nothing records. Nothing tells whether that is a secret, so no kept frame shows it.

use std::sync::{Mutex, PoisonError};

use flow::Redactor;
use phone::Key;

use crate::mirror::Input;

#[derive(Default)]
pub(super) struct Unrecorded {
    /// Since the last touch or key.
    typing: Mutex<String>,
    earlier: Redactor,
}

impl Unrecorded {
    /// Says whether `input` ends some typing.
    pub(super) fn note(&self, input: &Input) -> bool {
        let mut typing = self.typing.lock().unwrap_or_else(PoisonError::into_inner);
        match input {
            Input::Type(text) => typing.push_str(text),
            Input::Press(Key::Backspace) => _ = typing.pop(),
            Input::Press(_) | Input::Touch(_) => {
                self.earlier.hide(&typing);
                return !std::mem::take(&mut *typing).is_empty();
            }
        }
        false
    }

    /// What the explorer typed.
    pub(super) fn include(&self, values: &Redactor) {
        self.earlier.include(values);
    }

    /// For all of it, up to now.
    pub(super) fn redactor(&self) -> Redactor {
        let redactor = Redactor::default();
        redactor.include(&self.earlier);
        redactor.hide(&self.typing.lock().unwrap_or_else(PoisonError::into_inner));
        redactor
    }
}
