//! JUnit XML: a suite for each device, and a case for each test.

use std::collections::BTreeMap;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};

use crate::{Outcome, StepOutcome, Verdict};

pub fn junit_report(outcomes: &[Outcome]) -> String {
    let mut suites = BTreeMap::new();
    for outcome in outcomes {
        let suite = suites.entry(&outcome.device).or_insert_with(|| TestSuite::new(&outcome.device));
        suite.add_test_case(case(outcome));
        suite.set_time(suite.time.unwrap_or_default() + outcome.took);
    }
    let mut report = Report::new("tapsight");
    report.add_test_suites(suites.into_values());
    report.to_string().expect("memory can be written to")
}

fn case(outcome: &Outcome) -> TestCase {
    let mut status = match outcome.verdict {
        _ if outcome.error.is_some() => TestCaseStatus::non_success(NonSuccessKind::Error),
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Skipped | Verdict::LeftOut | Verdict::Retried | Verdict::Stopped => {
            TestCaseStatus::skipped()
        }
    };
    let why = outcome.error.clone().or(outcome.failure().map(StepOutcome::summary));
    status.set_message(why.unwrap_or("the run was stopped".into()));
    status.add_reruns(outcome.retried.iter().map(|earlier| {
        let mut rerun = TestRerun::new(NonSuccessKind::Failure);
        rerun
            .set_message(earlier.failure().map(StepOutcome::summary).unwrap_or_default())
            .set_time(earlier.took);
        rerun
    }));
    let steps = outcome.steps.iter().map(|step| {
        let note = step.message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
        format!("{:?}: {} ({:.1} s){note}\n", step.verdict, step.sentence, step.took.as_secs_f32())
    });
    let steps = steps.chain(outcome.not_run.iter().map(|sentence| format!("Not run: {sentence}\n")));
    let mut case = TestCase::new(&outcome.session, status);
    case.set_classname(outcome.file.to_string_lossy().into_owned())
        .set_time(outcome.took)
        .set_system_out(steps.collect::<String>());
    case.add_properties(outcome.circumstances().iter().map(|(name, fact)| (*name, fact.as_str())));
    outcome.log.iter().for_each(|log| _ = case.set_system_err(log));
    case
}
