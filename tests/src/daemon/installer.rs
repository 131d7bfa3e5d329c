//! The package installer's sessions, after `PackageManagerShellCommand`.

use std::io;

use super::shell::Outcome;
use super::transport::Stream;
use super::{Android, Shared};

const SESSION: &str = "1742";
const ZIP: &[u8] = b"PK\x03\x04";
/// An APK that holds this stands for one whose manifest says so.
const TEST_ONLY: &[u8] = b"testOnly";

pub struct Session {
    allows_tests: bool,
    apks: Vec<Vec<u8>>,
}

pub(super) fn run(words: &[&str], android: &mut Android) -> Option<Outcome> {
    let apps = &mut android.apps;
    Some(match *words {
        ["install-create", ref flags @ ..] if flags.iter().all(|flag| ["-r", "-t"].contains(flag)) => {
            apps.session = Some(Session { allows_tests: flags.contains(&"-t"), apks: vec![] });
            Outcome::printing(format!("Success: created install session [{SESSION}]\n"))
        }
        ["install-commit", SESSION] => {
            let Session { allows_tests, apks } = apps.session.take()?;
            let failure = if android.restricted {
                "INSTALL_FAILED_USER_RESTRICTED: Install canceled by user"
            } else if !apks.iter().all(|apk| apk.starts_with(ZIP)) {
                "INSTALL_PARSE_FAILED_NOT_APK: Failed to parse /data/app/vmdl7.tmp/base.apk"
            } else if !allows_tests && apks.iter().any(|apk| apk.ends_with(TEST_ONLY)) {
                "INSTALL_FAILED_TEST_ONLY: installPackageLI"
            } else {
                apps.installed.push(apks);
                return Some(Outcome::printing("Success\n"));
            };
            Outcome { status: 1, ..Outcome::printing(format!("Failure [{failure}]\n")) }
        }
        ["install-abandon", SESSION] => match apps.session.take() {
            Some(_) => Outcome::printing("Success\n"),
            None => Outcome { errors: "Caller has no access to session\n".into(), status: 255, out: vec![] },
        },
        _ => return None,
    })
}

/// Takes the file from the command's input.
pub(super) fn write(words: &[&str], shared: &Shared, stream: &Stream) -> io::Result<Option<Outcome>> {
    let ["-S", length, SESSION, _, "-"] = *words else { return Ok(None) };
    let Ok(length) = length.parse() else { return Ok(None) };
    let apk = stream.read(length)?;
    let written = shared.lock().apps.session.as_mut().map(|session| session.apks.push(apk));
    Ok(written.map(|()| Outcome::printing(format!("Success: streamed {length} bytes\n"))))
}
