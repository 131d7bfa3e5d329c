//! Watching the phone's log for the app's crash. Where there is a log, no run passes without it.

use phone::{Controls, Trouble};

use super::{Halt, Run};
use crate::Error;

impl<'a> Run<'_, 'a> {
    /// Before the first step.
    pub(super) fn begin_crash_watch(&mut self) -> Result<(), Halt> {
        let Some(controls) = self.logging().filter(|_| self.log.is_none()) else { return Ok(()) };
        self.log = Some(self.patiently(|| controls.mark_log())?);
        self.app = controls.app_in_front().ok().flatten();
        Ok(())
    }

    /// After each step.
    pub(super) fn check_for_crash(&mut self) -> Result<(), Halt> {
        let Some((controls, mark)) = self.logging().zip(self.log.clone()) else { return Ok(()) };
        let app = self.app.clone();
        let name = app.as_deref().unwrap_or("an app");
        match self.patiently(|| controls.trouble_since(&mark, app.as_deref()))? {
            Some(Trouble::Crashed { reason }) => Err(Halt::Failed(format!("{name} crashed: {reason}"))),
            Some(Trouble::NotResponding) => Err(Halt::Failed(format!("{name} is not responding"))),
            None => Ok(()),
        }
    }

    fn logging(&self) -> Option<&'a dyn Controls> {
        self.runner.phone.controls.as_deref().filter(|controls| controls.has_log())
    }

    /// Waits out an outage, and tries once more after any other failure.
    fn patiently<T>(&mut self, read: impl Fn() -> Result<T, phone::Error>) -> Result<T, Halt> {
        self.persist(|_| {
            read().or_else(|error| if error.is_outage() { Err(error) } else { read() }).map_err(|error| {
                match error.is_outage() {
                    true => error.into(),
                    false => Halt::Unwatched(Error::Unwatched(error).to_string()),
                }
            })
        })
    }
}
