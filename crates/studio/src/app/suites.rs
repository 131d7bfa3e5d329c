//! The Suites view: running many tests, and how each has gone lately.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use runner::{Outcome, Sighting};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::history::History;
use crate::selection::is_chosen;
use crate::{App, AppError, Device, Error, PastRun, Reports, Session, Suite, Variables, open_devices};

#[derive(Debug, Serialize, TS)]
pub struct TestRow {
    pub name: String,
    pub tags: Vec<String>,
    /// The oldest first.
    pub runs: Vec<PastRun>,
    pub is_flaky: bool,
    /// Why it cannot be run, or why its history cannot be read.
    pub problem: Option<String>,
}

/// No `Debug`, since its values may be secrets.
#[derive(Deserialize, TS)]
pub struct SuiteRequest {
    /// As `tapsight run --device` takes them.
    pub devices: Vec<String>,
    /// Without one, all tests but the helpers.
    pub tag: Option<String>,
    pub retries: u8,
    pub values: BTreeMap<String, String>,
}

/// The run that is going on, or else the last one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SuiteView {
    /// The names of the tests that have not ended.
    pub waiting: Vec<String>,
    pub passed: usize,
    pub failed: usize,
    /// Those that were stopped, and those that do not open.
    pub not_run: usize,
}

impl App {
    pub fn tests(&self) -> Vec<TestRow> {
        let workspace = self.workspace();
        let row = |name: String| {
            let folder = workspace.sessions().join(&name);
            let (session, history) = (runnable(&folder), History::of(&folder));
            TestRow {
                name,
                tags: session.iter().flat_map(Session::tags).cloned().collect(),
                runs: history.iter().flat_map(History::recent).cloned().collect(),
                is_flaky: history.as_ref().is_ok_and(History::is_flaky),
                problem: session.err().or(history.err()).map(|error| error.to_string()),
            }
        };
        workspace.names().into_iter().map(row).collect()
    }

    pub fn suite(&self) -> SuiteView {
        self.suite.lock().clone()
    }

    /// Returns the variables that have no value, each with whether it is a secret. If there are any, nothing was run.
    pub fn run_suite(&self, request: SuiteRequest) -> Result<BTreeMap<String, bool>, Error> {
        let (workspace, mut variables) = (self.workspace(), Variables::gather(&[], None)?);
        request.values.iter().for_each(|(name, value)| variables.set(name, value));
        let (mut names, mut sessions, mut not_run) = (BTreeMap::<PathBuf, String>::new(), vec![], 0);
        for name in workspace.names() {
            match runnable(&workspace.sessions().join(&name)) {
                Ok(session) if is_chosen(&session, request.tag.as_deref()) => {
                    names.insert(session.file.clone(), name);
                    sessions.push(session);
                }
                Ok(_) => {}
                Err(_) => not_run += 1,
            }
        }
        if sessions.is_empty() {
            return Err(AppError::NoTests.into());
        }
        let unset = sessions.iter().flat_map(|session| session.unset(0..session.step_count(), &variables));
        // Sorted, so that a variable is a secret if it is one in any test.
        let lacking = BTreeMap::from_iter(BTreeSet::from_iter(unset));
        if !lacking.is_empty() {
            return Ok(lacking);
        }
        self.testing(|| {
            let devices = self.devices(&request.devices)?;
            let (perception, model) = self.change(|state| (state.perception(), state.model.name.clone()));
            *self.suite.lock() =
                SuiteView { waiting: names.values().cloned().collect(), not_run, ..SuiteView::default() };
            *self.changes.lock() = Default::default();
            let (reports, on_found) = (Reports::per_test(), |seen: Sighting| self.note_found(seen));
            let usual = Suite::new(&devices, &perception, &variables, &reports, &self.stop);
            let suite = Suite {
                retries: request.retries.into(),
                on_found: Some(&on_found),
                redactor: self.redactor.clone(),
                model: model.unwrap_or(usual.model.clone()),
                ..usual
            };
            let ended = suite.run(&sessions, |outcome| {
                let session = sessions.iter().find(|session| session.file == outcome.file);
                // A history that cannot be written is no reason to end the run.
                session.map(|session| History::add(session, outcome));
                self.note_miss(outcome);
                self.suite.lock().count(&names[&outcome.file], outcome);
            });
            let mut view = self.suite.lock();
            view.not_run += std::mem::take(&mut view.waiting).len();
            ended.map(|_| BTreeMap::new())
        })
    }

    pub fn open_report(&self, name: &str) -> Result<(), Error> {
        let path = History::report(&self.workspace().path(name)?);
        Ok(path
            .metadata()
            .and_then(|_| open::that_detached(&path))
            .map_err(|cause| AppError::Report { path, cause })?)
    }

    /// The phone that is shown is used as it is. A rig can only be that one, since the window holds its arm.
    fn devices(&self, ids: &[String]) -> Result<Vec<Device>, Error> {
        let shown = self.mirror.device().ok().filter(|shown| ids.contains(&shown.id));
        let is_other =
            |id: &&String| !id.starts_with("rig:") && shown.as_ref().is_none_or(|shown| shown.id != **id);
        let others = Vec::from_iter(ids.iter().filter(is_other).cloned());
        let mut devices = open_devices(&self.mirror.adb(), &others, &self.workspace().folder)?;
        devices.splice(0..0, shown);
        if devices.is_empty() { Err(AppError::NoPhones.into()) } else { Ok(devices) }
    }
}

impl SuiteView {
    fn count(&mut self, name: &str, outcome: &Outcome) {
        self.waiting.retain(|waiting| waiting != name);
        *match outcome.verdict {
            runner::Verdict::Passed => &mut self.passed,
            runner::Verdict::Failed => &mut self.failed,
            _ => &mut self.not_run,
        } += 1;
    }
}

fn runnable(folder: &std::path::Path) -> Result<Session, Error> {
    let session = Session::open(folder)?;
    session.check_has_steps()?;
    Ok(session)
}
