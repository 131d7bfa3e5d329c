//! Set-up steps and keys as Maestro's commands.

use device::{ALL_PERMISSIONS, Argument, Key, Setting, ios_permission};
use flow::{SetupStep, Text};

use super::yaml::{command, short};
use super::{fixed_part, script};
use crate::quote;
use crate::scope::{StepScope, Unsupported};
use crate::walk::{Lines, full_permission};

pub(crate) const KEYS: [(&str, Key); 18] = [
    ("back", Key::Back),
    ("home", Key::Home),
    ("enter", Key::Enter),
    ("backspace", Key::Backspace),
    ("tab", Key::Tab),
    ("escape", Key::Escape),
    ("remote menu", Key::Menu),
    ("remote dpad up", Key::Up),
    ("remote dpad down", Key::Down),
    ("remote dpad left", Key::Left),
    ("remote dpad right", Key::Right),
    ("remote dpad center", Key::Select),
    ("volume up", Key::VolumeUp),
    ("volume down", Key::VolumeDown),
    ("remote media play pause", Key::PlayPause),
    ("remote media next", Key::NextTrack),
    ("remote media previous", Key::PreviousTrack),
    ("power", Key::Power),
];

/// By quarter turns.
pub(crate) const ORIENTATIONS: [&str; 4] = ["PORTRAIT", "LANDSCAPE_LEFT", "UPSIDE_DOWN", "LANDSCAPE_RIGHT"];

pub(super) fn press(key: Key) -> Result<Lines, Unsupported> {
    match key {
        Key::Recents => Err(Unsupported::Fails("Maestro has no key for recent apps")),
        key => Ok(short("pressKey", quote::string(flow::word(&KEYS, key)))),
    }
}

pub(super) fn set_up(step: &SetupStep, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    let app_id = |app: &Text| ("appId", script::plain(&scope.app(app), scope));
    let map = |pairs: Vec<(String, String)>| {
        format!(
            "{{{}}}",
            Vec::from_iter(pairs.iter().map(|(name, value)| format!(" {}: {value} ", quote::string(name))))
                .join(",")
        )
    };
    let switch = |on: bool| if on { "enabled" } else { "disabled" }.to_owned();
    Ok(match step {
        SetupStep::Launch { app, arguments, restart } => {
            let value = |argument: &Argument<Text>| match argument {
                Argument::Text(text) => script::plain(text, scope),
                Argument::Flag(flag) => flag.to_string(),
                Argument::Integer(number) => number.to_string(),
                Argument::Decimal(number) => format!("{number:?}"),
            };
            let arguments =
                Vec::from_iter(arguments.iter().map(|(name, argument)| (name.clone(), value(argument))));
            // Without `permissions`, Maestro would grant them all.
            let mut fields = vec![app_id(app), ("permissions", map(vec![]))];
            fields.extend((!arguments.is_empty()).then(|| ("arguments", map(arguments))));
            fields.extend((!restart).then(|| ("stopApp", "false".into())));
            command("launchApp", fields)
        }
        SetupStep::Stop(app) => command("stopApp", vec![app_id(app)]),
        SetupStep::ClearData(app) => command("clearState", vec![app_id(app)]),
        SetupStep::Permit { app, permissions, granted } => {
            let name = |name: &String| match ios_permission(name).filter(|_| scope.is_for_ios()) {
                Some("location-always") => "location".into(),
                Some(service) => service.replace('-', ""),
                None if name == ALL_PERMISSIONS => name.clone(),
                None => full_permission(name),
            };
            let states = permissions
                .iter()
                .map(|own| (name(own), quote::string(if *granted { "allow" } else { "deny" })));
            command("setPermissions", vec![app_id(app), ("permissions", map(states.collect()))])
        }
        SetupStep::OpenLink(link) => {
            if fixed_part(link, scope).contains(script::SHELL_SIGNS) {
                scope.lose(
                    "\", $, \\ and ` in the link are percent-encoded, to keep them from the phone's shell",
                );
            }
            short("openLink", script::link(link, scope))
        }
        SetupStep::Install(_) => {
            return Err(Unsupported::LeftOut("Maestro installs no apps. Install it first"));
        }
        SetupStep::Change(Setting::Rotation(None) | Setting::Location(None)) => {
            return Err(Unsupported::LeftOut("Maestro cannot give that back to the sensors"));
        }
        SetupStep::Change(Setting::Rotation(Some(turns))) => {
            short("setOrientation", ORIENTATIONS[usize::from(*turns)].into())
        }
        SetupStep::Change(Setting::Location(Some([latitude, longitude]))) => command(
            "setLocation",
            vec![("latitude", latitude.to_string()), ("longitude", longitude.to_string())],
        ),
        SetupStep::Change(Setting::DarkTheme(on)) => short("setDarkMode", switch(*on)),
        SetupStep::Change(Setting::AirplaneMode(on)) => short("setAirplaneMode", switch(*on)),
    })
}
