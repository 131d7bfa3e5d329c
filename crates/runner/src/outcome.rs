//! What came of a run. Nothing in it holds a secret.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use screen::{Frame, Point, Size};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Failed,
    /// An optional step whose target did not come.
    Skipped,
    /// A set-up step that a rig with no cable could not do, and the user went without.
    LeftOut,
    /// A step that failed in a `retry`, which then started again.
    Retried,
    /// By the user, before the end.
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub session: String,
    pub file: PathBuf,
    pub device: String,
    pub verdict: Verdict,
    pub began: SystemTime,
    pub took: Duration,
    /// The steps that were started, with blocks and `run` opened out.
    pub steps: Vec<StepOutcome>,
    /// The sentences of those that a failure or a stop kept from running.
    pub not_run: Vec<String>,
    /// The one that was watched for crashes.
    pub app: Option<String>,
    pub screen_size: Option<Size>,
    /// More for the report, each with its name.
    pub facts: Vec<(&'static str, String)>,
    /// An MP4 of a failure.
    pub video: Option<Vec<u8>>,
    /// The earlier tries, which all failed.
    pub retried: Vec<Outcome>,
    /// The phone's log since the run began, if it failed.
    pub log: Option<String>,
    pub miss: Option<Miss>,
    /// Why the test could not finish, unless the user stopped it.
    pub error: Option<String>,
}

#[derive(Clone, Debug)]
pub struct StepOutcome {
    pub sentence: String,
    pub file: PathBuf,
    pub line: usize,
    pub verdict: Verdict,
    pub took: Duration,
    /// Why it did not pass, or what is unverified though it did.
    pub message: Option<String>,
    /// What a condition came to, and what scripts logged.
    pub remarks: Vec<String>,
    /// A JPEG, with the target or the candidates drawn.
    pub screen: Option<Vec<u8>>,
    /// If it failed, JPEGs to compare that with, each with its caption. The first is what was expected.
    pub comparisons: Vec<(&'static str, Vec<u8>)>,
}

/// A target that was not found, in a form from which it can be picked again.
#[derive(Clone, Debug)]
pub struct Miss {
    pub frame: Arc<Frame>,
    /// Which of the step's targets it is.
    pub selector: usize,
}

/// Where a step found its one target, in a form from which that can be recorded.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub file: PathBuf,
    pub line: usize,
    pub frame: Arc<Frame>,
    pub at: Point,
    /// Whether it is drawn otherwise than it was recorded.
    pub is_redrawn: bool,
}

/// Events about one top-level step, by its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Began(usize),
    Ended(usize, Verdict),
}

impl Outcome {
    /// The outcome of a test that has not finished.
    pub fn unfinished(name: &str, file: &Path, device: &str, error: Option<String>) -> Self {
        Self {
            session: name.into(),
            file: file.into(),
            device: device.into(),
            verdict: Verdict::Stopped,
            began: SystemTime::now(),
            took: Duration::ZERO,
            steps: vec![],
            not_run: vec![],
            app: None,
            screen_size: None,
            facts: vec![],
            video: None,
            retried: vec![],
            log: None,
            miss: None,
            error,
        }
    }

    /// The steps that passed without seeing all that they should check.
    pub fn unverified(&self) -> impl Iterator<Item = &StepOutcome> {
        self.steps.iter().filter(|step| step.verdict == Verdict::Passed && step.message.is_some())
    }

    /// The first, since a step after the test may fail too.
    pub fn failure(&self) -> Option<&StepOutcome> {
        self.steps.iter().find(|step| step.verdict == Verdict::Failed)
    }

    /// It passed, but only on a retry.
    pub fn is_flaky(&self) -> bool {
        self.verdict == Verdict::Passed && !self.retried.is_empty()
    }

    /// When and on what it ran, each with its name.
    pub fn circumstances(&self) -> Vec<(&'static str, String)> {
        let began = chrono::DateTime::<chrono::Utc>::from(self.began)
            .to_rfc3339_opts(chrono::SecondsFormat::Secs, true);
        let own = [("Date", began.replace('T', " ").replace('Z', " UTC")), ("Device", self.device.clone())];
        let size = self.screen_size.map(|size| ("Screen", format!("{}x{}", size.width, size.height)));
        own.into_iter().chain(size).chain(self.facts.iter().cloned()).collect()
    }
}

impl StepOutcome {
    /// As one line: where it is, what it does and why it did not pass.
    pub fn summary(&self) -> String {
        format!("{}, line {}: {}", self.file.display(), self.line, self.explained())
    }

    /// Like `summary`, without the file and line.
    pub fn explained(&self) -> String {
        format!("{}: {}", self.sentence, self.message.as_deref().unwrap_or_default())
    }
}
