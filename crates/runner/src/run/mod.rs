//! Runs a test on any phone.

mod act;
mod check;
mod crashes;
mod outage;
mod search;
mod state;
mod typing;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::{Instant, SystemTime};

use device::LogMark;
use flow::target::{MARK, line_width, small_jpeg};
use flow::{Action, Session, Step, StepContext, Text, Variables, variable_value};
use screen::{Frame, Rect};

use crate::redact::Strictness;
use crate::{
    Driver, Error, Miss, MissReason, MissedDetection, Outcome, Progress, Snapshot, StepOutcome, Verdict,
    Watcher,
};

/// The outline colour of candidates that could not be told apart.
pub const CANDIDATE_MARK: [u8; 3] = [0xD5, 0x5E, 0x00];

pub struct Runner<'a> {
    pub driver: &'a Driver,
    /// Also receives the values that `read` steps store.
    pub variables: Variables,
    pub screenshots: PathBuf,
    /// Ends the run at its next wait.
    pub stop: &'a AtomicBool,
    /// Without one, a set-up step that the phone cannot do is refused.
    pub ask_user: Option<ManualStepHandler<'a>>,
    /// Called for each target that was found although the detector gave it no box.
    pub on_missed: &'a dyn Fn(MissedDetection),
}

/// Asks the user to do a set-up step by hand, on a rig without ADB.
pub type ManualStepHandler<'a> = &'a (dyn Fn(&str) -> Answer + Sync);

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Done,
    Skip,
    Stop,
}

struct Run<'r, 'a> {
    runner: &'r mut Runner<'a>,
    top: &'r Session,
    driver: &'a Driver,
    watcher: Watcher<'a>,
    log: Option<LogMark>,
    /// The app whose crash fails the run.
    app: Option<String>,
    /// The picture for the current step's report.
    evidence: Option<Evidence>,
    /// The current step's target, if the detector gave it no box.
    unboxed: Option<Rect>,
    /// Why the current step could not see all that it should check.
    unverified: Option<&'static str>,
    steps: Vec<StepOutcome>,
    miss: Option<Miss>,
}

struct Evidence {
    snapshot: Snapshot,
    marks: Vec<Rect>,
    keyboard: Option<Rect>,
}

enum StepError {
    /// The target did not appear, or was not as expected. Only this error lets an optional step be skipped.
    Missed {
        message: String,
        selector: usize,
    },
    Failed(String),
    /// The phone was unreachable or had rotated, and no input reached it.
    Unsent(String),
    /// The phone's log cannot be read. Any other failure of the step is reported first.
    Unwatched(String),
    /// A set-up step that the user chose to go without.
    LeftOut,
    Stopped,
}

impl<'a> Runner<'a> {
    pub fn new(driver: &'a Driver, variables: Variables, screenshots: PathBuf, stop: &'a AtomicBool) -> Self {
        Self { driver, variables, screenshots, stop, ask_user: None, on_missed: &drop }
    }

    /// Runs these top steps of `session`, up to the first that fails. An error means that none was tried.
    pub fn run(
        &mut self,
        session: &Session,
        steps: Range<usize>,
        mut progress: impl FnMut(Progress),
    ) -> Result<Outcome, Error> {
        self.check(session, steps.clone())?;
        let (began, timer) = (SystemTime::now(), Instant::now());
        let mut run = Run {
            top: session,
            driver: self.driver,
            watcher: self.driver.watcher(self.stop),
            log: None,
            app: None,
            evidence: None,
            unboxed: None,
            unverified: None,
            steps: vec![],
            miss: None,
            runner: self,
        };
        let mut verdict = Verdict::Passed;
        for (index, step) in session.flow.steps.iter().enumerate().take(steps.end).skip(steps.start) {
            progress(Progress::Began(index));
            let ended = run.step(step, StepContext::top(session));
            progress(Progress::Ended(index, ended));
            if matches!(ended, Verdict::Failed | Verdict::Stopped) {
                verdict = ended;
                break;
            }
        }
        let log = run.log.filter(|_| verdict == Verdict::Failed).and_then(|mark| run.driver.log_since(&mark));
        Ok(Outcome {
            session: session.name(),
            file: session.file.clone(),
            device: run.driver.name.clone(),
            verdict,
            began,
            took: timer.elapsed(),
            steps: run.steps,
            log,
            miss: run.miss,
            error: None,
        })
    }
}

impl Run<'_, '_> {
    fn step(&mut self, step: &Step, context: StepContext) -> Verdict {
        let inner = context.step(step);
        let verdict = match &step.action {
            Action::Repeat { times, steps } => {
                self.block(std::iter::repeat_n(steps, *times).flatten(), inner)
            }
            Action::Run(_) => self.block(inner.session.flow.steps.iter(), inner),
            _ => return self.single(step, inner),
        };
        if verdict == Verdict::Skipped && !inner.optional { Verdict::Passed } else { verdict }
    }

    /// In an optional block, the first step that is skipped ends it, unless that step is optional itself.
    fn block<'s>(&mut self, steps: impl Iterator<Item = &'s Step>, context: StepContext) -> Verdict {
        let ends = |(step, verdict): &(&Step, Verdict)| {
            !(matches!(verdict, Verdict::Passed | Verdict::LeftOut)
                || *verdict == Verdict::Skipped && step.optional)
        };
        steps
            .map(|step| (step, self.step(step, context)))
            .find(ends)
            .map_or(Verdict::Passed, |(_, verdict)| verdict)
    }

    fn single(&mut self, step: &Step, context: StepContext) -> Verdict {
        let timer = Instant::now();
        let done = self.begin_crash_watch();
        let done = done.and_then(|()| self.act(&step.action, context.session, context.timeout_of(step)));
        let done = match done {
            Err(StepError::Stopped) => done,
            _ => match (self.check_for_crash(), done) {
                (Err(StepError::Unwatched(_)), failed @ Err(StepError::Failed(_) | StepError::Unsent(_))) => {
                    failed
                }
                (watched, done) => watched.and(done),
            },
        };
        let (took, evidence) = (
            timer.elapsed(),
            self.evidence
                .take()
                .filter(|_| !matches!(done, Err(StepError::Failed(_) | StepError::Unsent(_)))),
        );
        let evidence = evidence
            .or_else(|| self.watcher.newest.clone().map(|snapshot| self.evidence_of(snapshot, vec![])));
        let shown = evidence.as_ref().map(|Evidence { snapshot, keyboard, .. }| {
            self.driver.redacted(&snapshot.picture.frame, *keyboard)
        });
        if let (Some(bounds), Some(frame), Ok(())) = (self.unboxed.take(), shown.clone(), &done) {
            (self.runner.on_missed)(MissedDetection { frame, spots: vec![(MissReason::Replay, bounds)] });
        }
        let (mut colour, mut selector) = (MARK, 0);
        let unverified = self.unverified.take().map(|why| format!("unverified: {why}"));
        let (verdict, message) = match done {
            Ok(()) => (Verdict::Passed, unverified),
            Err(StepError::Stopped) => (Verdict::Stopped, Some("the run was stopped".into())),
            Err(StepError::Failed(message) | StepError::Unsent(message) | StepError::Unwatched(message)) => {
                (Verdict::Failed, Some(message))
            }
            Err(StepError::LeftOut) => (Verdict::LeftOut, Some(device::Error::ByHand.to_string())),
            Err(StepError::Missed { message, .. }) if context.optional => (Verdict::Skipped, Some(message)),
            Err(StepError::Missed { message, selector: which }) => {
                (colour, selector) = (CANDIDATE_MARK, which);
                // Picking the target again cannot fix a failed `assert_absent`.
                let is_absence = matches!(step.action, Action::AssertAbsent(..));
                let describable = |Evidence { snapshot, keyboard, .. }: &Evidence| {
                    self.driver.redacted_for_targets(&snapshot.picture.frame, *keyboard)
                };
                self.miss = evidence
                    .as_ref()
                    .filter(|_| !is_absence)
                    .map(|seen| Miss { frame: describable(seen), selector });
                (Verdict::Failed, Some(message))
            }
        };
        let look = step
            .action
            .selectors()
            .get(selector)
            .and_then(|selector| selector.look.as_deref())
            .filter(|_| verdict == Verdict::Failed);
        let marked = shown.zip(evidence).map(|(frame, Evidence { marks, .. })| {
            let (width, mut frame) = (line_width(&frame), Frame::clone(&frame));
            marks.iter().for_each(|mark| frame.outline(&mark.grown(width), width, colour));
            small_jpeg(&frame)
        });
        let redactor = &self.driver.redactor;
        self.steps.push(StepOutcome {
            sentence: redactor.text(&step.to_string(), Strictness::Whole),
            file: context.session.file.clone(),
            line: step.line,
            verdict,
            took,
            message: message
                .map(|message| redactor.text(&message, Strictness::Possible).replace(char::is_control, " ")),
            screen: marked,
            recorded: look.and_then(|look| context.session.recorded_screen(look)),
        });
        verdict
    }

    fn show(&mut self, snapshot: &Snapshot, marks: Vec<Rect>) {
        self.evidence = Some(self.evidence_of(snapshot.clone(), marks));
    }

    fn evidence_of(&self, snapshot: Snapshot, marks: Vec<Rect>) -> Evidence {
        Evidence {
            keyboard: if self.driver.redactor.is_empty() {
                None
            } else {
                self.driver.keyboard(&snapshot.picture)
            },
            snapshot,
            marks,
        }
    }

    fn fill(&self, text: &Text, session: &Session) -> Result<String, StepError> {
        let filled = text.filled(|name| variable_value(name, &self.runner.variables, self.top, session));
        filled.map_err(|name| StepError::Failed(format!("${{{name}}} has no value, since the step that reads it was skipped. Give it one under `variables`")))
    }
}

impl<Cause: Into<Error>> From<Cause> for StepError {
    fn from(error: Cause) -> Self {
        match error.into() {
            Error::Stopped | Error::Device(device::Error::Stopped(_)) => Self::Stopped,
            Error::Device(error @ (device::Error::Unreachable(_) | device::Error::GeometryChanged)) => {
                Self::Unsent(error.to_string())
            }
            error => Self::Failed(error.to_string()),
        }
    }
}
