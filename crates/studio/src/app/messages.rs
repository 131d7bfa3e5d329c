//! Messages between `App` and the window. Step numbers are top-level steps, counted from 0.

use std::collections::BTreeMap;
use std::path::PathBuf;

use runner::{Answer, Check};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Touch;

/// All that a window shows of tests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct UiState {
    pub version: u32,
    pub workspace: String,
    pub sessions: Vec<String>,
    pub rigs: Vec<String>,
    pub open: Option<SessionView>,
    /// The workspace's model that is in use, if not the built-in one.
    pub model: Option<String>,
    /// Why the pinned model is not in use.
    pub model_problem: Option<String>,
    /// Why the taught icons are not in use.
    pub icons_problem: Option<String>,
    /// The step that a run waits for the user to do by hand.
    pub asking: Option<String>,
    /// Why text cannot be read, once a test has been opened.
    pub text_problem: Option<String>,
    /// The percent done, while the text model is being fetched.
    pub text_download: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SessionView {
    pub name: String,
    pub steps: Vec<StepView>,
    pub mode: Mode,
    pub can_undo: bool,
    pub can_redo: bool,
    pub secret: bool,
    /// How many typed characters wait to become a step.
    pub typed: usize,
    pub failed: Option<FailedStep>,
    /// How the last run ended, as a sentence, unless it failed.
    pub verdict: Option<String>,
    /// While recording, how many steps come before the next one.
    pub cursor: usize,
    /// Why the file on disk does not open now. The steps are as they last did.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Idle,
    Recording,
    Running,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct StepView {
    pub sentence: String,
    pub source: String,
    /// The name of its thumbnail.
    pub look: Option<String>,
    pub has_target: bool,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Running,
    Passed,
    Skipped,
    Failed,
}

/// Its pictures are data URLs.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FailedStep {
    /// `None` if it is one of those before or after the test.
    pub step: Option<usize>,
    pub sentence: String,
    pub message: String,
    /// Each with its caption.
    pub comparisons: Vec<(String, String)>,
    pub actual: Option<String>,
    /// Whether its target can be picked again on `actual`.
    pub can_accept: bool,
}

/// One action on the workspace or the open test. `requests.rs` does each. No `Debug`, since it may hold a secret.
/// `Splice` replaces the steps `from..to` with `source`. `Accept` picks a new target on the failure's picture.
/// `Extract` moves steps to a new test, and runs that in their place.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Request {
    Workspace { folder: PathBuf },
    Create { name: Option<String>, app: Option<String> },
    Open { name: String },
    Close,
    Rename { to: String },
    Duplicate,
    Delete,
    Record { on: bool },
    RecordAfter { step: usize },
    Secret { on: bool },
    FinishTyping,
    Check { version: u32, touch: Touch, check: Check },
    PickAgain { version: u32, touch: Touch, step: usize },
    Accept { at: [f32; 2] },

    Splice { from: usize, to: usize, source: String },
    Rewrite { was: String, source: String },
    Extract { from: usize, to: usize, name: String },
    WaitLonger { step: usize },
    Reorder { from: usize, to: usize },
    Undo,
    Redo,
    SetValues { values: BTreeMap<String, String> },
    ForgetValues,
    BugReport { path: PathBuf },
    Answer { reply: Answer },
    CreateRig { name: String },
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunEnd {
    /// Nothing was run, since these variables have no value. The flag marks a secret.
    Lacks {
        variables: BTreeMap<String, bool>,
    },
    Passed {
        seconds: f32,
        /// Each step that could not see all that it should check, with the reason.
        unverified: Vec<String>,
    },
    Failed,
    Stopped,
}
