//! Runs a test on any phone.

mod act;
mod blocks;
mod check;
mod crashes;
mod evidence;
mod outage;
mod respond;
mod screenshots;
mod scroll;
mod search;
mod setups;
mod slider;
mod state;
mod typing;
mod values;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::{Instant, SystemTime};

use device::LogMark;
use flow::{Session, Variables};
use script::AllowedHosts;

use self::evidence::Notes;
use self::respond::Upcoming;
use self::values::Values;
use crate::{
    Driver, Error, Miss, MissedDetection, Outcome, Progress, Sighting, StepOutcome, Verdict, Watcher,
};

/// The outline colour of candidates that could not be told apart.
pub const CANDIDATE_MARK: [u8; 3] = [0xD5, 0x5E, 0x00];

pub struct Runner<'a> {
    pub driver: &'a Driver,
    /// Also receives the values that steps store.
    pub variables: Variables,
    pub screenshots: PathBuf,
    /// Those that scripts may reach.
    pub hosts: AllowedHosts,
    /// Whether `assert_screenshot` takes what it sees as the approved picture.
    pub approves: bool,
    /// Ends the run at its next wait.
    pub stop: &'a AtomicBool,
    /// Without one, a set-up step that the phone cannot do is refused.
    pub ask_user: Option<ManualStepHandler<'a>>,
    /// Called for each target that was found although the detector gave it no box.
    pub on_missed: &'a dyn Fn(MissedDetection),
    /// Called for each step that passed and has one target.
    pub on_found: Option<&'a dyn Fn(Sighting)>,
}

/// Asks the user to do a set-up step by hand, on a rig without ADB.
pub type ManualStepHandler<'a> = &'a (dyn Fn(&str) -> Answer + Sync);

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Done,
    Skip,
    Stop,
}

struct Run<'r, 'a> {
    runner: &'r mut Runner<'a>,
    top: &'r Session,
    driver: &'a Driver,
    watcher: Watcher<'a>,
    first_mark: Option<LogMark>,
    /// From where crashes count.
    log: Option<LogMark>,
    /// The app whose crash fails the run.
    app: Option<String>,
    has_crashed: bool,
    notes: Notes,
    upcoming: Upcoming,
    values: Values,
    /// Whether the test that holds the current step looks for words in the hierarchy.
    uses_hierarchy: bool,
    steps: Vec<StepOutcome>,
    not_run: Vec<String>,
    miss: Option<Miss>,
}

enum StepError {
    /// The target did not appear, or was not as expected. Only this error lets an optional step be skipped.
    Missed {
        message: String,
        selector: usize,
    },
    Failed(String),
    /// The phone was unreachable or had rotated, and no input reached it.
    Unsent(String),
    /// The phone's log cannot be read. Any other failure of the step is reported first.
    Unwatched(String),
    /// A set-up step that the user chose to go without.
    LeftOut,
    Stopped,
}

impl<'a> Runner<'a> {
    pub fn new(driver: &'a Driver, variables: Variables, screenshots: PathBuf, stop: &'a AtomicBool) -> Self {
        let hosts = AllowedHosts::with_environment(&[]);
        Self {
            driver,
            variables,
            screenshots,
            hosts,
            approves: false,
            stop,
            ask_user: None,
            on_missed: &drop,
            on_found: None,
        }
    }

    /// Runs these top steps of `session`, up to the first that fails. An error means that none was tried.
    pub fn run(
        &mut self,
        session: &Session,
        steps: Range<usize>,
        mut progress: impl FnMut(Progress),
    ) -> Result<Outcome, Error> {
        self.check(session, steps.clone())?;
        let (began, timer) = (SystemTime::now(), Instant::now());
        let mut run = Run {
            top: session,
            driver: self.driver,
            watcher: self.driver.watcher(self.stop),
            log: None,
            app: None,
            first_mark: None,
            has_crashed: false,
            notes: Notes::default(),
            upcoming: Upcoming::default(),
            values: Values::of(session),
            uses_hierarchy: false,
            not_run: vec![],
            steps: vec![],
            miss: None,
            runner: self,
        };
        let verdict = run.top_steps(steps, &mut progress);
        let log = run
            .first_mark
            .filter(|_| verdict == Verdict::Failed)
            .and_then(|mark| run.driver.log_since(&mark));
        Ok(Outcome {
            verdict,
            began,
            took: timer.elapsed(),
            steps: run.steps,
            not_run: run.not_run,
            app: run.app,
            screen_size: run.watcher.newest.map(|snapshot| snapshot.picture.geometry.display),
            log,
            miss: run.miss,
            ..Outcome::unfinished(&session.name(), &session.file, &run.driver.name, None)
        })
    }
}

impl StepError {
    /// Of a step's main target.
    fn missed(message: impl ToString) -> Self {
        Self::Missed { message: message.to_string(), selector: 0 }
    }

    /// A miss is then of the step's second target, which is called `name`.
    fn of_second_target(self, name: &str) -> Self {
        match self {
            Self::Missed { message, .. } => {
                Self::Missed { message: format!("{name}: {message}"), selector: 1 }
            }
            error => error,
        }
    }
}

impl<Cause: Into<Error>> From<Cause> for StepError {
    fn from(error: Cause) -> Self {
        match error.into() {
            Error::Stopped
            | Error::Script(script::Error::Stopped)
            | Error::Device(device::Error::Stopped(_)) => Self::Stopped,
            Error::Device(error @ (device::Error::Unreachable(_) | device::Error::GeometryChanged)) => {
                Self::Unsent(error.to_string())
            }
            Error::Device(device::Error::NoSuchPermission(message)) => Self::missed(message),
            error => Self::Failed(error.to_string()),
        }
    }
}
