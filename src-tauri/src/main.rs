//! The Tapsight window: a thin shell that hands the page's calls to `studio`.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod explore;
mod memory;
mod review;
#[cfg(target_os = "linux")]
mod webkit;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use studio::{Adb, App, Mirror};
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
    /// Keep sessions in this folder, not the one that was chosen last
    #[arg(long, value_name = "DIR")]
    workspace: Option<PathBuf>,
}

struct Shell {
    adb: Adb,
    app: App,
    has_workspace: bool,
    /// Why the model that was asked for is not the one in use.
    model_problem: Option<String>,
}

fn main() -> ExitCode {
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
    let (detector, model_problem) = match studio::load_detector(arguments.model.as_deref()) {
        Ok(detector) => (detector, None),
        Err(error) => (studio::load_detector(None)?, Some(format!("{error}. The built-in model is in use"))),
    };
    ctrlc::set_handler(|| {
        studio::stop_arms();
        std::process::exit(INTERRUPTED);
    })?;
    let adb = Adb::from_environment();
    let mirror = tauri::async_runtime::block_on(async { Mirror::new(adb.clone(), detector) });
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
        .manage(Shell {
            adb,
            has_workspace: arguments.workspace.is_some(),
            app: App::new(mirror, arguments.workspace, arguments.model.filter(|_| model_problem.is_none())),
            model_problem,
        })
        .on_window_event(|_, event| {
            if let tauri::WindowEvent::CloseRequested { .. } = event {
                studio::stop_arms();
            }
        })
        .invoke_handler(tauri::generate_handler![
            commands::start,
            commands::settings,
            commands::devices,
            commands::diagnose,
            commands::connect,
            commands::pair,
            commands::open,
            commands::next_scene,
            commands::command,
            commands::freeze,
            commands::save_screenshot,
            commands::next_ui_state,
            commands::request,
            commands::run,
            commands::stop,
            commands::thumbnail,
            commands::get_text_model,
            commands::rig,
            commands::equipment,
            commands::set_rig_up,
            commands::photo,
            commands::plan,
            commands::export,
            explore::explorations,
            explore::chart,
            explore::save_rules,
            explore::explore,
            explore::explore_progress,
            review::flag,
            review::queue,
            review::open_frame,
            review::offers,
            review::picture,
            review::save_labels,
            review::snap,
            review::remove_frame,
            review::class_named,
            review::import_labels,
            review::export_labels,
            review::models,
            review::report,
            review::retrain,
            review::adopt,
            review::progress,
            review::cancel,
        ])
        .build(tauri::generate_context!())?
        .run(|_, event| {
            if let tauri::RunEvent::Exit = event {
                studio::stop_arms();
            }
        });
    Ok(())
}
