//! The session that is open: its editor, its recorder, and how its last run went.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use flow::{Editor, Miss, Outcome, Progress, Recorder, Redactor, Variables, Verdict};
use locator::Locator;
use phone::{Lease, Phone};
use screen::Point;

use super::messages::{FailedStep, Mark, Mode, SessionView, StepView};
use crate::Error;
use crate::draw::data_url;

pub(super) struct OpenSession {
    pub name: String,
    pub editor: Editor,
    pub mode: Mode,
    pub locator: Arc<Locator>,
    pub variables: Variables,
    pub redactor: Redactor,
    recorder: Option<Recorder>,
    /// While it records.
    lease: Option<Lease>,
    marks: BTreeMap<usize, Mark>,
    failed: Option<(FailedStep, Option<Miss>)>,
    problem: Option<String>,
}

impl OpenSession {
    pub(super) fn new(
        name: String,
        editor: Editor,
        locator: Arc<Locator>,
        redactor: Redactor,
    ) -> Result<Self, Error> {
        let (mode, variables, marks) = (Mode::Idle, Variables::gather(&[], None)?, BTreeMap::new());
        Ok(Self {
            name,
            editor,
            mode,
            locator,
            variables,
            redactor,
            recorder: None,
            lease: None,
            marks,
            failed: None,
            problem: None,
        })
    }

    /// The recorder is made on first use. Its log of the phone starts then.
    pub(super) fn record<T>(
        &mut self,
        phone: &Phone,
        work: impl FnOnce(&mut Recorder, &mut Editor) -> Result<T, flow::Error>,
    ) -> Result<T, Error> {
        let recorder = self
            .recorder
            .get_or_insert_with(|| Recorder::new(phone.clone(), self.locator.clone(), self.redactor.clone()));
        recorder.variables = self.variables.clone();
        let done = work(recorder, &mut self.editor);
        self.variables = recorder.variables.clone();
        Ok(done?)
    }

    pub(super) fn finish_typing(&mut self) -> Result<(), Error> {
        let phone = self.recorder.as_ref().map(|recorder| recorder.phone().clone());
        phone.map_or(Ok(()), |phone| self.record(&phone, Recorder::finish))
    }

    /// With what is being typed, which may be one.
    pub(super) fn hide_secrets_in(&self, redactor: &Redactor) {
        redactor.hide_secrets_of(self.editor.session(), &self.variables);
        self.recorder.iter().for_each(|recorder| recorder.hide_typing_in(redactor));
    }

    pub(super) fn start_recording(&mut self, phone: &Phone) -> Result<(), Error> {
        self.lease = None;
        let lease = phone.lease("a recording")?;
        self.record(phone, Recorder::start)?;
        self.forget_run();
        (self.mode, self.lease) = (Mode::Recording, lease);
        Ok(())
    }

    pub(super) fn stop_recording(&mut self) -> Result<(), Error> {
        (self.mode, self.lease) = (Mode::Idle, None);
        self.finish_typing()
    }

    /// Before another phone, or another locator, takes over.
    pub(super) fn drop_recorder(&mut self) -> Result<(), Error> {
        let stopped = self.stop_recording();
        self.recorder = None;
        stopped
    }

    /// Any change to the steps, after which the last run's marks would be on the wrong ones.
    pub(super) fn edit(
        &mut self,
        edit: impl FnOnce(&mut Editor) -> Result<(), flow::Error>,
    ) -> Result<(), Error> {
        self.finish_typing()?;
        edit(&mut self.editor)?;
        self.forget_run();
        Ok(())
    }

    /// The steps stay in their places, and so do their marks.
    pub(super) fn wait_longer(&mut self, step: usize) -> Result<(), Error> {
        Ok(self.editor.wait_longer(step)?)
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
        (self.marks, self.failed) = (BTreeMap::new(), None);
    }

    pub(super) fn begin_run(&mut self, first: usize) {
        self.marks.split_off(&first);
        (self.mode, self.failed) = (Mode::Running, None);
    }

    pub(super) fn mark(&mut self, progress: Progress) {
        match progress {
            Progress::Began(step) => self.marks.insert(step, Mark::Running),
            Progress::Ended(step, Verdict::Passed) => self.marks.insert(step, Mark::Passed),
            Progress::Ended(step, Verdict::Skipped | Verdict::LeftOut) => {
                self.marks.insert(step, Mark::Skipped)
            }
            Progress::Ended(step, Verdict::Failed) => self.marks.insert(step, Mark::Failed),
            Progress::Ended(step, Verdict::Stopped) => self.marks.remove(&step),
        };
    }

    pub(super) fn keep_failure(&mut self, outcome: &Outcome) {
        let (Some(failure), Some((&step, _))) = (outcome.failure(), self.marks.last_key_value()) else {
            return;
        };
        // A step inside a `repeat` or another session is mended where it is written.
        let miss = outcome.miss.clone().filter(|_| self.editor.list()[step].has_target);
        let [recorded, actual] =
            [&failure.recorded, &failure.screen].map(|jpeg| jpeg.as_ref().map(|jpeg| data_url(jpeg)));
        let failed = FailedStep {
            step,
            sentence: failure.sentence.clone(),
            message: failure.message.clone().unwrap_or_default(),
            recorded,
            actual,
            can_accept: miss.is_some(),
        };
        self.failed = Some((failed, miss));
    }

    pub(super) fn accept(&mut self, phone: &Phone, [x, y]: [f32; 2]) -> Result<(), Error> {
        let Some((FailedStep { step, .. }, Some(Miss { frame, selector }))) = self.failed.clone() else {
            return Err(Error::NothingToAccept);
        };
        let at = Point::new(x * frame.size().width as f32, y * frame.size().height as f32);
        self.record(phone, |recorder, editor| recorder.pick_again(editor, step, selector, frame, at))?;
        self.marks.remove(&step);
        self.failed = None;
        Ok(())
    }

    pub(super) fn save_bug_report(&mut self, phone: &Phone, device: &str, path: &Path) -> Result<(), Error> {
        self.finish_typing()?;
        let (now, log) =
            self.record(phone, |recorder, editor| Ok(recorder.state_of_phone(editor.session())))?;
        let page = flow::bug_report(self.editor.session(), device, now.as_deref(), log.as_deref());
        Ok(screen::replace_file(path, page.as_bytes())?)
    }

    pub(super) fn shown(&self) -> SessionView {
        let record = |(index, step): (usize, flow::Listed)| StepView {
            sentence: step.sentence,
            source: step.source,
            look: step.look.map(String::from),
            has_target: step.has_target,
            mark: self.marks.get(&index).copied(),
        };
        let [can_undo, can_redo] = self.editor.history();
        SessionView {
            name: self.name.clone(),
            steps: self.editor.list().into_iter().enumerate().map(record).collect(),
            mode: self.mode,
            can_undo,
            can_redo,
            secret: self.recorder.as_ref().is_some_and(Recorder::is_secret),
            typed: self.recorder.as_ref().map_or(0, Recorder::characters_typed),
            failed: self.failed.as_ref().map(|(failed, _)| failed.clone()),
            problem: self.problem.clone(),
        }
    }
}
