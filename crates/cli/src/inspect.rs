use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;
use studio::{Adb, ElementSummary, Inspection, Inspector, Search};

use crate::output::Output;
use crate::{ERROR, FAILED, ModelChoice, locate, text_model};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PNG, JPEG or WebP files
    #[arg(value_name = "IMAGE", required_unless_present = "device", conflicts_with = "device")]
    images: Vec<PathBuf>,
    /// Read this phone's screen: demo, adb, adb:SERIAL, ios, ios:UDID, ios:URL or rig:NAME
    #[arg(long)]
    device: Option<String>,
    /// Also search for this target, written as in a step: 'Sign in', or '{ icon: add, near: Ivy }'
    #[arg(long, value_name = "TARGET", allow_hyphen_values = true)]
    find: Option<String>,
    /// Also name the icons that were taught in this workspace
    #[arg(long, value_name = "DIR")]
    icons: Option<PathBuf>,
    #[command(flatten)]
    choice: ModelChoice,
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<ExitCode> {
    let taught = arguments.icons.as_deref().map(studio::taught_icons).transpose()?.unwrap_or_default();
    let perception = text_model::perception(arguments.choice.model.as_deref(), taught)?;
    let inspector = Inspector::new(perception, arguments.find.as_deref())?;
    let devices =
        studio::open_devices(&Adb::from_environment(), arguments.device.as_slice(), Path::new("."))?;
    let of_devices =
        arguments.device.iter().zip(&devices).map(|(name, device)| (name.clone(), inspector.device(device)));
    let of_images =
        arguments.images.iter().map(|file| (file.to_string_lossy().into(), inspector.image(file)));
    let mut status = 0;
    for (image, inspection) in of_devices.chain(of_images) {
        status = status.max(match inspection {
            Ok(inspection) => print(&image, &inspection, output)?,
            Err(error) => {
                eprintln!("error: {error}");
                if output.json {
                    output.print(&json!({ "image": image, "error": error.to_string() }), String::new)?;
                }
                ERROR
            }
        });
    }
    Ok(ExitCode::from(status))
}

/// Returns the exit status.
fn print(
    image: &str,
    Inspection { size, summary, search }: &Inspection,
    output: Output,
) -> anyhow::Result<u8> {
    let mut record = json!(summary);
    (record["image"], record["width"], record["height"]) =
        (json!(image), json!(size.width), json!(size.height));
    let mut lines = vec![format!("{image} ({}x{})", size.width, size.height)];
    lines.extend(summary.elements.iter().map(describe));
    if let Some(search) = search {
        let (answer, text) = locate::answer(search);
        (record["answer"], record["reason"], record["find"]) =
            (json!(search.answer()), json!(search.to_string()), answer);
        lines.push(text);
    }
    output.print(&record, || lines.join("\n"))?;
    Ok(if search.as_ref().is_none_or(|search| matches!(search, Search::Found { .. })) { 0 } else { FAILED })
}

fn describe(element: &ElementSummary) -> String {
    let layer = format!("{:?}", element.layer).to_lowercase();
    let notes = [
        element.text.as_ref().map(|text| format!("“{}”", text.replace(char::is_control, " "))),
        element.icon.as_ref().map(|name| format!("icon {name}")),
        element.checked.map(|on| if on { "on" } else { "off" }.into()),
        (element.enabled == Some(false)).then(|| "greyed".into()),
        (element.selected == Some(true)).then(|| "selected".into()),
        element.group.map(|index| format!("group {index}")),
        Some(layer).filter(|layer| layer != "page"),
    ];
    let bounds = format!("{:.0?}", element.bounds.corners());
    format!("  {:<13} {bounds:<24} {}", element.class, Vec::from_iter(notes.into_iter().flatten()).join(", "))
        .trim_end()
        .into()
}
