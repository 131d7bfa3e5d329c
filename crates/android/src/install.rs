//! Installing an app: one APK, or a folder of the split APKs that make one app.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Error;
use crate::apps::{cause_line, reason};
use crate::shell::Shell;
use crate::stream::Stream;

/// Time for the phone to verify and compile an app, and for its owner to allow it.
const INSTALL_WORK: Duration = Duration::from_secs(120);
/// The speed of poor Wi-Fi.
const MIN_BYTES_PER_SECOND: u64 = 500_000;
/// These hold the APKs for every kind of phone, and only bundletool can choose among them.
const BUNDLES: [&str; 2] = ["aab", "apks"];

/// The APKs at `path`, each with its length.
pub(crate) fn apks(path: &Path) -> Result<Vec<(PathBuf, u64)>, Error> {
    let is_a = |file: &Path, kind: &str| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
    if BUNDLES.iter().any(|kind| is_a(path, kind)) {
        return Err(Error::AppBundle(path.into()));
    }
    let mut files = match path.read_dir() {
        // An entry's own metadata, so that a link cannot bring in a file from elsewhere.
        Ok(entries) => entries.flatten().map(|entry| (entry.path(), entry.metadata())).collect(),
        Err(_) => vec![(path.to_owned(), path.metadata())],
    };
    files.retain(|(file, _)| is_a(file, "apk") && !file.file_name().is_some_and(is_apple_double));
    files.sort_by(|a, b| a.0.cmp(&b.0));
    if files.is_empty() {
        return Err(Error::NoApk(path.into()));
    }
    let sized = files.into_iter().map(|(file, metadata)| match metadata {
        Ok(metadata) if metadata.is_file() && metadata.len() > 0 => Ok((file, metadata.len())),
        _ => Err(Error::NoApk(file)),
    });
    sized.collect()
}

/// The `._` files that macOS writes on non-Apple disks.
fn is_apple_double(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"._")
}

pub(crate) fn install(shell: &Shell, path: &Path) -> Result<(), Error> {
    let apks = apks(path)?;
    // `-r` updates an app that is there, and `-t` takes the test-only builds that Android Studio makes.
    let created = shell.attempt("cmd package install-create -r -t", Duration::ZERO)?;
    let session = session_id(&created.words()).ok_or_else(|| refusal(reason(&created)))?;
    let mut numbered = apks.iter().enumerate();
    let done = numbered.try_for_each(|(index, apk)| write(shell, session, index, apk)).and_then(|()| {
        succeeded(&shell.attempt(&format!("cmd package install-commit {session}"), INSTALL_WORK)?.words())
    });
    if done.is_err() {
        shell.attempt(&format!("cmd package install-abandon {session}"), Duration::ZERO).ok();
    }
    done
}

fn write(shell: &Shell, session: u32, index: usize, (file, length): &(PathBuf, u64)) -> Result<(), Error> {
    let bytes = File::open(file).map_err(|_| Error::NoApk(file.clone()))?;
    let command = format!("cmd package install-write -S {length} {session} {index}.apk -");
    let limit = shell.adb.timings.deadline + Duration::from_secs(length / MIN_BYTES_PER_SECOND);
    match Stream::with_input(shell, command, bytes).output(limit) {
        None => Err(Error::Frozen),
        Some(words) if words.is_empty() => Err(Error::Gone),
        Some(words) => succeeded(&String::from_utf8_lossy(&words)),
    }
}

/// From `Success: created install session [7]`.
fn session_id(words: &str) -> Option<u32> {
    words.split_once("install session [")?.1.split_once(']')?.0.parse().ok()
}

fn succeeded(words: &str) -> Result<(), Error> {
    let is_done = words.lines().any(|line| line.starts_with("Success"));
    if is_done { Ok(()) } else { Err(refusal(cause_line(words))) }
}

fn refusal(server_message: String) -> Error {
    if server_message.contains("USER_RESTRICTED") {
        Error::InstallRestricted
    } else {
        Error::CannotInstall(server_message)
    }
}
