use std::path::PathBuf;
use std::process::ExitCode;

use studio::{Adb, Diagnosis, Health};

use crate::FAILED;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Check this phone, not the computer: adb, adb:SERIAL, ios, ios:UDID or ios:URL. Nothing on it is touched or changed
    #[arg(long)]
    device: Option<String>,
    /// Save the phone's replies for a bug report, without personal data
    #[arg(long, value_name = "FILE", requires = "device")]
    report: Option<PathBuf>,
}

pub(crate) fn run(Arguments { device, report }: Arguments, output: Output) -> anyhow::Result<ExitCode> {
    let adb = Adb::from_environment();
    let all = match device {
        Some(device) => studio::diagnose_phone(&adb, &device, report.as_deref())?,
        None => studio::diagnose(&adb, None),
    };
    for diagnosis @ Diagnosis { subject, health, message } in &all {
        let mark = match health {
            Health::Ok => "ok",
            Health::Absent => "-",
            Health::Problem => "FIX",
        };
        output.print(diagnosis, || {
            format!("{mark:<4} {subject:<11} {}", message.replace('\n', &format!("\n{:17}", "")))
        })?;
    }
    let is_well = all.iter().all(|diagnosis| diagnosis.health != Health::Problem);
    Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
