//! Which tests a command means.

use std::path::PathBuf;

use flow::{Session, tests_under};

use crate::suite::all;
use crate::{Error, HELPER_TAG, WorkspaceError};

#[derive(Default)]
pub struct Selection {
    /// If there are any, a test must have one of them.
    pub tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    /// Which share of the tests, counted from 1, and of how many.
    pub shard: Option<(usize, usize)>,
}

/// The chosen tests at or under `paths`, or all that is wrong with any of them. Only a shard may be empty.
pub fn open_sessions(
    paths: &[PathBuf],
    Selection { tags, excluded_tags, shard }: &Selection,
) -> Result<Vec<Session>, Error> {
    let mut sessions = all(files(paths)?.iter().map(|file| Session::open(file)))?;
    let has_one_of = |session: &Session, tags: &[String]| session.tags().iter().any(|tag| tags.contains(tag));
    sessions.retain(|session| tags.is_empty() || has_one_of(session, tags));
    if sessions.is_empty() {
        return Err(WorkspaceError::NoTagged(tags.join(" or ")).into());
    }
    sessions.retain(|session| !has_one_of(session, excluded_tags));
    if sessions.is_empty() {
        return Err(WorkspaceError::AllExcluded.into());
    }
    let (own, count) = shard.unwrap_or((1, 1));
    Ok(sessions.into_iter().skip(own - 1).step_by(count).collect())
}

/// Whether it has `tag`. With none asked for, whether it is more than a helper of other tests.
pub(crate) fn is_chosen(session: &Session, tag: Option<&str>) -> bool {
    let has = |tag: &str| session.tags().iter().any(|own| own == tag);
    tag.map_or(!has(HELPER_TAG), has)
}

/// A test's name, or else what is wrong with it.
type Checked = Result<String, flow::Error>;

/// Of each test at or under `paths`.
pub fn check_sessions(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Checked)>, Error> {
    let check = |file: &PathBuf| {
        Session::open(file).and_then(|session| session.check_has_steps().map(|()| session.name()))
    };
    Ok(files(paths)?.into_iter().map(|file| (file.clone(), check(&file))).collect())
}

fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = vec![];
    for path in paths {
        path.metadata().map_err(|cause| flow::Error::Read { path: path.clone(), cause })?;
        let found = if path.is_dir() { tests_under(path, paths)? } else { vec![path.clone()] };
        files.extend(
            Some(found).filter(|found| !found.is_empty()).ok_or(WorkspaceError::NoSessions(path.clone()))?,
        );
    }
    Ok(files)
}
