//! A phone that answers as one did for `tapsight doctor --report`.

use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::Value;

use super::shell::Outcome;
use super::{Android, Content};

impl Android {
    /// A report has no pictures, so the phone shows the demo app, at the reported size.
    pub fn from_report(file: &Path) -> anyhow::Result<Self> {
        let report: Value = serde_json::from_slice(&std::fs::read(file)?)?;
        ensure!(report["version"] == 1, "{} is not a report of version 1", file.display());
        let size = || {
            let display = report["checks"].as_array()?.iter().find(|check| check["subject"] == "display")?;
            let (width, height) = display["message"].as_str()?.split(',').next()?.split_once('x')?;
            Some(screen::Size::new(width.parse().ok()?, height.parse().ok()?))
        };
        let replies = report["replies"].as_array().context("the report has no replies")?.clone();
        Ok(Self { content: size().map_or_else(Content::default, Content::demo), replies, ..Self::default() })
    }
}

/// The reported reply to `line`, which is a command and then the echo of its status.
pub(super) fn reply(line: &str, android: &Android) -> Option<Outcome> {
    // Times and the names of files differ from run to run.
    let shape = |command: &str| command.replace(char::is_numeric, "");
    let (command, echo) = line.rsplit_once("; echo ")?;
    let is_it = |reply: &&Value| reply["command"].as_str().is_some_and(|own| shape(own) == shape(command));
    let reply = android.replies.iter().find(is_it)?;
    let succeeded = reply["succeeded"] == true;
    let status = echo.replace("$?", if succeeded { "0" } else { "1" });
    let out = format!("{}{status}\n", reply["out"].as_str()?);
    let outcome = Outcome { errors: reply["errors"].as_str()?.into(), ..Outcome::printing(out) };
    (reply["picture_bytes"].is_null() || !succeeded).then_some(outcome)
}
