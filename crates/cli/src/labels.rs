use std::path::PathBuf;
use std::process::ExitCode;

use studio::{Inventory, LabelForm, PerSplit};

use crate::FAILED;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Count a set's labels, and list all that cannot be used
    Check {
        /// The set's folder, or its main file
        source: PathBuf,
    },
    /// Write a set in another form, with its images
    Convert {
        /// The set's folder, or its main file
        source: PathBuf,
        #[arg(long)]
        to: FormName,
        /// A new or an empty folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum FormName {
    /// A data.yaml, and a text file for each image
    Yolo,
    /// A JSON file for each split
    Coco,
    /// Pascal VOC: an XML file for each image
    Voc,
}

pub(crate) fn run(command: Command, output: Output) -> anyhow::Result<ExitCode> {
    match command {
        Command::Check { source } => {
            let inventory = studio::check_labels(&source)?;
            report(&inventory, &format!("Problems: {}", inventory.problems.len()), output)?;
            Ok(if inventory.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
        }
        Command::Convert { source, to, out } => {
            let form = match to {
                FormName::Yolo => LabelForm::Yolo,
                FormName::Coco => LabelForm::Coco,
                FormName::Voc => LabelForm::Voc,
            };
            let inventory = studio::convert_labels(&source, form, &out)?;
            let ending = format!("Wrote {}. Problems: {}", out.display(), inventory.problems.len());
            report(&inventory, &ending, output)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn report(inventory: &Inventory, ending: &str, output: Output) -> anyhow::Result<()> {
    for problem in &inventory.problems {
        eprintln!("warning: {problem}");
    }
    let row = |name: &str, PerSplit { train, val, test }: &PerSplit| {
        format!("{name:<20}{train:>8}{val:>8}{test:>8}\n")
    };
    output.print(inventory, || {
        let classes: String =
            inventory.classes.iter().map(|count| row(count.class.name(), &count.labels)).collect();
        format!(
            "{:<20}   train     val    test\n{classes}{}{ending}",
            "class",
            row("(images)", &inventory.images)
        )
    })
}
