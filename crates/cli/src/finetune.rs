use std::path::PathBuf;

use serde_json::json;
use studio::{Budget, Change, Judgement, Report};

use crate::ModelChoice;
use crate::meter::Meter;
use crate::output::Output;
use crate::train::minutes;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The data set's folder, or its main file, such as data.yaml. Every element must have its box
    data: PathBuf,
    /// The model file to write, however it is judged
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Take this long in all, in wall time
    #[arg(long, value_name = "N", value_parser = minutes, default_value_t = 3.0)]
    minutes: f64,
    /// See this many images instead, which gives the same model on every run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "minutes")]
    images: Option<u64>,
    #[command(flatten)]
    choice: ModelChoice,
}

pub(crate) fn run(
    Arguments { data, out, minutes, images, choice }: Arguments,
    output: Output,
) -> anyhow::Result<()> {
    let (budget, mut meter) = (images.map_or(Budget::Minutes(minutes), Budget::Images), Meter::new(output)?);
    let report =
        studio::finetune(choice.model.as_deref(), &data, budget, &out, |progress| meter.show(progress))?;
    drop(meter);
    let Report { judgement, trained_frames, judged_frames, fixed, worse, all, classes, elsewhere, .. } =
        &report;
    let record = json!({
        "model": out.to_string_lossy(), "judgement": judgement, "trained_frames": trained_frames,
        "judged_frames": judged_frames, "fixed": fixed, "worse": worse, "all": all, "classes": classes, "elsewhere": elsewhere,
    });
    output.print(&record, || format!("{}\n{}\nWrote {}", table(&report), verdict(&report), out.display()))
}

fn table(report: &Report) -> String {
    let row = |name: &str, Change { labels, missed, extra, wrong_class }: &Change| {
        let cells = [missed, extra, wrong_class]
            .map(|[before, after]| format!("{:>13}", format!("{before} to {after}")));
        format!("\n{name:<22}{labels:>7}{}", cells.concat())
    };
    let classes: String = report.classes.iter().map(|each| row(each.class.name(), &each.change)).collect();
    let totals = [row("all", &report.all), row("other apps, synthetic", &report.elsewhere)].concat();
    format!("class                  labels       missed        extra  wrong class{classes}{totals}")
}

fn verdict(Report { judgement, judged_frames, fixed, worse, .. }: &Report) -> String {
    let word = match judgement {
        Judgement::Better => "Better",
        Judgement::Worse => "Worse",
        Judgement::Unclear => "No clear difference",
        Judgement::TooFewFrames => {
            "Too few frames to tell. Label eight or more different screens, or give a `val`"
        }
    };
    let frames = match judged_frames {
        0 => "the frames that it trained on".into(),
        count => format!("{count} frames that it did not train on"),
    };
    format!("{word}. On {frames}, {fixed} mistakes were fixed and {worse} are new.")
}
