//! What is on the desk, and what each request does to it.

use std::path::PathBuf;
use std::sync::Arc;

use flow::{Answer, Editor, Redactor, Variables};
use locator::Locator;

use super::messages::{Mode, Request, UiState};
use super::model::InUse;
use super::open_session::OpenSession;
use crate::mirror::ResolvedTouch;
use crate::workspace::Workspace;
use crate::{Device, Error, Mirror, load_locator};

pub(super) struct State {
    pub mirror: Arc<Mirror>,
    pub model: InUse,
    /// Loaded with the first session, since the text model takes a moment and some memory.
    locator: Option<(Arc<Locator>, Option<String>)>,
    pub workspace: Workspace,
    sessions: Vec<String>,
    rigs: Vec<String>,
    pub asking: Option<String>,
    pub answer: Option<Answer>,
    pub open_session: Option<OpenSession>,
    pub text_download: Option<u8>,
    /// Outlasts each test, since the phone may go on showing its secrets.
    pub redactor: Redactor,
}

impl State {
    pub(super) fn new(mirror: Arc<Mirror>, workspace: Workspace, model: Option<PathBuf>) -> Self {
        let mut state = Self {
            mirror,
            model: InUse {
                pin: model.as_ref().and_then(|_| workspace.pin().ok()?),
                base: model,
                ..InUse::default()
            },
            locator: None,
            sessions: workspace.names(),
            rigs: workspace.rig_names(),
            asking: None,
            answer: None,
            workspace,
            open_session: None,
            text_download: None,
            redactor: Redactor::default(),
        };
        state.workspace.put_passwords_away();
        state.follow_pin();
        state
    }

    /// The open session, unless it is running.
    pub(super) fn idle(&mut self) -> Result<&mut OpenSession, Error> {
        let open_session = self.open_session.as_mut().ok_or(Error::NoSession)?;
        if open_session.mode == Mode::Running { Err(Error::Running) } else { Ok(open_session) }
    }

    pub(super) fn refuse_while_running(&mut self) -> Result<(), Error> {
        if self.open_session.is_some() { self.idle().map(drop) } else { Ok(()) }
    }

    /// Before another phone takes over.
    pub(super) fn drop_recorder(&mut self) -> Result<(), Error> {
        if self.open_session.is_some() { self.idle()?.drop_recorder() } else { Ok(()) }
    }

    pub(super) fn refresh(&mut self) {
        (self.sessions, self.rigs) = (self.workspace.names(), self.workspace.rig_names());
        self.follow_pin();
        // The sheet keeps the problem, to show it.
        self.idle().and_then(OpenSession::refresh).ok();
    }

    /// `resolved` is where the request's own touch would land, if it has one.
    pub(super) fn serve(
        &mut self,
        request: Request,
        device: Option<Device>,
        resolved: Option<ResolvedTouch>,
    ) -> Result<(), Error> {
        let (device, resolved) = (device.ok_or(Error::NothingShown), resolved.ok_or(Error::NothingShown));
        match request {
            Request::Workspace { folder } => {
                self.close()?;
                self.workspace = Workspace { folder };
                self.workspace.put_passwords_away();
                if self.model.base.is_some() && self.model.name.is_none() {
                    self.model.pin = self.workspace.pin().ok().flatten();
                }
                self.follow_pin();
            }
            Request::Create { name } => {
                let name = name.unwrap_or_else(|| self.workspace.free_name("Test"));
                self.open(name.trim(), |workspace| workspace.create(&name))?
            }
            Request::Open { name } => self.open_named(&name)?,
            Request::Close => self.close()?,
            Request::Rename { to } => self.refile(|workspace, name| workspace.rename(name, &to))?,
            Request::Duplicate => self.refile(Workspace::duplicate)?,
            Request::Delete => {
                let name = self.idle()?.name.clone();
                self.workspace.delete(&name)?;
                self.open_session = None;
            }
            Request::Record { on: true } => self.idle()?.start_recording(&device?.phone)?,
            Request::Record { on: false } => self.idle()?.stop_recording()?,
            Request::Secret { on } => self.idle()?.record(&device?.phone, |recorder, _| {
                recorder.set_secret(on);
                Ok(())
            })?,
            Request::FinishTyping => self.idle().map_or(Ok(()), OpenSession::finish_typing)?,
            Request::Check { check, .. } => {
                let (ResolvedTouch { picture, at, .. }, check) = (resolved?, check.into());
                self.idle()?
                    .record(&device?.phone, |recorder, editor| recorder.check(editor, check, &picture, at))?
            }
            Request::PickAgain { step, .. } => {
                let (ResolvedTouch { picture, at, .. }, open_session) = (resolved?, self.idle()?);
                open_session.record(&device?.phone, |recorder, editor| {
                    recorder.pick_again(editor, step, 0, picture.frame, at)
                })?;
                open_session.forget_run();
            }
            Request::Accept { at } => self.idle()?.accept(&device?.phone, at)?,

            Request::Splice { from, to, source } => {
                self.idle()?.edit(|editor| editor.splice(from..to, &source))?
            }
            Request::WaitLonger { step } => self.idle()?.wait_longer(step)?,
            Request::Reorder { from, to } => self.idle()?.edit(|editor| editor.reorder(from, to))?,
            Request::Undo => self.idle()?.edit(Editor::undo)?,
            Request::Redo => self.idle()?.edit(Editor::redo)?,
            Request::SetValues { values } => {
                let variables = &mut self.idle()?.variables;
                values.iter().for_each(|(name, value)| variables.set(name, value));
            }
            Request::ForgetValues => self.idle()?.variables = Variables::gather(&[], None)?,
            Request::BugReport { path } => {
                let Device { id, phone, .. } = device?;
                self.idle()?.save_bug_report(&phone, &id, &path)?
            }
            Request::Answer { reply } => self.answer = Some(reply.into()),
            Request::CreateRig { name } => self.workspace.create_rig(&name)?,
        }
        (self.sessions, self.rigs) = (self.workspace.names(), self.workspace.rig_names());
        Ok(())
    }

    /// After the text model has come, or another detector. A session that is running keeps the locator that it has.
    pub(super) fn reload_locator(&mut self) -> Result<(), Error> {
        self.locator = None;
        let locator = self.open_session.is_some().then(|| self.locator());
        let Some((open_session, locator)) = self.open_session.as_mut().zip(locator) else { return Ok(()) };
        open_session.locator = locator;
        if open_session.mode == Mode::Running { Ok(()) } else { open_session.drop_recorder() }
    }

    pub(super) fn ui_state(&self, version: u32) -> UiState {
        UiState {
            version,
            workspace: self.workspace.folder.to_string_lossy().into(),
            sessions: self.sessions.clone(),
            rigs: self.rigs.clone(),
            asking: self.asking.clone(),
            open: self.open_session.as_ref().map(OpenSession::shown),
            model: self.model.name.clone(),
            model_problem: self.model.problem.clone(),
            text_problem: self.locator.as_ref().and_then(|(_, problem)| problem.clone()),
            text_download: self.text_download,
        }
    }

    pub(super) fn locator(&mut self) -> Arc<Locator> {
        let load = || {
            let (locator, problem) = load_locator(self.mirror.detector());
            (Arc::new(locator), problem.map(|problem| problem.to_string()))
        };
        self.locator.get_or_insert_with(load).0.clone()
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.open_session.is_some() {
            self.idle()?.stop_recording()?;
        }
        self.open_session = None;
        Ok(())
    }

    fn open(
        &mut self,
        name: &str,
        editor: impl FnOnce(&Workspace) -> Result<Editor, Error>,
    ) -> Result<(), Error> {
        self.close()?;
        self.open_session = Some(OpenSession::new(
            name.into(),
            editor(&self.workspace)?,
            self.locator(),
            self.redactor.clone(),
        )?);
        Ok(())
    }

    fn open_named(&mut self, name: &str) -> Result<(), Error> {
        self.open(name, |workspace| Ok(Editor::open(&workspace.path(name)?)?))
    }

    /// Moves or copies the open session, and opens the result with the same values.
    fn refile(
        &mut self,
        change: impl FnOnce(&Workspace, &str) -> Result<String, Error>,
    ) -> Result<(), Error> {
        let workspace = self.workspace.clone();
        let open_session = self.idle()?;
        open_session.stop_recording()?;
        let (name, variables) = (change(&workspace, &open_session.name)?, open_session.variables.clone());
        open_session.editor.tidy(&workspace.path(&name)?);
        self.open_named(&name)?;
        self.idle().map(|open_session| open_session.variables = variables)
    }
}
