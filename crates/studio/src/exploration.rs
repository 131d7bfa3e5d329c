//! Exploring an app: what the explorer needs of a device and a workspace.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use explorer::{Chart, Ending, ExploreConfig, Explorer, Map, RULES_FILE, Rules, RunRules};
use runner::Driver;

use crate::mirror::unsure;
use crate::review::FrameStore;
use crate::workspace::{Workspace, make_folder};
use crate::{Device, Error, ExploreError};

const MAX_MINUTES: f64 = 1440.0;

pub struct Exploration<'a> {
    pub device: &'a Device,
    pub driver: Driver,
    /// Whether the user allows exploring without the text model.
    pub without_text: bool,
    /// Whether the user says that an arm without homing is at its parking place.
    pub parked: bool,
    pub config: ExploreConfig<'a>,
}

/// The time that an exploration may take, from what a user typed.
pub fn exploring_time(minutes: f64) -> Result<Duration, Error> {
    let is_sound = minutes > 0.0 && minutes <= MAX_MINUTES;
    is_sound
        .then(|| Duration::from_secs_f64(60.0 * minutes))
        .ok_or(ExploreError::BadExploringTime(MAX_MINUTES).into())
}

/// The workspace that contains `folder`, or else the folder itself.
fn workspace_of(folder: &Path) -> Workspace {
    let there = Path::new(".").join(folder).ancestors().find(|above| above.exists()).map(PathBuf::from);
    there.and_then(|there| Workspace::around(&there)).unwrap_or(Workspace { folder: folder.into() })
}

/// The saved rules that apply to explorations into `folder`.
pub fn explorer_rules(folder: &Path) -> Result<Rules, Error> {
    workspace_of(folder).rules()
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
    pub fn run(&self, seed: Option<u64>, rules: RunRules) -> Result<(Ending, Chart), Error> {
        let stored = Map::is_in(self.config.folder).then(|| Map::open(self.config.folder)).transpose()?;
        let mut map = match seed {
            Some(seed) => Map::new(seed, stored),
            None => stored.ok_or(ExploreError::NothingToResume(self.config.folder.into()))?,
        };
        map.add_rules(rules);
        let ending = self.with_explorer(|explorer| explorer.explore(&mut map))?;
        Ok((ending, map.chart(self.config.earlier)))
    }

    pub(crate) fn with_explorer<T>(
        &self,
        work: impl FnOnce(&Explorer) -> Result<T, explorer::Error>,
    ) -> Result<T, Error> {
        if !self.driver.perception.reads() && !self.without_text {
            return Err(ExploreError::CannotRead.into());
        }
        let driver = &self.driver.leased("an exploration")?;
        make_folder(self.config.folder)?;
        let workspace = workspace_of(self.config.folder);
        if !workspace.rules_file().exists() {
            Rules::default().save(&workspace.rules_file())?;
        }
        if let Some(rig) = &self.device.rig {
            rig.check_can_see()?;
            rig.start(self.parked)?;
        }
        let only_app = self.device.rig.as_ref().and_then(|rig| rig.only_app());
        let store = RefCell::new(FrameStore::new(workspace));
        Ok(work(&Explorer {
            driver,
            config: ExploreConfig { app: self.config.app.or(only_app.as_deref()), ..self.config },
            // A frame that cannot be kept is no reason to end the exploration.
            on_new_screen: &|frame, elements| _ = store.borrow_mut().keep(frame, unsure(elements).collect()),
        })?)
    }
}
