//! What the window shows besides the mirror. No change to it waits for a phone.

use std::path::PathBuf;
use std::sync::Arc;

use perception::Perception;
use runner::Answer;

use super::messages::{Mode, SessionView, UiState};
use super::model::InUse;
use crate::workspace::Workspace;
use crate::{AppError, Error, Mirror, load_perception};

pub(super) struct State {
    pub mirror: Arc<Mirror>,
    pub model: InUse,
    /// Loaded with the first test, since the text model takes a moment and some memory.
    perception: Option<(Arc<Perception>, Option<String>)>,
    pub workspace: Workspace,
    sessions: Vec<String>,
    rigs: Vec<String>,
    pub session: Option<SessionView>,
    pub asking: Option<String>,
    pub answer: Option<Answer>,
    pub text_download: Option<u8>,
}

impl State {
    pub(super) fn new(mirror: Arc<Mirror>, workspace: Workspace, model: Option<PathBuf>) -> Self {
        let mut state = Self {
            mirror,
            model: InUse { base: model, ..InUse::default() },
            perception: None,
            workspace: workspace.clone(),
            sessions: vec![],
            rigs: vec![],
            session: None,
            asking: None,
            answer: None,
            text_download: None,
        };
        state.move_to(workspace);
        state
    }

    pub(super) fn move_to(&mut self, workspace: Workspace) {
        workspace.store_passwords();
        // A model that was named at the start stays in use until the pin changes.
        if self.model.base.is_some() && self.model.name.is_none() {
            self.model.pin = workspace.pin().ok().flatten();
        }
        self.workspace = workspace;
        self.refresh();
    }

    pub(super) fn mode(&self) -> Mode {
        self.session.as_ref().map_or(Mode::Idle, |session| session.mode)
    }

    pub(super) fn refuse_while_running(&mut self) -> Result<(), Error> {
        if self.mode() == Mode::Running { Err(AppError::Running.into()) } else { Ok(()) }
    }

    pub(super) fn refresh(&mut self) {
        self.sessions = self.workspace.names();
        self.rigs = self.workspace.rig_names();
        self.follow_pin();
        self.follow_icons();
    }

    /// After the text model has come, or another detector. A run keeps the models that it has.
    pub(super) fn reload_perception(&mut self) {
        if self.perception.take().is_some() {
            self.perception();
        }
    }

    pub(super) fn ui_state(&self, version: u32) -> UiState {
        UiState {
            version,
            workspace: self.workspace.folder.to_string_lossy().into(),
            sessions: self.sessions.clone(),
            rigs: self.rigs.clone(),
            asking: self.asking.clone(),
            open: self.session.clone(),
            model: self.model.name.clone(),
            model_problem: self.model.problem.clone(),
            icons_problem: self.model.icons_problem.clone(),
            text_problem: self.perception.as_ref().and_then(|(_, problem)| problem.clone()),
            text_download: self.text_download,
        }
    }

    pub(super) fn perception(&mut self) -> Arc<Perception> {
        let load = || {
            let (perception, problem) = load_perception(self.mirror.detector());
            (Arc::new(perception), problem.map(|problem| problem.to_string()))
        };
        self.perception.get_or_insert_with(load).0.clone()
    }
}
