//! Text typed while not recording. It may be a secret, so it is blanked in every kept frame.

use device::Key;
use parking_lot::Mutex;
use runner::Redactor;

use crate::mirror::UserInput;

#[derive(Default)]
pub(super) struct Unrecorded {
    /// Since the last touch or key.
    typing: Mutex<String>,
    earlier: Redactor,
}

impl Unrecorded {
    /// Returns whether `input` ends some typing.
    pub(super) fn note(&self, input: &UserInput) -> bool {
        let mut typing = self.typing.lock();
        match input {
            UserInput::Type(text) => typing.push_str(text),
            UserInput::Press(Key::Backspace) => _ = typing.pop(),
            UserInput::Press(_) | UserInput::Touch(_) => {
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

    /// A redactor for everything typed so far.
    pub(super) fn redactor(&self) -> Redactor {
        let redactor = Redactor::default();
        redactor.include(&self.earlier);
        redactor.hide(&self.typing.lock());
        redactor
    }
}
