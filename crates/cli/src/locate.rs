use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};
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
        &*text_model::perception(choice.model.as_deref(), vec![])?,
        &recorded,
        at,
        &image,
        draw.as_deref(),
    )?;
    let (answer, text) = answer(&search);
    output.print(&answer, || text)?;
    Ok(if matches!(search, Search::Found { .. }) { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}

/// For a script, and for a person.
pub(crate) fn answer(search: &Search) -> (Value, String) {
    let (point, text) = match search {
        Search::Found { candidate: Candidate { point, .. }, .. } => {
            let [x, y] = [point.x, point.y].map(|value| value.round() as i32);
            (Some([x, y]), format!("Found at {x},{y}"))
        }
        _ => (None, format!("Not found: {search}").replace(char::is_control, " ")),
    };
    let listed = |found: &Candidate| json!({ "box": found.bounds, "score": found.score });
    let answer = json!({
        "found": point.is_some(),
        "point": point,
        "reason": point.is_none().then(|| search.answer()),
        "message": search.to_string(),
        "candidates": Vec::from_iter(search.candidates().iter().map(listed)),
    });
    (answer, text)
}
