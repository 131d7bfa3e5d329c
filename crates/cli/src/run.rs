use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;
use studio::{
    Adb, AllowedHosts, Answer, Device, ManualStepHandler, Outcome, Reports, Selection, Session, Suite,
    Variables, Verdict,
};

use crate::output::Output;
use crate::{FAILED, ModelChoice, text_model};

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Tests, by their folders or YAML files, or folders of tests
    #[arg(required = true, value_name = "TEST")]
    sessions: Vec<PathBuf>,
    /// demo, adb, adb:SERIAL, ios, ios:UDID, ios:URL or rig:NAME. Given several times, the tests are shared out
    #[arg(long = "device", required = true, value_name = "DEVICE")]
    devices: Vec<String>,
    /// Run only the tests that have this tag, or any of several
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// Leave out the tests that have this tag, or any of several
    #[arg(long = "exclude-tag", value_name = "TAG", value_delimiter = ',')]
    excluded_tags: Vec<String>,
    /// Run only every Nth test, starting with the Ith
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    options: Options,
}

/// What a run and a plan have in common.
#[derive(clap::Args)]
pub(crate) struct Options {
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
    /// Run a failed test again, up to this many times. One that then passes is reported as flaky
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=10))]
    retries: u8,
    /// Let scripts reach this host, or any of several
    #[arg(long = "allow-host", value_name = "HOST", value_delimiter = ',', value_parser = host)]
    hosts: Vec<String>,
    /// Make what each `assert_screenshot` sees its approved picture
    #[arg(long)]
    approve: bool,
    /// Go without the set-up steps that a rig with no cable cannot do, and report them
    #[arg(long)]
    skip_setup: bool,
    /// An arm that does not home is at its parking place
    #[arg(long)]
    pub parked: bool,
    #[command(flatten)]
    choice: ModelChoice,
}

impl Options {
    pub(crate) fn variables(&self) -> anyhow::Result<Variables> {
        Ok(Variables::gather(&self.assignments, self.vars.as_deref())?)
    }

    pub(crate) fn has_reports(&self) -> bool {
        self.junit.is_some() || self.report.is_some()
    }

    /// If the run is refused, the reports record that, so that an earlier run's results do not remain.
    pub(crate) fn reporting(
        &self,
        run: impl FnOnce(&Reports) -> anyhow::Result<ExitCode>,
    ) -> anyhow::Result<ExitCode> {
        let reports = Reports::begin(self.junit.as_deref(), self.report.as_deref())?;
        run(&reports).inspect_err(|error| reports.refuse(&format!("{error:#}")))
    }

    pub(crate) fn ask_user(&self) -> Option<ManualStepHandler<'static>> {
        match self.skip_setup {
            true => Some(&|_| Answer::Skip),
            false => std::io::stdin().is_terminal().then_some(&ask),
        }
    }
}

fn shard(written: &str) -> Result<(usize, usize), &'static str> {
    let numbers = written.split_once('/').and_then(|(own, count)| own.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|&(own, count)| (1..=count).contains(&own))
        .ok_or("write which shard of how many, from 1/4 to 4/4")
}

fn host(written: &str) -> Result<String, &'static str> {
    if written.contains(['/', '*']) {
        Err("write one host's name, such as api.example.com or localhost:8080")
    } else {
        Ok(written.into())
    }
}

pub(crate) fn stop_on_ctrl_c() -> anyhow::Result<&'static AtomicBool> {
    ctrlc::set_handler(|| {
        STOP.store(true, Ordering::Relaxed);
        studio::stop_arms();
    })?;
    Ok(&STOP)
}

fn ask(step: &str) -> Answer {
    eprint!("Do this by hand: {step}. Then press Enter, or type s to skip it or q to stop: ");
    // On a thread of its own, since Ctrl-C does not end a read.
    let typed = std::thread::spawn(|| std::io::stdin().lines().next()?.ok());
    while !typed.is_finished() {
        if STOP.load(Ordering::Relaxed) {
            return Answer::Stop;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    match typed.join().ok().flatten().map(|line| line.trim().to_lowercase()).as_deref() {
        Some("") => Answer::Done,
        Some("s") => Answer::Skip,
        Some("q") | None => Answer::Stop,
        Some(_) => ask(step),
    }
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<ExitCode> {
    stop_on_ctrl_c()?;
    let selection =
        Selection { tags: arguments.tags, excluded_tags: arguments.excluded_tags, shard: arguments.shard };
    arguments.options.reporting(|reports| {
        let sessions = studio::open_sessions(&arguments.sessions, &selection)?;
        let devices =
            studio::open_devices(&Adb::from_environment(), &arguments.devices, &arguments.sessions[0])?;
        run_on(&sessions, &devices, &arguments.options, reports, output)
    })
}

pub(crate) fn run_on(
    sessions: &[Session],
    devices: &[Device],
    options: &Options,
    reports: &Reports,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let model =
        options.choice.model.clone().map_or_else(|| studio::pinned_model(sessions), |file| Ok(Some(file)))?;
    let variables = options.variables()?;
    let perception = text_model::perception(model.as_deref(), studio::icons_for(sessions)?)?;
    let suite = Suite {
        ask_user: options.ask_user(),
        parked: options.parked,
        retries: options.retries.into(),
        hosts: AllowedHosts::with_environment(&options.hosts),
        approves: options.approve,
        model: model
            .as_deref()
            .and_then(Path::file_name)
            .map_or("built-in".into(), |name| name.to_string_lossy().into()),
        ..Suite::new(devices, &perception, &variables, reports, &STOP)
    };
    // A closed pipe is no reason to lose the reports.
    let outcomes = suite.run(sessions, |outcome| _ = print(outcome, output))?;
    let count = |verdict| outcomes.iter().filter(|outcome| outcome.verdict == verdict).count();
    let [passed, failed, stopped] = [Verdict::Passed, Verdict::Failed, Verdict::Stopped].map(count);
    if !output.json {
        let stopped = if stopped > 0 { format!(", {stopped} stopped") } else { String::new() };
        let flaky = outcomes.iter().filter(|outcome| outcome.is_flaky()).count();
        let flaky = if flaky > 0 { format!(" ({flaky} flaky)") } else { String::new() };
        let report = reports.page().map(|file| format!(". See {}", file.display())).unwrap_or_default();
        output.print(&(), || format!("{passed} passed{flaky}, {failed} failed{stopped}{report}"))?;
    }
    Ok(if passed == outcomes.len() { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}

fn print(outcome: &Outcome, output: Output) -> anyhow::Result<()> {
    let Outcome { session, file, device, verdict, took, .. } = outcome;
    let failure = outcome.failure().map(|step| {
        json!({ "file": step.file.to_string_lossy(), "line": step.line, "step": step.sentence, "message": step.message })
    });
    let left_out: Vec<_> = outcome
        .steps
        .iter()
        .filter(|step| step.verdict == Verdict::LeftOut)
        .map(|step| &step.sentence)
        .collect();
    let (file, seconds) = (file.to_string_lossy(), took.as_millis() as f64 / 1000.0);
    let mut record = json!({ "session": session, "file": file, "device": device, "verdict": verdict, "seconds": seconds, "failure": failure, "skipped_setup": left_out });
    let unverified: Vec<_> = outcome.unverified().map(|step| step.explained()).collect();
    if !unverified.is_empty() {
        record["unverified"] = json!(unverified);
    }
    let retried =
        Vec::from_iter(outcome.retried.iter().filter_map(Outcome::failure).map(|step| step.summary()));
    if !retried.is_empty() {
        (record["flaky"], record["retried"]) = (json!(outcome.is_flaky()), json!(retried));
    }
    output.print(&record, || {
        let retried: String =
            retried.iter().map(|failure| format!("\n        retried after {failure}")).collect();
        let (verdict, session) = (
            if outcome.is_flaky() { "Flaky".into() } else { format!("{verdict:?}") },
            session.replace(char::is_control, " "),
        );
        let why = outcome.failure().map(|step| format!("\n        {}", step.summary())).unwrap_or_default();
        let skipped: String = left_out.iter().map(|step| format!("\n        skipped: {step}")).collect();
        let unverified: String = unverified.iter().map(|step| format!("\n        {step}")).collect();
        format!("{verdict:<7} {session} ({device}, {seconds:.1} s){retried}{skipped}{unverified}{why}")
    })
}
