use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;
use studio::{Adb, Blind, Player, Verdict};

use crate::output::Output;
use crate::run::{Options, run_on, stop_on_ctrl_c};
use crate::{FAILED, export};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play a plan on a rig, looking for each target if the rig can see
    Play {
        /// As `tapsight export --to robot` wrote it
        plan: PathBuf,
        /// A rig's name, or its file
        #[arg(long, value_name = "NAME")]
        rig: String,
        /// Touch the recorded points without looking, and check nothing
        #[arg(long)]
        blind: bool,
        /// Go over the recorded points at hover height, and touch nothing
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        options: Options,
    },
}

pub(crate) fn run(
    Command::Play { plan, rig, blind, dry_run, options }: Command,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let stop = stop_on_ctrl_c()?;
    let open = || Player::open(&Adb::from_environment(), &plan, &rig);
    if !blind && !dry_run {
        return options.reporting(|reports| {
            let player = open()?;
            anyhow::ensure!(
                player.sees(),
                "this rig has no camera, so it would touch the recorded points whatever is there. Pass --blind to do that, or --dry-run to see its way first"
            );
            let (session, device) = player.into_device();
            run_on(&[session], &[device], &options, reports, output)
        });
    }
    if options.has_reports() {
        let why = "nothing is seen, so there is nothing to report. Leave out --junit and --report";
        return options.reporting(|_| anyhow::bail!(why));
    }
    let player = open()?;
    if !dry_run {
        eprintln!(
            "warning: playing blind: the recorded points are touched whatever is there, and nothing is checked"
        );
    }
    export::warn_of(&player.plan().losses());
    let how = Blind { variables: &options.variables()?, dry: dry_run, ask_user: options.ask_user(), stop };
    let verdict = player.play_blind(&how, options.parked, |step, verdict| {
        let word = match verdict {
            Verdict::Passed => "done",
            Verdict::Stopped => "stopped",
            _ => "skipped",
        };
        let step = step.replace(char::is_control, " ");
        output
            .print(&json!({ "step": step, "result": word, "blind": true }), || format!("{word:<7} {step}"))
            .ok();
    })?;
    Ok(if verdict == Verdict::Passed { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
