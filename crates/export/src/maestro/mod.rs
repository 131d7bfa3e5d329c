//! A flow for Maestro 2.1 and later.

mod script;
mod selector;
mod yaml;

use device::Key;
use flow::{
    Action, DEFAULT_TIMEOUT, DIRECTIONS, Direction, Expected, KEYS, Part, Selector, Session, SetupStep,
    Share, Text, Touch, word,
};

use self::selector::percent;
use self::yaml::{Fields, block, command, inline, short};
use super::finder::{Finder, Name};
use super::quote;
use super::walk::{Language, Lines, StepScope, Unsupported, does_nothing, full_permission, is_package};

const NO_NAME: &str = "its target has no selector and no text";
const ERASED: usize = 200;
const DRAG_MILLISECONDS: u32 = 3000;

pub(super) struct Maestro;

impl Language for Maestro {
    fn step(&self, action: &Action, scope: &mut StepScope) -> Result<Lines, Unsupported> {
        let app_id = |app: &Text, scope: &StepScope| ("appId", script::plain(app, scope));
        Ok(match action {
            Action::Touch(kind, selector) => touch(*kind, selector, scope)?,
            Action::Swipe { from, by, duration } => {
                let (finder, duration) =
                    (scope.finder(from, false), ("duration", duration.as_millis().to_string()));
                let keeps_its_way = finder.place.is_none_or(|place| has_room(place, *by));
                let (wait, way) = match keeps_its_way.then(|| named(&finder, scope)).flatten() {
                    Some(from) => {
                        scope.lose("Maestro ends a swipe from an element a tenth from the screen's edge, so one that starts beyond that goes the other way");
                        (
                            wait_command(&from, scope),
                            vec![("from", inline(&from)), direction(Direction::of(*by))],
                        )
                    }
                    None => {
                        let (wait, [x, y]) = (
                            before_blind_touch(&finder, scope)?,
                            finder.place.ok_or(Unsupported::Fails(NO_NAME))?,
                        );
                        (wait, vec![("start", percent([x, y])), ("end", percent([x + by[0], y + by[1]]))])
                    }
                };
                [wait, command("swipe", [way, vec![duration]].concat())].concat()
            }
            Action::Drag { from, to } => {
                let ends = scope.finder(from, false).place.zip(scope.finder(to, false).place);
                let (from, to) =
                    ends.ok_or(Unsupported::Fails("Maestro cannot drag one element to another"))?;
                scope.lose("Maestro has no drag, so it is a slow swipe between two positions, with no hold");
                let duration = ("duration", DRAG_MILLISECONDS.to_string());
                command("swipe", vec![("start", percent(from)), ("end", percent(to)), duration])
            }
            Action::ScrollTo { selector, direction: way } => {
                let element = selector::or_neighbour(&scope.finder(selector, false), scope)
                    .ok_or(Unsupported::Fails(NO_NAME))?;
                command(
                    "scrollUntilVisible",
                    vec![("element", inline(&element)), direction(*way), timeout(scope)],
                )
            }
            Action::Type { text, into, secret } => {
                [focus(into, scope)?, typing(text, *secret, scope)?].concat()
            }
            Action::Clear(field) => {
                scope.lose("Maestro erases only what is before the caret, and 200 characters at most");
                [focus(field, scope)?, short("eraseText", ERASED.to_string())].concat()
            }
            Action::Key(key) => press(*key)?,
            Action::WaitFor(selector) | Action::AssertVisible(selector) => {
                let locator = selector::or_neighbour(&scope.finder(selector, false), scope);
                check(true, locator.ok_or(Unsupported::LeftOut(NO_NAME))?, scope)
            }
            Action::AssertAbsent(selector, _) => check(
                false,
                selector::of(&scope.finder(selector, false), scope).ok_or(Unsupported::LeftOut(NO_NAME))?,
                scope,
            ),
            Action::AssertText(selector, expected) => says(selector, expected, scope),
            Action::AssertState { selector, on } => is_in_state(selector, *on, scope)?,
            Action::Read { selector, into } => {
                let source =
                    selector::of(&scope.finder(selector, true), scope).ok_or(Unsupported::Fails(NO_NAME))?;
                let keep = quote::string(&format!("${{output.{into} = maestro.copiedText}}"));
                [wait_command(&source, scope), command("copyTextFrom", source), short("evalScript", keep)]
                    .concat()
            }
            Action::Screenshot(name) => short("takeScreenshot", quote::string(name)),
            // Without `permissions`, Maestro would grant them all.
            Action::Setup(SetupStep::Launch(app)) => {
                command("launchApp", vec![app_id(app, scope), ("permissions", "{}".into())])
            }
            Action::Setup(SetupStep::Stop(app)) => command("stopApp", vec![app_id(app, scope)]),
            Action::Setup(SetupStep::ClearData(app)) => command("clearState", vec![app_id(app, scope)]),
            Action::Setup(SetupStep::Grant { app, permissions }) => {
                let allow = |name: &String| format!("{}: \"allow\"", quote::string(&full_permission(name)));
                let all = format!("{{ {} }}", permissions.iter().map(allow).collect::<Vec<_>>().join(", "));
                command("setPermissions", vec![app_id(app, scope), ("permissions", all)])
            }
            Action::Setup(SetupStep::OpenLink(link)) => {
                if fixed_part(link, scope).contains(script::SHELL_SIGNS) {
                    scope.lose("\", $, \\ and ` in the link are percent-encoded, to keep them from the phone's shell");
                }
                short("openLink", script::link(link, scope))
            }
            Action::Setup(SetupStep::Install(_)) => {
                return Err(Unsupported::LeftOut("Maestro installs no apps. Run `adb install` first"));
            }
            Action::Repeat { .. } | Action::Run(_) => vec![],
        })
    }

    fn fail(&self, why: &str) -> Lines {
        assertion("false", &format!("Write this step by hand: {why}"))
    }

    fn need(&self, variable: &str) -> Lines {
        let name = script::environment(variable);
        assertion(&format!("typeof {name} !== 'undefined'"), &format!("{name} is set"))
    }

    fn repeat(&self, times: usize, body: Lines) -> Lines {
        block("repeat", ("times", times.to_string()), body)
    }

    fn optional(&self, body: Lines) -> Lines {
        block("runFlow", ("optional", "true".into()), body)
    }

    fn file(&self, session: &Session, mut body: Lines) -> String {
        // Maestro refuses an empty block.
        if does_nothing(&body) {
            body.push("- waitForAnimationToEnd".into());
        }
        let tags: Vec<_> = session.tags().iter().map(|tag| quote::string(tag)).collect();
        format!(
            "# Exported from Tapsight.\nappId: {}\nname: {}\ntags: [{}]\n---\n{}\n",
            quote::string(app_id(session).as_deref().unwrap_or("unknown.app")),
            script::literal(&session.name()),
            tags.join(", "),
            body.join("\n")
        )
    }

    fn lacks(&self, session: &Session) -> Option<&'static str> {
        let why = "it names no app, so its `appId` is unknown.app. Put `app: com.example.app` at the top of the test";
        app_id(session).is_none().then_some(why)
    }
}

/// Maestro requires an `appId` for the whole flow, though each step names its own.
fn app_id(session: &Session) -> Option<String> {
    let named = session.leaves(&session.flow.steps).into_iter().filter_map(|(_, step)| match &step.action {
        Action::Setup(SetupStep::Launch(app) | SetupStep::Stop(app) | SetupStep::ClearData(app)) => {
            Some(app.clone())
        }
        _ => None,
    });
    let all = named.chain(session.flow.app.as_deref().and_then(Text::parse));
    all.filter_map(|app| app.filled(|name| session.flow.defaults.get(name).map(String::as_str)).ok())
        .find(|app| is_package(app))
}

/// A recorded position tells rows apart better than Maestro's selectors do.
fn named(finder: &Finder, scope: &mut StepScope) -> Option<Fields> {
    if finder.has_twins() && finder.place.is_some() { None } else { selector::of(finder, scope) }
}

/// Whether a swipe from `place` has room before the point where Maestro ends it.
fn has_room([x, y]: Share, by: Share) -> bool {
    /// Maestro ends a swipe a tenth from the edge, and the swipe needs as much again.
    const MARGIN: f32 = 0.2;
    let to_the_edge = match Direction::of(by) {
        Direction::Up => y,
        Direction::Down => 1.0 - y,
        Direction::Left => x,
        Direction::Right => 1.0 - x,
    };
    to_the_edge > MARGIN
}

/// The commands to put before a touch at a fixed position.
fn before_blind_touch(finder: &Finder, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    scope.touch_blindly(finder)?;
    let sign = finder.neighbour().unwrap_or(Finder { name: finder.name.clone(), ..Finder::default() });
    let sign = selector::of(&sign, scope);
    Ok(sign.map_or(vec!["- waitForAnimationToEnd".into()], |sign| check(true, sign, scope)))
}

fn touch(kind: Touch, selector: &Selector, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    let finder = scope.finder(selector, false);
    let (wait, mut fields) = match named(&finder, scope) {
        Some(fields) => (wait_command(&fields, scope), fields),
        None => {
            let place = finder.place.ok_or(Unsupported::Fails(NO_NAME))?;
            (before_blind_touch(&finder, scope)?, vec![("point", selector::point(place, &finder, scope))])
        }
    };
    fields.push(("retryTapIfNoChange", "false".into()));
    let name = match kind {
        Touch::Tap => "tapOn",
        Touch::DoubleTap => "doubleTapOn",
        Touch::LongPress => "longPressOn",
    };
    Ok([wait, command(name, fields)].concat())
}

fn focus(field: &Option<Selector>, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    field.as_ref().map_or(Ok(vec![]), |field| touch(Touch::Tap, field, scope))
}

/// Line breaks and tabs are keys.
fn typing(text: &Text, secret: bool, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    if !fixed_part(text, scope).is_ascii() {
        scope.lose("Maestro types text beyond ASCII on Android only from version 2.7");
    }
    let input = |parts: Vec<Part>| {
        let text = Text(parts.into_iter().filter(|part| *part != Part::Literal(String::new())).collect());
        match script::plain(&text, scope) {
            _ if text.0.is_empty() => vec![],
            // Maestro prints the label in place of the text.
            words if secret => {
                command("inputText", vec![("text", words), ("label", "\"Type a secret\"".into())])
            }
            words => short("inputText", words),
        }
    };
    let (mut lines, mut run) = (vec![], vec![]);
    for part in &text.0 {
        let Part::Literal(literal) = part else {
            run.push(part.clone());
            continue;
        };
        for piece in literal.split_inclusive(['\n', '\t']) {
            run.push(Part::Literal(piece.trim_end_matches(['\r', '\n', '\t']).into()));
            if piece.ends_with(['\n', '\t']) {
                lines.extend(input(std::mem::take(&mut run)));
                lines.extend(press(if piece.ends_with('\n') { Key::Enter } else { Key::Tab })?);
            }
        }
    }
    Ok([lines, input(run)].concat())
}

fn press(key: Key) -> Result<Lines, Unsupported> {
    match key {
        Key::Recents => Err(Unsupported::Fails("Maestro has no key for recent apps")),
        key => Ok(short("pressKey", quote::string(word(&KEYS, key)))),
    }
}

fn says(selector: &Selector, expected: &Expected, scope: &mut StepScope) -> Lines {
    // Maestro ignores case unless told.
    let text = match expected {
        Expected::Equals(text) => ("text", script::pattern(["(?-i:", ")"], text, scope)),
        Expected::Matches(pattern) => ("text", script::literal(&format!("(?-i:{pattern})"))),
    };
    let finder = scope.finder(selector, true);
    let has_only_an_id = matches!((&finder.name, finder.id), (Some(Name::Id(_)), _) | (None, Some(_)));
    let id = has_only_an_id.then(|| selector::of(&finder, scope)).flatten();
    if id.is_none() {
        scope.lose("its target has no id, so that text may be anywhere on the screen");
    }
    check(true, [id.unwrap_or_default(), vec![text]].concat(), scope)
}

fn is_in_state(selector: &Selector, on: bool, scope: &mut StepScope) -> Result<Lines, Unsupported> {
    let control =
        selector::control(&scope.finder(selector, false), scope).ok_or(Unsupported::LeftOut(NO_NAME))?;
    let checked = |on: bool| [control.clone(), vec![("checked", on.to_string())]].concat();
    if on {
        return Ok(check(true, checked(true), scope));
    }
    scope.lose("Maestro takes any view that is no control for off, so this passes if it misses the control");
    // The label alone would satisfy the first check.
    Ok([check(true, checked(false), scope), check(false, checked(true), scope)].concat())
}

fn check(visible: bool, locator: Fields, scope: &StepScope) -> Lines {
    let (assertion, condition) =
        if visible { ("assertVisible", "visible") } else { ("assertNotVisible", "notVisible") };
    match scope.timeout {
        DEFAULT_TIMEOUT => command(assertion, locator),
        _ => command("extendedWaitUntil", vec![(condition, inline(&locator)), timeout(scope)]),
    }
}

/// Most commands take no time-out, so an unusual one gets a wait of its own.
fn wait_command(locator: &Fields, scope: &StepScope) -> Lines {
    if scope.timeout == DEFAULT_TIMEOUT { vec![] } else { check(true, locator.clone(), scope) }
}

/// The text with the variables that are known at export.
fn fixed_part(text: &Text, scope: &StepScope) -> String {
    text.filled(|name| scope.default(name).or(Some(""))).unwrap_or_default()
}

fn timeout(scope: &StepScope) -> (&'static str, String) {
    ("timeout", scope.timeout.as_millis().to_string())
}

fn direction(direction: Direction) -> (&'static str, String) {
    ("direction", word(&DIRECTIONS, direction).to_uppercase())
}

fn assertion(condition: &str, label: &str) -> Lines {
    let condition = quote::string(&format!("${{{condition}}}"));
    command("assertTrue", vec![("condition", condition), ("label", script::literal(label))])
}
