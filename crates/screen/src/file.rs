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
