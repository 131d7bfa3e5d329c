//! What each of the window's requests does.

use device::Setup;
use flow::{Action, Editor, SetupStep, Text};
use runner::{Check, Input};

use super::messages::Request;
use super::open_session::OpenSession;
use super::state::State;
use super::{App, idle};
use crate::mirror::ResolvedTouch;
use crate::workspace::{Workspace, new_folder};
use crate::{AppError, Error, Variables};

impl App {
    pub fn request(&self, request: Request) -> Result<(), Error> {
        if matches!(
            request,
            Request::Workspace { .. }
                | Request::Record { on: true }
                | Request::RecordAfter { .. }
                | Request::Check { .. }
                | Request::Create { app: Some(_), .. }
        ) {
            self.refuse_while_taken()?;
        }
        let workspace = self.workspace();
        self.with_session(|session| self.serve(request, session, &workspace))?;
        self.change(State::refresh);
        Ok(())
    }

    fn serve(
        &self,
        request: Request,
        session: &mut Option<OpenSession>,
        workspace: &Workspace,
    ) -> Result<(), Error> {
        match request {
            Request::Workspace { .. } if self.job.progress().is_some() => return Err(AppError::Busy.into()),
            Request::Workspace { folder } => {
                close(session)?;
                self.publish(session);
                let workspace = Workspace { folder };
                self.change(|state| state.move_to(workspace.clone()));
                self.review.move_to(workspace);
                *self.changes.lock() = Default::default();
            }
            Request::Create { name, app } => {
                let name = name.unwrap_or_else(|| workspace.free_name("Test"));
                self.open(session, name.trim(), || self.create(workspace, &name, app))?
            }
            Request::Open { name } => {
                self.open(session, &name, || Ok(Editor::open(&workspace.path(&name)?)?))?
            }
            Request::Close => close(session)?,
            Request::Rename { to } => {
                self.move_or_copy(session, workspace, |name| workspace.rename(name, &to))?
            }
            Request::Duplicate => self.move_or_copy(session, workspace, |name| workspace.duplicate(name))?,
            Request::Delete => {
                workspace.delete(&idle(session)?.name)?;
                *session = None;
            }
            Request::Record { on: true } => idle(session)?.start_recording(self.driver()?, None)?,
            Request::RecordAfter { step } => {
                idle(session)?.start_recording(self.driver()?, Some(step + 1))?
            }
            Request::Record { on: false } => idle(session)?.stop_recording()?,
            Request::Secret { on } => idle(session)?.record(self.driver()?, |recorder, _| {
                recorder.set_secret(on);
                Ok(())
            })?,
            Request::FinishTyping => idle(session).map_or(Ok(()), OpenSession::finish_typing)?,
            // This one touches the phone, so the picture must be live.
            Request::Check { check: Check::Clear, .. } if self.mirror.is_frozen() => {
                return Err(AppError::NoInput.into());
            }
            Request::Check { version, touch, check } => {
                let ResolvedTouch { picture, at, .. } = self.mirror.resolve_touch(version, touch)?;
                idle(session)?
                    .record(self.driver()?, |recorder, editor| recorder.check(editor, check, &picture, at))?
            }
            Request::PickAgain { version, touch, step } => {
                let ResolvedTouch { picture, at, .. } = self.mirror.resolve_touch(version, touch)?;
                let session = idle(session)?;
                session.record(self.driver()?, |recorder, editor| {
                    recorder.pick_again(editor, step, 0, picture.frame, at)
                })?;
                session.forget_run();
            }
            Request::Accept { at } => idle(session)?.accept(self.driver()?, at)?,
            Request::Splice { from, to, source } => {
                idle(session)?.edit(|editor| editor.splice(from..to, &source))?
            }
            Request::Rewrite { was, source } => {
                idle(session)?.edit(|editor| editor.rewrite(&was, &source))?
            }
            Request::Extract { from, to, name } => idle(session)?.extract(from..to, &name)?,
            // The steps stay in their places, so the last run's marks stay too.
            Request::WaitLonger { step } => idle(session)?.editor.wait_longer(step)?,
            Request::Reorder { from, to } => idle(session)?.edit(|editor| editor.reorder(from, to))?,
            Request::Undo => idle(session)?.edit(Editor::undo)?,
            Request::Redo => idle(session)?.edit(Editor::redo)?,
            Request::SetValues { values } => {
                let variables = &mut idle(session)?.variables;
                values.iter().for_each(|(name, value)| variables.set(name, value));
            }
            Request::ForgetValues => idle(session)?.variables = Variables::gather(&[], None)?,
            Request::BugReport { path } => idle(session)?.save_bug_report(self.driver()?, &path)?,
            Request::Answer { reply } => self.change(|state| state.answer = Some(reply)),
            Request::CreateRig { name } => workspace.create_rig(&name)?,
        }
        Ok(())
    }

    /// A test of `app` starts with its launch. That is done now too, so that a recording starts where a run will.
    fn create(&self, workspace: &Workspace, name: &str, app: Option<String>) -> Result<Editor, Error> {
        let Some(app) = app else { return workspace.create(name) };
        new_folder(&workspace.sessions(), name, None)?;
        self.driver()?.send(Input::Setup(&Setup::launch(&app)))?;
        let mut editor = workspace.create(name)?;
        editor.append(&Action::Setup(SetupStep::launch(Text::literal(&app))), 0)?;
        Ok(editor)
    }

    fn open(
        &self,
        session: &mut Option<OpenSession>,
        name: &str,
        editor: impl FnOnce() -> Result<Editor, Error>,
    ) -> Result<(), Error> {
        close(session)?;
        *session = Some(OpenSession::new(name.into(), editor()?)?);
        // Now, so that the window can say at once if the text model is missing.
        self.change(State::perception);
        Ok(())
    }

    /// Moves or copies the open test, and opens the result with the same values.
    fn move_or_copy(
        &self,
        session: &mut Option<OpenSession>,
        workspace: &Workspace,
        change: impl FnOnce(&str) -> Result<String, Error>,
    ) -> Result<(), Error> {
        let old = idle(session)?;
        old.stop_recording()?;
        let (name, variables) = (change(&old.name)?, old.variables.clone());
        let folder = workspace.path(&name)?;
        old.editor.tidy(&folder);
        self.open(session, &name, || Ok(Editor::open(&folder)?))?;
        idle(session).map(|new| new.variables = variables)
    }
}

fn close(session: &mut Option<OpenSession>) -> Result<(), Error> {
    if session.is_some() {
        idle(session)?.stop_recording()?;
    }
    *session = None;
    Ok(())
}
