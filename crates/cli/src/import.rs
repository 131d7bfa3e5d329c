use std::path::PathBuf;

use serde_json::json;
use studio::{HELPER_TAG, Import, ImportedFlow};

use crate::export::warn_of;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A flow's file, or a whole workspace such as .maestro
    path: PathBuf,
    #[arg(long)]
    from: Tool,
    /// Write the tests into this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tool {
    Maestro,
}

pub(crate) fn run(
    Arguments { path, from: Tool::Maestro, out }: Arguments,
    output: Output,
) -> anyhow::Result<()> {
    let Import { flows, losses, has_helpers } = studio::import_maestro(&path, &out)?;
    warn_of(&losses);
    for ImportedFlow { flow, session, losses } in &flows {
        warn_of(losses);
        let session = session.to_string_lossy();
        let record = json!({ "flow": flow.to_string_lossy(), "session": session, "losses": losses });
        output.print(&record, || format!("{} -> {session}", flow.display()))?;
    }
    if !output.json {
        let whole = flows.iter().filter(|flow| flow.losses.is_empty()).count();
        let exclusion = if has_helpers { format!(" --exclude-tag {HELPER_TAG}") } else { String::new() };
        let hint = format!("Run them with: tapsight run {} --device adb{exclusion}", out.display());
        output
            .print(&(), || format!("{whole} of {} flows were imported with no loss. {hint}", flows.len()))?;
    }
    Ok(())
}
