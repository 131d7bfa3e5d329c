//! The package manager and the activity manager: `pm`, `cmd package` and `am`.

use std::collections::BTreeMap;

use mockup::Demo;

use super::shell::Outcome;
use super::{Android, installer};

const MAIN: &str = "android.intent.action.MAIN";
const VIEW: &str = "android.intent.action.VIEW";
const LAUNCHER: &str = "android.intent.category.LAUNCHER";
const HOME: &str = "android.intent.category.HOME";
const HOME_SCREEN: &str = "com.google.android.apps.nexuslauncher/.NexusLauncherActivity";
const BROWSER: &str = "com.android.chrome/com.google.android.apps.chrome.Main";
/// What every app here asks for in its manifest, after `android.permission.`.
const REQUESTED: [&str; 3] = ["CAMERA", "POST_NOTIFICATIONS", "ACCESS_FINE_LOCATION"];

#[derive(Default)]
pub struct Apps {
    /// Packages besides the one that is shown, each with its launcher activities. They draw nothing.
    pub others: BTreeMap<String, Vec<String>>,
    /// An activity that has taken the focus from the app that is shown.
    pub focus: Option<String>,
    /// As some makers' phones do for the shell.
    pub forbids_clearing: bool,

    pub links: Vec<String>,
    /// Each a package and a permission, with a space between.
    pub granted: Vec<String>,
    /// Of all launches.
    pub extras: Vec<String>,
    pub location: Option<String>,
    /// The APKs of each app.
    pub installed: Vec<Vec<Vec<u8>>>,
    pub session: Option<installer::Session>,
}

pub(super) fn focused_activity(android: &Android) -> String {
    let shown = android.content.is_in_front().then(|| format!("{}/.MainActivity", android.content.app()));
    android.apps.focus.clone().or(shown).unwrap_or(HOME_SCREEN.into())
}

pub(super) fn run(words: &[&str], android: &mut Android) -> Option<Outcome> {
    let line = |text: &str| Outcome::printing(format!("{text}\n"));
    Some(match *words {
        ["pm", "path", app] if icons(app, android).is_some() => {
            line(&format!("package:/data/app/~~dGFw==/{app}-c2lnaHQ==/base.apk"))
        }
        ["pm", "path", _] => Outcome { status: 1, ..Outcome::default() },
        ["pm", "clear", app] if android.apps.forbids_clearing => {
            let why = format!(
                "PID 911 does not have permission android.permission.CLEAR_APP_USER_DATA to clear data of package {app}"
            );
            exception("clear", &why, android)
        }
        ["pm", "clear", app] => {
            icons(app, android)?;
            android.apps.granted.retain(|grant| !grant.starts_with(&format!("{app} ")));
            end(app, Demo::clear_data, android);
            line("Success")
        }
        ["pm", "grant", ..] if android.restricted => {
            let why =
                "Neither user 2000 nor current process has android.permission.GRANT_RUNTIME_PERMISSIONS.";
            exception("grant", why, android)
        }
        ["pm", verb @ ("grant" | "revoke"), app, permission] => {
            icons(app, android)?;
            if !permission.strip_prefix("android.permission.").is_some_and(|name| REQUESTED.contains(&name)) {
                let why = format!("Package {app} has not requested permission {permission}");
                return Some(exception("grant", &why, android));
            }
            let grant = format!("{app} {permission}");
            android.apps.granted.retain(|own| *own != grant);
            android.apps.granted.extend((verb == "grant").then_some(grant));
            Outcome::default()
        }
        ["dumpsys", "package", app] => {
            let requested = String::from_iter(
                ["INTERNET"]
                    .iter()
                    .chain(&REQUESTED)
                    .map(|name| format!("      android.permission.{name}\n")),
            );
            line(&format!(
                "Packages:\n  Package [{app}] (5c1d2e):\n    versionName=2.4.1\n    requested permissions:\n{requested}    install permissions:"
            ))
        }
        ["cmd", "appops", "set", "com.android.shell", "android:mock_location", "allow"]
        | ["cmd", "location", "providers", "add-test-provider", _]
        | ["cmd", "location", "providers", "set-test-provider-enabled", _, "true"]
        | ["settings", "put", "system", "accelerometer_rotation", "0" | "1"] => Outcome::default(),
        ["cmd", "location", "providers", "set-test-provider-location", _, "--location", place] => {
            android.apps.location = Some(place.into());
            Outcome::default()
        }
        ["settings", "put", "system", "user_rotation", turns @ ("0" | "1" | "2" | "3")] => {
            while android.quarter_turns.to_string() != turns {
                android.rotate();
            }
            Outcome::default()
        }
        ["cmd", "package", "resolve-activity", "--components", "-a", MAIN, "-c", HOME] => line(HOME_SCREEN),
        ["cmd", "package", "query-activities", "--components", "-a", MAIN, "-c", LAUNCHER, app] => {
            let icons = icons(app, android).filter(|icons| !icons.is_empty());
            line(&icons.map_or("No activities found".into(), |icons| icons.join("\n")))
        }
        ["cmd", "package", "query-activities", "--components", "-a", MAIN, "-c", LAUNCHER] => {
            let apps = android.apps.others.keys().map(|app| &app[..]).chain([android.content.app()]);
            line(&Vec::from_iter(apps.flat_map(|app| icons(app, android).unwrap_or_default())).join("\n"))
        }
        ["cmd", "package", ref words @ ..] => installer::run(words, android)?,
        ["am", "force-stop", app] => {
            end(app, Demo::stop, android);
            Outcome::default()
        }
        ["am", "start", "-W", "-a", MAIN, "-c", LAUNCHER, "-n", _] if android.content.is_in_front() => {
            line("Warning: Activity not started, its current task has been brought to the front\nStatus: ok")
        }
        ["am", "start", "-S", "-W", "-a", MAIN, "-c", LAUNCHER, ref extras @ .., "-n", activity] => {
            android.apps.extras.extend(extras.chunks(3).map(|extra| extra.join(" ")));
            let (app, _) = activity.split_once('/')?;
            icons(app, android)?.iter().find(|icon| *icon == activity)?;
            end(app, Demo::launch, android);
            android.apps.focus = (app != android.content.app()).then(|| activity.into());
            started(&format!("act={MAIN} cat=[{LAUNCHER}] cmp={activity}"), true, android)
        }
        ["am", "start", "-W", "-a", VIEW, "-d", url] => {
            android.apps.links.push(url.into());
            let (is_ours, is_web) = (android.content.open_link(url), url.starts_with("https://"));
            if is_ours || is_web {
                android.apps.focus = is_web.then(|| BROWSER.into());
            }
            started(&format!("act={VIEW} dat={url}"), is_ours || is_web, android)
        }
        _ => return None,
    })
}

/// Nothing, if `app` is not installed.
fn icons(app: &str, android: &Android) -> Option<Vec<String>> {
    if app == android.content.app() {
        return Some(vec![format!("{app}/.MainActivity")]);
    }
    Some(android.apps.others.get(app)?.iter().map(|activity| format!("{app}/{activity}")).collect())
}

fn end(app: &str, how: fn(&mut Demo), android: &mut Android) {
    android.apps.focus.take_if(|activity| activity.starts_with(&format!("{app}/")));
    if app == android.content.app() {
        android.content.reset(how);
    }
}

fn started(intent: &str, resolved: bool, android: &Android) -> Outcome {
    let result = if resolved {
        format!(
            "Status: ok\nActivity: {}\nTotalTime: 412\nWaitTime: 420\nComplete",
            focused_activity(android)
        )
    } else {
        format!("Error: Activity not started, unable to resolve Intent {{ {intent} flg=0x10000000 }}")
    };
    Outcome {
        status: u8::from(!resolved && !android.old),
        ..Outcome::printing(format!("Starting: Intent {{ {intent} }}\n{result}\n"))
    }
}

fn exception(command: &str, why: &str, android: &Android) -> Outcome {
    Outcome {
        errors: format!(
            "\nException occurred while executing '{command}':\njava.lang.SecurityException: {why}\n\
             \tat android.os.Binder.execTransact(Binder.java:1275)\n"
        ),
        status: if android.old { 0 } else { 255 },
        out: vec![],
    }
}
