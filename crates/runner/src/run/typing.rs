//! Typing, and seeing that the text arrived.

use std::time::Duration;

use super::{Run, StepError};
use crate::Input;
use crate::typing_result::TypingResult;
use crate::watcher::{LONG_QUIET, Snapshot};

const KEYS: [char; 3] = ['\r', '\n', '\t'];

impl Run<'_, '_> {
    pub(super) fn type_text(&mut self, text: &str, secret: bool, timeout: Duration) -> Result<(), StepError> {
        self.driver.check(Input::Type { text, secret })?;
        if secret {
            self.driver.redactor.hide(text);
        }
        // Enter and Tab may leave the field, so each line is checked before its key.
        for line in text.split_inclusive(['\n', '\t']) {
            let (words, key) = line.split_at(line.trim_end_matches(KEYS).len());
            if !words.is_empty() {
                self.type_line(words, secret, timeout)?;
            }
            if !key.is_empty() {
                self.send(Input::Type { text: key, secret })?;
            }
        }
        Ok(())
    }

    fn type_line(&mut self, text: &str, secret: bool, timeout: Duration) -> Result<(), StepError> {
        let before = self.settle()?;
        let typed = self.send(Input::Type { text, secret });
        let arrived = typed.and_then(|after| self.await_typed(text, secret, &before, after, timeout));
        // Also where typing broke off, with a part of the secret on the screen.
        if let Some(after) = self.watcher.newest.as_ref().filter(|_| secret) {
            self.driver.hide_field(&before, after);
        }
        arrived
    }

    fn await_typed(
        &mut self,
        text: &str,
        secret: bool,
        before: &Snapshot,
        mut after: Snapshot,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let (deadline, mut has_rested) = (self.watcher.now() + timeout, false);
        let why = loop {
            let is_late = self.watcher.now() >= deadline;
            match TypingResult::of(
                text,
                [before, &after],
                self.driver.keyboard(&after.picture),
                &self.driver.perception,
            )? {
                TypingResult::Seen | TypingResult::Masked => return Ok(()),
                // Look for longer, to learn which parts move by themselves.
                _ if !has_rested => {}
                TypingResult::Unread(why) | TypingResult::Unseen(why) => {
                    self.notes.unverified = Some(why);
                    return Ok(());
                }
                TypingResult::Missing if text.trim().is_empty() => {
                    self.notes.unverified = Some("spaces cannot be seen");
                    return Ok(());
                }
                TypingResult::Garbled(_) if is_late && secret => {
                    break "the field says something else".into();
                }
                TypingResult::Garbled(said) if is_late => break format!("the field says “{said}”"),
                TypingResult::Missing if is_late => break "the text did not arrive".into(),
                TypingResult::Garbled(_) | TypingResult::Missing => {
                    _ = self.watcher.wait_for_change(&after, LONG_QUIET)?
                }
            }
            (after, has_rested) = (self.watcher.settle_for(LONG_QUIET)?, true);
        };
        let fix = match self.driver.types_by_touch() {
            true => "Check the rig's keyboard and calibration",
            false => {
                "Check that a field has the focus, or name it by `into`, and that it takes such text. A field that has the focus already may lose it by `into`"
            }
        };
        Err(StepError::Failed(format!("{why}. {fix}")))
    }
}
