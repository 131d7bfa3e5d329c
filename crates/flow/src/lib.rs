//! Tests as sessions: their steps and files, and what records, runs, reports and exports them.

mod arrival;
mod coarse;
mod context;
mod discover;
mod edit;
mod error;
mod explore;
mod export;
mod file;
mod missed;
mod plan;
mod record;
mod redact;
mod report;
mod run;
mod sentence;
mod session;
mod step;
mod target;
mod text;
mod variables;

pub use discover::{flow_in, tests_under};
pub use edit::{Editor, Listed};
pub use error::Error;
pub use explore::{
    Chart, ChartFinding, ChartLink, ChartScreen, ChartTransition, Difference, Ending, ExploreConfig,
    Explorer, FindingKind, Limits, MAP_PAGE, Map, Phase, RULES_FILE, Region, Rules, RunRules, Structure,
};
pub use export::{Export, Format, Loss, export};
pub use file::schema;
pub use missed::{MissReason, MissedDetection, unboxed};
pub use plan::{BlindStep, Plan};
pub use record::{Check, Recorder};
pub use redact::Redactor;
pub use report::{bug_report, html_report, junit_report};
pub use run::{
    Answer, CANDIDATE_MARK, ManualStepHandler, Miss, Outcome, Progress, Runner, StepOutcome, Verdict,
};
pub use session::{FLOW_FILE, Session, WORKSPACE_FILE};
pub use target::locate;
pub use variables::Variables;
