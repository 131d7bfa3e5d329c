//! A pytest script for Appium's UiAutomator2 or XCUITest driver. What its steps do is in `template.py`.

use device::{ALL_PERMISSIONS, Setting, ios_permission};
use flow::{
    Action, Clause, DEFAULT_TIMEOUT, DIRECTIONS, Expected, KEYS, PLATFORMS, Part, Selector, SetupStep, Share,
    Text, Touch, state, word,
};
use locator::{RELATIONS, STATES};
use screen::Class;

use super::finder::{Finder, Name};
use super::quote;
use super::scope::{StepScope, Unsupported, Whole};
use super::walk::{Language, Lines, does_nothing, full_permission, indented};

const TEMPLATE: &str = include_str!("template.py");
const NAME_MARK: &str = "test_session";
const PLATFORM_MARK: &str = "PLATFORM = \"android\"";
const STEPS_MARK: &str = "    # The steps go here.";
const NO_NAME: &str = "its target has no selector and no text";
const NO_SCRIPTS: &str = "Python does not run JavaScript";
/// The classes that map reliably to an Android view class.
const PLAIN_CLASSES: [Class; 4] = [Class::SWITCH, Class::CHECK_BOX, Class::RADIO_BUTTON, Class::TEXT_FIELD];

pub(super) struct Appium;

impl Language for Appium {
    fn step(&self, action: &Action, scope: &mut StepScope) -> Result<Lines, Unsupported> {
        refuse_scripts(action.texts().into_iter().chain(action.assignments().iter().map(|(_, text)| text)))?;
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
            Action::ScrollTo { selector, direction, centre, either_way, .. } => {
                if *centre {
                    scope.note("its target is not brought to the middle");
                }
                let target = or_neighbour(selector, scope).ok_or(Unsupported::Fails(NO_NAME))?;
                let ways = [*direction].into_iter().chain(either_way.then(|| direction.opposite()));
                let words = ways.map(|way| quote::string(word(&DIRECTIONS, way)));
                ("scroll_to", [target].into_iter().chain(words).collect())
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
                ("assert_matches", vec![read(selector, scope), regex(pattern, scope)])
            }
            Action::AssertState { selector, on } => {
                let target =
                    locator(&scope.finder(selector, false), scope).ok_or(Unsupported::LeftOut(NO_NAME))?;
                ("assert_state", vec![target, quote::string(state(*on))])
            }
            Action::Read { selector, into } => ("read", vec![read(selector, scope), quote::string(into)]),
            Action::Screenshot(name) => ("screenshot", vec![quote::string(name)]),
            Action::HideKeyboard => ("hide_keyboard", vec![]),
            Action::Wait(time) => ("wait", vec![time.as_secs_f32().to_string()]),
            Action::AssertNever { selector, time, .. } => {
                let target =
                    locator(&scope.finder(selector, false), scope).ok_or(Unsupported::LeftOut(NO_NAME))?;
                ("assert_never", vec![target, time.as_secs_f32().to_string()])
            }
            Action::AssertTrue(text) => ("assert_true", vec![value(text, scope)]),
            Action::Set(with) | Action::Run { with, .. } => {
                return Ok(with
                    .iter()
                    .map(|(name, text)| call("set", vec![quote::string(name), value(text, scope)]))
                    .collect());
            }
            Action::Script { .. } => return Err(Unsupported::Fails(NO_SCRIPTS)),
            Action::Setup(SetupStep::Launch { arguments, .. }) if !arguments.is_empty() => {
                return Err(Unsupported::Fails(
                    "Appium hands a launch's arguments to the phone's shell as they are",
                ));
            }
            Action::Setup(SetupStep::Launch { app, restart, .. }) => {
                (if *restart { "launch" } else { "bring_up" }, vec![value(&scope.app(app), scope)])
            }
            Action::Setup(SetupStep::Change(setting)) => change(*setting)?,
            Action::Setup(SetupStep::Stop(app)) => ("stop", vec![value(&scope.app(app), scope)]),
            Action::Setup(SetupStep::ClearData(app)) => ("clear_data", vec![value(&scope.app(app), scope)]),
            Action::Setup(SetupStep::Permit { app, permissions, granted }) => {
                let permissions = permissions.iter().map(|name| {
                    quote::string(&match ios_permission(name).filter(|_| scope.is_for_ios()) {
                        Some(service) => service.into(),
                        None if name == ALL_PERMISSIONS => name.clone(),
                        None => full_permission(name),
                    })
                });
                (
                    if *granted { "grant" } else { "revoke" },
                    [value(&scope.app(app), scope)].into_iter().chain(permissions).collect(),
                )
            }
            Action::Setup(SetupStep::OpenLink(link)) => ("open_link", vec![value(link, scope)]),
            Action::Setup(SetupStep::Install(apk)) => {
                scope.lose("the Appium server opens the APK by its path on this computer");
                ("install", vec![value(apk, scope), quote::string(&scope.session.folder.to_string_lossy())])
            }
            Action::SetSlider { .. }
            | Action::ReadSlider { .. }
            | Action::AssertScreenshot { .. }
            | Action::Fail(_)
            | Action::Repeat { .. }
            | Action::Retry { .. }
            | Action::If { .. }
            | Action::While { .. } => unreachable!("`walk` translates or refuses these"),
        };
        arguments.extend(timeout(scope).filter(|_| !action.selectors().is_empty()));
        lines.push(call(method, arguments));
        Ok(lines)
    }

    fn condition(&self, clauses: &[Clause], scope: &mut StepScope) -> Result<String, Unsupported> {
        let parts = clauses.iter().filter_map(Clause::selector).flat_map(Selector::flattened);
        let sought = parts
            .flat_map(|part| [&part.text, &part.contains, &part.matches, &part.id, &part.id_matches])
            .flatten();
        refuse_scripts(clauses.iter().filter_map(Clause::text).chain(sought))?;
        let mut term = |clause: &Clause| {
            let mut comes = |method: &str, selector| {
                let target =
                    locator(&scope.finder(selector, false), scope).ok_or(Unsupported::Fails(NO_NAME))?;
                Ok(call(
                    "passes",
                    vec![format!("phone.{method}"), target, scope.timeout.as_secs_f32().to_string()],
                ))
            };
            match clause {
                Clause::Platform(platform) => {
                    Ok(call("is_on", vec![quote::string(word(&PLATFORMS, *platform))]))
                }
                Clause::Visible(selector) => comes("assert_visible", selector),
                Clause::Absent(selector) => comes("assert_absent", selector),
                Clause::True(text) => {
                    Ok(call("passes", vec!["phone.assert_true".into(), value(text, scope)]))
                }
            }
        };
        Ok(clauses.iter().map(&mut term).collect::<Result<Vec<_>, _>>()?.join(" and "))
    }

    fn fail(&self, why: &str) -> Lines {
        vec![call("miss", vec![quote::string(why)])]
    }

    fn nothing(&self) -> Lines {
        vec!["pass".into()]
    }

    fn retry(&self, times: usize, body: Lines, _: &mut StepScope) -> Lines {
        suite(&format!("for attempt in attempts({})", times + 1), suite("with attempt", body))
    }

    fn branch(&self, condition: &str, then: Lines, otherwise: Option<Lines>, _: usize) -> Lines {
        [
            suite(&format!("if {condition}"), then),
            otherwise.map(|body| suite("else", body)).unwrap_or_default(),
        ]
        .concat()
    }

    fn repeat_while(&self, condition: &str, max: usize, body: Lines, _: &mut StepScope) -> Lines {
        suite(&format!("for _ in rounds({max}, lambda: {condition})"), body)
    }

    fn finally(&self, body: Lines, after: Lines, _: &mut StepScope) -> Lines {
        [suite("try", body), suite("finally", after)].concat()
    }

    fn need(&self, variable: &str) -> Lines {
        vec![call("value", vec![quote::string(variable)])]
    }

    fn repeat(&self, times: usize, body: Lines) -> Lines {
        suite(&format!("for _ in range({times})"), body)
    }

    fn optional(&self, body: Lines) -> Lines {
        suite("with suppress(Missed)", body)
    }

    fn file(&self, whole: &Whole, body: Lines, after: Option<Lines>) -> String {
        let body = match after {
            Some(after) => [
                suite("try", if does_nothing(&body) { self.nothing() } else { body }),
                suite("finally", after),
            ]
            .concat(),
            None => body,
        };
        let name =
            whole.top.name().to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let steps: Vec<_> = indented(body, 4).collect();
        let platform = format!("PLATFORM = {}", quote::string(word(&PLATFORMS, whole.platform)));
        TEMPLATE
            .replacen(PLATFORM_MARK, &platform, 1)
            .replacen(NAME_MARK, &format!("test_{name}"), 1)
            .replacen(STEPS_MARK, &steps.join("\n"), 1)
    }
}

fn suite(head: &str, body: Lines) -> Lines {
    [format!("{head}:")].into_iter().chain(indented(body, 4)).collect()
}

fn refuse_scripts<'a>(texts: impl Iterator<Item = &'a Text>) -> Result<(), Unsupported> {
    texts.flat_map(Text::scripts).next().map_or(Ok(()), |_| Err(Unsupported::Fails(NO_SCRIPTS)))
}

fn change(setting: Setting) -> Result<(&'static str, Vec<String>), Unsupported> {
    Ok(match setting {
        Setting::Rotation(None) => {
            return Err(Unsupported::LeftOut("Appium cannot give that back to the sensors"));
        }
        Setting::Rotation(Some(turns)) => ("rotate", vec![turns.to_string()]),
        Setting::Location(place) => {
            ("locate", place.into_iter().flatten().map(|degrees| degrees.to_string()).collect())
        }
        Setting::DarkTheme(on) => ("dark_theme", vec![truth(on).into()]),
        Setting::AirplaneMode(on) => ("airplane_mode", vec![truth(on).into()]),
    })
}

fn truth(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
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
        Name::Matches(pattern) => format!("matches={}", regex(pattern, scope)),
    });
    if finder.near.is_some() || (name.is_none() && finder.class.is_some()) {
        scope.note(
            "its target has no selector, so its class and what it is near are judged from Android's views",
        );
    } else if finder.look.is_some() || finder.class.is_some() {
        scope.note("its target has no selector, and is found by its text alone");
    }
    // A unique selector needs no position to pick among matches.
    let place = finder.place.filter(|_| name.is_none() || finder.look.is_some());
    let kind =
        finder.class.filter(|_| name.is_none()).map(|class| format!("kind={}", quote::string(class.name())));
    let near = finder.near.map(|near| format!("near={}", value(near, scope)));
    let id = finder.id.map(|id| format!("id={}", value(id, scope)));
    let id = id.or(finder.id_matches.map(|id| format!("id_matches={}", regex(id, scope))));
    let mut parts = Vec::from_iter([name, id, kind, near].into_iter().flatten());
    parts.extend(
        finder.states.iter().map(|&(state, holds)| format!("{}={}", word(&STATES, state), truth(holds))),
    );
    for (relation, other) in &finder.relations {
        scope.note("where its target stands is judged from Android's views");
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
    joined(text, scope, |value| value)
}

fn regex(pattern: &Text, scope: &StepScope) -> String {
    joined(pattern, scope, |value| format!("re.escape({value})"))
}

fn joined(text: &Text, scope: &StepScope, inert: fn(String) -> String) -> String {
    let term = |part: &Part| match part {
        Part::Literal(text) => quote::string(text),
        Part::Variable(name) => inert(call(
            "value",
            [name.as_str()].into_iter().chain(scope.default(name)).map(quote::string).collect(),
        )),
        Part::Script(_) => unreachable!("scripts are refused first"),
    };
    text.0.iter().map(term).reduce(|all, next| format!("{all} + {next}")).unwrap_or(quote::string(""))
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
