//! Retries a step when the phone disconnects, freezes or rotates in the middle of it.

use super::{Run, StepError};
use crate::watcher::QUIET;

/// Each waits for the phone to be back, so only one that keeps going away uses them up.
const MAX_TRIES: usize = 5;

impl Run<'_, '_> {
    /// Repeats `work`, including its search, whenever its final input was not sent.
    pub(super) fn retry_on_outage<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, StepError>,
    ) -> Result<T, StepError> {
        for _ in 1..MAX_TRIES {
            match work(self) {
                Err(StepError::Unsent(_)) => {
                    self.watcher.note_input();
                    self.watcher.settle_for(2 * QUIET)?;
                }
                done => return done,
            }
        }
        work(self)
    }
}
