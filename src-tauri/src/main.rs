//! The Tapsight window: a thin shell that hands the page's calls to `studio`.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod memory;
#[cfg(target_os = "linux")]
mod webkit;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use studio::{Adb, App, Failure};
use tauri::ipc::{Invoke, InvokeBody, InvokeError, Response};
use tauri_plugin_window_state::StateFlags;

const INTERRUPTED: i32 = 130;
#[cfg(target_os = "linux")]
const NO_DISPLAY: &str =
    "there is no display to open the window on. Start it from a desktop, or use the `tapsight` command";

/// Shows a phone with its elements boxed, and records and replays what you click.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Use this model, not the built-in one or the one that the workspace pins
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Keep tests in this folder, not the one that was chosen last
    #[arg(long, value_name = "DIR")]
    workspace: Option<PathBuf>,
}

fn main() -> ExitCode {
    // candle's own pool of threads spins while it waits, and takes cores from ours. Only this turns it off.
    // SAFETY: no other thread has started yet.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("CANDLE_NUM_THREADS", "1");
    }
    #[cfg(target_os = "linux")]
    memory::use_small_pages();
    #[cfg(target_os = "linux")]
    webkit::paint_directly_without_a_gpu();
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(target_os = "linux")]
    gtk::init().or(Err(NO_DISPLAY))?;
    studio::start_log();
    studio::share_cores();
    ctrlc::set_handler(|| {
        studio::stop_arms();
        std::process::exit(INTERRUPTED);
    })?;
    let app = tauri::async_runtime::block_on(async {
        App::new(Adb::from_environment(), arguments.workspace, arguments.model)
    })?;
    let builder = tauri::Builder::default();
    #[cfg(target_os = "linux")]
    let builder = builder.setup(webkit::cache_nothing);
    builder
        .plugin(tauri_plugin_dialog::init())
        .plugin(
            tauri_plugin_window_state::Builder::new()
                .with_state_flags(StateFlags::SIZE | StateFlags::MAXIMIZED)
                .build(),
        )
        .on_window_event(|_, event| {
            if let tauri::WindowEvent::CloseRequested { .. } = event {
                studio::stop_arms();
            }
        })
        .invoke_handler(move |invoke| {
            answer(app.clone(), invoke);
            true
        })
        .build(tauri::generate_context!())?
        .run(|_, event| {
            if let tauri::RunEvent::Exit = event {
                studio::stop_arms();
            }
        });
    Ok(())
}

fn answer(app: Arc<App>, Invoke { message, resolver, .. }: Invoke) {
    let InvokeBody::Json(arguments) = message.payload() else { return resolver.reject("a call takes JSON") };
    let reply = studio::api::call(app, message.command(), arguments);
    let json = async { reply?.await };
    resolver.respond_async(async {
        json.await.map(Response::new).map_err(|error| InvokeError::from(Failure::from(error)))
    });
}
