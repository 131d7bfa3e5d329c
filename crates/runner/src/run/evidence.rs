//! Does one step under watch, and keeps what the report shows of it.

use std::time::Instant;

use flow::target::{MARK, line_width, small_jpeg};
use flow::{Action, MAX_STEPS, Step, StepContext};
use locator::Search;
use screen::{Frame, Point, Rect};

use super::{CANDIDATE_MARK, Run, StepError};
use crate::redact::Strictness;
use crate::{Miss, MissReason, MissedDetection, Sighting, Snapshot, StepOutcome, Verdict};

/// What the current step has to report.
#[derive(Default)]
pub(super) struct Notes {
    pub evidence: Option<Evidence>,
    /// Its target, if the detector gave that no box.
    pub unboxed: Option<Rect>,
    /// The screen on which its target was found, the place, and whether it is redrawn.
    found: Option<(Evidence, Point, bool)>,
    /// Why it could not see all that it should check.
    pub unverified: Option<&'static str>,
    pub remarks: Vec<String>,
    /// Captions and JPEGs.
    pub comparisons: Vec<(&'static str, Vec<u8>)>,
}

pub(super) struct Evidence {
    snapshot: Snapshot,
    pub marks: Vec<Rect>,
    keyboard: Option<Rect>,
}

impl Run<'_, '_> {
    /// Does the `work` of `step`, and adds its outcome. The error is any verdict but `Passed`.
    pub(super) fn report<T>(
        &mut self,
        step: &Step,
        context: StepContext,
        work: impl FnOnce(&mut Self) -> Result<T, StepError>,
    ) -> Result<T, Verdict> {
        let timer = Instant::now();
        self.uses_hierarchy = context.session.flow.uses_hierarchy;
        self.values.limit_time(step, context.timeout_of(step));
        let done = match self.steps.len() < 2 * MAX_STEPS {
            true => self.watch_for_crashes(work),
            false => Err(StepError::Failed(format!(
                "the run has done {} steps. Lower the `max` of its loops",
                self.steps.len()
            ))),
        };
        let (took, Notes { evidence, unboxed, found, unverified, mut remarks, mut comparisons }) =
            (timer.elapsed(), std::mem::take(&mut self.notes));
        let is_unseen = matches!(step.action, Action::Set(_) | Action::Script { .. } | Action::Run { .. })
            && done.is_ok();
        let evidence = evidence.filter(|_| !matches!(done, Err(StepError::Failed(_) | StepError::Unsent(_))));
        let evidence = evidence.or_else(|| {
            self.watcher
                .newest
                .clone()
                .filter(|_| !is_unseen)
                .map(|snapshot| self.evidence_of(snapshot, vec![]))
        });
        let shown = evidence.as_ref().map(|Evidence { snapshot, keyboard, .. }| {
            self.driver.redacted(&snapshot.picture.frame, *keyboard)
        });
        if let (Some(bounds), Some(frame), true) = (unboxed, shown.clone(), done.is_ok()) {
            (self.runner.on_missed)(MissedDetection { frame, spots: vec![(MissReason::Replay, bounds)] });
        }
        let describable = |Evidence { snapshot, keyboard, .. }: &Evidence| {
            self.driver.redacted_for_targets(&snapshot.picture.frame, *keyboard)
        };
        if let Some((on_found, (seen, at, is_redrawn))) = self.runner.on_found.zip(found)
            && done.is_ok()
            && step.action.selectors().len() == 1
        {
            let file = context.session.file.clone();
            on_found(Sighting { file, line: step.line, frame: describable(&seen), at, is_redrawn });
        }
        let (mut colour, mut selector) = (MARK, 0);
        let (verdict, message) = match &done {
            Ok(_) => (Verdict::Passed, unverified.map(|why| format!("unverified: {why}"))),
            Err(StepError::Stopped) => (Verdict::Stopped, Some("the run was stopped".into())),
            Err(StepError::Failed(message) | StepError::Unsent(message) | StepError::Unwatched(message)) => {
                (Verdict::Failed, Some(message.clone()))
            }
            Err(StepError::LeftOut) => (Verdict::LeftOut, Some(device::Error::ByHand.to_string())),
            Err(StepError::Missed { message, .. }) if context.optional => {
                (Verdict::Skipped, Some(message.clone()))
            }
            Err(StepError::Missed { message, selector: which }) => {
                (colour, selector) = (CANDIDATE_MARK, *which);
                // Picking the target again cannot fix a failed `assert_absent`.
                let is_absence = matches!(step.action, Action::AssertAbsent(..) | Action::AssertNever { .. });
                self.miss = evidence
                    .as_ref()
                    .filter(|_| !is_absence)
                    .map(|seen| Miss { frame: describable(seen), selector });
                (Verdict::Failed, Some(message.clone()))
            }
        };
        let look = step.action.selectors().get(selector).and_then(|selector| selector.look.as_deref());
        let recorded = look
            .filter(|_| verdict == Verdict::Failed)
            .and_then(|look| context.session.recorded_screen(look));
        comparisons.extend(recorded.map(|jpeg| ("Recorded", jpeg)));
        let marked = shown.zip(evidence).map(|(frame, Evidence { marks, .. })| {
            let (width, mut frame) = (line_width(&frame), Frame::clone(&frame));
            marks.iter().for_each(|mark| frame.outline(&mark.grown(width), width, colour));
            small_jpeg(&frame)
        });
        let safe = |text: &String| {
            self.driver.redactor.text(text, Strictness::Possible).replace(char::is_control, " ")
        };
        remarks.extend(self.values.take_log());
        self.steps.push(StepOutcome {
            sentence: self.sentence(step),
            file: context.session.file.clone(),
            line: step.line,
            verdict,
            took,
            message: message.as_ref().map(safe),
            remarks: remarks.iter().map(safe).collect(),
            screen: marked,
            comparisons,
        });
        done.map_err(|_| verdict)
    }

    pub(super) fn sentence(&self, step: &Step) -> String {
        self.driver.redactor.text(&step.to_string(), Strictness::Whole)
    }

    pub(super) fn show(&mut self, snapshot: &Snapshot, marks: Vec<Rect>) {
        self.notes.evidence = Some(self.evidence_of(snapshot.clone(), marks));
    }

    pub(super) fn note_found(&mut self, snapshot: &Snapshot, search: &Search) {
        if let (Search::Found { candidate, redrawn, .. }, Some(_)) = (search, self.runner.on_found) {
            self.notes.found = Some((self.evidence_of(snapshot.clone(), vec![]), candidate.point, *redrawn));
        }
    }

    /// Adds to what `show` has marked.
    pub(super) fn mark(&mut self, place: Rect) {
        self.notes.evidence.iter_mut().for_each(|evidence| evidence.marks.push(place));
    }

    fn evidence_of(&self, snapshot: Snapshot, marks: Vec<Rect>) -> Evidence {
        let keyboard =
            if self.driver.redactor.is_empty() { None } else { self.driver.keyboard(&snapshot.picture) };
        Evidence { keyboard, snapshot, marks }
    }
}
