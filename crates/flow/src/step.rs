//! The steps of a test: what each holds, what it needs, and how it reads as a sentence.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use device::Key;
use locator::Scope;

use crate::text::Text;
use crate::{Selector, Share};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flow {
    pub name: Option<String>,
    pub app: Option<String>,
    pub tags: Vec<String>,
    pub timeout: Option<Duration>,
    /// Values for the variables that are not given from outside.
    pub defaults: BTreeMap<String, String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub action: Action,
    /// Is skipped if its target does not come.
    pub optional: bool,
    pub timeout: Option<Duration>,
    /// Counted from 1.
    pub line: usize,
}

/// What a step does. `Swipe` moves the finger `by` fractions of the screen, while `ScrollTo` names the direction in
/// which the target lies. A secret's `text` is a single variable. `Run` has a key of `Session::children`.
#[derive(Clone, Debug, PartialEq, strum::EnumCount)]
pub enum Action {
    Touch(Touch, Selector),
    Swipe { from: Selector, by: Share, duration: Duration },
    Drag { from: Selector, to: Selector },
    ScrollTo { selector: Selector, direction: Direction },
    Type { text: Text, into: Option<Selector>, secret: bool },
    Clear(Option<Selector>),
    Key(Key),
    WaitFor(Selector),
    AssertVisible(Selector),
    AssertAbsent(Selector, Scope),
    AssertText(Selector, Expected),
    AssertState { selector: Selector, on: bool },
    Read { selector: Selector, into: String },
    Screenshot(String),
    Repeat { times: usize, steps: Vec<Step> },
    Run(String),
    Setup(SetupStep),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Tap,
    DoubleTap,
    LongPress,
}

/// Puts an app into a state, without touching the screen. `Install` has a path from the test's folder.
#[derive(Clone, Debug, PartialEq)]
pub enum SetupStep {
    Launch(Text),
    Stop(Text),
    ClearData(Text),
    Grant { app: Text, permissions: Vec<String> },
    OpenLink(Text),
    Install(Text),
}

/// What a step needs of the phone or the model, checked before a run. `States` is a detector that tells on from off.
pub enum Need<'a> {
    Touch,
    Key(Key),
    Typing { text: &'a Text, secret: bool },
    Setup(&'a SetupStep),
    TextModel,
    States,
    Screenshots,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Equals(Text),
    /// A valid regular expression, which must match the whole text.
    Matches(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

pub const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("down", Direction::Down),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

pub const KEYS: [(&str, Key); 6] = [
    ("back", Key::Back),
    ("home", Key::Home),
    ("recents", Key::Recents),
    ("enter", Key::Enter),
    ("backspace", Key::Backspace),
    ("tab", Key::Tab),
];

/// The word for `value` in one of the tables above.
pub fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

pub fn state(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

impl Direction {
    /// The direction closest to a movement.
    pub fn of([x, y]: Share) -> Self {
        match (x.abs() > y.abs(), x < 0.0, y < 0.0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }

    pub fn by(self, share: f32) -> Share {
        match self {
            Self::Up => [0.0, -share],
            Self::Down => [0.0, share],
            Self::Left => [-share, 0.0],
            Self::Right => [share, 0.0],
        }
    }
}

impl SetupStep {
    pub fn text(&self) -> &Text {
        match self {
            Self::Launch(text) | Self::Stop(text) | Self::ClearData(text) | Self::Grant { app: text, .. } => {
                text
            }
            Self::OpenLink(text) | Self::Install(text) => text,
        }
    }
}

impl Action {
    /// The main one first.
    pub fn selectors(&self) -> Vec<&Selector> {
        match self {
            Self::Touch(_, selector)
            | Self::Swipe { from: selector, .. }
            | Self::ScrollTo { selector, .. }
            | Self::WaitFor(selector)
            | Self::AssertVisible(selector)
            | Self::AssertAbsent(selector, _)
            | Self::AssertText(selector, _)
            | Self::AssertState { selector, .. }
            | Self::Read { selector, .. } => vec![selector],
            Self::Drag { from, to } => vec![from, to],
            Self::Type { into: selector, .. } | Self::Clear(selector) => selector.iter().collect(),
            Self::Key(_) | Self::Screenshot(_) | Self::Repeat { .. } | Self::Run(_) | Self::Setup(_) => {
                vec![]
            }
        }
    }

    pub fn needs(&self) -> Vec<Need<'_>> {
        let tap = |field: &Option<Selector>| field.iter().map(|_| Need::Touch).collect::<Vec<_>>();
        match self {
            Self::Touch(..) | Self::Swipe { .. } | Self::Drag { .. } | Self::ScrollTo { .. } => {
                vec![Need::Touch]
            }
            Self::Type { text, into, secret } => {
                tap(into).into_iter().chain([Need::Typing { text, secret: *secret }]).collect()
            }
            Self::Clear(field) => tap(field).into_iter().chain([Need::Key(Key::Backspace)]).collect(),
            Self::Key(key) => vec![Need::Key(*key)],
            Self::AssertText(..) | Self::Read { .. } => vec![Need::TextModel],
            Self::AssertState { .. } => vec![Need::States],
            Self::Screenshot(_) => vec![Need::Screenshots],
            Self::Setup(step) => vec![Need::Setup(step)],
            Self::WaitFor(_) | Self::AssertVisible(_) | Self::AssertAbsent(..) => vec![],
            Self::Repeat { .. } | Self::Run(_) => vec![],
        }
    }

    /// The texts that are looked for on the screen.
    pub fn sought_texts(&self) -> Vec<&Text> {
        let expected = if let Self::AssertText(_, Expected::Equals(text)) = self { Some(text) } else { None };
        self.selectors()
            .into_iter()
            .flat_map(Selector::flattened)
            .flat_map(|selector| [&selector.text, &selector.contains])
            .flatten()
            .chain(expected)
            .collect()
    }

    /// Every text that may hold a variable.
    pub fn texts(&self) -> Vec<&Text> {
        let given = self.needs().into_iter().filter_map(|need| match need {
            Need::Typing { text, .. } => Some(text),
            Need::Setup(step) => Some(step.text()),
            _ => None,
        });
        let ids = self
            .selectors()
            .into_iter()
            .flat_map(Selector::flattened)
            .filter_map(|selector| selector.id.as_ref());
        self.sought_texts().into_iter().chain(ids).chain(given).collect()
    }
}

/// A sentence, which names variables and never gives their values.
impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.action, if self.optional { ", if it is there" } else { "" })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::Touch(Touch::Tap, selector) => format!("Tap {selector}"),
            Self::Touch(Touch::DoubleTap, selector) => format!("Double-tap {selector}"),
            Self::Touch(Touch::LongPress, selector) => format!("Long-press {selector}"),
            Self::Swipe { from, by, .. } => {
                let on = if from.bare_place().is_some() { String::new() } else { format!(" on {from}") };
                format!("Swipe {}{on}", word(&DIRECTIONS, Direction::of(*by)))
            }
            Self::Drag { from, to } => format!("Drag {from} to {to}"),
            Self::ScrollTo { selector, direction } => {
                format!("Scroll {} to {selector}", word(&DIRECTIONS, *direction))
            }
            Self::Type { text, into, secret } => {
                let what = if *secret { format!("the secret {text}") } else { format!("“{text}”") };
                format!(
                    "Type {what}{}",
                    into.as_ref().map(|selector| format!(" into {selector}")).unwrap_or_default()
                )
            }
            Self::Clear(Some(selector)) => format!("Clear {selector}"),
            Self::Clear(None) => "Clear the field".into(),
            Self::Key(key) => format!("Press {}", word(&KEYS, *key)),
            Self::WaitFor(selector) => format!("Wait for {selector}"),
            Self::AssertVisible(selector) => format!("Check that {selector} is visible"),
            Self::AssertAbsent(selector, Scope::Anywhere) => format!("Check that {selector} is absent"),
            Self::AssertAbsent(selector, Scope::Whole) => {
                format!("Check that {selector} is absent as a whole text")
            }
            Self::AssertText(selector, Expected::Equals(text)) => {
                format!("Check that {selector} says “{text}”")
            }
            Self::AssertText(selector, Expected::Matches(pattern)) => {
                format!("Check that {selector} matches {pattern}")
            }
            Self::AssertState { selector, on } => format!("Check that {selector} is {}", state(*on)),
            Self::Read { selector, into } => format!("Read {selector} into ${{{into}}}"),
            Self::Screenshot(name) => format!("Save the screenshot “{name}”"),
            Self::Repeat { times, steps } if steps.len() == 1 => format!("{}, {times} times", steps[0]),
            Self::Repeat { times, steps } => format!("Repeat {} steps {times} times", steps.len()),
            Self::Run(path) => format!("Run {path}"),
            Self::Setup(SetupStep::Launch(app)) => format!("Launch {app}"),
            Self::Setup(SetupStep::Stop(app)) => format!("Stop {app}"),
            Self::Setup(SetupStep::ClearData(app)) => format!("Clear the data of {app}"),
            Self::Setup(SetupStep::Grant { permissions, .. }) => format!("Grant {}", permissions.join(", ")),
            Self::Setup(SetupStep::OpenLink(link)) => format!("Open {link}"),
            Self::Setup(SetupStep::Install(apk)) => format!("Install {apk}"),
        };
        // One line, without control characters.
        formatter.write_str(&sentence.replace('\n', "⏎").replace(char::is_control, " "))
    }
}
