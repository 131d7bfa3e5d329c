//! A flow for Maestro 2.1 and later.

mod script;
mod selector;
pub(crate) mod setups;
mod yaml;

use device::{Key, Setup};
use flow::{
    Action, Clause, DEFAULT_TIMEOUT, DIRECTIONS, Direction, Expected, PLATFORMS, Part, Selector, Share, Text,
    Touch, word,
};

use self::selector::percent;
use self::setups::press;
use self::yaml::{Fields, block, command, inline, short};
use super::finder::{Finder, Name};
use super::quote;
use super::scope::{StepScope, Unsupported, Whole};
use super::walk::{Language, Lines, does_nothing, indented};

const NO_NAME: &str = "its target has no selector and no text";
const ERASED: usize = 200;
const MAX_RETRIES: usize = 3;
const DRAG_MILLISECONDS: u32 = 3000;

pub(super) struct Maestro;

impl Language for Maestro {
    fn step(&self, action: &Action, scope: &mut StepScope) -> Result<Lines, Unsupported> {
        let texts = action.texts().into_iter().chain(action.assignments().iter().map(|(_, text)| text));
        let whole =
            if let Action::Script { script, .. } = action { Some(scope.source(script)) } else { None };
        check_scripts(texts.flat_map(Text::scripts).chain(whole), scope)?;
        Ok(match action {
            Action::Touch(kind, selector) => touch(*kind, selector, scope)?,
            Action::Swipe { from, by, duration } => {
                let (finder, duration) =
                    (scope.finder(from, false), ("duration", duration.as_millis().to_string()));
                let keeps_its_way = finder.place.is_none_or(|place| has_room(place, *by));
                let (wait, way) = match keeps_its_way.then(|| named(&finder, scope)).flatten() {
                    Some(from) => {
                        scope.note("Maestro ends a swipe from an element a tenth from the screen's edge, so one that starts beyond that goes the other way");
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
            Action::ScrollTo { selector, direction: way, centre, either_way, .. } => {
                let element = selector::or_neighbour(&scope.finder(selector, false), scope)
                    .ok_or(Unsupported::Fails(NO_NAME))?;
                let scroll = |way, optional: bool| {
                    let keys = [("element", inline(&element)), direction(way), timeout(scope)].into_iter();
                    let flags = [("centerElement", *centre), ("optional", optional)].into_iter();
                    let set = flags.filter(|(_, is_set)| *is_set).map(|(key, _)| (key, "true".into()));
                    command("scrollUntilVisible", keys.chain(set).collect())
                };
                match either_way {
                    true => [scroll(*way, true), scroll(way.opposite(), false)].concat(),
                    false => scroll(*way, false),
                }
            }
            Action::Type { text, into, secret } => {
                [focus(into, scope)?, typing(text, *secret, scope)?].concat()
            }
            Action::Clear(field) => {
                scope.note("Maestro erases only what is before the caret, and 200 characters at most");
                [focus(field, scope)?, short("eraseText", ERASED.to_string())].concat()
            }
            Action::Key(Key::Back) if scope.is_for_ios() => {
                scope.lose("it is a swipe from the left edge, which closes no keyboard and no alert");
                command("swipe", vec![("start", percent([0.0, 0.5])), ("end", percent([0.7, 0.5]))])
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
            Action::Setup(step) => setups::set_up(step, scope)?,
            Action::HideKeyboard => {
                scope.lose("on Android, Maestro presses Back even if no keyboard is up");
                vec!["- hideKeyboard".into()]
            }
            Action::Wait(time) if time.is_zero() => self.nothing(),
            // Maestro has no fixed wait, but it can wait in vain.
            Action::Wait(time) => {
                let never = inline(&vec![("id", quote::string("a view that never comes"))]);
                command(
                    "extendedWaitUntil",
                    vec![
                        ("visible", never),
                        ("timeout", time.as_millis().to_string()),
                        ("optional", "true".into()),
                    ],
                )
            }
            Action::AssertNever { .. } => {
                return Err(Unsupported::Fails("Maestro cannot watch the screen for a time"));
            }
            Action::AssertTrue(text) => short("assertTrue", script::plain(text, scope)),
            Action::Set(with) | Action::Run { with, .. } => assignments(with, scope),
            Action::Script { script: own, with } => {
                let source = Text(vec![Part::Script(scope.source(own).into())]);
                [assignments(with, scope), short("evalScript", script::plain(&source, scope))].concat()
            }
            Action::SetSlider { .. }
            | Action::ReadSlider { .. }
            | Action::AssertScreenshot { .. }
            | Action::Fail(_)
            | Action::Repeat { .. }
            | Action::Retry { .. }
            | Action::If { .. }
            | Action::While { .. } => unreachable!("`walk` translates or refuses these"),
        })
    }

    fn condition(&self, clauses: &[Clause], scope: &mut StepScope) -> Result<String, Unsupported> {
        check_scripts(clauses.iter().filter_map(Clause::text).flat_map(Text::scripts), scope)?;
        let mut field = |clause: &Clause| {
            let mut target = |selector| {
                selector::of(&scope.finder(selector, false), scope)
                    .map(|fields| inline(&fields))
                    .ok_or(Unsupported::Fails(NO_NAME))
            };
            Ok(match clause {
                Clause::Platform(platform) => ("platform", word(&PLATFORMS, *platform).into()),
                Clause::Visible(selector) => ("visible", target(selector)?),
                Clause::Absent(selector) => ("notVisible", target(selector)?),
                Clause::True(text) => ("\"true\"", script::plain(text, scope)),
            })
        };
        Ok(inline(&clauses.iter().map(&mut field).collect::<Result<_, _>>()?))
    }

    fn fail(&self, why: &str) -> Lines {
        assertion("false", why)
    }

    fn nothing(&self) -> Lines {
        vec!["- waitForAnimationToEnd".into()]
    }

    fn retry(&self, times: usize, body: Lines, scope: &mut StepScope) -> Lines {
        if times > MAX_RETRIES {
            scope.lose("Maestro retries three times at most");
        }
        block("retry", vec![("maxRetries", times.min(MAX_RETRIES).to_string())], body)
    }

    /// Maestro has no `else`, so a flag remembers which way it went.
    fn branch(&self, condition: &str, then: Lines, otherwise: Option<Lines>, number: usize) -> Lines {
        let when = |condition: &str, body| block("runFlow", vec![("when", condition.into())], body);
        let Some(otherwise) = otherwise else { return when(condition, then) };
        let flag =
            |value: bool| short("evalScript", quote::string(&format!("${{output.else{number} = {value}}}")));
        [
            flag(true),
            when(condition, [flag(false), then].concat()),
            when(&format!("{{ \"true\": \"${{output.else{number}}}\" }}"), otherwise),
        ]
        .concat()
    }

    fn repeat_while(&self, condition: &str, max: usize, body: Lines, scope: &mut StepScope) -> Lines {
        let failure =
            self.branch(condition, self.fail(&format!("It still holds after {max} rounds")), None, 0);
        scope.note("its condition is asked once more at its end");
        [block("repeat", vec![("while", condition.into()), ("times", max.to_string())], body), failure]
            .concat()
    }

    fn finally(&self, body: Lines, after: Lines, scope: &mut StepScope) -> Lines {
        scope.lose("the steps after that test do not run if it fails");
        [body, after].concat()
    }

    fn need(&self, variable: &str) -> Lines {
        let name = script::environment(variable);
        assertion(&format!("typeof {name} !== 'undefined'"), &format!("{name} is set"))
    }

    fn repeat(&self, times: usize, body: Lines) -> Lines {
        block("repeat", vec![("times", times.to_string())], body)
    }

    fn optional(&self, body: Lines) -> Lines {
        block("runFlow", vec![("optional", "true".into())], body)
    }

    fn file(&self, whole: &Whole, mut body: Lines, after: Option<Lines>) -> String {
        let session = whole.top;
        // Maestro refuses an empty block.
        if does_nothing(&body) {
            body.extend(self.nothing());
        }
        let hook = after.map(|after| {
            String::from_iter(
                ["onFlowComplete:".into()].into_iter().chain(indented(after, 2)).map(|line| line + "\n"),
            )
        });
        let tags: Vec<_> = session.tags().iter().map(|tag| quote::string(tag)).collect();
        format!(
            "# Exported from Tapsight.\nappId: {}\nname: {}\ntags: [{}]\n{}---\n{}\n",
            quote::string(app_id(whole).as_deref().unwrap_or("unknown.app")),
            script::literal(&session.name()),
            tags.join(", "),
            hook.unwrap_or_default(),
            body.join("\n")
        )
    }

    fn lacks(&self, whole: &Whole) -> Option<&'static str> {
        let why = "it names no app, so its `appId` is unknown.app. Put `app: com.example.app` at the top of the test";
        app_id(whole).is_none().then_some(why)
    }
}

/// Maestro requires an `appId` for the whole flow, though each step names its own.
fn app_id(whole: &Whole) -> Option<String> {
    let session = whole.top;
    let named = session.leaves().into_iter().filter_map(|(_, step)| {
        if let Action::Setup(step) = &step.action { step.app().cloned() } else { None }
    });
    let all =
        named.chain(session.flow.app.as_deref().and_then(Text::parse)).map(|app| whole.app(&app, session));
    all.filter_map(|app| app.filled(|name| session.flow.defaults.get(name).map(String::as_str)).ok())
        .find(|app| Setup::launch(app).check_form(whole.platform).is_ok())
}

/// A recorded position tells rows apart better than Maestro's selectors do, unless the rows have just moved.
fn named(finder: &Finder, scope: &mut StepScope) -> Option<Fields> {
    if finder.has_twins() && finder.place.is_some() && !(scope.follows_scroll && finder.is_named()) {
        None
    } else {
        selector::of(finder, scope)
    }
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
        scope.note("Maestro types text beyond ASCII on Android only from version 2.7");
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

fn assignments(all: &[(String, Text)], scope: &StepScope) -> Lines {
    all.iter().flat_map(|(name, text)| short("evalScript", script::assignment(name, text, scope))).collect()
}

fn check_scripts<'a>(
    sources: impl Iterator<Item = &'a str>,
    scope: &mut StepScope,
) -> Result<(), Unsupported> {
    for source in sources {
        if ::script::names(source)
            .any(|name| ["random", "number"].contains(&name) && !scope.is_variable(name))
        {
            return Err(Unsupported::Fails("Maestro's scripts have no `random` and no `number`"));
        }
        scope.note("a variable that only scripts use must be given by `maestro test -e NAME=VALUE`");
    }
    Ok(())
}

fn says(selector: &Selector, expected: &Expected, scope: &mut StepScope) -> Lines {
    // Maestro ignores case unless told.
    let text = match expected {
        Expected::Equals(text) => ("text", script::pattern(["(?-i:", ")"], text, scope)),
        Expected::Matches(pattern) => ("text", script::regex(["(?-i:", ")"], pattern, scope)),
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
    text.sketched(|name| scope.default(name))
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
