//! `tapsight run`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use studio::{Adb, Outcome, Suite, Variables, Verdict};

use crate::output::Output;
use crate::{FAILED, ModelChoice, text_model};

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Sessions' folders or flow files, or folders of sessions
    #[arg(required = true, value_name = "SESSION")]
    sessions: Vec<PathBuf>,
    /// demo, adb or adb:SERIAL. Given several times, the sessions are shared out
    #[arg(long = "device", required = true, value_name = "DEVICE")]
    devices: Vec<String>,
    /// Run only the sessions that have this tag, or any of several
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// Give a variable. A secret is safer in the environment, as TAPSIGHT_VAR_NAME
    #[arg(long = "var", value_name = "NAME=VALUE")]
    assignments: Vec<String>,
    /// A YAML file of variables, with `name: value` on each line
    #[arg(long, value_name = "FILE")]
    vars: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write report.html, and the screenshots, into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    choice: ModelChoice,
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<ExitCode> {
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))?;
    let sessions = studio::open_sessions(&arguments.sessions, &arguments.tags)?;
    let suite = Suite {
        variables: &Variables::gather(&arguments.assignments, arguments.vars.as_deref())?,
        devices: &studio::open_devices(&Adb::from_environment(), &arguments.devices)?,
        locator: &text_model::locator(&arguments.choice)?,
        junit: arguments.junit.as_deref(),
        report: arguments.report.as_deref(),
        stop: &STOP,
    };
    // A closed pipe is no reason to lose the reports.
    let outcomes = suite.run(&sessions, |outcome| _ = print(outcome, output))?;
    let count = |verdict| outcomes.iter().filter(|outcome| outcome.verdict == verdict).count();
    let [passed, failed, stopped] = [Verdict::Passed, Verdict::Failed, Verdict::Stopped].map(count);
    if !output.json {
        let stopped = if stopped > 0 { format!(", {stopped} stopped") } else { String::new() };
        let report = suite.report_file().map(|file| format!(". See {}", file.display())).unwrap_or_default();
        output.print(&(), || format!("{passed} passed, {failed} failed{stopped}{report}"))?;
    }
    Ok(if passed == outcomes.len() { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}

fn print(outcome: &Outcome, output: Output) -> anyhow::Result<()> {
    let Outcome { session, file, device, verdict, took, .. } = outcome;
    let failure = outcome.failure().map(|step| {
        json!({ "file": step.file.to_string_lossy(), "line": step.line, "step": step.sentence, "message": step.message })
    });
    let (file, seconds) = (file.to_string_lossy(), took.as_millis() as f64 / 1000.0);
    let record = json!({ "session": session, "file": file, "device": device, "verdict": verdict, "seconds": seconds, "failure": failure });
    output.print(&record, || {
        let (verdict, session) = (format!("{verdict:?}"), session.replace(char::is_control, " "));
        let why = outcome.failure().map(|step| format!("\n        {}", step.summary())).unwrap_or_default();
        format!("{verdict:<7} {session} ({device}, {seconds:.1} s){why}")
    })
}
