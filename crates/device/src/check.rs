//! One finding of a phone's check-up.

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub subject: String,
    pub result: CheckResult,
    /// Unless it works, this ends with what to do.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckResult {
    Works,
    /// Missing, but tests can run without it.
    Lacking,
    Broken,
}
