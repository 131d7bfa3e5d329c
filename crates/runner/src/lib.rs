//! The [`Driver`] of a phone, and what runs, records and reports tests with it.

mod coarse;
mod driver;
mod error;
mod missed;
mod outcome;
mod record;
mod redact;
mod report;
mod run;
mod typing_result;
mod video;
mod watcher;

pub use driver::{Driver, Input};
pub use error::Error;
pub use missed::{MissReason, MissedDetection, unboxed};
pub use outcome::{Miss, Outcome, Progress, Sighting, StepOutcome, Verdict};
pub use record::{Check, Recorder};
pub use redact::{HIDDEN, Redactor, Strictness};
pub use report::{bug_report, html_page, html_report, junit_report};
pub use run::{Answer, CANDIDATE_MARK, ManualStepHandler, Runner};
pub use script::AllowedHosts;
pub use typing_result::typed_into;
pub use video::Film;
pub use watcher::{Clock, Snapshot, Watcher};
