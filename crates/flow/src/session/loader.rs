//! Loads all that a test's steps name: looks, scripts and other tests.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{ICONS_FOLDER, Looks, MAX_STEPS, Session, flow_file, folder_of};
use crate::target::Pixels;
use crate::{Action, Error, Problem, Script, Selector, SetupStep, Step, file};

const MAX_RUN_DEPTH: usize = 16;
const MISSING: &str = "the plan lacks what this step names. Export it again";

#[derive(Default)]
pub(super) struct Loader {
    /// `None` for a test in memory, which reads no files.
    workspace: Option<PathBuf>,
    /// The flows that lead to the one being loaded.
    running: Vec<PathBuf>,
    loaded: HashMap<PathBuf, Arc<Session>>,
    pixels: Pixels,
}

impl Loader {
    pub(super) fn in_workspace(workspace: PathBuf) -> Self {
        Self { workspace: Some(workspace), ..Self::default() }
    }

    pub(super) fn load(&mut self, file: &Path, source: String, known: &Looks) -> Result<Session, Error> {
        let (flow, layout) = file::flow(&source).map_err(|problem| problem.in_file(file))?;
        let mut session = Session {
            folder: folder_of(file)?,
            file: file.into(),
            source,
            flow: flow.clone(),
            layout,
            targets: BTreeMap::new(),
            children: BTreeMap::new(),
            scripts: BTreeMap::new(),
            workspace: self.workspace.clone().unwrap_or_default(),
            steps_run: 0,
        };
        self.running.push(session.folder.join(file.file_name().unwrap_or_default()));
        session.steps_run =
            self.steps(&[flow.before, flow.steps, flow.after].concat(), &mut session, known)?;
        self.running.pop();
        Ok(session)
    }

    /// Loads what `steps` name, and counts how many would be run.
    pub(super) fn steps(
        &mut self,
        steps: &[Step],
        session: &mut Session,
        known: &Looks,
    ) -> Result<usize, Error> {
        let (mut count, file) = (0usize, session.file.clone());
        for step in steps {
            let here = |message: String| Problem::new(step.line, message).in_file(&file);
            let selectors = Vec::from_iter(step.action.selectors().into_iter().flat_map(Selector::flattened));
            // A plan's icons are checked when it is played, and a recorded one is found by its look.
            for name in selectors
                .iter()
                .filter(|selector| selector.look.is_none())
                .filter_map(|selector| selector.icon.as_ref())
            {
                self.workspace
                    .iter()
                    .try_for_each(|workspace| check_icon(name, workspace, step.line))
                    .map_err(|problem| problem.in_file(&file))?;
            }
            for look in selectors.iter().filter_map(|selector| selector.look.as_ref()) {
                if !session.targets.contains_key(look) {
                    self.workspace.as_ref().ok_or_else(|| here(MISSING.into()))?;
                    let recorded = known.get(look).cloned().map_or_else(|| session.read_target(look), Ok);
                    let recorded = recorded.map_err(here)?;
                    self.pixels.add(&recorded).map_err(here)?;
                    session.targets.insert(look.clone(), recorded);
                }
            }
            count = count.saturating_add(match &step.action {
                Action::Repeat { times, steps } => {
                    times.saturating_mul(self.steps(steps, session, known)?.max(1))
                }
                action @ (Action::Retry { .. } | Action::If { .. } | Action::While { .. }) => action
                    .blocks()
                    .into_iter()
                    .try_fold(1, |count, steps| self.steps(steps, session, known).map(|own| count + own))?,
                Action::Script { script: Script::File(path), .. } if !session.scripts.contains_key(path) => {
                    self.workspace.as_ref().ok_or_else(|| here(MISSING.into()))?;
                    let source = read_script(&session.inside(path.as_ref()).map_err(here)?)?;
                    session.scripts.insert(path.clone(), source);
                    1
                }
                Action::Run { path, .. } if self.workspace.is_none() => {
                    session.children.get(path).ok_or_else(|| here(MISSING.into()))?.steps_run.max(1)
                }
                Action::Setup(SetupStep::Install(_)) if self.workspace.is_none() => 1,
                Action::Run { path, .. } => {
                    let child = self.child(
                        &session.inside(&flow_file(&session.folder.join(path))).map_err(here)?,
                        here,
                    )?;
                    session.children.entry(path.clone()).or_insert(child).steps_run.max(1)
                }
                Action::Setup(SetupStep::Install(apk)) => apk
                    .filled(|_| None)
                    .map_or(Ok(1), |apk| session.inside(apk.as_ref()).map(|_| 1))
                    .map_err(here)?,
                Action::Type { text, secret: true, .. }
                    if text.variables().any(|name| session.flow.defaults.contains_key(name)) =>
                {
                    return Err(here(
                        "this secret has a value under `variables`. Delete it there, and give it to the run"
                            .into(),
                    ));
                }
                _ => 1,
            });
            if count > MAX_STEPS {
                return Err(here(format!(
                    "here the run passes the limit of {MAX_STEPS} steps. Repeat less, or split the test"
                )));
            }
        }
        Ok(count)
    }

    fn child(&mut self, file: &Path, here: impl Fn(String) -> Error) -> Result<Arc<Session>, Error> {
        if self.running.iter().any(|running| running == file) {
            let name =
                |file: &Path| file.iter().nth_back(1).unwrap_or_default().to_string_lossy().into_owned();
            let names: Vec<_> =
                self.running.iter().map(|running| name(running)).chain([name(file)]).collect();
            return Err(here(format!(
                "this makes a cycle: {}. Delete one of these `run` steps",
                names.join(" runs ")
            )));
        }
        if self.running.len() == MAX_RUN_DEPTH {
            return Err(here(format!(
                "tests run each other more than {MAX_RUN_DEPTH} deep. Merge some of them"
            )));
        }
        if !self.loaded.contains_key(file) {
            let child = self.load(file, file::read(file)?, &Looks::new())?;
            self.loaded.insert(file.into(), Arc::new(child));
        }
        Ok(self.loaded[file].clone())
    }
}

/// Refuses a name that is neither a common icon's nor taught in the workspace.
fn check_icon(name: &str, workspace: &Path, line: usize) -> Result<(), Problem> {
    let taught = workspace.join(ICONS_FOLDER).read_dir().into_iter().flatten().flatten();
    let taught = Vec::from_iter(taught.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    let known = Vec::from_iter(
        taught.iter().map(String::as_str).chain(detector::common_icons().map(|name| name as &str)),
    );
    if known.contains(&name) {
        Ok(())
    } else {
        Err(file::unknown(line, "the name of an icon", name, known.into_iter()))
    }
}

fn read_script(path: &Path) -> Result<String, Error> {
    let source = file::read(path)?;
    file::check_script(&source, 1).map_err(|problem| problem.in_file(path))?;
    Ok(source)
}
