//! The `tapsight` command. It parses and prints; the work is in `studio`.

mod bench;
mod check;
mod detect;
mod devices;
mod doctor;
mod eval;
mod explore;
mod export;
mod find_screen;
mod finetune;
mod import;
mod inspect;
mod labels;
mod locate;
mod mcp;
mod meter;
mod output;
mod robot;
mod run;
mod text_model;
mod train;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use serde_json::json;

use crate::output::Output;

// The system allocator unmaps large feature maps after each layer, and then page-faults them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FAILED: u8 = 1;
const ERROR: u8 = 2;

/// Test any phone app by sight.
#[derive(Parser)]
#[command(name = "tapsight", version, after_help = "Exit status: 0 done, 1 failed or not found, 2 error.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON lines, and nothing else, on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Args)]
struct ModelChoice {
    /// Use this model, not the built-in one
    #[arg(long, value_name = "FILE", global = true)]
    model: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run tests on one or more phones
    Run(run::Arguments),
    /// Check that tests are valid, with no phone and no values for their variables
    Check {
        /// Tests, by their folders or YAML files, or folders of tests
        #[arg(required = true, value_name = "TEST")]
        sessions: Vec<PathBuf>,
    },
    /// Map an app, look for what is wrong with it, and make tests that cover it
    Explore(explore::Arguments),
    /// Write a test for a robot arm or another tool
    Export(export::Arguments),
    /// Make tests of another tool's flows
    Import(import::Arguments),
    /// Let a coding agent see and drive a phone, by the Model Context Protocol on standard input and output
    Mcp(mcp::Arguments),
    /// Work with a robot arm
    #[command(subcommand)]
    Robot(robot::Command),
    /// Find the corners of a phone's lit display in a photo
    FindScreen { photo: PathBuf },
    /// Print the JSON Schema of flow.yaml, for editors
    Schema,
    /// Print what is read on screenshots or on a phone, and try a target there
    Inspect(inspect::Arguments),
    /// Find again what a tap on one screenshot meant, in another
    Locate(locate::Arguments),
    /// Find the elements in screenshots
    Detect(detect::Arguments),
    /// Train a model on a data set in YOLO, COCO or Pascal VOC form
    Train(train::Arguments),
    /// Teach a model your own app from a few labelled frames, without its forgetting others
    Finetune(finetune::Arguments),
    /// Score a model on a data set's `val` images
    Eval(eval::Arguments),
    /// Check labelled sets, and convert them between YOLO, COCO and Pascal VOC
    #[command(subcommand)]
    Labels(labels::Command),
    /// Work with a model file
    Model {
        #[command(subcommand)]
        command: ModelCommand,
        #[command(flatten)]
        choice: ModelChoice,
    },
    /// List the phones and rigs, each with its state and what to do about it
    Devices,
    /// Check adb, phones, cameras, ports, the text model and the workspace, and say how to fix each
    Doctor(doctor::Arguments),
    /// Connect a phone over Wi-Fi
    Connect {
        /// As the phone shows it under Wireless debugging, such as 192.168.1.20:5555
        address: String,
    },
    /// Pair with a phone over Wi-Fi (Android 11 and later)
    Pair {
        /// As the phone shows it under "Pair device with pairing code"
        address: String,
        /// The six digits there
        code: String,
    },
    /// Measure how fast this machine detects and trains
    Bench(bench::Arguments),
    /// Print the script by which a shell completes this command
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
enum ModelCommand {
    /// Write the network in another format
    Export {
        /// The ONNX file to write
        #[arg(long, value_name = "FILE")]
        onnx: PathBuf,
    },
    /// Download the model that reads text (21 MB), unless it is there
    GetText {
        /// The script that it reads. The Latin one also reads Chinese and Japanese
        #[arg(long, default_value = "latin", value_parser = text_model::script())]
        script: &'static studio::Script,
    },
}

fn main() -> ExitCode {
    // candle's own pool of threads spins while it waits, and takes cores from ours. Only this turns it off.
    // SAFETY: no other thread has started yet.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("CANDLE_NUM_THREADS", "1");
    }
    let Arguments { command, json } = Arguments::parse();
    run(command, Output { json }).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, needs no message.
        if error
            .downcast_ref::<std::io::Error>()
            .is_none_or(|error| error.kind() != std::io::ErrorKind::BrokenPipe)
        {
            format!("{error:#}").lines().for_each(|line| eprintln!("error: {line}"));
        }
        ExitCode::from(ERROR)
    })
}

fn run(command: Command, output: Output) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(arguments) => return run::run(arguments, output),
        Command::Check { sessions } => return check::run(&sessions, output),
        Command::Import(arguments) => import::run(arguments, output)?,
        Command::Explore(arguments) => explore::run(arguments, output)?,
        Command::Export(arguments) => return export::run(arguments, output),
        Command::Mcp(arguments) => mcp::run(arguments)?,
        Command::Robot(command) => return robot::run(command, output),
        Command::FindScreen { photo } => return find_screen::run(&photo, output),
        Command::Schema => {
            let schema: serde_json::Value = serde_json::from_str(&studio::schema())?;
            output.print(&schema, || format!("{schema:#}"))?;
        }
        Command::Inspect(arguments) => return inspect::run(arguments, output),
        Command::Locate(arguments) => return locate::run(arguments, output),
        Command::Model { command: ModelCommand::GetText { script }, .. } => text_model::get(script, output)?,
        Command::Detect(arguments) => return detect::run(arguments, output),
        Command::Train(arguments) => train::run(arguments, output)?,
        Command::Finetune(arguments) => finetune::run(arguments, output)?,
        Command::Eval(arguments) => eval::run(arguments, output)?,
        Command::Labels(command) => return labels::run(command, output),
        Command::Model { command: ModelCommand::Export { onnx }, choice } => {
            studio::export_onnx(choice.model.as_deref(), &onnx)?;
            output
                .print(&json!({ "onnx": onnx.to_string_lossy() }), || format!("Wrote {}", onnx.display()))?;
        }
        Command::Devices => devices::list(output)?,
        Command::Doctor(arguments) => return doctor::run(arguments, output),
        Command::Completions { shell } => {
            let mut script = vec![];
            clap_complete::generate(shell, &mut Arguments::command(), "tapsight", &mut script);
            let script = String::from_utf8(script)?;
            output.print(&json!({ "script": script }), || script.trim_end().into())?;
        }
        Command::Connect { address } => devices::connect(&address, output)?,
        Command::Pair { address, code } => devices::pair(&address, &code, output)?,
        Command::Bench(arguments) => bench::run(arguments, output)?,
    }
    Ok(ExitCode::SUCCESS)
}
