//! A test: a folder with a flow, its targets, and the tests that it runs. It opens whole or not at all.

mod loader;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use self::loader::Loader;
use crate::Selector;
use crate::discover::{flow_in, is_folders_flow};
use crate::error::Problem;
use crate::file::{self, Layout};
use crate::step::Flow;
use crate::target::{self, RecordedTarget};
use crate::{Error, Text};

pub const FLOW_FILE: &str = "flow.yaml";
/// Marks the folder that a test's paths must stay in.
pub const WORKSPACE_FILE: &str = "tapsight.yaml";
/// In a workspace. It has a folder for each icon name that was taught.
pub const ICONS_FOLDER: &str = "icons";
/// In a test's folder. It has the pictures of `assert_screenshot`.
pub const APPROVED_FOLDER: &str = "approved";
/// With repeats and other tests counted in.
pub const MAX_STEPS: usize = 10_000;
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
    /// The sources of its script files, likewise.
    pub scripts: BTreeMap<String, String>,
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

    /// Builds a test in memory, with its looks, its scripts and the tests that it runs. `file` is only for messages.
    pub fn assembled(
        file: &Path,
        source: String,
        targets: Looks,
        children: BTreeMap<String, Arc<Session>>,
        scripts: BTreeMap<String, String>,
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
            scripts,
            workspace,
            steps_run: 0,
        };
        let mut loader = Loader::default();
        session.steps_run =
            loader.steps(&[flow.before, flow.steps, flow.after].concat(), &mut session, &Looks::new())?;
        Ok(session)
    }

    /// The test that there would be if `file` held `source`.
    pub(crate) fn with_source(file: &Path, source: String) -> Result<Self, Error> {
        Self::with_looks(file, source, &Looks::new())
    }

    /// This test with a new `source`, which is not saved. Its looks are reused, not read again.
    pub(crate) fn edited(&self, source: String) -> Result<Self, Error> {
        Self::with_looks(&self.file, source, &self.targets)
    }

    fn with_looks(file: &Path, source: String, known: &Looks) -> Result<Self, Error> {
        let folder = folder_of(file)?;
        let marked = folder.ancestors().find(|above| above.join(WORKSPACE_FILE).is_file());
        let workspace = marked.or(folder.parent()).unwrap_or(&folder).into();
        Loader::in_workspace(workspace).load(file, source, known)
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

    pub fn picture(&self, look: &str) -> Option<screen::Frame> {
        Some(self.targets.get(look)?.look().picture().clone())
    }

    fn recorded(&self, selector: &Selector) -> Option<&RecordedTarget> {
        Some(self.targets.get(selector.look.as_ref()?)?)
    }

    /// What the locator is to find: `selector` with its variables filled in and its looks loaded.
    pub fn resolve<E>(
        &self,
        selector: &Selector,
        fill: impl Fn(&Text, bool) -> Result<String, E>,
    ) -> Result<locator::Selector, E> {
        selector.try_map(&fill, &|name| Some(self.targets.get(name)?.look()))
    }

    /// The look of `selector`, unless it has other words now, or a variable. It may then mean another element.
    pub fn as_recorded(&self, selector: &Selector) -> Option<&RecordedTarget> {
        let resolved = self.resolve(selector, |text, _| text.filled(|_| None).map_err(drop));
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
