//! The explorer: from an app's pixels to a map of its screens, what is wrong with it, and sessions that cover it.
//!
//! A frame becomes a `structure`, by which screens are told apart and their `controls` found. The `walker` uses
//! those and notes each stride on the `map`. The `survey`, the `findings` and the `suite` tell it where to go.

mod chart;
mod compare;
mod controls;
mod extract;
mod findings;
mod frontier;
mod input;
mod map;
mod observe;
mod page;
mod risk;
mod route;
mod rules;
mod script;
mod similarity;
mod start;
mod structure;
mod suite;
mod survey;
mod transitions;
mod values;
mod walker;
mod words;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use locator::Locator;
use phone::Phone;
use screen::{Element, Frame};
use serde::Serialize;
use ts_rs::TS;

pub use self::chart::{Chart, ChartFinding, ChartLink, ChartScreen, ChartTransition};
pub use self::compare::Difference;
pub(crate) use self::findings::FINDING_FILE;
pub use self::map::{FindingKind, Map};
pub use self::page::MAP_PAGE;
pub use self::rules::{RULES_FILE, Region, Rules, RunRules};
pub use self::structure::Structure;
use self::walker::{Abort, Pace, WalkResult, Walker};
use crate::{Error, Redactor, Session, Variables};

pub struct Explorer<'a> {
    pub phone: &'a Phone,
    pub locator: &'a Locator,
    pub redactor: Redactor,
    pub config: ExploreConfig<'a>,
    /// Hears of each new screen, with even the faint elements on it. The frame shows no secret.
    pub on_new_screen: &'a dyn Fn(&Frame, &[Element]),
}

/// What the user asks of it.
#[derive(Clone, Copy)]
pub struct ExploreConfig<'a> {
    /// Without one, it is the map's, or the one that `first` launches, or the one in front.
    pub app: Option<&'a str>,
    /// Is run at each start, as to sign in.
    pub first: Option<&'a Session>,
    /// Whether the app's data is cleared at each start.
    pub clears_data: bool,
    /// For fields, by their labels, and for `first`.
    pub values: &'a Variables,
    /// The names of the values that are no secrets, and may be written into tests.
    pub plain: &'a [String],
    /// The workspace's. The map has those of the exploration itself.
    pub rules: &'a Rules,
    /// Gets the map and the sessions.
    pub folder: &'a Path,
    /// The map of an earlier build, to compare with.
    pub earlier: Option<&'a Map>,
    pub limits: Limits,
    /// Ends the work at its next wait. It is also set when time runs out in a replay.
    pub stop: &'a AtomicBool,
    /// Hears of each action, with the screen that the phone is on.
    pub progress: &'a dyn Fn(&Map, Phase, Option<usize>),
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For all of the work. Exploring ends early enough to leave some for the tests.
    pub time: Duration,
    /// For exploring alone.
    pub actions: Option<usize>,
    pub makes_tests: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Exploring,
    Reproducing,
    Testing,
    /// On the way to a screen that the user chose.
    Going,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Done,
    OutOfTime,
    OutOfActions,
    Stopped,
}

impl Explorer<'_> {
    /// Goes on from wherever `map` has come to. It is saved, with its page, however this ends.
    pub fn explore(&self, map: &mut Map) -> Result<Ending, Error> {
        let deadline = Instant::now() + self.config.limits.time;
        match self.walk(map, |walker| walker.explore())? {
            Some(ending) => Ok(ending),
            None if Instant::now() >= deadline => Ok(Ending::OutOfTime),
            None => Ok(Ending::Stopped),
        }
    }

    /// Starts the app and brings it to a screen of the map. Says whether it was let finish.
    pub fn go_to(&self, map: &mut Map, screen: usize) -> Result<bool, Error> {
        Ok(self.walk(map, |walker| walker.go_to(screen))?.is_some())
    }

    /// The same, and once it has been replayed, the way is kept as a session in the new folder `session`.
    pub fn save_route(&self, map: &mut Map, screen: usize, session: &Path) -> Result<bool, Error> {
        Ok(self.walk(map, |walker| walker.save_route(screen, session))?.is_some())
    }

    /// Gives nothing if it was stopped.
    fn walk<T>(
        &self,
        map: &mut Map,
        work: impl FnOnce(&mut Walker) -> WalkResult<T>,
    ) -> Result<Option<T>, Error> {
        let pace = Pace::of(self.phone);
        let done = work(&mut Walker::new(self, map, &pace)?);
        map.save(self.config.folder)?;
        page::write(&map.chart(self.config.earlier), self.config.folder)?;
        match done {
            Ok(value) => Ok(Some(value)),
            Err(Abort::Stopped | Abort::LimitReached(_)) => Ok(None),
            Err(Abort::Failed(error)) => Err(error),
        }
    }
}
