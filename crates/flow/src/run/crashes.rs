//! Watching the phone's log for the app's crash. Where there is a log, no run passes without it.

use phone::{AppFailure, Controls};

use super::{Run, StepError};
use crate::Error;

impl<'a> Run<'_, 'a> {
    /// Before the first step.
    pub(super) fn begin_crash_watch(&mut self) -> Result<(), StepError> {
        let Some(controls) = self.logging().filter(|_| self.log.is_none()) else { return Ok(()) };
        self.log = Some(self.read_log(|| controls.mark_log())?);
        self.app = controls.app_in_front().ok().flatten();
        Ok(())
    }

    /// After each step.
    pub(super) fn check_for_crash(&mut self) -> Result<(), StepError> {
        let Some((controls, mark)) = self.logging().zip(self.log.clone()) else { return Ok(()) };
        let app = self.app.clone();
        let name = app.as_deref().unwrap_or("an app");
        match self.read_log(|| controls.failure_since(&mark, app.as_deref()))? {
            Some(AppFailure::Crashed { reason }) => {
                Err(StepError::Failed(format!("{name} crashed: {reason}")))
            }
            Some(AppFailure::NotResponding) => Err(StepError::Failed(format!("{name} is not responding"))),
            None => Ok(()),
        }
    }

    fn logging(&self) -> Option<&'a dyn Controls> {
        self.runner.phone.controls.as_deref().filter(|controls| controls.has_log())
    }

    /// Waits out an outage, and tries once more after any other failure.
    fn read_log<T>(&mut self, read: impl Fn() -> Result<T, phone::Error>) -> Result<T, StepError> {
        self.despite_outages(|_| {
            read().or_else(|error| if error.is_outage() { Err(error) } else { read() }).map_err(|error| {
                match error.is_outage() {
                    true => error.into(),
                    false => StepError::Unwatched(Error::Unwatched(error).to_string()),
                }
            })
        })
    }
}
