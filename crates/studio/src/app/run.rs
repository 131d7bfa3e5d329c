//! Running the open session.

use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use flow::{Answer, Runner, StepOutcome, Verdict};

use super::{Mode, OpenSession, RunEnd, Shared};
use crate::workspace::SCREENSHOTS;
use crate::{Device, Error};

const ANSWER_POLL: Duration = Duration::from_millis(50);

impl Shared {
    /// Has the user do a step by hand.
    fn ask(&self, step: &str) -> Answer {
        self.change(|state| (state.asking, state.answer) = (Some(step.into()), None));
        let answer = loop {
            match self.state.lock().unwrap_or_else(PoisonError::into_inner).answer {
                _ if self.stop.load(Ordering::Relaxed) => break Answer::Stop,
                Some(answer) => break answer,
                None => {}
            }
            std::thread::sleep(ANSWER_POLL);
        };
        self.change(|state| state.asking = None);
        answer
    }

    pub(super) fn run(
        self: &Arc<Self>,
        Device { id, phone, .. }: &Device,
        mut steps: Range<usize>,
    ) -> Result<RunEnd, Error> {
        self.refuse_while_exploring()?;
        self.rig_setup.refuse_while_busy()?;
        if let Some(halt) = self.rig_setup.rig().and_then(|rig| rig.arm?.halt) {
            return Err(Error::Refused(vec![halt]));
        }
        let (session, locator, variables, redactor, lacking, _lease) = self.change(|state| {
            let open_session = state.idle()?;
            // Starts the phone's log, for a bug report afterwards.
            open_session.record(phone, |_, _| Ok(()))?;
            open_session.stop_recording()?;
            open_session.refresh()?;
            let session = open_session.editor.session().reopened()?;
            session.check_has_steps()?;
            let lease = phone.lease("a test run in the window")?;
            steps.end = steps.end.min(session.step_count());
            let lacking = session.unset(steps.clone(), &open_session.variables);
            if lacking.is_empty() {
                self.stop.store(false, Ordering::Relaxed);
                open_session.begin_run(steps.start);
            }
            Ok::<_, Error>((
                session,
                open_session.locator.clone(),
                open_session.variables.clone(),
                open_session.redactor.clone(),
                lacking,
                lease,
            ))
        })?;
        if !lacking.is_empty() {
            return Ok(RunEnd::Lacks { variables: lacking });
        }
        let on_session = |change: &dyn Fn(&mut OpenSession)| {
            self.change(|state| state.open_session.iter_mut().for_each(change))
        };
        let screenshots = session.folder().join(SCREENSHOTS);
        let (stop, ask_user) = (&self.stop, &|step: &str| self.ask(step));
        let mut runner = Runner {
            phone,
            device: id,
            locator: &locator,
            variables,
            redactor,
            screenshots,
            stop,
            ask_user: Some(ask_user),
            on_missed: &|missed| self.keep_missed(missed, vec![]),
        };
        let is_whole = steps == (0..session.step_count());
        let outcome =
            runner.run(&session, steps, |progress| on_session(&|open_session| open_session.mark(progress)));
        on_session(&|open_session| {
            // What was read is there for the next single step.
            (open_session.mode, open_session.variables) = (Mode::Idle, runner.variables.clone());
            outcome.iter().for_each(|outcome| open_session.keep_failure(outcome));
        });
        let outcome = outcome?;
        let line = outcome.failure().map(|failure| failure.line);
        tracing::info!(verdict = ?outcome.verdict, line, took = ?outcome.took, "ran");
        Ok(match outcome.verdict {
            Verdict::Failed => RunEnd::Failed,
            Verdict::Stopped => RunEnd::Stopped,
            _ => {
                is_whole.then(|| self.rig_setup.prove()).transpose()?;
                let unverified = outcome.unverified().map(StepOutcome::explained).collect();
                RunEnd::Passed { seconds: outcome.took.as_secs_f32(), unverified }
            }
        })
    }
}
