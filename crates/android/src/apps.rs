//! Starts, stops and clears apps. `am` and `pm` may exit with 0 after a failure, so their output is checked too.

use std::time::Duration;

use device::{Argument, Platform, Setup};

use crate::install::{apks, install};
use crate::shell::{Reply, Shell, grep, quote};
use crate::{Error, permissions, settings};

const LAUNCHER: &str = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
/// Time for an app to draw its first frame, or for its data to be deleted.
const APP_WORK: Duration = Duration::from_secs(30);

pub(crate) fn check(setup: &Setup) -> Result<(), Error> {
    setup.check_form(Platform::Android)?;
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
        Setup::Launch { app, arguments, restart } => launch(shell, app, arguments, *restart),
        Setup::Stop { app } => shell.text(&format!("am force-stop {}", quote(app))).map(drop),
        Setup::ClearData { app } => {
            let reply = shell.attempt(&format!("pm clear {}", quote(app)), APP_WORK)?;
            let cleared = reply.words().lines().any(|line| line == "Success");
            cleared
                .then_some(())
                .ok_or_else(|| Error::CannotClear { app: app.clone(), server_message: reason(&reply) })
        }
        Setup::Permit { app, permission, granted } => permissions::set(shell, app, permission, *granted),
        Setup::Change(setting) => settings::change(shell, *setting),
        Setup::OpenLink { url } => open_link(shell, url),
        Setup::Install { apk } => install(shell, apk),
    }
}

pub(crate) fn installed(shell: &Shell) -> Result<Vec<String>, Error> {
    let listed = shell.text(&format!("cmd package query-activities --components {LAUNCHER}"))?;
    let apps = listed.lines().filter_map(|line| Some(line.trim().split_once('/')?.0));
    let is_an_app = |app: &&str| {
        !app.starts_with("android.") && Setup::launch(*app).check_form(Platform::Android).is_ok()
    };
    Ok(apps.filter(is_an_app).map(String::from).collect())
}

/// Uses `am`, since `monkey` changes the phone's rotation lock.
fn launch(shell: &Shell, app: &str, arguments: &[(String, Argument)], restart: bool) -> Result<(), Error> {
    let listed =
        shell.text(&format!("cmd package query-activities --components {LAUNCHER} {}", quote(app)))?;
    let ours = listed.lines().map(str::trim).filter(|line| line.starts_with(&format!("{app}/")));
    // Debug builds often have a second icon, for this library.
    let activity = ours.min_by_key(|activity| activity.contains("leakcanary"));
    let activity = activity.ok_or_else(|| Error::NoLauncherIcon(app.into()))?;
    let (stop, extras) = (if restart { " -S" } else { "" }, String::from_iter(arguments.iter().map(extra)));
    let reply =
        shell.attempt(&format!("am start{stop} -W {LAUNCHER}{extras} -n {}", quote(activity)), APP_WORK)?;
    started(&reply)
        .then_some(())
        .ok_or_else(|| Error::CannotLaunch { app: app.into(), server_message: reason(&reply) })
}

fn extra((name, argument): &(String, Argument)) -> String {
    let (option, value) = match argument {
        Argument::Text(text) => ("es", text.clone()),
        Argument::Flag(flag) => ("ez", flag.to_string()),
        Argument::Integer(number) => {
            (if i32::try_from(*number).is_ok() { "ei" } else { "el" }, number.to_string())
        }
        Argument::Decimal(number) => ("ed", number.to_string()),
    };
    format!(" --{option} {} {}", quote(name), quote(&value))
}

pub(crate) fn version(shell: &Shell, app: &str) -> Option<String> {
    let lines = shell.text(&format!("dumpsys package {} | {}", quote(app), grep(&["versionName="]))).ok()?;
    Some(lines.lines().next()?.split_once('=')?.1.trim().into())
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
