//! Starts, stops and clears apps. `am` and `pm` may exit with 0 after a failure, so their output is checked too.

use std::time::Duration;

use device::Setup;

use crate::Error;
use crate::install::{apks, install};
use crate::shell::{Reply, Shell, quote};

const LAUNCHER: &str = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
/// Time for an app to draw its first frame, or for its data to be deleted.
const APP_WORK: Duration = Duration::from_secs(30);

pub(crate) fn check(setup: &Setup) -> Result<(), Error> {
    setup.check_form()?;
    match setup {
        Setup::Install { apk } => apks(apk).map(drop),
        _ => Ok(()),
    }
}

pub(crate) fn set_up(shell: &Shell, setup: &Setup) -> Result<(), Error> {
    if let Some(app) = setup.app() {
        let reply = shell.attempt(&format!("pm path {}", quote(app)), Duration::ZERO)?;
        match reply.words().trim() {
            "" => return Err(Error::NotInstalled(app.into())),
            words if !words.contains("package:") => return Err(reply.failure("pm")),
            _ => {}
        }
    }
    match setup {
        Setup::Launch { app } => launch(shell, app),
        Setup::Stop { app } => shell.text(&format!("am force-stop {}", quote(app))).map(drop),
        Setup::ClearData { app } => {
            let reply = shell.attempt(&format!("pm clear {}", quote(app)), APP_WORK)?;
            let cleared = reply.words().lines().any(|line| line == "Success");
            cleared
                .then_some(())
                .ok_or_else(|| Error::CannotClear { app: app.clone(), server_message: reason(&reply) })
        }
        Setup::Grant { app, permission } => grant(shell, app, permission),
        Setup::OpenLink { url } => open_link(shell, url),
        Setup::Install { apk } => install(shell, apk),
    }
}

/// Uses `am`, since `monkey` changes the phone's rotation lock.
fn launch(shell: &Shell, app: &str) -> Result<(), Error> {
    let listed =
        shell.text(&format!("cmd package query-activities --components {LAUNCHER} {}", quote(app)))?;
    let ours = listed.lines().map(str::trim).filter(|line| line.starts_with(&format!("{app}/")));
    // Debug builds often have a second icon, for this library.
    let activity = ours.min_by_key(|activity| activity.contains("leakcanary"));
    let activity = activity.ok_or_else(|| Error::NoLauncherIcon(app.into()))?;
    let reply = shell.attempt(&format!("am start -S -W {LAUNCHER} -n {}", quote(activity)), APP_WORK)?;
    started(&reply)
        .then_some(())
        .ok_or_else(|| Error::CannotLaunch { app: app.into(), server_message: reason(&reply) })
}

/// Errors leave out the phone's output, which repeats the link and so may hold a secret.
fn open_link(shell: &Shell, url: &str) -> Result<(), Error> {
    let reply =
        shell.attempt(&format!("am start -W -a android.intent.action.VIEW -d {}", quote(url)), APP_WORK)?;
    started(&reply).then_some(()).ok_or(device::Error::NothingOpensLink.into())
}

fn started(reply: &Reply) -> bool {
    reply.succeeded && !reply.words().lines().any(|line| line.starts_with("Error"))
}

fn grant(shell: &Shell, app: &str, permission: &str) -> Result<(), Error> {
    let permission =
        if permission.contains('.') { permission.into() } else { format!("android.permission.{permission}") };
    let reply = shell.attempt(&format!("pm grant {} {}", quote(app), quote(&permission)), Duration::ZERO)?;
    if reply.succeeded && !reply.words().contains("Exception") {
        return Ok(());
    }
    Err(if reply.is_restricted() {
        Error::Restricted
    } else {
        Error::CannotGrant { permission, server_message: reason(&reply) }
    })
}

pub(crate) fn reason(reply: &Reply) -> String {
    cause_line(&reply.words())
}

/// The line with the cause, without the Java stack trace.
pub(crate) fn cause_line(words: &str) -> String {
    let after = |sign: &str| words.lines().find_map(|line| Some(line.split_once(sign)?.1));
    let line = after("Exception: ").or_else(|| after("Error: ")).or_else(|| after("Failure ["));
    let line = line.or(words.trim().lines().last()).unwrap_or("it gave no reason");
    line.trim().trim_end_matches([']', '.']).chars().take(300).collect()
}
