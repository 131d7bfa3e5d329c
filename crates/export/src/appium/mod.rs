//! A pytest script for Appium's UiAutomator2 driver. What its steps do is in `template.py`.

use flow::{
    Action, DEFAULT_TIMEOUT, DIRECTIONS, Expected, KEYS, Part, Selector, Session, SetupStep, Share, Text,
    Touch, state, word,
};
use locator::{RELATIONS, STATES};
use screen::Class;

use super::finder::{Finder, Name};
use super::quote;
use super::walk::{Language, Lines, StepScope, Unsupported, full_permission, indented};

const TEMPLATE: &str = include_str!("template.py");
const NAME_MARK: &str = "test_session";
const STEPS_MARK: &str = "    # The steps go here.";
const NO_NAME: &str = "its target has no selector and no text";
/// The classes that map reliably to an Android view class.
const PLAIN_CLASSES: [Class; 4] = [Class::SWITCH, Class::CHECK_BOX, Class::RADIO_BUTTON, Class::TEXT_FIELD];

pub(super) struct Appium;

impl Language for Appium {
    fn step(&self, action: &Action, scope: &mut StepScope) -> Result<Lines, Unsupported> {
        let mut lines = vec![];
        let (method, mut arguments) = match action {
            Action::Touch(Touch::Tap, selector) => ("tap", vec![touched(selector, scope, &mut lines)?]),
            Action::Touch(Touch::DoubleTap, selector) => {
                ("double_tap", vec![touched(selector, scope, &mut lines)?])
            }
            Action::Touch(Touch::LongPress, selector) => {
                ("long_press", vec![touched(selector, scope, &mut lines)?])
            }
            Action::Swipe { from, by, duration } => {
                let (by, duration) =
                    (format!("by={}", pair(*by)), format!("milliseconds={}", duration.as_millis()));
                ("swipe", vec![touched(from, scope, &mut lines)?, by, duration])
            }
            Action::Drag { from, to } => {
                ("drag", vec![touched(from, scope, &mut lines)?, touched(to, scope, &mut lines)?])
            }
            Action::ScrollTo { selector, direction } => {
                let target = or_neighbour(selector, scope).ok_or(Unsupported::Fails(NO_NAME))?;
                ("scroll_to", vec![target, quote::string(word(&DIRECTIONS, *direction))])
            }
            Action::Type { text, into, .. } => {
                return Ok([focus(into, scope)?, vec![call("type", vec![value(text, scope)])]].concat());
            }
            Action::Clear(field) => return Ok([focus(field, scope)?, vec![call("clear", vec![])]].concat()),
            Action::Key(key) => ("press", vec![quote::string(word(&KEYS, *key))]),
            Action::WaitFor(selector) | Action::AssertVisible(selector) => {
                ("assert_visible", vec![or_neighbour(selector, scope).ok_or(Unsupported::LeftOut(NO_NAME))?])
            }
            Action::AssertAbsent(selector, _) => (
                "assert_absent",
                vec![locator(&scope.finder(selector, false), scope).ok_or(Unsupported::LeftOut(NO_NAME))?],
            ),
            Action::AssertText(selector, Expected::Equals(text)) => {
                ("assert_text", vec![read(selector, scope), value(text, scope)])
            }
            Action::AssertText(selector, Expected::Matches(pattern)) => {
                ("assert_matches", vec![read(selector, scope), quote::string(pattern)])
            }
            Action::AssertState { selector, on } => {
                let target =
                    locator(&scope.finder(selector, false), scope).ok_or(Unsupported::LeftOut(NO_NAME))?;
                ("assert_state", vec![target, quote::string(state(*on))])
            }
            Action::Read { selector, into } => ("read", vec![read(selector, scope), quote::string(into)]),
            Action::Screenshot(name) => ("screenshot", vec![quote::string(name)]),
            Action::Setup(SetupStep::Launch(app)) => ("launch", vec![value(app, scope)]),
            Action::Setup(SetupStep::Stop(app)) => ("stop", vec![value(app, scope)]),
            Action::Setup(SetupStep::ClearData(app)) => ("clear_data", vec![value(app, scope)]),
            Action::Setup(SetupStep::Grant { app, permissions }) => {
                let permissions = permissions.iter().map(|name| quote::string(&full_permission(name)));
                ("grant", [value(app, scope)].into_iter().chain(permissions).collect())
            }
            Action::Setup(SetupStep::OpenLink(link)) => ("open_link", vec![value(link, scope)]),
            Action::Setup(SetupStep::Install(apk)) => {
                scope.lose("the Appium server opens the APK by its path on this computer");
                ("install", vec![value(apk, scope), quote::string(&scope.session.folder.to_string_lossy())])
            }
            Action::Repeat { .. } | Action::Run(_) => return Ok(lines),
        };
        arguments.extend(timeout(scope).filter(|_| !action.selectors().is_empty()));
        lines.push(call(method, arguments));
        Ok(lines)
    }

    fn fail(&self, why: &str) -> Lines {
        vec![call("miss", vec![quote::string(&format!("Write this step by hand: {why}"))])]
    }

    fn need(&self, variable: &str) -> Lines {
        vec![call("value", vec![quote::string(variable)])]
    }

    fn repeat(&self, times: usize, body: Lines) -> Lines {
        [format!("for _ in range({times}):")].into_iter().chain(indented(body, 4)).collect()
    }

    fn optional(&self, body: Lines) -> Lines {
        ["with suppress(Missed):".into()].into_iter().chain(indented(body, 4)).collect()
    }

    fn file(&self, session: &Session, body: Lines) -> String {
        let name = session.name().to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let steps: Vec<_> = indented(body, 4).collect();
        TEMPLATE.replacen(NAME_MARK, &format!("test_{name}"), 1).replacen(STEPS_MARK, &steps.join("\n"), 1)
    }
}

/// A locator for the target, or `None` if only its position is known.
fn locator(finder: &Finder, scope: &mut StepScope) -> Option<String> {
    let is_plain = finder.near.is_some() && finder.class.is_some_and(|class| PLAIN_CLASSES.contains(class));
    (finder.name.is_some() || is_plain || finder.place.is_none()).then(|| target(finder, scope))
}

fn or_neighbour(selector: &Selector, scope: &mut StepScope) -> Option<String> {
    let finder = scope.finder(selector, false);
    locator(&finder, scope).or_else(|| {
        let neighbour = finder.neighbour()?;
        scope.lose("its target has no selector and no text, so the text near it is sought");
        Some(target(&neighbour, scope))
    })
}

/// Adds to `before` what must come first.
fn touched(selector: &Selector, scope: &mut StepScope, before: &mut Lines) -> Result<String, Unsupported> {
    let finder = scope.finder(selector, false);
    if let Some(target) = locator(&finder, scope) {
        return Ok(target);
    }
    scope.touch_blindly(&finder)?;
    if let Some(neighbour) = finder.neighbour() {
        before.push(call(
            "assert_visible",
            [target(&neighbour, scope)].into_iter().chain(timeout(scope)).collect(),
        ));
    }
    Ok(target(&Finder { place: finder.place, ..Finder::default() }, scope))
}

fn focus(field: &Option<Selector>, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    field.as_ref().map_or(Ok(vec![]), |field| Appium.step(&Action::Touch(Touch::Tap, field.clone()), scope))
}

fn read(selector: &Selector, scope: &mut StepScope) -> String {
    let finder = scope.finder(selector, true);
    if finder.name.is_some() || finder.near.is_some() || finder.place.is_none() {
        return target(&finder, scope);
    }
    scope.lose("its target has no selector, so the text at the recorded position is read");
    target(&Finder { place: finder.place, ..Finder::default() }, scope)
}

fn target(finder: &Finder, scope: &mut StepScope) -> String {
    let name = finder.name.as_ref().map(|name| match name {
        Name::Id(id) => format!("id={}", quote::string(id)),
        Name::Description(words) => format!("description={}", quote::string(words)),
        Name::Text(text) => format!("text={}", value(text, scope)),
        Name::Contains(part) => format!("contains={}", value(part, scope)),
        Name::Matches(pattern) => format!("matches={}", quote::string(pattern)),
    });
    if finder.near.is_some() || (name.is_none() && finder.class.is_some()) {
        scope.lose(
            "its target has no selector, so its class and what it is near are judged from Android's views",
        );
    } else if finder.look.is_some() || finder.class.is_some() {
        scope.lose("its target has no selector, and is found by its text alone");
    }
    // A unique selector needs no position to pick among matches.
    let place = finder.place.filter(|_| name.is_none() || finder.look.is_some());
    let kind =
        finder.class.filter(|_| name.is_none()).map(|class| format!("kind={}", quote::string(class.name())));
    let near = finder.near.map(|near| format!("near={}", value(near, scope)));
    let id = finder.id.map(|id| format!("id={}", value(id, scope)));
    let mut parts = Vec::from_iter([name, id, kind, near].into_iter().flatten());
    parts.extend(
        finder.states.iter().map(|&(state, holds)| {
            format!("{}={}", word(&STATES, state), if holds { "True" } else { "False" })
        }),
    );
    for (relation, other) in &finder.relations {
        scope.lose("where its target stands is judged from Android's views");
        parts.push(format!("{}={}", word(&RELATIONS, *relation), target(other, scope)));
    }
    parts.extend(
        [
            finder.index.map(|index| format!("index={index}")),
            place.map(|place| format!("at={}", pair(place))),
        ]
        .into_iter()
        .flatten(),
    );
    format!("Target({})", parts.join(", "))
}

fn value(text: &Text, scope: &StepScope) -> String {
    let term = |part: &Part| match part {
        Part::Literal(text) => quote::string(text),
        Part::Variable(name) => {
            call("value", [name.as_str()].into_iter().chain(scope.default(name)).map(quote::string).collect())
        }
    };
    text.0.iter().map(term).collect::<Vec<_>>().join(" + ")
}

fn timeout(scope: &StepScope) -> Option<String> {
    (scope.timeout != DEFAULT_TIMEOUT).then(|| format!("timeout={}", scope.timeout.as_secs_f32()))
}

fn pair(share: Share) -> String {
    let [x, y] = share.map(|value| (value * 10_000.0).round() / 10_000.0 + 0.0);
    format!("({x}, {y})")
}

fn call(method: &str, arguments: Vec<String>) -> String {
    format!("phone.{method}({})", arguments.join(", "))
}
