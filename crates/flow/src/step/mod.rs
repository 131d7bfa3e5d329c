//! The steps of a test, and what each holds.

mod contents;
mod sentence;

use std::collections::BTreeMap;
use std::time::Duration;

use device::{Argument, Key, Platform, Setting};
use locator::Scope;

use crate::text::Text;
use crate::{Selector, Share};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flow {
    pub name: Option<String>,
    pub app: Option<String>,
    /// On iOS, it stands wherever a step names `app`.
    pub ios_app: Option<String>,
    pub tags: Vec<String>,
    pub timeout: Option<Duration>,
    /// Values for the variables that are not given from outside.
    pub defaults: BTreeMap<String, String>,
    /// Variables that are secrets, besides those that are typed as one.
    pub secrets: Vec<String>,
    /// Whether words are also sought in the phone's hierarchy.
    pub uses_hierarchy: bool,
    pub before: Vec<Step>,
    pub steps: Vec<Step>,
    /// They run after a failure too.
    pub after: Vec<Step>,
}

/// Variables and their new values, in order.
pub type Assignments = Vec<(String, Text)>;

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
/// which the target lies. A secret's `text` is a single `${…}`. `Run` has a key of `Session::children`.
#[derive(Clone, Debug, PartialEq, strum::EnumCount)]
pub enum Action {
    Touch(Touch, Selector),
    Swipe {
        from: Selector,
        by: Share,
        duration: Duration,
    },
    Drag {
        from: Selector,
        to: Selector,
    },
    ScrollTo {
        selector: Selector,
        direction: Direction,
        list: Option<Selector>,
        centre: bool,
        either_way: bool,
    },
    SetSlider {
        selector: Selector,
        to: f32,
    },
    Type {
        text: Text,
        into: Option<Selector>,
        secret: bool,
    },
    Clear(Option<Selector>),
    Key(Key),
    HideKeyboard,
    Wait(Duration),
    WaitFor(Selector),
    AssertVisible(Selector),
    AssertAbsent(Selector, Scope),
    AssertNever {
        selector: Selector,
        scope: Scope,
        time: Duration,
    },
    AssertText(Selector, Expected),
    AssertState {
        selector: Selector,
        on: bool,
    },
    AssertTrue(Text),
    AssertScreenshot {
        name: String,
        ignore: Vec<Area>,
        tolerance: f32,
    },
    Fail(String),
    Read {
        selector: Selector,
        into: String,
    },
    ReadSlider {
        selector: Selector,
        into: String,
    },
    Set(Assignments),
    Script {
        script: Script,
        with: Assignments,
    },
    Screenshot(String),
    Repeat {
        times: usize,
        steps: Vec<Step>,
    },
    Retry {
        times: usize,
        steps: Vec<Step>,
    },
    If {
        condition: Vec<Clause>,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    While {
        condition: Vec<Clause>,
        max: usize,
        steps: Vec<Step>,
    },
    Run {
        path: String,
        with: Assignments,
    },
    Setup(SetupStep),
}

/// A condition holds if all of its clauses do. They are tried in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    Platform(Platform),
    True(Text),
    Visible(Selector),
    Absent(Selector),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Script {
    Inline(String),
    /// A key of `Session::scripts`.
    File(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    /// Two opposite corners.
    Between(Share, Share),
    Of(Box<Selector>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Tap,
    DoubleTap,
    LongPress,
}

/// Puts an app or the phone into a state, without touching the screen. `Install` has a path from the test's folder.
#[derive(Clone, Debug, PartialEq)]
pub enum SetupStep {
    Launch { app: Text, arguments: Vec<(String, Argument<Text>)>, restart: bool },
    Stop(Text),
    ClearData(Text),
    Permit { app: Text, permissions: Vec<String>, granted: bool },
    OpenLink(Text),
    Install(Text),
    Change(Setting),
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
    Platform,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Equals(Text),
    /// A valid regular expression, which must match the whole text.
    Matches(Text),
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

pub const KEYS: [(&str, Key); 19] = [
    ("back", Key::Back),
    ("home", Key::Home),
    ("recents", Key::Recents),
    ("enter", Key::Enter),
    ("backspace", Key::Backspace),
    ("tab", Key::Tab),
    ("escape", Key::Escape),
    ("menu", Key::Menu),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("select", Key::Select),
    ("volume_up", Key::VolumeUp),
    ("volume_down", Key::VolumeDown),
    ("play_pause", Key::PlayPause),
    ("next_track", Key::NextTrack),
    ("previous_track", Key::PreviousTrack),
    ("power", Key::Power),
];

pub const PLATFORMS: [(&str, Platform); 2] = [("android", Platform::Android), ("ios", Platform::Ios)];

/// Each with its quarter turns.
pub const ROTATIONS: [(&str, Option<u8>); 5] = [
    ("portrait", Some(0)),
    ("landscape", Some(1)),
    ("upside_down", Some(2)),
    ("landscape_right", Some(3)),
    ("auto", None),
];

/// The word for `value` in one of the tables above.
pub fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

pub fn state(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

impl Flow {
    /// What a step's `app` is called on `platform`, if this test gives it another name there.
    pub fn app_on(&self, platform: Option<Platform>, app: &str) -> Option<&str> {
        self.ios_app
            .as_deref()
            .filter(|_| platform == Some(Platform::Ios) && self.app.as_deref() == Some(app))
    }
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

    pub fn opposite(self) -> Self {
        Self::of(self.by(-1.0))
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
    /// Starts `app` afresh.
    pub fn launch(app: Text) -> Self {
        Self::Launch { app, arguments: vec![], restart: true }
    }

    pub fn app(&self) -> Option<&Text> {
        match self {
            Self::Launch { app, .. } | Self::Stop(app) | Self::ClearData(app) | Self::Permit { app, .. } => {
                Some(app)
            }
            Self::OpenLink(_) | Self::Install(_) | Self::Change(_) => None,
        }
    }

    pub fn texts(&self) -> Vec<&Text> {
        match self {
            Self::Launch { app, arguments, .. } => {
                let texts = arguments.iter().filter_map(|(_, value)| {
                    if let Argument::Text(text) = value { Some(text) } else { None }
                });
                [app].into_iter().chain(texts).collect()
            }
            Self::OpenLink(text) | Self::Install(text) => vec![text],
            _ => self.app().into_iter().collect(),
        }
    }
}

impl Action {
    pub fn scroll_to(selector: Selector, direction: Direction, either_way: bool) -> Self {
        Self::ScrollTo { selector, direction, list: None, centre: false, either_way }
    }
}
