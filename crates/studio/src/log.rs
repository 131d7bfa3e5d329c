//! The window's log: a file for each day, of which the last seven stay. It holds nothing that was typed, and
//! nothing from a phone's screen or a flow.

use std::path::PathBuf;

use tracing_appender::rolling::{RollingFileAppender, Rotation};

use crate::Failure;

const DAYS_KEPT: usize = 7;
/// Error codes whose messages are safe to log, since they name only our own files or a device.
const SAFE_TO_LOG: [&str; 5] = ["write", "model", "image", "device", "not-now"];

pub(crate) fn folder() -> PathBuf {
    dirs::data_local_dir().unwrap_or_default().join("tapsight").join("logs")
}

/// Where no log can be written, the program goes on without one.
pub fn start_log() {
    let files = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
    let made = std::fs::create_dir_all(folder()).ok();
    let Some(files) =
        made.and_then(|()| files.filename_prefix("tapsight").filename_suffix("log").build(folder()).ok())
    else {
        return;
    };
    tracing_subscriber::fmt().with_writer(files).with_target(false).log_internal_errors(false).init();
    tracing::info!(version = env!("CARGO_PKG_VERSION"), system = std::env::consts::OS, "started");
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Its message may quote anything.
        tracing::error!(place = panic.location().map(ToString::to_string), "panicked");
        report(panic);
    }));
}

pub(crate) fn failure(Failure { code, message }: &Failure) {
    tracing::warn!(code, cause = SAFE_TO_LOG.contains(code).then_some(message), "failed");
}
