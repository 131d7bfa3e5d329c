//! Exploring from the window. Each exploration is a group of tests, `Exploration N`, with its map.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use explorer::{Chart, Ending, ExploreConfig, Limits, Map, Phase, Rules, RunRules};
use flow::{Session, Variables};
use runner::Redactor;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::App;
use crate::workspace::{Workspace, make_folder, new_folder};
use crate::{AppError, Error, Exploration, ExploreError, exploring_time};

const STEM: &str = "Exploration";
const CHART_EVERY: Duration = Duration::from_millis(400);

#[derive(Debug, Serialize, TS)]
pub struct Explorations {
    /// The newest first.
    pub names: Vec<String>,
    pub rules: Rules,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ExploreTask {
    Start,
    Resume { name: String },
    GoTo { name: String, screen: usize },
    SaveRoute { name: String, screen: usize, session: String },
}

/// Has no `Debug`, since it may hold a secret.
#[derive(Deserialize, TS)]
pub struct ExploreOptions {
    pub minutes: f64,
    pub app: Option<String>,
    /// A test of the workspace.
    pub first: Option<String>,
    pub clears_data: bool,
    /// Keyed by field label. They are never saved unless listed in `plain`.
    pub values: BTreeMap<String, String>,
    /// The labels of the values that are no secrets.
    pub plain: Vec<String>,
    pub without_text: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExploreProgress {
    pub name: String,
    pub phase: Phase,
    /// The screen that the phone is on.
    pub here: Option<usize>,
    pub chart: Option<Chart>,
}

impl App {
    pub fn explorations(&self) -> Result<Explorations, Error> {
        let workspace = self.workspace();
        Ok(Explorations { names: workspace.explorations(), rules: workspace.rules()? })
    }

    pub fn chart(&self, name: String, earlier: Option<String>) -> Result<Chart, Error> {
        let open = |name: &str| Ok::<_, Error>(Map::open(&self.workspace().exploration(name)?)?);
        Ok(open(&name)?.chart(earlier.as_deref().map(open).transpose()?.as_ref()))
    }

    pub fn save_rules(&self, rules: Rules) -> Result<(), Error> {
        self.refuse_while_taken()?;
        Ok(rules.save(&self.workspace().rules_file())?)
    }

    pub fn explore_progress(&self) -> Option<ExploreProgress> {
        self.exploring.borrow().clone()
    }

    /// Refuses while the explorer, a suite or a typed step has the phone.
    pub(super) fn refuse_while_taken(&self) -> Result<(), Error> {
        if self.is_testing.load(Ordering::Relaxed) {
            return Err(AppError::Running.into());
        }
        if self.exploring.borrow().is_some() { Err(AppError::Exploring.into()) } else { Ok(()) }
    }

    /// Explores the phone that is shown. Returns the exploration's name.
    pub fn explore(&self, task: ExploreTask, options: ExploreOptions) -> Result<(String, Ending), Error> {
        /// Releases the phone even if the work panics.
        struct End<'a>(&'a App);
        impl Drop for End<'_> {
            fn drop(&mut self) {
                self.0.exploring.send_replace(None);
            }
        }
        let device = &self.mirror.device()?;
        self.mirror.freeze(false);
        self.refuse_unless_free()?;
        self.drop_recorder()?;
        let workspace = self.workspace();
        let (name, folder) = match &task {
            ExploreTask::Start => {
                let name = workspace.free_name(STEM);
                (name.clone(), workspace.sessions().join(name))
            }
            ExploreTask::Resume { name }
            | ExploreTask::GoTo { name, .. }
            | ExploreTask::SaveRoute { name, .. } => (name.clone(), workspace.exploration(name)?),
        };
        let first =
            options.first.map(|name| Ok::<_, Error>(Session::open(&workspace.path(&name)?)?)).transpose()?;
        let mut values = Variables::gather(&[], None)?;
        options.values.iter().for_each(|(label, value)| values.set(&variable_name(label), value));
        let plain: Vec<_> = options.plain.iter().map(|label| variable_name(label)).collect();
        let redactor = Redactor::default();
        let perception = self.change(|state| {
            self.refuse_while_taken()?;
            state.refuse_while_running()?;
            redactor.include(&self.redactor);
            let phase = if matches!(task, ExploreTask::Start | ExploreTask::Resume { .. }) {
                Phase::Exploring
            } else {
                Phase::Going
            };
            self.exploring.send_replace(Some(ExploreProgress {
                name: name.clone(),
                phase,
                here: None,
                chart: None,
            }));
            self.stop.store(false, Ordering::Relaxed);
            Ok::<_, Error>(state.perception())
        })?;
        let (_end, charted) = (End(self), Cell::new(None::<Instant>));
        make_folder(&workspace.sessions())?;
        workspace.mark()?;
        let progress = |map: &Map, phase, here: Option<usize>| {
            let is_due = phase != Phase::Going && charted.get().is_none_or(|at| at.elapsed() > CHART_EVERY);
            let chart = is_due.then(|| map.chart(None)).inspect(|_| charted.set(Some(Instant::now())));
            self.exploring.send_modify(|shown| {
                let chart = chart.or_else(|| shown.take()?.chart);
                *shown = Some(ExploreProgress { name: name.clone(), phase, here, chart });
            });
        };
        let app = options.app.or_else(|| self.rig_setup.with(|rig| Ok(rig.only_app())).ok()?);
        let exploration = Exploration {
            device,
            driver: device.driver(&perception, &redactor),
            without_text: options.without_text,
            parked: false,
            config: ExploreConfig {
                app: app.as_deref(),
                first: first.as_ref(),
                clears_data: options.clears_data,
                values: &values,
                plain: &plain,
                rules: &workspace.rules()?,
                folder: &folder,
                earlier: None,
                limits: Limits { time: exploring_time(options.minutes)?, actions: None, makes_tests: true },
                stop: &self.stop,
                progress: &progress,
            },
        };
        let ended = |is_done| if is_done { Ending::Done } else { Ending::Stopped };
        let ending = match task {
            ExploreTask::Start => exploration.run(Some(0), RunRules::default()).map(|(ending, _)| ending),
            ExploreTask::Resume { .. } => {
                exploration.run(None, RunRules::default()).map(|(ending, _)| ending)
            }
            ExploreTask::GoTo { screen, .. } => exploration
                .with_explorer(|explorer| explorer.go_to(&mut Map::open(&folder)?, screen).map(ended)),
            ExploreTask::SaveRoute { screen, session, .. } => {
                let session = new_folder(&workspace.sessions(), &session, None)?;
                exploration.with_explorer(|explorer| {
                    explorer.save_route(&mut Map::open(&folder)?, screen, &session).map(ended)
                })
            }
        };
        self.unrecorded.include(&redactor);
        // Removes the folder only if it is empty, as after a refusal.
        std::fs::remove_dir(&folder).ok();
        self.refresh();
        Ok((name, ending?))
    }
}

impl Workspace {
    fn explorations(&self) -> Vec<String> {
        let entries = self.sessions().read_dir().into_iter().flatten().flatten();
        let mapped = entries.filter(|entry| Map::is_in(&entry.path()));
        let mut names: Vec<_> = mapped.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        names
    }

    fn exploration(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.sessions().join(name);
        if self.explorations().iter().any(|known| known == name) {
            Ok(folder)
        } else {
            Err(ExploreError::NothingToResume(folder).into())
        }
    }
}

/// `Last name` is `last_name`.
fn variable_name(label: &str) -> String {
    label.trim().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_")
}
