//! The order in which steps run: blocks, conditions, other tests, and the steps before and after.

use std::ops::Range;

use flow::{Action, Clause, Step, StepContext};

use super::{Run, StepError};
use crate::{Progress, Verdict};

/// The error is the verdict that ended the steps.
type Ended = Result<(), Verdict>;

impl Run<'_, '_> {
    pub(super) fn top_steps(&mut self, range: Range<usize>, progress: &mut dyn FnMut(Progress)) -> Verdict {
        let ended = self.test(range, StepContext::top(self.top), progress);
        ended.err().unwrap_or(Verdict::Passed)
    }

    fn test(
        &mut self,
        range: Range<usize>,
        context: StepContext,
        progress: &mut dyn FnMut(Progress),
    ) -> Ended {
        let [before, steps, after] = context.session.sections(range.clone());
        let ended = self.block(before, context).inspect_err(|verdict| self.leave(steps, *verdict));
        let ended = ended.and_then(|()| {
            self.each(steps, context, |run, index, step| {
                progress(Progress::Began(range.start + index));
                let ended = run.step(step, context);
                progress(Progress::Ended(range.start + index, ended.err().unwrap_or(Verdict::Passed)));
                ended
            })
        });
        if ended == Err(Verdict::Stopped) {
            self.leave(after, Verdict::Stopped);
            return ended;
        }
        // What could be picked again is always a target of the top step that failed.
        let (miss, cleaned_up) = (self.miss.take(), self.block(after, context));
        self.miss = miss;
        match ended {
            Err(Verdict::Failed) => ended,
            _ => cleaned_up.and(ended),
        }
    }

    fn block(&mut self, steps: &[Step], context: StepContext) -> Ended {
        self.each(steps, context, |run, _, step| run.step(step, context))
    }

    /// In an optional block, the first step that is skipped ends it, unless that step is optional itself.
    fn each(
        &mut self,
        steps: &[Step],
        context: StepContext,
        mut run: impl FnMut(&mut Self, usize, &Step) -> Ended,
    ) -> Ended {
        for (index, step) in steps.iter().enumerate() {
            self.foresee(steps.get(index + 1), context.session);
            match run(self, index, step) {
                Ok(()) | Err(Verdict::LeftOut) => {}
                Err(Verdict::Skipped) if step.optional => {}
                Err(verdict) => {
                    self.leave(&steps[index + 1..], verdict);
                    return Err(verdict);
                }
            }
        }
        Ok(())
    }

    fn leave(&mut self, steps: &[Step], verdict: Verdict) {
        let sentences = Vec::from_iter(
            steps.iter().filter(|_| verdict != Verdict::Skipped).map(|step| self.sentence(step)),
        );
        self.not_run.extend(sentences);
    }

    fn step(&mut self, step: &Step, context: StepContext) -> Ended {
        let inner = context.step(step);
        match &step.action {
            Action::Repeat { times, steps } => (0..*times).try_for_each(|_| self.block(steps, inner)),
            Action::Retry { times, steps } => self.retry_block(*times, steps, inner),
            Action::If { condition, then, otherwise } => {
                let holds = self.report(step, inner, |run| run.holds(condition, step, inner))?;
                self.block(if holds { then } else { otherwise }, inner)
            }
            Action::While { condition, max, steps } => {
                for round in 0.. {
                    let goes_on = |run: &mut Self| match run.holds(condition, step, inner)? {
                        true if round == *max => Err(StepError::Failed(format!(
                            "it still holds after {max} rounds. Raise `max` if more are needed"
                        ))),
                        holds => Ok(holds),
                    };
                    if !self.report(step, inner, goes_on)? {
                        break;
                    }
                    self.block(steps, inner)?;
                }
                Ok(())
            }
            Action::Run { with, .. } => self.in_scope(|run| {
                let mut caller = inner;
                caller.session = context.session;
                if !with.is_empty() {
                    run.report(step, caller, |run| run.assign(with, caller.session))?;
                }
                run.test(0..inner.session.step_count(), inner, &mut drop)
            }),
            action => self.report(step, inner, |run| run.act(action, inner.session, inner.timeout_of(step))),
        }
    }

    /// A crash is a bug whatever a second try does, so it is never retried.
    fn retry_block(&mut self, times: usize, steps: &[Step], context: StepContext) -> Ended {
        for _ in 0..times {
            let (first, not_run) = (self.steps.len(), self.not_run.len());
            match self.block(steps, context) {
                Err(Verdict::Failed) if !self.has_crashed => {
                    let failures =
                        self.steps[first..].iter_mut().filter(|step| step.verdict == Verdict::Failed);
                    failures.for_each(|step| step.verdict = Verdict::Retried);
                    self.not_run.truncate(not_run);
                    self.miss = None;
                }
                ended => return ended,
            }
        }
        self.block(steps, context)
    }

    fn holds(&mut self, condition: &[Clause], step: &Step, context: StepContext) -> Result<bool, StepError> {
        let (session, timeout, mut holds) = (context.session, context.timeout_of(step), true);
        for clause in condition {
            holds = holds
                && match clause {
                    Clause::Platform(platform) => self.runner.platform() == Some(*platform),
                    Clause::True(text) => self.truth(text, session)?.is_true,
                    Clause::Visible(selector) => self
                        .target(selector, session)
                        .and_then(|target| self.comes_to(true, &target, timeout))?,
                    Clause::Absent(selector) => self
                        .target(selector, session)
                        .and_then(|target| self.comes_to(false, &target, timeout))?,
                };
        }
        self.notes.remarks.push(if holds { "it holds" } else { "it does not hold" }.into());
        Ok(holds)
    }
}
