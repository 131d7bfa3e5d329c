//! The Tapsight window: a thin shell that hands the page's calls to `studio`.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use studio::{Adb, Mirror};

// The system's allocator hands large maps back after each layer, and faults them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Shows a phone with its elements boxed, and taps what you click.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Use this model, not the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

struct App {
    adb: Adb,
    mirror: Mirror,
    /// Why the model that was asked for is not the one in use.
    model_problem: Option<String>,
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    let (detector, model_problem) = match studio::load_detector(arguments.model.as_deref()) {
        Ok(detector) => (detector, None),
        Err(error) => (studio::load_detector(None)?, Some(format!("{error}. The built-in model is in use"))),
    };
    let adb = Adb::from_environment();
    let mirror = tauri::async_runtime::block_on(async { Mirror::new(adb.clone(), detector) });
    Ok(tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .on_page_load(|_page, _| {
            #[cfg(target_os = "linux")]
            paint_directly_without_a_gpu(_page);
        })
        .manage(App { adb, mirror, model_problem })
        .invoke_handler(tauri::generate_handler![
            commands::start,
            commands::devices,
            commands::connect,
            commands::pair,
            commands::open,
            commands::next_scene,
            commands::command,
            commands::freeze,
            commands::save_screenshot,
        ])
        .run(tauri::generate_context!())?)
}

/// With no GPU, as in a virtual machine, WebKitGTK would emulate one, and halve the mirror's rate.
#[cfg(target_os = "linux")]
fn paint_directly_without_a_gpu(page: &tauri::Webview) {
    use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebViewExt};

    if !std::path::Path::new("/dev/dri").exists() {
        let set = |view: tauri::webview::PlatformWebview| {
            view.inner().settings().inspect(|settings| {
                settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never)
            });
        };
        page.with_webview(set).ok();
    }
}
