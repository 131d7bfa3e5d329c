//! Finds the tests in a folder. A file that may be a test is either found or reported, never skipped silently.

use std::path::{Path, PathBuf};

use crate::{Error, FLOW_FILE, Session, file, target};

/// Holds the steps that reproduce one of the explorer's findings.
pub const FINDING_FILE: &str = "finding.yaml";
/// Folders that are large or are a test's own, and hold no tests.
const NO_TESTS: [&str; 3] = [target::FOLDER, "screenshots", "node_modules"];
/// Line prefixes that mark a YAML file as a test, even a broken one.
const FLOW_MARKERS: [&str; 6] =
    ["- tap:", "- launch\n", "- launch:", "- assert_", "- wait_for:", "- open_link:"];

/// The flow that a folder stands for: `flow.yaml`, however it is spelt.
pub fn flow_in(folder: &Path) -> Option<PathBuf> {
    let all = entries(folder).ok()?.into_iter().filter(|path| is_folders_flow(path) && path.is_file());
    all.min_by_key(|path| !path.ends_with(FLOW_FILE))
}

pub(crate) fn is_folders_flow(file: &Path) -> bool {
    is_yaml(file) && file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("flow"))
}

/// The test files at any depth, sorted. A named file that another test runs is part of that test. Links may only lead
/// into `named`.
pub fn tests_under(folder: &Path, named: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let searched: Vec<_> = named.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let (mut files, mut waiting) = (vec![], vec![folder.to_owned()]);
    while let Some(folder) = waiting.pop() {
        for path in entries(&folder)? {
            let is_searched =
                || path.canonicalize().is_ok_and(|real| searched.iter().any(|top| real.starts_with(top)));
            if !path.is_dir() {
                files.extend(Some(path).filter(|file| is_folders_flow(file) || is_flow(file)));
            } else if let Some(flow) = flow_in(&path).filter(|_| path.is_symlink()) {
                files.push(flow);
            } else if NO_TESTS.iter().any(|name| path.ends_with(name)) && flow_in(&path).is_none() {
                continue;
            } else if !path.is_symlink() {
                waiting.push(path);
            } else if !is_searched() {
                return Err(Error::LinkedFolder(path));
            }
        }
    }
    if !files.iter().all(|file| is_folders_flow(file)) {
        let sessions: Vec<_> = files.iter().filter_map(|file| Session::open(file).ok()).collect();
        let is_part = |file: &Path| {
            sessions.iter().flat_map(|own| own.children.values()).any(|child| child.is_read_from(file))
        };
        files.retain(|file| is_folders_flow(file) || !is_part(file));
    }
    files.sort_by_cached_key(|file| (file.with_file_name("").to_string_lossy().to_lowercase(), file.clone()));
    Ok(files)
}

/// Without the hidden ones.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let all = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = all.map_err(|cause| Error::Read { path: folder.into(), cause })?;
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort();
    Ok(paths)
}

fn is_yaml(file: &Path) -> bool {
    file.extension().is_some_and(|own| ["yaml", "yml"].iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Decides by content. Findings are left out, since they are meant to fail.
fn is_flow(file: &Path) -> bool {
    let has_sign =
        |line: &str| FLOW_MARKERS.iter().any(|sign| format!("{}\n", line.trim()).starts_with(sign));
    is_yaml(file)
        && !file.ends_with(FINDING_FILE)
        && file::read(file).is_ok_and(|source| file::flow(&source).is_ok() || source.lines().any(has_sign))
}
