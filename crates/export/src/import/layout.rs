//! Where each imported file goes. The folders mirror the workspace's.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::path::{Path, PathBuf};

use flow::{FLOW_FILE, WORKSPACE_FILE};

use super::workspace::Source;

/// For what the workspace uses from beyond its folder.
const OUTSIDE: &str = "outside";
/// Names that mean something else to Tapsight.
const RESERVED: [&str; 8] =
    ["flow", "finding", "tapsight", "targets", "screenshots", "approved", "icons", "node_modules"];

pub(super) struct Layout {
    root: PathBuf,
    /// By the real path of the source. All places start from the output's folder.
    places: HashMap<PathBuf, PathBuf>,
    /// In lower case, as some systems compare them.
    taken: BTreeSet<String>,
    waiting: VecDeque<(Source, PathBuf)>,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Layout {
    pub(super) fn new(root: PathBuf, sources: Vec<Source>) -> Self {
        let (root, taken) = (real(&Path::new(".").join(root)), BTreeSet::from([WORKSPACE_FILE.into()]));
        let mut layout =
            Self { root, places: HashMap::new(), taken, waiting: VecDeque::new(), files: BTreeMap::new() };
        sources.into_iter().for_each(|source| _ = layout.add_flow(source));
        layout
    }

    pub(super) fn next_flow(&mut self) -> Option<(Source, PathBuf)> {
        self.waiting.pop_front()
    }

    /// A flow that was not known is converted in its turn.
    pub(super) fn place_of_flow(&mut self, path: &Path) -> PathBuf {
        self.places.get(&real(path)).cloned().unwrap_or_else(|| self.add_flow(Source::open(real(path))))
    }

    pub(super) fn place_of_script(&mut self, path: &Path, source: String) -> PathBuf {
        let place = self.places.get(&real(path)).cloned().unwrap_or_else(|| self.claim(path, ".js"));
        self.files.insert(place.clone(), source.into_bytes());
        place
    }

    /// A folder's own test always runs. A file with another name runs only if no test runs it.
    fn add_flow(&mut self, source: Source) -> PathBuf {
        let place = self
            .claim(&source.path, &if source.is_picked { format!("/{FLOW_FILE}") } else { ".yaml".into() });
        self.waiting.push_back((source, place.clone()));
        place
    }

    fn claim(&mut self, path: &Path, ending: &str) -> PathBuf {
        let path = real(path);
        let own = path
            .strip_prefix(&self.root)
            .map_or_else(|_| Path::new(OUTSIDE).join(path.file_name().unwrap_or_default()), Path::to_owned);
        let name = |part: &std::ffi::OsStr| match part.to_string_lossy().trim_start_matches('.') {
            name if name.is_empty() || RESERVED.contains(&name.to_lowercase().as_str()) => format!("{name}_"),
            name => name.into(),
        };
        let stem = Vec::from_iter(own.with_extension("").iter().map(name)).join("/");
        let mut places = (1..)
            .map(|copy| if copy == 1 { format!("{stem}{ending}") } else { format!("{stem}-{copy}{ending}") });
        let place =
            PathBuf::from(places.find(|place| self.taken.insert(place.to_lowercase())).unwrap_or_default());
        self.places.insert(path, place.clone());
        place
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}
