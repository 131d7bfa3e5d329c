//! A phone's own shell and tools, `mksh` and `toybox`. Only Android's programs are stood in for.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Command, Stdio};

use super::shell::Outcome;
use super::{Shared, android};

const TOYBOX: [&str; 3] = ["grep", "sleep", "timeout"];
/// `cat` and `rm` are among them, since their files are the stand-in's.
const ANDROID: [&str; 14] = [
    "am",
    "cat",
    "cmd",
    "dumpsys",
    "getprop",
    "ime",
    "input",
    "logcat",
    "pm",
    "rm",
    "screencap",
    "settings",
    "uiautomator",
    "wm",
];

/// The line finds no other program of this computer on its path.
pub(super) fn run(line: &str, shared: &Shared) -> io::Result<Outcome> {
    let folder = tempfile::tempdir()?;
    let (socket, stand_in) = (folder.path().join(".phone"), crate::program("android-program"));
    TOYBOX.iter().try_for_each(|name| symlink("/usr/bin/toybox", folder.path().join(name)))?;
    ANDROID.iter().try_for_each(|name| symlink(&stand_in, folder.path().join(name)))?;
    let listener = UnixListener::bind(&socket)?;
    let ran = std::thread::scope(|scope| {
        scope.spawn(|| listener.incoming().flatten().try_for_each(|program| answer(&program, shared)));
        let mut shell = Command::new("/bin/mksh");
        shell.args(["-c", line]).env_clear().env("PATH", folder.path()).env("STAND_IN", &socket);
        let ran = shell.current_dir(&folder).stdin(Stdio::null()).output();
        // A caller that says nothing ends the listening.
        UnixStream::connect(&socket).and(ran)
    })?;
    let errors = String::from_utf8_lossy(&ran.stderr).into_owned();
    if errors.contains("mksh") {
        shared.complain(format!("{errors} in {line:?}"));
    }
    Ok(Outcome { out: ran.stdout, errors, status: ran.status.code().unwrap_or(255) as u8 })
}

fn answer(mut program: &UnixStream, shared: &Shared) -> Option<()> {
    let words: Vec<String> = serde_json::from_str(&BufReader::new(program).lines().next()?.ok()?).ok()?;
    let outcome = android::run(&Vec::from_iter(words.iter().map(String::as_str)), shared);
    let Outcome { out, errors, status } = outcome.unwrap_or_else(|| shared.no_such_command(&words));
    let head = serde_json::json!([errors, status]);
    writeln!(program, "{head}").and_then(|()| program.write_all(&out)).ok();
    Some(())
}
