//! `tapsight doctor`

use std::process::ExitCode;

use studio::{Adb, Diagnosis, Health};

use crate::FAILED;
use crate::output::Output;

pub(crate) fn run(output: Output) -> anyhow::Result<ExitCode> {
    let all = studio::diagnose(&Adb::from_environment(), None);
    for diagnosis @ Diagnosis { subject, health, message } in &all {
        let mark = match health {
            Health::Ok => "ok",
            Health::Absent => "-",
            Health::Problem => "MEND",
        };
        output.print(diagnosis, || format!("{mark:<5} {subject:<11} {message}"))?;
    }
    let is_well = all.iter().all(|diagnosis| diagnosis.health != Health::Problem);
    Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
