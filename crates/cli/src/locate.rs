use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;
use studio::{Candidate, Search};

use crate::output::Output;
use crate::{FAILED, ModelChoice, text_model};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The screenshot that was tapped
    recorded: PathBuf,
    /// Where, in its pixels
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    at: [f32; 2],
    /// The screenshot to search
    #[arg(long = "in", value_name = "IMAGE")]
    image: PathBuf,
    /// Also write that one, with the candidates outlined, to this PNG file
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    choice: ModelChoice,
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    text.split_once(',')
        .and_then(|(x, y)| Some([number(x)?, number(y)?]))
        .ok_or("give two numbers, such as 540,1200")
}

pub(crate) fn run(
    Arguments { recorded, at, image, draw, choice }: Arguments,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let search = studio::locate(
        &*text_model::locator(choice.model.as_deref())?,
        &recorded,
        at,
        &image,
        draw.as_deref(),
    )?;
    let candidates = search.candidates();
    let (point, reason, text) = match &search {
        Search::Found { candidate: Candidate { point, .. }, .. } => {
            let [x, y] = [point.x, point.y].map(|value| value.round() as i32);
            (Some([x, y]), None, format!("Found at {x},{y}"))
        }
        Search::Ambiguous(all) => {
            (None, Some("ambiguous"), format!("Not found: {} places match equally well", all.len()))
        }
        Search::Dimmed(_) => (None, Some("dimmed"), "Not found: it is dimmed, as behind a dialog".into()),
        Search::Absent(_) | Search::Unsure(..) => {
            (None, Some("absent"), "Not found: it is not on the screen".into())
        }
    };
    let listed = |found: &Candidate| json!({ "box": found.bounds, "score": found.score });
    let listed: Vec<_> = candidates.iter().map(listed).collect();
    output.print(
        &json!({ "found": point.is_some(), "point": point, "reason": reason, "candidates": listed }),
        || text,
    )?;
    Ok(if point.is_some() { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
