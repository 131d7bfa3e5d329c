//! The one way that Tapsight writes a file.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}. Check that its folder exists, may be written to and has room", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: std::io::Error,
}

/// Tells before long work whether its result could be written, and changes nothing.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    let tried = match path.is_dir() {
        true => Err(std::io::ErrorKind::IsADirectory.into()),
        false => AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard),
    };
    tried.map_err(|cause| WriteError { path: path.into(), cause })
}

/// Whatever happens, `path` holds either what it held before or all of `bytes`.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    AtomicWriteFile::open(path)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()))
        .map_err(|cause| WriteError { path: path.into(), cause })
}

/// Whether Linux, macOS and Windows can all hold a file of this name, so that any colleague can check it out.
pub fn is_portable_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || stem.strip_suffix(char::is_numeric).is_some_and(|stem| ["com", "lpt"].contains(&stem));
    let has_sign = name.contains(|letter: char| letter.is_control() || r#"<>:"/\|?*"#.contains(letter));
    !(is_device || has_sign || stem.is_empty() || name.ends_with(['.', ' ']))
}
