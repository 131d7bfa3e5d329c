//! Steps that put an app or the phone into a state.

use device::{Argument, Setting};

use crate::file::steps::{Verb, Word, Written, verb};
use crate::file::{Node, Parsed, Value};
use crate::{Action, ROTATIONS, SetupStep, Text};

const APP: Word = ("app", "text", "The app that they are of");
const SWITCH: [(&str, bool); 4] = [("on", true), ("off", false), ("true", true), ("false", false)];

pub(super) const VERBS: &[Verb] = &[
    verb(
        ("launch", "textOrNothing", "Start an app afresh"),
        &[
            ("arguments", "variables", "What the app is started with"),
            ("restart", "flag", "If false, an app that runs is only brought to the front"),
        ],
        |step| {
            Ok(Action::Setup(SetupStep::Launch {
                app: step.app(step.value.unless_nothing())?,
                arguments: step.fields.get("arguments", |all| all.named(argument))?.unwrap_or_default(),
                restart: step.fields.get("restart", Node::flag)?.unwrap_or(true),
            }))
        },
    ),
    verb(("stop", "textOrNothing", "Stop an app"), &[], |step| {
        Ok(Action::Setup(SetupStep::Stop(step.app(step.value.unless_nothing())?)))
    }),
    verb(("clear_data", "textOrNothing", "Delete all that an app has stored"), &[], |step| {
        Ok(Action::Setup(SetupStep::ClearData(step.app(step.value.unless_nothing())?)))
    }),
    verb(("grant", "texts", "Grant permissions, such as CAMERA, or all"), &[APP], |step| permit(step, true)),
    verb(("revoke", "texts", "Take permissions away"), &[APP], |step| permit(step, false)),
    verb(("open_link", "text", "Open a link"), &[], |step| {
        Ok(Action::Setup(SetupStep::OpenLink(step.value.text()?)))
    }),
    verb(("install", "text", "Install this APK, or this folder of split APKs"), &[], |step| {
        Ok(Action::Setup(SetupStep::Install(step.value.text()?)))
    }),
    verb(("rotate", "rotation", "Turn the screen"), &[], |step| {
        change(Setting::Rotation(step.value.one_of("a rotation", &ROTATIONS)?))
    }),
    verb(
        ("location", "location", "Tell apps that the phone is at this latitude and longitude"),
        &[],
        |step| change(Setting::Location(location(step.value)?)),
    ),
    verb(("dark_theme", "switch", "Turn the phone's dark theme on or off"), &[], |step| {
        change(Setting::DarkTheme(step.value.one_of("on or off", &SWITCH)?))
    }),
    verb(("airplane_mode", "switch", "Turn airplane mode on or off"), &[], |step| {
        change(Setting::AirplaneMode(step.value.one_of("on or off", &SWITCH)?))
    }),
];

fn change(setting: Setting) -> Parsed<Action> {
    Ok(Action::Setup(SetupStep::Change(setting)))
}

fn permit(step: &Written, granted: bool) -> Parsed<Action> {
    let app = step.app(step.fields.node("app"))?;
    let permissions = Some(step.value.strings()?).filter(|all| !all.is_empty());
    let permissions = permissions.ok_or_else(|| step.lacks("a permission, such as CAMERA"))?;
    Ok(Action::Setup(SetupStep::Permit { app, permissions, granted }))
}

/// An app reads each by its type, so here quotes count: they make a text of `true` or `7`.
fn argument(node: &Node) -> Parsed<Argument<Text>> {
    let written = node.string()?;
    let number = written.parse().ok().filter(|number: &f64| number.is_finite() && written.contains('.'));
    let integer = written.parse().ok().filter(|integer: &i64| integer.to_string() == written);
    let typed = node
        .flag()
        .ok()
        .map(Argument::Flag)
        .or(integer.map(Argument::Integer))
        .or(number.map(Argument::Decimal));
    typed.filter(|_| node.is_plain).map_or_else(|| node.any_text(false).map(Argument::Text), Ok)
}

fn location(node: &Node) -> Parsed<Option<[f64; 2]>> {
    let what = "a latitude and a longitude in degrees, such as [51.5, -0.12], or `auto`";
    let degrees = |node: &Node, max: f64| {
        node.scalar(what, |text| text.parse().ok().filter(|degrees: &f64| degrees.abs() <= max))
    };
    match &node.value {
        Value::List(pair) if pair.len() == 2 => {
            Ok(Some([degrees(&pair[0], 90.0)?, degrees(&pair[1], 180.0)?]))
        }
        _ => node.scalar(what, |word| word.eq_ignore_ascii_case("auto").then_some(None)),
    }
}
