use std::path::PathBuf;

use studio::{Scores, Shown, States};

use crate::ModelChoice;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The data set's folder, or its main file, such as data.yaml
    data: PathBuf,
    #[command(flatten)]
    choice: ModelChoice,
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let scores = studio::evaluate(arguments.choice.model.as_deref(), &arguments.data)?;
    output.print(&scores, || table(&scores))
}

fn table(scores: &Scores) -> String {
    let row =
        |name: &str, labels: usize, Shown { precision, recall, f1 }: &Shown, ap50: f32, ap50_95: f32| {
            format!("{name:<14}{labels:>7}{precision:>11.3}{recall:>8.3}{f1:>7.3}{ap50:>8.3}{ap50_95:>13.3}")
        };
    let mut lines = vec!["class          labels  precision  recall     F1  AP@0.5  AP@0.5:0.95".to_owned()];
    lines.extend(scores.classes.iter().map(|c| row(c.class.name(), c.labels, &c.shown, c.ap50, c.ap50_95)));
    let labels = scores.classes.iter().map(|class| class.labels).sum();
    lines.push(row("all", labels, &scores.shown, scores.map50, scores.map50_95));
    if let Some(States { right, wrong, unsure, missed }) = scores.states {
        lines.push(format!("on or off: {right} right, {wrong} wrong, {unsure} unsure, {missed} with no box"));
    }
    lines.push(format!("{} images, {:.1} frames a second", scores.images, scores.frames_per_s));
    lines.join("\n")
}
