//! What the user asks of an exploration, and how far it has come.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use flow::{Session, Variables};
use serde::Serialize;
use ts_rs::TS;

use crate::{Map, Rules};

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
