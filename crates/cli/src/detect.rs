use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde::Serialize;
use serde_json::json;
use studio::Element;

use crate::output::Output;
use crate::{ERROR, ModelChoice};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PNG, JPEG or WebP files
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Leave out elements that score less than this, from 0 to 1
    #[arg(long, value_name = "S", default_value_t = studio::DEFAULT_MIN_SCORE, value_parser = score)]
    min_score: f32,
    /// Also write each image, with its boxes, into this folder
    #[arg(long, value_name = "DIR")]
    draw: Option<PathBuf>,
    /// Also name the icons that were taught in this workspace
    #[arg(long, value_name = "DIR")]
    icons: Option<PathBuf>,
    #[command(flatten)]
    choice: ModelChoice,
}

fn score(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|score| (0.0..=1.0).contains(score))
        .ok_or("give a number from 0 to 1, such as 0.5")
}

#[derive(Serialize)]
struct Found<'a> {
    image: &'a str,
    width: u32,
    height: u32,
    elements: &'a [Element],
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<ExitCode> {
    let taught = arguments.icons.as_deref().map(studio::taught_icons).transpose()?.unwrap_or_default();
    let detector = studio::load_detector(arguments.choice.model.as_deref())?.with_icons(taught);
    if let Some(folder) = &arguments.draw {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("choose another --draw: cannot make {}", folder.display()))?;
    }
    let (mut status, mut drawn) = (ExitCode::SUCCESS, HashSet::new());
    for path in &arguments.images {
        let image = &*path.to_string_lossy();
        let detected =
            studio::detect_file(&detector, path, arguments.min_score).and_then(|(frame, elements)| {
                let size = frame.size();
                if let Some(folder) = &arguments.draw {
                    studio::save_with_boxes(frame, &elements, &folder.join(drawing_name(path, &mut drawn)))?;
                }
                Ok((size, elements))
            });
        match detected {
            Ok((size, elements)) => {
                let found = Found { image, width: size.width, height: size.height, elements: &elements };
                output.print(&found, || describe(&found))?;
            }
            Err(error) => {
                status = ExitCode::from(ERROR);
                eprintln!("error: {error}");
                if output.json {
                    output.print(&json!({ "image": image, "error": error.to_string() }), String::new)?;
                }
            }
        }
    }
    Ok(status)
}

/// An output name that clashes with neither the image nor an earlier output.
fn drawing_name(image: &Path, taken: &mut HashSet<String>) -> String {
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    let (mut name, mut copy) = (format!("{stem}.boxes.png"), 1);
    while !taken.insert(name.clone()) {
        copy += 1;
        name = format!("{stem}-{copy}.boxes.png");
    }
    name
}

fn describe(Found { image, width, height, elements }: &Found) -> String {
    let line = |Element { class, score, bounds, on, icon }: &Element| {
        let detail = on.map(|on| if on { "on" } else { "off" }).or(icon.as_deref());
        let detail = detail.map(|detail| format!("  {detail}")).unwrap_or_default();
        format!("\n  {class:<13} {score:.2}  {:.0?}{detail}", bounds.corners())
    };
    format!(
        "{image} ({width}x{height}): {} found{}",
        elements.len(),
        elements.iter().map(line).collect::<String>()
    )
}
