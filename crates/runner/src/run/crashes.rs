//! Watching the phone's log for the app's crash. Where there is a log, no run passes without it.

use device::AppFailure;

use super::{Run, StepError};
use crate::{Driver, Error};

impl Run<'_, '_> {
    pub(super) fn begin_crash_watch(&mut self) -> Result<(), StepError> {
        if self.log.is_none() && self.driver.has_log() {
            self.log = self.read_log(Driver::mark_log)?;
            self.app = self.driver.app_in_front().ok().flatten();
        }
        Ok(())
    }

    pub(super) fn check_for_crash(&mut self) -> Result<(), StepError> {
        let Some(mark) = self.log.clone() else { return Ok(()) };
        let app = self.app.clone();
        let name = app.as_deref().unwrap_or("an app");
        match self.read_log(|driver| driver.failure_since(&mark, app.as_deref()))? {
            Some(AppFailure::Crashed { reason }) => {
                Err(StepError::Failed(format!("{name} crashed: {reason}")))
            }
            Some(AppFailure::NotResponding) => Err(StepError::Failed(format!("{name} is not responding"))),
            None => Ok(()),
        }
    }

    /// Waits out an outage, and tries once more after any other failure.
    fn read_log<T>(&mut self, read: impl Fn(&Driver) -> Result<T, device::Error>) -> Result<T, StepError> {
        self.retry_on_outage(|run| match read(run.driver) {
            Err(error @ device::Error::Unreachable(_)) => Err(error.into()),
            first => first.or_else(|_| read(run.driver)).map_err(|error| match error {
                device::Error::Unreachable(_) => error.into(),
                _ => StepError::Unwatched(Error::Unwatched(error).to_string()),
            }),
        })
    }
}
