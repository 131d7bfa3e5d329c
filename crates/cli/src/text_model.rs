//! `tapsight model get-text`, and loading the models that read a screen.

use std::path::Path;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use studio::{Perception, SCRIPTS, Script, TaughtIcon};

use crate::output::Output;

pub(crate) fn script() -> impl TypedValueParser<Value = &'static Script> {
    let named = |name: String| SCRIPTS.iter().find(|script| script.name == name).unwrap_or(Script::USUAL);
    PossibleValuesParser::new(SCRIPTS.iter().map(|script| script.name)).map(named)
}

pub(crate) fn get(script: &'static Script, output: Output) -> anyhow::Result<()> {
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}")?);
    let folder = studio::get_text_model(script, |done, all| {
        bar.set_length(all);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let folder = folder?;
    output.print(&json!({ "folder": folder.to_string_lossy() }), || {
        format!("The text model is in {}", folder.display())
    })
}

pub(crate) fn perception(model: Option<&Path>, icons: Vec<TaughtIcon>) -> anyhow::Result<Arc<Perception>> {
    let (perception, problem) =
        studio::load_perception(studio::load_detector(model)?.with_icons(icons).into());
    if let Some(problem) = problem {
        eprintln!("warning: targets are found by their looks alone, since {problem}");
    }
    Ok(perception.into())
}
