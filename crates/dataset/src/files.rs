//! Finding and reading a set's files, within limits.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::Error;

pub(crate) const MAX_MEGABYTES: u64 = 200;
pub(crate) const MAX_FILES: usize = 1_000_000;
pub(crate) const MAX_DEPTH: usize = 32;
const IMAGE_EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let unreadable = |cause| Error::Unreadable { path: path.into(), cause };
    let (file, limit) = (File::open(path).map_err(unreadable)?, MAX_MEGABYTES * 1_000_000);
    let mut text = String::new();
    // A pipe or a device states no length, hence both checks.
    if file.metadata().map_err(unreadable)?.len() > limit
        || file.take(limit + 1).read_to_string(&mut text).map_err(unreadable)? as u64 > limit
    {
        return Err(Error::TooManyBytes(path.into()));
    }
    // `str::lines` does not end a line at a carriage return alone.
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines that say something, trimmed, each with its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Tells on which line a byte of `text` is.
pub(crate) fn line_finder(text: &str) -> impl Fn(usize) -> usize {
    let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    move |offset| 1 + breaks.partition_point(|&before| before < offset)
}

/// What is directly in `folder`, by name.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|cause| Error::Unreadable { path: folder.into(), cause })?;
    // macOS leaves a hidden `._name.png` beside each file that it copies.
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    Ok(paths)
}

/// Every file under `folder`, by name.
pub(crate) fn walk(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut waiting) = (Vec::new(), vec![(folder.to_owned(), 0)]);
    while let Some((path, depth)) = waiting.pop() {
        if depth > MAX_DEPTH || files.len() + waiting.len() >= MAX_FILES {
            return Err(Error::TooManyFiles(folder.into()));
        } else if depth == 0 || path.is_dir() {
            waiting.extend(entries(&path)?.into_iter().rev().map(|entry| (entry, depth + 1)));
        } else {
            files.push(path);
        }
    }
    Ok(files)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(".".as_ref())
}

pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_image(path: &Path) -> bool {
    IMAGE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The file that is `path` but for having `extension`, in either case.
pub(crate) fn sibling(path: &Path, extension: &str) -> Option<PathBuf> {
    let spellings = [extension.to_lowercase(), extension.to_uppercase()];
    spellings.into_iter().map(|spelling| path.with_extension(spelling)).find(|path| path.is_file())
}

pub(crate) fn sibling_images(path: &Path) -> impl Iterator<Item = PathBuf> {
    IMAGE_EXTENSIONS.iter().filter_map(|extension| sibling(path, extension))
}

/// `path` with its last folder that is named `from` as `to`.
pub(crate) fn mirrored(path: &Path, from: &str, to: &str) -> PathBuf {
    let mut parts: Vec<_> = path.iter().collect();
    if let Some(part) = parts.iter_mut().rfind(|part| **part == from) {
        *part = to.as_ref();
    }
    PathBuf::from_iter(parts)
}

/// Tools write paths as they were on their own machine, so this takes the longest end of `written`
/// that is a file in one of `folders`. It never leads out of those.
pub(crate) fn locate(written: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let written = PathBuf::from(written.replace('\\', "/"));
    let mut end = PathBuf::new();
    let mut found = None;
    for part in written.components().rev().take(MAX_DEPTH) {
        let Component::Normal(part) = part else { break };
        end = std::iter::once(part).chain(&end).collect();
        let in_folder = |folder: &PathBuf| {
            let path = folder.join(&end);
            if path.is_file() { Some(path) } else { sibling(&path, path.extension()?.to_str()?) }
        };
        found = folders.iter().find_map(in_folder).or(found);
    }
    found
}
