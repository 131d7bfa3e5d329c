//! The test that is open: its editor, its recorder, and how its last run went.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use flow::{Editor, Variables};
use runner::{Driver, Miss, Outcome, Progress, Recorder, Redactor, Verdict};
use screen::Point;

use super::messages::{FailedStep, Mark, Mode, SessionView, StepView};
use crate::draw::data_url;
use crate::workspace::copy_as;
use crate::{AppError, Error};

pub(super) struct OpenSession {
    pub name: String,
    pub editor: Editor,
    pub mode: Mode,
    pub variables: Variables,
    recorder: Option<Recorder>,
    marks: BTreeMap<usize, Mark>,
    failed: Option<(FailedStep, Option<Miss>)>,
    verdict: Option<String>,
    problem: Option<String>,
}

impl OpenSession {
    pub(super) fn new(name: String, editor: Editor) -> Result<Self, Error> {
        let variables = Variables::gather(&[], None)?;
        Ok(Self {
            name,
            editor,
            mode: Mode::Idle,
            variables,
            recorder: None,
            marks: BTreeMap::new(),
            failed: None,
            verdict: None,
            problem: None,
        })
    }

    /// The recorder is made on first use. Its log of the phone starts then.
    pub(super) fn record<T>(
        &mut self,
        driver: Driver,
        work: impl FnOnce(&mut Recorder, &mut Editor) -> Result<T, runner::Error>,
    ) -> Result<T, Error> {
        let recorder = self.recorder.get_or_insert_with(|| Recorder::new(driver.clone()));
        recorder.driver.perception = driver.perception;
        recorder.variables = self.variables.clone();
        let done = work(recorder, &mut self.editor);
        self.variables = recorder.variables.clone();
        Ok(done?)
    }

    pub(super) fn finish_typing(&mut self) -> Result<(), Error> {
        let driver = self.recorder.as_ref().map(|recorder| recorder.driver.clone());
        driver.map_or(Ok(()), |driver| self.record(driver, Recorder::finish))
    }

    /// Also hides what is being typed, which may turn out to be a secret.
    pub(super) fn hide_secrets_in(&self, redactor: &Redactor) {
        redactor.hide_secrets_of(self.editor.session(), &self.variables);
        self.recorder.iter().for_each(|recorder| recorder.hide_typing_in(redactor));
    }

    /// New steps go after the first `steps`, or else at the end.
    pub(super) fn start_recording(&mut self, driver: Driver, steps: Option<usize>) -> Result<(), Error> {
        self.record(driver, Recorder::start)?;
        self.editor.set_cursor(steps);
        self.forget_run();
        self.mode = Mode::Recording;
        Ok(())
    }

    pub(super) fn stop_recording(&mut self) -> Result<(), Error> {
        self.mode = Mode::Idle;
        self.recorder.iter_mut().for_each(|recorder| recorder.driver.release());
        let finished = self.finish_typing();
        self.editor.set_cursor(None);
        finished
    }

    /// Call before switching to another phone.
    pub(super) fn drop_recorder(&mut self) -> Result<(), Error> {
        let stopped = self.stop_recording();
        self.recorder = None;
        stopped
    }

    /// Edits the steps, and clears the last run's marks, which would now be on the wrong steps.
    pub(super) fn edit(
        &mut self,
        edit: impl FnOnce(&mut Editor) -> Result<(), flow::Error>,
    ) -> Result<(), Error> {
        self.finish_typing()?;
        edit(&mut self.editor)?;
        self.forget_run();
        Ok(())
    }

    /// Takes in what another program has saved.
    pub(super) fn refresh(&mut self) -> Result<(), Error> {
        let refreshed = self.editor.refresh();
        self.problem = refreshed.as_ref().err().map(ToString::to_string);
        if refreshed? {
            self.forget_run();
        }
        Ok(())
    }

    pub(super) fn forget_run(&mut self) {
        (self.marks, self.failed, self.verdict) = (BTreeMap::new(), None, None);
    }

    pub(super) fn begin_run(&mut self, first: usize) {
        self.marks.split_off(&first);
        (self.mode, self.failed, self.verdict) = (Mode::Running, None, None);
    }

    pub(super) fn mark(&mut self, progress: Progress) {
        match progress {
            Progress::Began(step) => self.marks.insert(step, Mark::Running),
            Progress::Ended(step, Verdict::Passed) => self.marks.insert(step, Mark::Passed),
            Progress::Ended(step, Verdict::Skipped | Verdict::LeftOut) => {
                self.marks.insert(step, Mark::Skipped)
            }
            Progress::Ended(step, Verdict::Failed | Verdict::Retried) => {
                self.marks.insert(step, Mark::Failed)
            }
            Progress::Ended(step, Verdict::Stopped) => self.marks.remove(&step),
        };
    }

    pub(super) fn end_run(&mut self, outcome: &Outcome, steps: Range<usize>) {
        let passed = match steps.len() {
            all if all == self.editor.session().step_count() => "Passed".into(),
            1 => format!("Step {} passed", steps.end),
            _ => format!("Steps {} to {} passed", steps.start + 1, steps.end),
        };
        let doubt = if outcome.unverified().next().is_some() { ", in part unverified" } else { "" };
        match outcome.verdict {
            Verdict::Failed => self.keep_failure(outcome),
            Verdict::Stopped => self.verdict = Some("Stopped.".into()),
            _ => {
                self.verdict = Some(format!("{passed} in {:.1} seconds{doubt}.", outcome.took.as_secs_f32()))
            }
        }
    }

    /// Moves these steps to a new test beside this one, and runs that in their place.
    pub(super) fn extract(&mut self, steps: Range<usize>, name: &str) -> Result<(), Error> {
        self.finish_typing()?;
        let folder = copy_as(self.editor.session().folder(), name)?;
        let path = flow::file::quoted(&format!("../{}", name.trim()));
        let moved =
            Editor::open(&folder).and_then(|mut new| new.keep_only(steps.clone())).map_err(Error::from);
        moved
            .and_then(|()| self.edit(|editor| editor.splice(steps, &format!("- run: {path}"))))
            .inspect_err(|_| _ = std::fs::remove_dir_all(&folder))
    }

    fn keep_failure(&mut self, outcome: &Outcome) {
        let Some(failure) = outcome.failure() else { return };
        let step =
            self.marks.last_key_value().filter(|(_, mark)| **mark == Mark::Failed).map(|(&step, _)| step);
        // A step inside a block or another test must be fixed where it is written.
        let miss =
            outcome.miss.clone().filter(|_| step.is_some_and(|step| self.editor.list()[step].has_target));
        let comparisons =
            failure.comparisons.iter().map(|(caption, jpeg)| ((*caption).into(), data_url(jpeg))).collect();
        let actual = failure.screen.as_deref().map(data_url);
        let failed = FailedStep {
            step,
            sentence: failure.sentence.clone(),
            message: failure.message.clone().unwrap_or_default(),
            comparisons,
            actual,
            can_accept: miss.is_some(),
        };
        self.failed = Some((failed, miss));
    }

    pub(super) fn accept(&mut self, driver: Driver, [x, y]: [f32; 2]) -> Result<(), Error> {
        let Some((FailedStep { step: Some(step), .. }, Some(Miss { frame, selector }))) = self.failed.clone()
        else {
            return Err(AppError::NothingToAccept.into());
        };
        let at = Point::new(x * frame.size().width as f32, y * frame.size().height as f32);
        self.record(driver, |recorder, editor| recorder.pick_again(editor, step, selector, frame, at))?;
        self.marks.remove(&step);
        self.failed = None;
        Ok(())
    }

    pub(super) fn save_bug_report(&mut self, driver: Driver, path: &Path) -> Result<(), Error> {
        self.finish_typing()?;
        let device = driver.name.clone();
        let (now, log) =
            self.record(driver, |recorder, editor| Ok(recorder.state_of_phone(editor.session())))?;
        let page = runner::bug_report(self.editor.session(), &device, now.as_deref(), log.as_deref());
        Ok(screen::replace_file(path, page.as_bytes())?)
    }

    pub(super) fn view(&self) -> SessionView {
        let view = |(index, step): (usize, flow::Listed)| StepView {
            sentence: step.sentence,
            source: step.source,
            look: step.look.map(String::from),
            has_target: step.has_target,
            mark: self.marks.get(&index).copied(),
        };
        let [can_undo, can_redo] = self.editor.history();
        SessionView {
            name: self.name.clone(),
            steps: self.editor.list().into_iter().enumerate().map(view).collect(),
            mode: self.mode,
            can_undo,
            can_redo,
            secret: self.recorder.as_ref().is_some_and(Recorder::is_secret),
            typed: self.recorder.as_ref().map_or(0, Recorder::characters_typed),
            failed: self.failed.as_ref().map(|(failed, _)| failed.clone()),
            verdict: self.verdict.clone(),
            cursor: self.editor.before_cursor().len(),
            problem: self.problem.clone(),
        }
    }
}
