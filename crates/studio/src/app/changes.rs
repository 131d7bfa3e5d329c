//! The recorded targets that the last suite found redrawn or did not find, for the user to accept one by one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flow::target::small_jpeg;
use flow::{Editor, Session};
use runner::{Outcome, Recorder, Sighting};
use screen::{Frame, Point};
use serde::Serialize;
use ts_rs::TS;

use super::idle;
use crate::draw::data_url;
use crate::{App, AppError, Error};

/// Each holds a whole screen.
const MAX_CHANGES: usize = 200;

#[derive(Default)]
pub(super) struct Changes {
    all: Vec<Change>,
    made: u32,
}

struct Change {
    shown: ChangedTarget,
    file: PathBuf,
    look: String,
    /// Which of the step's targets it is.
    selector: usize,
    /// The screen now.
    png: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangedTarget {
    pub id: u32,
    pub test: String,
    /// Counted from 0.
    pub step: usize,
    pub sentence: String,
    /// Where it was found, as shares of the screen.
    pub at: Option<[f32; 2]>,
    /// Why it was not.
    pub miss: Option<String>,
}

impl App {
    pub fn changed_targets(&self) -> Vec<ChangedTarget> {
        self.changes.lock().all.iter().map(|change| change.shown.clone()).collect()
    }

    /// The screen that it was recorded on, if that was kept, and the new one. Both are data URLs.
    pub fn change_pictures(&self, id: u32) -> Result<(Option<String>, String), Error> {
        let (file, look, _, frame) = self.change_by_id(id)?;
        let old = Session::open(&file)?.recorded_screen(&look);
        Ok((old.as_deref().map(data_url), data_url(&small_jpeg(&frame))))
    }

    /// Records the target anew `at` these shares of the new screen. With none, it stays as it is.
    pub fn settle_change(&self, id: u32, at: Option<[f32; 2]>) -> Result<(), Error> {
        if let Some(at) = at {
            let (file, look, selector, frame) = self.change_by_id(id)?;
            let (at, driver) = (locator::Selector::point_of(at, frame.size()), self.driver()?);
            let accept = |editor: &mut Editor| {
                editor.refresh()?;
                let has_it = |step: &flow::Step| look_of(step, selector) == Some(&look);
                let step =
                    editor.session().flow.steps.iter().position(has_it).ok_or(AppError::StepChanged)?;
                Ok::<_, Error>(Recorder::new(driver).pick_again(
                    editor,
                    step,
                    selector,
                    Arc::new(frame),
                    at,
                )?)
            };
            self.with_session(|open| match open {
                Some(own) if Some(own.editor.session().folder()) == file.parent() => {
                    accept(&mut idle(open)?.editor)
                }
                _ => accept(&mut Editor::open(&file)?),
            })?;
        }
        self.changes.lock().all.retain(|change| change.shown.id != id);
        Ok(())
    }

    pub(super) fn note_found(&self, Sighting { file, line, frame, at, is_redrawn }: Sighting) {
        if is_redrawn {
            self.note_change(&file, line, 0, &frame, Ok(at));
        }
    }

    pub(super) fn note_miss(&self, outcome: &Outcome) {
        if let Some((step, miss)) = outcome.failure().zip(outcome.miss.as_ref()) {
            let why = step.message.clone().unwrap_or_default();
            self.note_change(&step.file, step.line, miss.selector, &miss.frame, Err(why));
        }
    }

    /// Only a top step's target can be replaced, and only a recorded one has an old look.
    fn note_change(
        &self,
        file: &Path,
        line: usize,
        selector: usize,
        frame: &Frame,
        found: Result<Point, String>,
    ) {
        let Ok(session) = Session::open(file) else { return };
        let Some((index, step)) = session.flow.steps.iter().enumerate().find(|(_, step)| step.line == line)
        else {
            return;
        };
        let Some(look) = look_of(step, selector).cloned() else { return };
        let (file, png, size) =
            (session.folder().join(file.file_name().unwrap_or_default()), frame.to_png(), frame.size());
        let changes = &mut *self.changes.lock();
        changes.all.retain(|known| (&known.file, &known.look) != (&file, &look));
        changes.made += 1;
        let shown = ChangedTarget {
            id: changes.made,
            test: session.name(),
            step: index,
            sentence: step.to_string(),
            at: found.as_ref().ok().map(|at| [at.x / size.width as f32, at.y / size.height as f32]),
            miss: found.err(),
        };
        if changes.all.len() < MAX_CHANGES {
            changes.all.push(Change { shown, file, look, selector, png });
        }
    }

    /// Its test's file, its look's name, which target of the step it is, and the new screen.
    fn change_by_id(&self, id: u32) -> Result<(PathBuf, String, usize, Frame), Error> {
        let changes = self.changes.lock();
        let change =
            changes.all.iter().find(|change| change.shown.id == id).ok_or(AppError::NothingToAccept)?;
        let frame = Frame::decode(&change.png).map_err(|cause| Error::Internal(cause.to_string()))?;
        Ok((change.file.clone(), change.look.clone(), change.selector, frame))
    }
}

fn look_of(step: &flow::Step, selector: usize) -> Option<&String> {
    step.action.selectors().get(selector)?.look.as_ref()
}
