//! What came of a run. Nothing in it holds a secret.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use screen::Frame;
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
    /// The steps that were started, with `repeat` and `run` expanded.
    pub steps: Vec<StepOutcome>,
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
    /// A JPEG, with the target or the candidates drawn.
    pub screen: Option<Vec<u8>>,
    /// A JPEG of the screen that it was recorded on, if it failed.
    pub recorded: Option<Vec<u8>>,
}

/// A target that was not found, in a form from which it can be picked again.
#[derive(Clone, Debug)]
pub struct Miss {
    pub frame: Arc<Frame>,
    /// Which of the step's targets it is.
    pub selector: usize,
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
            log: None,
            miss: None,
            error,
        }
    }

    /// The steps that passed without seeing all that they should check.
    pub fn unverified(&self) -> impl Iterator<Item = &StepOutcome> {
        self.steps.iter().filter(|step| step.verdict == Verdict::Passed && step.message.is_some())
    }

    pub fn failure(&self) -> Option<&StepOutcome> {
        self.steps.last().filter(|step| step.verdict == Verdict::Failed)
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
