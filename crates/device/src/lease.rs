//! An exclusive lease on a phone or an arm, across all programs and users of this computer.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use crate::Error;

/// An OS file lock, so it is released however the program ends.
#[derive(Debug)]
pub struct Lease(File);

#[derive(Clone, Debug)]
pub struct LeaseKey {
    /// Unique to the device.
    pub id: String,
    /// What the user calls it.
    pub name: String,
}

impl Lease {
    /// `purpose`, such as "a test run", appears in the error that others get meanwhile.
    pub fn take(LeaseKey { id, name }: &LeaseKey, purpose: &str) -> Result<Self, Error> {
        let path = folder().join(id.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_"));
        let failed = |cause: std::io::Error| Error::NoLease { folder: folder(), cause: cause.to_string() };
        // Another user's file can be locked, though not written to.
        let file = File::create_new(&path).or_else(|_| File::open(&path)).map_err(failed)?;
        // A file of its own, since Windows lets nobody read one that is locked.
        let note = path.with_extension("holder");
        match file.try_lock() {
            Ok(()) => {
                std::fs::remove_file(&note).ok();
                screen::replace_file(&note, holder(purpose).as_bytes()).ok();
                share(&[&path, &note], 0o644);
                Ok(Self(file))
            }
            Err(TryLockError::WouldBlock) => {
                let holder = std::fs::read_to_string(note).unwrap_or("another Tapsight".into());
                Err(Error::InUse { device: name.into(), holder: holder.replace(char::is_control, " ") })
            }
            Err(TryLockError::Error(cause)) => Err(failed(cause)),
        }
    }
}

impl Drop for Lease {
    /// A child process that is starting shares the file, so closing it would not unlock it.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// Ignores `TMPDIR`, which differs between two CI jobs on one computer.
fn folder() -> PathBuf {
    let folder = if cfg!(unix) { "/tmp".into() } else { std::env::temp_dir() }.join("tapsight-leases");
    if std::fs::create_dir(&folder).is_ok() {
        share(&[&folder], 0o777);
    }
    folder
}

fn share(_paths: &[&Path], _mode: u32) {
    #[cfg(unix)]
    for path in _paths.iter().filter(|path| !path.is_symlink()) {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(_mode)).ok();
    }
}

/// Without the program's arguments, which may be secrets.
fn holder(purpose: &str) -> String {
    let user = ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok());
    let user = user.map(|user| format!(" of {user}")).unwrap_or_default();
    let place = std::env::current_dir().map(|place| format!(", in {}", place.display())).unwrap_or_default();
    format!("{purpose} (Tapsight process {}{user}{place})", std::process::id())
}
