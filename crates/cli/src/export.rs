use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;
use studio::{Adb, ArmFormat, Export, Format, Loss, Session};

use crate::FAILED;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A test's folder, or its flow.yaml
    #[arg(value_name = "TEST")]
    session: PathBuf,
    #[arg(long)]
    to: Tool,
    /// What a Maestro flow or an Appium script is to run on
    #[arg(long, value_enum, default_value_t = Platform::Android)]
    platform: Platform,
    /// The rig that G-code is written for, or the only one that a plan is played on
    #[arg(long, value_name = "NAME")]
    rig: Option<String>,
    /// Write this file, and do not print
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tool {
    /// A plan, for `tapsight robot play`
    Robot,
    /// G-code for any sender, in the dialect of --rig
    Gcode,
    /// A Maestro flow, in YAML
    Maestro,
    /// A pytest file for Appium's Python client
    Appium,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Platform {
    Android,
    Ios,
}

pub(crate) fn run(
    Arguments { session, to, platform, rig, out }: Arguments,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let session = Session::open(&session)?;
    let for_arm = |format| studio::export_for_arm(&Adb::from_environment(), &session, format, rig.as_deref());
    let Export { text, losses, is_complete } = match (to, platform) {
        (Tool::Robot, _) => for_arm(ArmFormat::Plan)?,
        (Tool::Gcode, _) => for_arm(ArmFormat::Gcode)?,
        (Tool::Maestro, Platform::Android) => studio::export(&session, Format::Maestro),
        (Tool::Maestro, Platform::Ios) => studio::export(&session, Format::MaestroIos),
        (Tool::Appium, Platform::Android) => studio::export(&session, Format::Appium),
        (Tool::Appium, Platform::Ios) => studio::export(&session, Format::AppiumIos),
    };
    warn_of(&losses);
    match out {
        None if output.json => output.print(&json!({ "text": text, "losses": losses }), String::new)?,
        // A long test's plan is too large to copy.
        None => writeln!(std::io::stdout(), "{}", text.trim_end())?,
        Some(file) => {
            studio::save_export(&session, &text, &file)?;
            let record = json!({ "file": file.to_string_lossy(), "losses": losses });
            output.print(&record, || format!("Wrote {}", file.display()))?
        }
    }
    if !is_complete {
        eprintln!(
            "error: the export is incomplete, and will not run to its end as it is. The warnings say where"
        );
    }
    Ok(if is_complete { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}

/// Minor losses of one kind share a line, so that they do not bury the others.
pub(crate) fn warn_of(losses: &[Loss]) {
    let mut notes = BTreeMap::<_, Vec<String>>::new();
    for Loss { file, line, step, what, is_minor } in losses {
        match is_minor {
            true => notes.entry((file, what)).or_default().push(line.to_string()),
            false => eprintln!("warning: {}, line {line}: {step}: {what}", file.display()),
        }
    }
    for ((file, what), lines) in notes {
        eprintln!(
            "note: {}, line{} {}: {what}",
            file.display(),
            if lines.len() > 1 { "s" } else { "" },
            lines.join(", ")
        );
    }
}
