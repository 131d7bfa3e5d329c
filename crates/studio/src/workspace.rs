//! The folder that holds a user's tests, rigs, frames and models.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use flow::{Editor, FLOW_FILE, Session, WORKSPACE_FILE, flow_in};
use rig::{DEMO_HARDWARE, Rig};

use crate::history::RESULTS;
use crate::rigs::{self, RIGS};
use crate::{Error, WorkspaceError};

const SESSIONS: &str = "sessions";
pub(crate) const SCHEMA_FILE: &str = "flow.schema.json";
/// Where screenshot steps save, in a test's folder or a report's.
pub(crate) const SCREENSHOTS: &str = "screenshots";
pub(crate) const MAX_NAME_CHARS: usize = 60;
const MAX_GROUP_DEPTH: usize = 8;

#[derive(Clone)]
pub(crate) struct Workspace {
    pub folder: PathBuf,
}

impl Default for Workspace {
    fn default() -> Self {
        Self { folder: dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().join("Tapsight") }
    }
}

impl Workspace {
    /// The one that `path` lies in.
    pub(crate) fn around(path: &Path) -> Option<Self> {
        let folder =
            path.canonicalize().ok()?.ancestors().find(|above| above.join(WORKSPACE_FILE).is_file())?.into();
        Some(Self { folder })
    }

    /// Their paths from `sessions`, in order, with `/` on every system.
    pub(crate) fn names(&self) -> Vec<String> {
        let top = self.folder.join(SESSIONS);
        let name =
            |folder: &PathBuf| Some(folder.strip_prefix(&top).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"));
        sessions_under(&top).iter().filter_map(name).collect()
    }

    pub(crate) fn path(&self, name: &str) -> Result<PathBuf, Error> {
        let is_there = self.names().iter().any(|known| known == name);
        is_there
            .then(|| self.folder.join(SESSIONS).join(name))
            .ok_or(WorkspaceError::NoSuchSession(name.into()).into())
    }

    pub(crate) fn sessions(&self) -> PathBuf {
        self.folder.join(SESSIONS)
    }

    /// `stem`, with the first number that makes it new.
    pub(crate) fn free_name(&self, stem: &str) -> String {
        let top = self.folder.join(SESSIONS);
        let mut names = (1..).map(|number| format!("{stem} {number}"));
        names.find(|name| !top.join(name).exists()).unwrap_or_default()
    }

    /// Nothing is written to a workspace before its first test, rig or frame.
    pub(crate) fn create(&self, name: &str) -> Result<Editor, Error> {
        let top = self.folder.join(SESSIONS);
        let folder = new_folder(&top, name, None)?;
        self.prepare()?;
        Ok(Editor::create(&folder, &format!("../{SCHEMA_FILE}"))?)
    }

    /// Makes what its tests need.
    pub(crate) fn prepare(&self) -> Result<(), Error> {
        make_folder(&self.sessions())?;
        self.mark()?;
        Ok(screen::replace_file(&self.sessions().join(SCHEMA_FILE), flow::schema().as_bytes())?)
    }

    pub(crate) fn create_rig(&self, name: &str) -> Result<(), Error> {
        new_folder(&self.folder.join(RIGS), name, None)?;
        let mut taken = self.rig_names().into_iter().chain([DEMO_HARDWARE.into()]);
        if taken.any(|taken| taken.to_lowercase() == name.trim().to_lowercase()) || name.starts_with("demo,")
        {
            return Err(WorkspaceError::NameTaken(name.trim().into()).into());
        }
        rigs::write(&self.rig_file(name.trim()), &Rig::default())?;
        self.mark()
    }

    pub(crate) fn mark(&self) -> Result<(), Error> {
        let file = self.folder.join(WORKSPACE_FILE);
        if file.exists() { Ok(()) } else { Ok(screen::replace_file(&file, b"version: 1\n")?) }
    }

    /// Returns the new name, which is in the same group as the old.
    pub(crate) fn rename(&self, name: &str, to: &str) -> Result<String, Error> {
        let from = self.path(name)?;
        let folder = new_folder(&from.with_file_name(""), to, Some(&from))?;
        if let Some(other) = self.one_that_runs(&from) {
            return Err(WorkspaceError::RunByAnother { name: name.into(), other }.into());
        }
        std::fs::rename(&from, &folder).map_err(|cause| WorkspaceError::Folder { path: folder, cause })?;
        Ok(Path::new(name).with_file_name(to.trim()).to_string_lossy().replace(MAIN_SEPARATOR, "/"))
    }

    pub(crate) fn delete(&self, name: &str) -> Result<(), Error> {
        let path = self.path(name)?;
        if let Some(other) = self.one_that_runs(&path) {
            return Err(WorkspaceError::NeededByAnother { name: name.into(), other }.into());
        }
        if let Some(inner) = self.names().into_iter().find(|other| other.starts_with(&format!("{name}/"))) {
            return Err(WorkspaceError::HoldsAnother { name: name.into(), inner }.into());
        }
        Ok(std::fs::remove_dir_all(&path).map_err(|cause| WorkspaceError::Remove { path, cause })?)
    }

    fn one_that_runs(&self, session: &Path) -> Option<String> {
        let runs_it = |other: &String| {
            Session::open(&self.sessions().join(other)).is_ok_and(|other| other.runs(session))
        };
        self.names().into_iter().find(runs_it)
    }

    /// Returns the copy's name.
    pub(crate) fn duplicate(&self, name: &str) -> Result<String, Error> {
        let copy = self.free_name(&format!("{name} copy"));
        copy_to_new(&self.path(name)?, &self.sessions().join(&copy))?;
        Ok(copy)
    }
}

/// Copies the test in `from` to a new one beside it, and returns its folder.
pub(crate) fn copy_as(from: &Path, name: &str) -> Result<PathBuf, Error> {
    let folder = new_folder(&from.with_file_name(""), name, None)?;
    copy_to_new(from, &folder).map(|()| folder)
}

fn copy_to_new(from: &Path, folder: &Path) -> Result<(), Error> {
    let copied = std::fs::create_dir(folder)
        .and_then(|()| copy_session(from, folder).inspect_err(|_| _ = std::fs::remove_dir_all(folder)));
    Ok(copied.map_err(|cause| WorkspaceError::Folder { path: folder.into(), cause })?)
}

pub(crate) fn make_folder(folder: &Path) -> Result<(), Error> {
    Ok(std::fs::create_dir_all(folder)
        .map_err(|cause| WorkspaceError::Folder { path: folder.into(), cause })?)
}

/// The folders under `folder` that hold a flow, in order. Hidden ones are left out.
fn sessions_under(folder: &Path) -> Vec<PathBuf> {
    fn walk(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            found.extend(flow_in(&path).map(|_| path.clone()));
            if depth < MAX_GROUP_DEPTH && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                walk(&path, depth + 1, found);
            }
        }
    }
    let mut found = vec![];
    walk(folder, 0, &mut found);
    found.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    found
}

/// A folder that every system can hold beside those in `parent`, so that any colleague can check it out.
pub(crate) fn new_folder(parent: &Path, name: &str, replaced: Option<&Path>) -> Result<PathBuf, Error> {
    let (name, small) = (name.trim(), name.trim().to_lowercase());
    if !screen::is_portable_name(name) || name.chars().count() > MAX_NAME_CHARS {
        return Err(WorkspaceError::BadName(name.into()).into());
    }
    let mut others = parent.read_dir().into_iter().flatten().flatten();
    let is_same = |other: std::fs::DirEntry| {
        other.file_name().to_string_lossy().to_lowercase() == small && Some(&*other.path()) != replaced
    };
    if others.any(is_same) {
        Err(WorkspaceError::NameTaken(name.into()).into())
    } else {
        Ok(parent.join(name))
    }
}

/// `flow.yaml` is copied last, so that a half-made copy is not listed as a test.
fn copy_session(from: &Path, to: &Path) -> std::io::Result<()> {
    let mut entries = from.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(|entry| entry.file_name() == FLOW_FILE);
    for entry in
        entries.iter().filter(|entry| entry.file_name() != SCREENSHOTS && entry.file_name() != RESULTS)
    {
        let (kind, copy) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            std::fs::create_dir(&copy)?;
            copy_session(&entry.path(), &copy)?;
        } else if kind.is_file() {
            std::fs::copy(entry.path(), copy)?;
        } else {
            // It could bring any of this computer's files into the workspace.
            return Err(std::io::Error::other(format!("{} is a link", entry.path().display())));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sessions_are_made_copied_renamed_and_deleted_unless_that_would_break_something() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace { folder: folder.path().join("new") };
        workspace.create(" Sign in ").unwrap().splice(0..0, "- key: back").unwrap();
        workspace.create("Buy").unwrap().splice(0..0, "- run: ../Sign in").unwrap();
        for name in ["", "../up", "a:b", "NUL", "com1", "aux.old", ".git", "end.", &"x".repeat(61)] {
            assert!(
                matches!(workspace.create(name), Err(Error::Workspace(WorkspaceError::BadName(_)))),
                "{name}"
            );
        }
        assert!(matches!(workspace.create("sign IN"), Err(Error::Workspace(WorkspaceError::NameTaken(_)))));
        assert!(matches!(
            workspace.rename("Sign in", "Log in"),
            Err(Error::Workspace(WorkspaceError::RunByAnother { .. }))
        ));
        assert!(matches!(
            workspace.path("../sessions/Buy"),
            Err(Error::Workspace(WorkspaceError::NoSuchSession(_)))
        ));

        assert_eq!(workspace.duplicate("Sign in").unwrap(), "Sign in copy 1");
        assert_eq!(workspace.rename("Buy", "buy").unwrap(), "buy");
        assert_eq!(workspace.names(), ["buy", "Sign in", "Sign in copy 1"]);
        assert_eq!(Session::open(&workspace.path("Sign in copy 1").unwrap()).unwrap().step_count(), 1);

        assert!(matches!(
            workspace.delete("Sign in"),
            Err(Error::Workspace(WorkspaceError::NeededByAnother { .. }))
        ));
        ["buy", "Sign in"].iter().for_each(|name| workspace.delete(name).unwrap());
        assert_eq!(workspace.names(), ["Sign in copy 1"]);
    }
}
