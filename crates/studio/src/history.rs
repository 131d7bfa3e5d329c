//! A test's recent results and its last report. They are kept in its folder, out of version control.

use std::path::{Path, PathBuf};

use flow::Session;
use runner::{Outcome, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, stored};

pub(crate) const RESULTS: &str = ".results";
const FILE: &str = "history.json";
const MAX_RUNS: usize = 20;
/// So many of the latest runs are shown, and judged for flakiness.
const RECENT: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// The oldest first.
    runs: Vec<PastRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PastRun {
    pub result: RunResult,
    /// Seconds since 1970.
    pub ended: u32,
    pub seconds: f32,
    pub device: String,
    /// The step that failed, and why.
    pub failure: Option<String>,
    /// Of the test's text, which tells a flaky test from one that was being fixed.
    pub sha256: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunResult {
    Passed,
    /// It passed only on a retry.
    Flaky,
    Failed,
}

impl History {
    /// Of the test in `folder`.
    pub(crate) fn of(folder: &Path) -> Result<Self, Error> {
        let file = folder.join(RESULTS).join(FILE);
        if file.exists() { stored::read(&file).map_err(|fault| fault.at(&file)) } else { Ok(Self::default()) }
    }

    /// A run that was stopped says nothing of the test, and is left out.
    pub(crate) fn add(session: &Session, outcome: &Outcome) -> Result<(), Error> {
        let result = match outcome.verdict {
            Verdict::Passed if outcome.is_flaky() => RunResult::Flaky,
            Verdict::Passed => RunResult::Passed,
            Verdict::Failed => RunResult::Failed,
            _ => return Ok(()),
        };
        let (mut history, folder) = (Self::of(session.folder())?, session.folder().join(RESULTS));
        history.runs.drain(..history.runs.len().saturating_sub(MAX_RUNS - 1));
        history.runs.push(PastRun {
            result,
            ended: stored::now(),
            seconds: outcome.took.as_secs_f32(),
            device: outcome.device.clone(),
            failure: outcome.failure().map(|step| step.explained()),
            sha256: stored::sha256(session.source.as_bytes()),
        });
        flow::write_in(&folder.join(".gitignore"), b"*\n")?;
        flow::write_in(
            &Self::report(session.folder()),
            runner::html_report(std::slice::from_ref(outcome)).as_bytes(),
        )?;
        stored::write(&folder.join(FILE), &history)
    }

    pub(crate) fn report(folder: &Path) -> PathBuf {
        folder.join(RESULTS).join("report.html")
    }

    pub(crate) fn recent(&self) -> &[PastRun] {
        &self.runs[self.runs.len().saturating_sub(RECENT)..]
    }

    /// Whether it lately needed a retry, or failed between two passes on one phone with no edit.
    pub(crate) fn is_flaky(&self) -> bool {
        let wavers = |last: &PastRun| {
            let alike =
                self.recent().iter().filter(|run| run.sha256 == last.sha256 && run.device == last.device);
            let mut results = Vec::from_iter(alike.map(|run| run.result));
            results.dedup();
            results.windows(3).any(|three| three[1] == RunResult::Failed)
        };
        self.recent().iter().any(|run| run.result == RunResult::Flaky || wavers(run))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_opens_whole() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/history-1.json");
        let Ok(history) = stored::read::<History>(file.as_ref()) else { panic!("it does not open") };
        assert!(history.recent().len() == 2 && history.recent()[0].failure.is_some() && history.is_flaky());
    }

    #[test]
    fn a_test_is_flaky_if_its_result_changes_back_with_no_edit() {
        // A letter is a result, and a capital marks an edited test.
        for (runs, is_flaky) in [
            ("ppff", false),
            ("ffpp", false),
            ("pfp", true),
            ("pfP", false),
            ("pr", true),
            ("rpppppppppp", false),
        ] {
            let run = |letter: char| PastRun {
                result: match letter {
                    'f' => RunResult::Failed,
                    'r' => RunResult::Flaky,
                    _ => RunResult::Passed,
                },
                ended: 0,
                seconds: 1.0,
                device: "demo".into(),
                failure: None,
                sha256: letter.is_uppercase().to_string(),
            };
            assert_eq!(History { runs: runs.chars().map(run).collect() }.is_flaky(), is_flaky, "{runs}");
        }
    }
}
