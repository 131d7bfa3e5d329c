//! Running the open session.

use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use flow::{Answer, Runner, StepOutcome, Verdict};

use super::{Mode, RunEnd, Shared, Sheet};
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
        self.workshop.refuse_while_busy()?;
        if let Some(halt) = self.workshop.rig().and_then(|rig| rig.arm?.halt) {
            return Err(Error::Refused(vec![halt]));
        }
        let (session, locator, variables, redactor, lacking, _lease) = self.change(|state| {
            let sheet = state.idle()?;
            // Starts the phone's log, for a bug report afterwards.
            sheet.record(phone, |_, _| Ok(()))?;
            sheet.stop_recording()?;
            sheet.refresh()?;
            let session = sheet.editor.session().reopened()?;
            session.check_has_steps()?;
            let lease = phone.lease("a test run in the window")?;
            steps.end = steps.end.min(session.step_count());
            let lacking = session.unset(steps.clone(), &sheet.variables);
            if lacking.is_empty() {
                self.stop.store(false, Ordering::Relaxed);
                sheet.begin_run(steps.start);
            }
            Ok::<_, Error>((
                session,
                sheet.locator.clone(),
                sheet.variables.clone(),
                sheet.redactor.clone(),
                lacking,
                lease,
            ))
        })?;
        if !lacking.is_empty() {
            return Ok(RunEnd::Lacks { variables: lacking });
        }
        let on_sheet =
            |change: &dyn Fn(&mut Sheet)| self.change(|state| state.sheet.iter_mut().for_each(change));
        let screenshots = session.folder().join(SCREENSHOTS);
        let (stop, assistant) = (&self.stop, &|step: &str| self.ask(step));
        let mut runner = Runner {
            phone,
            device: id,
            locator: &locator,
            variables,
            redactor,
            screenshots,
            stop,
            assistant: Some(assistant),
            overlooked: &|oversight| self.keep_overlooked(oversight, vec![]),
        };
        let is_whole = steps == (0..session.step_count());
        let outcome = runner.run(&session, steps, |progress| on_sheet(&|sheet| sheet.mark(progress)));
        on_sheet(&|sheet| {
            // What was read is there for the next single step.
            (sheet.mode, sheet.variables) = (Mode::Idle, runner.variables.clone());
            outcome.iter().for_each(|outcome| sheet.keep_failure(outcome));
        });
        let outcome = outcome?;
        let line = outcome.failure().map(|failure| failure.line);
        tracing::info!(verdict = ?outcome.verdict, line, took = ?outcome.took, "ran");
        Ok(match outcome.verdict {
            Verdict::Failed => RunEnd::Failed,
            Verdict::Stopped => RunEnd::Stopped,
            _ => {
                is_whole.then(|| self.workshop.prove()).transpose()?;
                let unverified = outcome.unverified().map(StepOutcome::explained).collect();
                RunEnd::Passed { seconds: outcome.took.as_secs_f32(), unverified }
            }
        })
    }
}
