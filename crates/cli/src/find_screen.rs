use std::path::Path;
use std::process::ExitCode;

use serde_json::json;

use crate::FAILED;
use crate::output::Output;

pub(crate) fn run(photo: &Path, output: Output) -> anyhow::Result<ExitCode> {
    let to_a_tenth = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
    let corners = studio::find_screen(photo)?.map(|corners| corners.map(|corner| corner.map(to_a_tenth)));
    output.print(&json!({ "corners": corners }), || match corners {
        Some(corners) => format!("Corners at {}", corners.map(|[x, y]| format!("{x:.0},{y:.0}")).join(" ")),
        None => "Not found: no display is lit in this photo".into(),
    })?;
    Ok(if corners.is_some() { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
