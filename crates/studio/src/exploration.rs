//! Exploring an app: what the explorer needs of a device and a workspace.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use flow::{Chart, Ending, Explorer, Limits, Map, Phase, RULES_FILE, Rules, Session, Variables};
use locator::Locator;

use crate::mirror::unsure;
use crate::review::Shelf;
use crate::workspace::{Workspace, make_folder};
use crate::{Device, Error};

const MOST_MINUTES: f64 = 1440.0;

pub struct Exploration<'a> {
    pub device: &'a Device,
    pub locator: &'a Locator,
    /// The user's word that it may go on without the text model.
    pub without_text: bool,
    pub app: Option<String>,
    pub first: Option<&'a Session>,
    pub clears_data: bool,
    pub values: &'a Variables,
    pub rules: &'a Rules,
    pub folder: &'a Path,
    /// The map of an earlier build.
    pub earlier: Option<&'a Map>,
    pub minutes: f64,
    pub actions: Option<usize>,
    pub makes_tests: bool,
    /// The user's word that an arm which does not home is at its parking place.
    pub parked: bool,
    pub stop: &'a AtomicBool,
    pub progress: &'a dyn Fn(&Map, Phase, Option<usize>),
}

/// The one that `folder` is in or would be in, or else the folder itself.
fn workspace_of(folder: &Path) -> Workspace {
    let there = Path::new(".").join(folder).ancestors().find(|above| above.exists()).map(PathBuf::from);
    there.and_then(|there| Workspace::around(&there)).unwrap_or(Workspace { folder: folder.into() })
}

/// Those in `file`, or else those that are kept for explorations into `folder`.
pub fn explorer_rules(file: Option<&Path>, folder: &Path) -> Result<Rules, Error> {
    match file {
        Some(file) => Ok(Rules::open(file)?),
        None => workspace_of(folder).rules(),
    }
}

/// The model that is pinned for explorations into `folder`, if any.
pub fn explorer_model(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let workspace = workspace_of(folder);
    workspace.pin()?.map(|pin| workspace.pinned_file(&pin)).transpose()
}

impl Workspace {
    pub(crate) fn rules_file(&self) -> PathBuf {
        self.folder.join(RULES_FILE)
    }

    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        Ok(if self.rules_file().exists() { Rules::open(&self.rules_file())? } else { Rules::default() })
    }
}

impl Exploration<'_> {
    /// With a `seed` it starts anew, and without one it resumes.
    pub fn run(&self, seed: Option<u64>) -> Result<(Ending, Chart), Error> {
        let stored = Map::is_in(self.folder).then(|| Map::open(self.folder)).transpose()?;
        let mut map = match seed {
            Some(seed) => Map::new(seed, stored),
            None => stored.ok_or(Error::NothingToResume(self.folder.into()))?,
        };
        let ending = self.with_explorer(|explorer| explorer.explore(&mut map))?;
        Ok((ending, map.chart(self.earlier)))
    }

    pub(crate) fn with_explorer<T>(
        &self,
        work: impl FnOnce(&Explorer) -> Result<T, flow::Error>,
    ) -> Result<T, Error> {
        if !(self.minutes > 0.0 && self.minutes <= MOST_MINUTES) {
            return Err(Error::BadExploringTime(MOST_MINUTES));
        }
        if !self.locator.reads() && !self.without_text {
            return Err(Error::CannotRead);
        }
        make_folder(self.folder)?;
        let workspace = workspace_of(self.folder);
        if !workspace.rules_file().exists() {
            Rules::default().save(&workspace.rules_file())?;
        }
        if let Some(rig) = &self.device.rig {
            rig.check_sight()?;
            rig.start(self.parked)?;
        }
        let shelf = RefCell::new(Shelf::new(workspace));
        Ok(work(&Explorer {
            phone: &self.device.phone,
            locator: self.locator,
            app: self.app.clone().or_else(|| self.device.rig.as_ref()?.only_app()),
            first: self.first,
            clears_data: self.clears_data,
            values: self.values,
            rules: self.rules,
            folder: self.folder,
            earlier: self.earlier,
            limits: Limits {
                time: Duration::from_secs_f64(60.0 * self.minutes),
                actions: self.actions,
                makes_tests: self.makes_tests,
            },
            stop: self.stop,
            // A frame that cannot be kept is no reason to end the exploration.
            met: &|frame, elements| _ = shelf.borrow_mut().keep(frame, unsure(elements).collect()),
            progress: self.progress,
        })?)
    }
}
