//! What a flow says.

use std::collections::BTreeMap;
use std::time::Duration;

use locator::Scope;
use phone::Key;
use screen::Class;

use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flow {
    pub name: Option<String>,
    pub app: Option<String>,
    pub tags: Vec<String>,
    pub timeout: Option<Duration>,
    /// Values for the variables that are not given from outside.
    pub defaults: BTreeMap<String, String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub action: Action,
    /// Is skipped if its target does not come.
    pub optional: bool,
    pub timeout: Option<Duration>,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Touch(Touch, Selector),
    /// The finger moves `by` these shares of the screen. It starts at a place or on a target.
    Swipe {
        from: Selector,
        by: Share,
        duration: Duration,
    },
    Drag {
        from: Selector,
        to: Selector,
    },
    /// `direction` is where the target lies, so the finger moves the other way.
    ScrollTo {
        selector: Selector,
        direction: Direction,
    },
    /// A secret's text is one variable and nothing else.
    Type {
        text: Text,
        into: Option<Selector>,
        secret: bool,
    },
    Clear(Option<Selector>),
    Key(Key),
    WaitFor(Selector),
    AssertVisible(Selector),
    AssertAbsent(Selector, Scope),
    AssertText(Selector, Expected),
    /// `selector` is a switch, a check box or a radio button, or the text of its row.
    AssertState {
        selector: Selector,
        on: bool,
    },
    Read {
        selector: Selector,
        into: String,
    },
    Screenshot(String),
    Repeat {
        times: usize,
        steps: Vec<Step>,
    },
    /// A key of `Session::children`.
    Run(String),
    App(AppAction, Text),
    Grant {
        app: Text,
        permissions: Vec<String>,
    },
    OpenLink(Text),
    /// A path from the session's folder.
    Install(Text),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Touch {
    Tap,
    DoubleTap,
    LongPress,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AppAction {
    Launch,
    Stop,
    ClearData,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expected {
    Equals(Text),
    /// A valid regular expression, which must match the whole text.
    Matches(String),
}

/// A target as a flow names it: by `at` with at most a `class`, or by any of the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selector {
    pub text: Option<Text>,
    pub class: Option<Class>,
    pub near: Option<Text>,
    /// A key of `Session::targets`.
    pub look: Option<String>,
    pub at: Option<Share>,
}

/// Of the screen's width and height, from 0 to 1.
pub(crate) type Share = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

pub(crate) const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("down", Direction::Down),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

pub(crate) const KEYS: [(&str, Key); 6] = [
    ("back", Key::Back),
    ("home", Key::Home),
    ("recents", Key::Recents),
    ("enter", Key::Enter),
    ("backspace", Key::Backspace),
    ("tab", Key::Tab),
];

/// The word for `value` in one of the tables above.
pub(crate) fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

pub(crate) fn state(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

impl Direction {
    /// The nearest to a movement.
    pub(crate) fn of([x, y]: Share) -> Self {
        match (x.abs() > y.abs(), x < 0.0, y < 0.0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }

    pub(crate) fn by(self, share: f32) -> Share {
        match self {
            Self::Up => [0.0, -share],
            Self::Down => [0.0, share],
            Self::Left => [-share, 0.0],
            Self::Right => [share, 0.0],
        }
    }
}

impl Selector {
    pub(crate) fn place(at: Share) -> Self {
        Self { at: Some(at), ..Self::default() }
    }

    /// Its place, if that is meant whatever is there.
    pub(crate) fn bare_place(&self) -> Option<Share> {
        self.at.filter(|_| self.class.is_none())
    }
}

impl Action {
    /// The main one first.
    pub(crate) fn selectors(&self) -> Vec<&Selector> {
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
            _ => vec![],
        }
    }

    /// Those that are looked for on the screen.
    pub(crate) fn sought_texts(&self) -> Vec<&Text> {
        let expected = if let Self::AssertText(_, Expected::Equals(text)) = self { Some(text) } else { None };
        self.selectors()
            .into_iter()
            .flat_map(|selector| [&selector.text, &selector.near])
            .flatten()
            .chain(expected)
            .collect()
    }

    /// All that may hold a variable.
    pub(crate) fn texts(&self) -> Vec<&Text> {
        let own = match self {
            Self::Type { text, .. }
            | Self::AssertText(_, Expected::Equals(text))
            | Self::App(_, text)
            | Self::Grant { app: text, .. }
            | Self::OpenLink(text)
            | Self::Install(text) => Some(text),
            _ => None,
        };
        self.selectors()
            .into_iter()
            .flat_map(|selector| [&selector.text, &selector.near])
            .flatten()
            .chain(own)
            .collect()
    }
}
