//! Maestro's commands that put an app or the phone into a state.

use flow::file::{Entry, Node, Parsed, quoted};
use flow::{Problem, ROTATIONS, word};

use super::conversion::{Command, Conversion, step};
use super::text;
use crate::maestro::setups::ORIENTATIONS;
use crate::quote;
use crate::walk::Lines;

/// Maestro's names, and the permissions of Android that each stands for.
const PERMISSIONS: [(&str, &[&str]); 11] = [
    ("bluetooth", &["BLUETOOTH_CONNECT", "BLUETOOTH_SCAN"]),
    ("calendar", &["READ_CALENDAR", "WRITE_CALENDAR"]),
    ("camera", &["CAMERA"]),
    ("contacts", &["READ_CONTACTS", "WRITE_CONTACTS"]),
    ("location", &["ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"]),
    (
        "medialibrary",
        &[
            "READ_EXTERNAL_STORAGE",
            "WRITE_EXTERNAL_STORAGE",
            "READ_MEDIA_AUDIO",
            "READ_MEDIA_IMAGES",
            "READ_MEDIA_VIDEO",
        ],
    ),
    ("microphone", &["RECORD_AUDIO"]),
    ("notifications", &["POST_NOTIFICATIONS"]),
    ("phone", &["ANSWER_PHONE_CALLS", "CALL_PHONE"]),
    ("sms", &["READ_SMS", "RECEIVE_SMS", "SEND_SMS"]),
    ("storage", &["READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"]),
];
const GRANTS: [(&str, bool); 7] = [
    ("allow", true),
    ("always", true),
    ("inuse", true),
    ("limited", true),
    ("deny", false),
    ("never", false),
    ("unset", false),
];
const SWITCH: [(&str, &str); 2] = [("enabled", "on"), ("disabled", "off")];
const NO_KEYCHAIN: &str = "Android has no keychain to clear.";

impl Conversion<'_> {
    pub(super) fn set_up(&mut self, command: &Command) -> Parsed<Lines> {
        let app = || command.main("appId").map(text::plain).transpose();
        let one = |first: String| step(first, []);
        Ok(match command.name {
            "launchApp" => launch(command, app()?)?,
            "stopApp" => one(on_app("stop", &app()?)),
            "clearState" => one(on_app("clear_data", &app()?)),
            "clearKeychain" => vec![quote::comment(NO_KEYCHAIN)],
            "setPermissions" => permissions(command.required("permissions")?, &app()?)?,
            "openLink" => {
                command.options(&["link", "autoVerify", "browser"])?;
                if command.is_set("autoVerify") || command.is_set("browser") {
                    self.lose(
                        command.name,
                        command.line,
                        "the phone chooses the app for the link, and a dialog about that is not answered"
                            .into(),
                    );
                }
                one(format!("open_link: {}", text::plain(command.required("link")?)?))
            }
            "setLocation" => {
                let degrees = |key| {
                    command
                        .required(key)?
                        .scalar("a fixed number of degrees", |text| text.trim().parse::<f64>().ok())
                };
                one(format!("location: [{}, {}]", degrees("latitude")?, degrees("longitude")?))
            }
            "setOrientation" => {
                let turns = |name: &str| {
                    ORIENTATIONS
                        .iter()
                        .position(|own| own.replace('_', "").eq_ignore_ascii_case(&name.replace('_', "")))
                };
                one(format!(
                    "rotate: {}",
                    word(
                        &ROTATIONS,
                        Some(
                            command
                                .required("orientation")?
                                .scalar("an orientation, such as PORTRAIT", turns)?
                                as u8
                        )
                    )
                ))
            }
            "setDarkMode" => {
                one(format!("dark_theme: {}", command.required("value")?.one_of("a state", &SWITCH)?))
            }
            "setAirplaneMode" => {
                one(format!("airplane_mode: {}", command.required("value")?.one_of("a state", &SWITCH)?))
            }
            name => return Err(Problem::new(command.line, format!("Tapsight has no step for `{name}`"))),
        })
    }
}

/// With no `app`, it is the one at the top of the test.
fn on_app(verb: &str, app: &Option<String>) -> String {
    app.as_ref().map_or(verb.into(), |app| format!("{verb}: {app}"))
}

fn launch(command: &Command, app: Option<String>) -> Parsed<Lines> {
    let options =
        command.options(&["appId", "clearState", "clearKeychain", "stopApp", "permissions", "arguments"])?;
    let mut lines = Vec::from_iter(command.is_set("clearKeychain").then(|| quote::comment(NO_KEYCHAIN)));
    lines.extend(command.is_set("clearState").then(|| format!("- {}", on_app("clear_data", &app))));
    // Unless told otherwise, Maestro grants everything.
    lines.extend(
        options
            .get("permissions", |all| permissions(all, &app))?
            .unwrap_or_else(|| permit("all", true, &app, false)),
    );
    let argument = |Entry { key, node, .. }: &Entry| {
        let is_typed =
            node.is_plain && (node.flag().is_ok() || node.string()?.parse::<f64>().is_ok_and(f64::is_finite));
        Ok(format!("  {}: {}", quoted(key), if is_typed { node.string()? } else { text::plain(node)? }))
    };
    let arguments: Lines = options
        .get("arguments", Node::entries)?
        .unwrap_or_default()
        .iter()
        .map(argument)
        .collect::<Parsed<_>>()?;
    let restart = (options.get("stopApp", Node::flag)? == Some(false)).then(|| "restart: false".into());
    let options = Vec::from_iter(
        restart.into_iter().chain((!arguments.is_empty()).then(|| "arguments:".into())).chain(arguments),
    );
    let first = on_app("launch", &app) + if app.is_none() && !options.is_empty() { ":" } else { "" };
    Ok([lines, step(first, options)].concat())
}

/// Maestro passes over those that the app does not ask for, so each is optional.
fn permissions(all: &Node, app: &Option<String>) -> Parsed<Lines> {
    let mut entries = Vec::from_iter(all.entries()?);
    entries.sort_by_key(|entry| entry.key != "all");
    let mut lines = vec![];
    for Entry { key, node, .. } in entries {
        let granted = node.one_of("a permission's state", &GRANTS)?;
        lines.extend(match PERMISSIONS.iter().find(|(name, _)| name == key) {
            Some((_, names)) => names.iter().flat_map(|name| permit(name, granted, app, true)).collect(),
            None if key == "all" || key.contains('.') => permit(key, granted, app, key != "all"),
            None => vec![quote::comment(&format!("Android has no permission `{key}`."))],
        });
    }
    Ok(lines)
}

fn permit(name: &str, granted: bool, app: &Option<String>, is_optional: bool) -> Lines {
    let options =
        app.iter().map(|app| format!("app: {app}")).chain(is_optional.then(|| "optional: true".into()));
    step(format!("{}: {}", if granted { "grant" } else { "revoke" }, quoted(name)), options)
}
