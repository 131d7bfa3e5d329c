//! A test: a folder with a flow, its targets, and the tests that it runs. It opens whole or not at all.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::Selector;
use crate::discover::{flow_in, is_folders_flow};
use crate::error::Problem;
use crate::file::{self, Layout};
use crate::step::{Action, Flow, Step};
use crate::target::{self, Pixels, RecordedTarget};
use crate::{Error, SetupStep, Text};

pub const FLOW_FILE: &str = "flow.yaml";
/// Marks the folder that a test's paths must stay in.
pub const WORKSPACE_FILE: &str = "tapsight.yaml";
/// In a workspace. It has a folder for each icon name that was taught.
pub const ICONS_FOLDER: &str = "icons";
/// With repeats and other tests counted in.
const MAX_STEPS: usize = 10_000;
const MAX_RUN_DEPTH: usize = 16;
const MISSING: &str = "the plan lacks what this step names. Export it again";
const MAX_PICTURE_BYTES: u64 = 20_000_000;

/// By name.
type Looks = BTreeMap<String, Arc<RecordedTarget>>;

#[derive(Clone)]
pub struct Session {
    /// Absolute, and without links.
    pub folder: PathBuf,
    /// As the user named it, for messages.
    pub file: PathBuf,
    pub source: String,
    pub flow: Flow,
    pub(crate) layout: Layout,
    pub targets: Looks,
    /// By the path that the `run` step gives.
    pub children: BTreeMap<String, Arc<Session>>,
    /// What its paths must stay in.
    pub workspace: PathBuf,
    steps_run: usize,
}

impl Session {
    /// From its folder or its flow's file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = flow_file(path);
        if file.is_symlink() {
            let message = "this is a link, which could lead anywhere. Put the file itself here, or `run` it";
            return Err(Problem::new(1, message).in_file(&file));
        }
        Self::with_source(&file, file::read(&file)?)
    }

    /// Builds a test in memory, with its looks and the tests that it runs. `file` is only for messages.
    pub fn assembled(
        file: &Path,
        source: String,
        targets: Looks,
        children: BTreeMap<String, Arc<Session>>,
    ) -> Result<Self, Error> {
        let (flow, layout) = file::flow(&source).map_err(|problem| problem.in_file(file))?;
        let (folder, workspace) = (folder_of(file)?, folder_of(file)?);
        let mut session = Self {
            folder,
            file: file.into(),
            source,
            flow: flow.clone(),
            layout,
            targets,
            children,
            workspace,
            steps_run: 0,
        };
        let mut loader = Loader::default();
        session.steps_run = loader.steps(&flow.steps, &mut session, &Looks::new())?;
        Ok(session)
    }

    /// The test that there would be if `file` held `source`.
    pub(crate) fn with_source(file: &Path, source: String) -> Result<Self, Error> {
        Self::with_looks(file, source, &Looks::new())
    }

    /// This test with a new `source`. Its looks are reused, not read again.
    pub(crate) fn edited(&self, source: String) -> Result<Self, Error> {
        Self::with_looks(&self.file, source, &self.targets)
    }

    fn with_looks(file: &Path, source: String, known: &Looks) -> Result<Self, Error> {
        let folder = folder_of(file)?;
        let marked = folder.ancestors().find(|above| above.join(WORKSPACE_FILE).is_file());
        let workspace = marked.or(folder.parent()).unwrap_or(&folder).into();
        Loader { workspace: Some(workspace), ..Loader::default() }.load(file, source, known)
    }

    pub fn name(&self) -> String {
        self.flow.name.clone().unwrap_or_else(|| self.name_on_disk())
    }

    /// The folder's name, or the file's if that is not `flow.yaml`.
    pub fn name_on_disk(&self) -> String {
        let name = if is_folders_flow(&self.file) { self.folder.file_name() } else { self.file.file_stem() };
        name.unwrap_or_default().to_string_lossy().into()
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn tags(&self) -> &[String] {
        &self.flow.tags
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The number of steps at the top of the test.
    pub fn step_count(&self) -> usize {
        self.flow.steps.len()
    }

    /// With the tests that it runs, and its looks, as they are on disk now.
    pub fn reopened(&self) -> Result<Self, Error> {
        Self::open(&self.file)
    }

    /// Whether one of its own steps runs the test in `folder`.
    pub fn runs(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| self.children.values().any(|child| child.folder == folder))
    }

    /// Whether `file` is its flow, or that of a test that it runs.
    pub fn is_read_from(&self, file: &Path) -> bool {
        let real = |file: &Path| file.canonicalize().ok();
        real(file) == real(&self.file) || self.children.values().any(|child| child.is_read_from(file))
    }

    pub fn picture(&self, look: &str) -> Option<&screen::Frame> {
        Some(self.targets.get(look)?.look.picture())
    }

    fn recorded(&self, selector: &Selector) -> Option<&RecordedTarget> {
        Some(self.targets.get(selector.look.as_ref()?)?)
    }

    /// What the locator is to find: `selector` with its variables filled in and its looks loaded.
    pub fn resolve<E>(
        &self,
        selector: &Selector,
        fill: impl Fn(&Text) -> Result<String, E>,
    ) -> Result<locator::Selector, E> {
        selector.try_map(&fill, &|name| Some(self.targets.get(name)?.look.clone()))
    }

    /// The look of `selector`, unless it has other words now, or a variable. It may then mean another element.
    pub fn as_recorded(&self, selector: &Selector) -> Option<&RecordedTarget> {
        let resolved = self.resolve(selector, |text| text.filled(|_| None).map_err(drop));
        self.recorded(selector).filter(|_| resolved.is_ok_and(|resolved| resolved.unedited_look().is_some()))
    }

    /// The screen on which a target was recorded, as a JPEG. It is for people only, and may be deleted.
    pub fn recorded_screen(&self, look: &str) -> Option<Vec<u8>> {
        let [.., screen] = target::paths(&self.folder, look);
        self.inside(&screen).and_then(|path| read_picture(&path)).ok()
    }

    /// The real place of a file that the flow names, if that is in the workspace.
    pub fn inside(&self, path: &Path) -> Result<PathBuf, String> {
        let (shown, whole) =
            (path.strip_prefix(&self.folder).unwrap_or(path).display(), self.folder.join(path));
        let real = whole.canonicalize();
        if !real.as_deref().unwrap_or(&normalised(&whole)).starts_with(&self.workspace) {
            return Err(format!(
                "{shown} is outside the workspace, {}. Move it in, or put a file {WORKSPACE_FILE} in a folder that holds both",
                self.workspace.display()
            ));
        }
        real.map_err(|_| format!("{shown} is missing. Restore it, or fix this step"))
    }

    fn read_target(&self, name: &str) -> Result<Arc<RecordedTarget>, String> {
        let [picture, details, _] = target::paths(&self.folder, name).map(|path| self.inside(&path));
        let (picture, details) =
            (read_picture(&picture?)?, file::read(&details?).map_err(|error| error.to_string())?);
        let recorded = RecordedTarget::from_files(&picture, &details);
        recorded.map(Arc::new).map_err(|cause| format!("{}/{name}: {cause}", target::FOLDER))
    }
}

#[derive(Default)]
struct Loader {
    /// `None` for a test in memory, which reads no files.
    workspace: Option<PathBuf>,
    /// The flows that lead to the one being loaded.
    running: Vec<PathBuf>,
    loaded: HashMap<PathBuf, Arc<Session>>,
    pixels: Pixels,
}

impl Loader {
    fn load(&mut self, file: &Path, source: String, known: &Looks) -> Result<Session, Error> {
        let (flow, layout) = file::flow(&source).map_err(|problem| problem.in_file(file))?;
        let mut session = Session {
            folder: folder_of(file)?,
            file: file.into(),
            source,
            flow: flow.clone(),
            layout,
            targets: BTreeMap::new(),
            children: BTreeMap::new(),
            workspace: self.workspace.clone().unwrap_or_default(),
            steps_run: 0,
        };
        self.running.push(session.folder.join(file.file_name().unwrap_or_default()));
        session.steps_run = self.steps(&flow.steps, &mut session, known)?;
        self.running.pop();
        Ok(session)
    }

    /// Loads what `steps` name, and counts how many would be run.
    fn steps(&mut self, steps: &[Step], session: &mut Session, known: &Looks) -> Result<usize, Error> {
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
                Action::Run(path) if self.workspace.is_none() => {
                    session.children.get(path).ok_or_else(|| here(MISSING.into()))?.steps_run.max(1)
                }
                Action::Setup(SetupStep::Install(_)) if self.workspace.is_none() => 1,
                Action::Run(path) => {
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

fn flow_file(path: &Path) -> PathBuf {
    if path.is_file() { path.into() } else { flow_in(path).unwrap_or(path.join(FLOW_FILE)) }
}

fn folder_of(file: &Path) -> Result<PathBuf, Error> {
    Path::new(".")
        .join(file)
        .with_file_name("")
        .canonicalize()
        .map_err(|cause| Error::Read { path: file.into(), cause })
}

/// Resolves `..` in a path that does not exist.
fn normalised(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            part => tidy.push(part),
        }
        tidy
    })
}

fn read_picture(path: &Path) -> Result<Vec<u8>, String> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_PICTURE_BYTES) {
        return Err(format!("{} is not a picture of 20 MB at most. Pick the target again", path.display()));
    }
    std::fs::read(path).map_err(|cause| Error::Read { path: path.into(), cause }.to_string())
}
