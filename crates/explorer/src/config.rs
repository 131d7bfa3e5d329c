//! An exploration's settings and progress.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use flow::{Session, Variables};
use serde::Serialize;
use ts_rs::TS;

use crate::{Map, Rules};

#[derive(Clone, Copy)]
pub struct ExploreConfig<'a> {
    /// Defaults to the map's app, then the one that `first` launches, then the one in front.
    pub app: Option<&'a str>,
    /// A test to run at each start, for example to sign in.
    pub first: Option<&'a Session>,
    pub clears_data: bool,
    /// Values for text fields, matched by label, and variables for `first`.
    pub values: &'a Variables,
    /// The names of the values that are no secrets, and may be written into tests.
    pub plain: &'a [String],
    /// The workspace's rules. Those given for this exploration alone are in the map.
    pub rules: &'a Rules,
    /// Where the map and the tests are written.
    pub folder: &'a Path,
    pub earlier: Option<&'a Map>,
    pub limits: Limits,
    /// Ends the work at its next wait. It is also set when time runs out in a replay.
    pub stop: &'a AtomicBool,
    /// Called after each action, with the current screen.
    pub progress: &'a dyn Fn(&Map, Phase, Option<usize>),
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The total time. Tests are written as it goes, and replayed in what is left.
    pub time: Duration,
    /// A limit on exploring only, not on replaying tests.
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
