//! `tapsight model get-text`, and the locator that reads with it.

use std::path::Path;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use studio::Locator;

use crate::output::Output;

pub(crate) fn get(output: Output) -> anyhow::Result<()> {
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}")?);
    let folder = studio::get_text_model(|done, all| {
        bar.set_length(all);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let folder = folder?;
    output.print(&json!({ "folder": folder.to_string_lossy() }), || {
        format!("The text model is in {}", folder.display())
    })
}

pub(crate) fn locator(model: Option<&Path>) -> anyhow::Result<Arc<Locator>> {
    let (locator, problem) = studio::load_locator(studio::load_detector(model)?.into());
    if let Some(problem) = problem {
        eprintln!("warning: targets are found by their looks alone, since {problem}");
    }
    Ok(locator.into())
}
