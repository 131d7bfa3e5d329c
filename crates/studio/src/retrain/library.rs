//! A workspace's models: `models/NAME.safetensors`, each with its report, and `model.json`, which pins one.

use std::path::{Path, PathBuf};

use detector::Model;
use flow::Session;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Judgement, Report};
use crate::workspace::{Workspace, make_folder};
use crate::{Error, RetrainError, WorkspaceError, stored};

const MODELS: &str = "models";
const EXTENSION: &str = ".safetensors";
const PIN_FILE: &str = "model.json";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub name: String,
    sha256: String,
}

#[derive(Debug, Serialize, TS)]
pub struct ModelEntry {
    pub name: String,
    /// These are missing for a file that was put there by hand. In seconds since 1970.
    pub made: Option<u32>,
    pub judgement: Option<Judgement>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    made: u32,
    #[serde(flatten)]
    report: Report,
}

impl Workspace {
    /// The newest first.
    pub(crate) fn models(&self) -> Vec<ModelEntry> {
        let entry = |name: String| {
            let record = stored::read::<Record>(&self.report_file(&name)).ok();
            let (made, judgement) = record.map(|record| (record.made, record.report.judgement)).unzip();
            ModelEntry { name, made, judgement }
        };
        let mut models: Vec<_> = self.model_names().into_iter().map(entry).collect();
        models.sort_by(|a, b| (b.made, b.name.len(), &b.name).cmp(&(a.made, a.name.len(), &a.name)));
        models
    }

    pub(crate) fn report(&self, name: &str) -> Result<Option<Report>, Error> {
        let file = self.model_file(name).map(|_| self.report_file(name))?;
        let record = file.exists().then(|| stored::read::<Record>(&file)).transpose();
        Ok(record.map_err(|unreadable| unreadable.at(&file))?.map(|record| record.report))
    }

    /// Returns its name. It is not in use until it is pinned.
    pub(crate) fn add_model(&self, model: &Model, report: Report) -> Result<String, Error> {
        let number = |name: &String| name.strip_prefix("Model ")?.parse::<u16>().ok().map(u32::from);
        let name = format!("Model {}", 1 + self.model_names().iter().filter_map(number).max().unwrap_or(0));
        make_folder(&self.folder.join(MODELS))?;
        screen::replace_file(
            &self.folder.join(MODELS).join(format!("{name}{EXTENSION}")),
            &model.to_bytes()?,
        )?;
        stored::write(&self.report_file(&name), &Record { made: stored::now(), report })?;
        Ok(name)
    }

    pub(crate) fn pin(&self) -> Result<Option<Pin>, Error> {
        let file = self.folder.join(PIN_FILE);
        file.exists().then(|| stored::read(&file)).transpose().map_err(|unreadable| unreadable.at(&file))
    }

    /// With no name, the built-in model is meant. A model that does not open is never pinned.
    pub(crate) fn set_pin(&self, name: Option<&str>) -> Result<(), Error> {
        let path = self.folder.join(PIN_FILE);
        let Some(name) = name else {
            let removed = path.exists().then(|| std::fs::remove_file(&path)).transpose();
            return Ok(removed.map(drop).map_err(|cause| WorkspaceError::Remove { path, cause })?);
        };
        let pin = Pin { name: name.into(), sha256: hash_of(&self.model_file(name)?)? };
        self.mark()?;
        stored::write(&path, &pin)
    }

    /// The file that `pin` means, if it is still the very same.
    pub(crate) fn pinned_file(&self, pin: &Pin) -> Result<PathBuf, Error> {
        let other = || RetrainError::NotAsPinned { pin: self.folder.join(PIN_FILE), name: pin.name.clone() };
        let file = self.model_file(&pin.name).map_err(|_| other())?;
        Ok((hash_of(&file)? == pin.sha256).then_some(file).ok_or_else(other)?)
    }

    fn model_names(&self) -> Vec<String> {
        let name =
            |entry: std::fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(EXTENSION)?.to_owned());
        let entries = self.folder.join(MODELS).read_dir().into_iter().flatten().flatten();
        entries.filter_map(name).filter(|name| !name.starts_with('.')).collect()
    }

    /// Only a name that is listed, so never a path.
    fn model_file(&self, name: &str) -> Result<PathBuf, Error> {
        let is_there = self.model_names().iter().any(|known| known == name);
        is_there
            .then(|| self.folder.join(MODELS).join(format!("{name}{EXTENSION}")))
            .ok_or(RetrainError::NoSuchModel(name.into()).into())
    }

    fn report_file(&self, name: &str) -> PathBuf {
        self.folder.join(MODELS).join(format!("{name}.json"))
    }
}

fn hash_of(model: &Path) -> Result<String, Error> {
    Model::open(model)?;
    let bytes = std::fs::read(model)
        .map_err(|cause| detector::ModelError { path: model.into(), fault: cause.into() })?;
    Ok(stored::sha256(&bytes))
}

/// The model that the workspace of these tests pins, if any.
pub fn pinned_model(sessions: &[Session]) -> Result<Option<PathBuf>, Error> {
    let pinned = |session: &Session| {
        let Some(workspace) = Workspace::around(session.folder()) else { return Ok(None) };
        Ok(workspace.pin()?.map(|pin| (workspace, pin)))
    };
    let pins = sessions.iter().map(pinned).collect::<Result<Vec<_>, Error>>()?;
    let hash = |pinned: &Option<(Workspace, Pin)>| pinned.as_ref().map(|(_, pin)| pin.sha256.clone());
    if pins.iter().any(|other| hash(other) != hash(&pins[0])) {
        return Err(RetrainError::SeveralPins.into());
    }
    pins.into_iter().flatten().next().map(|(workspace, pin)| workspace.pinned_file(&pin)).transpose()
}
