//! What is on the desk, and what each request does to it.

use std::path::PathBuf;
use std::sync::Arc;

use flow::{Answer, Editor, Redactor, Variables};
use locator::Locator;

use super::messages::{Board, Mode, Request};
use super::model::InUse;
use super::sheet::Sheet;
use crate::mirror::Aimed;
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
    pub sheet: Option<Sheet>,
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
            sheet: None,
            text_download: None,
            redactor: Redactor::default(),
        };
        state.workspace.put_passwords_away();
        state.follow_pin();
        state
    }

    /// The open session, unless it is running.
    pub(super) fn idle(&mut self) -> Result<&mut Sheet, Error> {
        let sheet = self.sheet.as_mut().ok_or(Error::NoSession)?;
        if sheet.mode == Mode::Running { Err(Error::Running) } else { Ok(sheet) }
    }

    pub(super) fn refuse_while_running(&mut self) -> Result<(), Error> {
        if self.sheet.is_some() { self.idle().map(drop) } else { Ok(()) }
    }

    /// Before another phone takes over.
    pub(super) fn drop_recorder(&mut self) -> Result<(), Error> {
        if self.sheet.is_some() { self.idle()?.drop_recorder() } else { Ok(()) }
    }

    pub(super) fn refresh(&mut self) {
        (self.sessions, self.rigs) = (self.workspace.names(), self.workspace.rig_names());
        self.follow_pin();
        // The sheet keeps the problem, to show it.
        self.idle().and_then(Sheet::refresh).ok();
    }

    /// `aimed` is where the request's own touch would land, if it has one.
    pub(super) fn serve(
        &mut self,
        request: Request,
        device: Option<Device>,
        aimed: Option<Aimed>,
    ) -> Result<(), Error> {
        let (device, aimed) = (device.ok_or(Error::NothingShown), aimed.ok_or(Error::NothingShown));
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
                self.sheet = None;
            }
            Request::Record { on: true } => self.idle()?.start_recording(&device?.phone)?,
            Request::Record { on: false } => self.idle()?.stop_recording()?,
            Request::Secret { on } => self.idle()?.record(&device?.phone, |recorder, _| {
                recorder.set_secret(on);
                Ok(())
            })?,
            Request::FinishTyping => self.idle().map_or(Ok(()), Sheet::finish_typing)?,
            Request::Check { check, .. } => {
                let (Aimed { picture, at, .. }, check) = (aimed?, check.into());
                self.idle()?
                    .record(&device?.phone, |recorder, editor| recorder.check(editor, check, &picture, at))?
            }
            Request::PickAgain { step, .. } => {
                let (Aimed { picture, at, .. }, sheet) = (aimed?, self.idle()?);
                sheet.record(&device?.phone, |recorder, editor| {
                    recorder.pick_again(editor, step, 0, picture.frame, at)
                })?;
                sheet.forget_run();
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
        let locator = self.sheet.is_some().then(|| self.locator());
        let Some((sheet, locator)) = self.sheet.as_mut().zip(locator) else { return Ok(()) };
        sheet.locator = locator;
        if sheet.mode == Mode::Running { Ok(()) } else { sheet.drop_recorder() }
    }

    pub(super) fn board(&self, version: u32) -> Board {
        Board {
            version,
            workspace: self.workspace.folder.to_string_lossy().into(),
            sessions: self.sessions.clone(),
            rigs: self.rigs.clone(),
            asking: self.asking.clone(),
            open: self.sheet.as_ref().map(Sheet::shown),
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
        if self.sheet.is_some() {
            self.idle()?.stop_recording()?;
        }
        self.sheet = None;
        Ok(())
    }

    fn open(
        &mut self,
        name: &str,
        editor: impl FnOnce(&Workspace) -> Result<Editor, Error>,
    ) -> Result<(), Error> {
        self.close()?;
        self.sheet =
            Some(Sheet::new(name.into(), editor(&self.workspace)?, self.locator(), self.redactor.clone())?);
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
        let sheet = self.idle()?;
        sheet.stop_recording()?;
        let (name, variables) = (change(&workspace, &sheet.name)?, sheet.variables.clone());
        sheet.editor.tidy(&workspace.path(&name)?);
        self.open_named(&name)?;
        self.idle().map(|sheet| sheet.variables = variables)
    }
}
