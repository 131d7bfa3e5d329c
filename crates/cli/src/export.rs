//! `tapsight export`

use std::path::PathBuf;

use serde_json::json;
use studio::{Export, Format, Loss, Session};

use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A session's folder, or its flow.yaml
    session: PathBuf,
    #[arg(long)]
    to: Tool,
    /// Write this file, and do not print
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tool {
    /// A Maestro flow, in YAML
    Maestro,
    /// A pytest file for Appium's Python client
    Appium,
}

pub(crate) fn run(Arguments { session, to, out }: Arguments, output: Output) -> anyhow::Result<()> {
    let format = match to {
        Tool::Maestro => Format::Maestro,
        Tool::Appium => Format::Appium,
    };
    let session = Session::open(&session)?;
    let Export { text, losses } = studio::export(&session, format);
    for Loss { file, line, step, what } in &losses {
        eprintln!("warning: {}, line {line}: {step}: {what}", file.display());
    }
    let Some(file) = out else {
        return output.print(&json!({ "text": text, "losses": losses }), || text.trim_end().into());
    };
    anyhow::ensure!(
        !session.is_read_from(&file),
        "{} is the session's own flow. Choose another --out",
        file.display()
    );
    studio::replace_file(&file, text.as_bytes())?;
    output.print(&json!({ "file": file.to_string_lossy(), "losses": losses }), || {
        format!("Wrote {}", file.display())
    })
}
