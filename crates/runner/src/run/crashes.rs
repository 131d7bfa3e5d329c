//! Watching the phone's log for the app's crash. Where there is a log, no run passes without it.

use device::AppFailure;

use super::{Run, StepError};
use crate::{Driver, Error};

impl Run<'_, '_> {
    /// A crash during `work` is its failure, whatever else came of it.
    pub(super) fn watch_for_crashes<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, StepError>,
    ) -> Result<T, StepError> {
        match self.begin_crash_watch().and_then(|()| work(self)) {
            Err(StepError::Stopped) => Err(StepError::Stopped),
            done => match (self.check_for_crash(), done) {
                (Err(StepError::Unwatched(_)), failed @ Err(StepError::Failed(_) | StepError::Unsent(_))) => {
                    failed
                }
                (watched, done) => watched.and(done),
            },
        }
    }

    fn begin_crash_watch(&mut self) -> Result<(), StepError> {
        if self.log.is_none() && self.driver.has_log() {
            self.log = self.read_log(Driver::mark_log)?;
            self.first_mark = self.first_mark.take().or(self.log.clone());
            self.app = self.app.take().or_else(|| self.driver.app_in_front().ok().flatten());
        }
        Ok(())
    }

    fn check_for_crash(&mut self) -> Result<(), StepError> {
        let Some(mark) = self.log.clone() else { return Ok(()) };
        let app = self.app.clone();
        let Some(failure) = self.read_log(|driver| driver.failure_since(&mark, app.as_deref()))? else {
            return Ok(());
        };
        // The steps after the test start with a clean slate.
        (self.has_crashed, self.log) = (true, None);
        let name = app.as_deref().unwrap_or("an app");
        Err(StepError::Failed(match failure {
            AppFailure::Crashed { reason } => format!("{name} crashed: {reason}"),
            AppFailure::NotResponding => format!("{name} is not responding"),
        }))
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
