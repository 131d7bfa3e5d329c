//! Running the open test.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use runner::{Answer, Runner, StepOutcome, Verdict};

use super::{Mode, OpenSession, RunEnd, idle};
use crate::history::History;
use crate::workspace::SCREENSHOTS;
use crate::{App, AppError, Error, Session};

const ANSWER_POLL: Duration = Duration::from_millis(50);

impl App {
    pub(super) fn ask(&self, step: &str) -> Answer {
        self.change(|state| (state.asking, state.answer) = (Some(step.into()), None));
        let answer = loop {
            match self.change(|state| state.answer) {
                _ if self.stop.load(Ordering::Relaxed) => break Answer::Stop,
                Some(answer) => break answer,
                None => {}
            }
            std::thread::sleep(ANSWER_POLL);
        };
        self.change(|state| state.asking = None);
        answer
    }

    /// Refuses while something else has the phone or the arm.
    pub(super) fn refuse_unless_free(&self) -> Result<(), Error> {
        self.refuse_while_taken()?;
        self.rig_setup.refuse_while_busy()?;
        self.rig_setup
            .rig()
            .and_then(|rig| rig.arm?.halt)
            .map_or(Ok(()), |halt| Err(Error::Refused(vec![halt])))
    }

    /// Does `work` while no click, run or exploration may use a phone.
    pub(super) fn testing<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        /// Frees the phones even if the work panics.
        struct End<'a>(&'a AtomicBool);
        impl Drop for End<'_> {
            fn drop(&mut self) {
                self.0.store(false, Ordering::Relaxed);
            }
        }
        self.mirror.freeze(false);
        self.refuse_unless_free()?;
        self.with_session(|open| if open.is_some() { idle(open)?.stop_recording() } else { Ok(()) })?;
        if self.is_testing.swap(true, Ordering::Relaxed) {
            return Err(AppError::Running.into());
        }
        let _end = End(&self.is_testing);
        self.stop.store(false, Ordering::Relaxed);
        work()
    }

    /// Runs the open test on the phone that is shown, from a step up to another or to the end.
    pub fn run(self: &Arc<Self>, from: usize, to: Option<usize>) -> Result<RunEnd, Error> {
        let driver = self.driver()?;
        self.mirror.freeze(false);
        self.refuse_unless_free()?;
        let steps = |session: &Session| from..to.unwrap_or(usize::MAX).min(session.step_count());
        let (driver, session, variables, lacking) = self.with_idle(|open| {
            // Starts the phone's log, for a bug report afterwards.
            open.record(driver.clone(), |_, _| Ok(()))?;
            open.stop_recording()?;
            open.refresh()?;
            let session = open.editor.session().reopened()?;
            session.check_has_steps()?;
            let driver = driver.leased("a test run in the window")?;
            let lacking = session.unset(steps(&session), &open.variables);
            if lacking.is_empty() {
                self.stop.store(false, Ordering::Relaxed);
                open.begin_run(from);
            }
            Ok((driver, session, open.variables.clone(), lacking))
        })?;
        if !lacking.is_empty() {
            return Ok(RunEnd::Lacks { variables: lacking });
        }
        let on_session =
            |change: &dyn Fn(&mut OpenSession)| self.with_session(|open| open.iter_mut().for_each(change));
        let mut runner = Runner {
            ask_user: Some(&|step: &str| self.ask(step)),
            on_missed: &|missed| self.keep_missed(missed, vec![]),
            ..Runner::new(&driver, variables, session.folder().join(SCREENSHOTS), &self.stop)
        };
        let outcome =
            runner.run(&session, steps(&session), |progress| on_session(&|open| open.mark(progress)));
        on_session(&|open| {
            // What was read is there for the next single step.
            (open.mode, open.variables) = (Mode::Idle, runner.variables.clone());
            outcome.iter().for_each(|outcome| open.end_run(outcome, steps(&session)));
        });
        let outcome = outcome?;
        if steps(&session) == (0..session.step_count()) {
            // The Suites view says so if the history cannot be read, and the verdict matters more.
            History::add(&session, &outcome).ok();
        }
        let line = outcome.failure().map(|failure| failure.line);
        tracing::info!(verdict = ?outcome.verdict, line, took = ?outcome.took, "ran");
        Ok(match outcome.verdict {
            Verdict::Failed => RunEnd::Failed,
            Verdict::Stopped => RunEnd::Stopped,
            _ => {
                (steps(&session) == (0..session.step_count())).then(|| self.rig_setup.prove()).transpose()?;
                let unverified = outcome.unverified().map(StepOutcome::explained).collect();
                RunEnd::Passed { seconds: outcome.took.as_secs_f32(), unverified }
            }
        })
    }
}
