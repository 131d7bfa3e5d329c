//! What the end-to-end tests and the benchmarks share: a stand-in phone behind a real adb server,
//! stand-in arms, and a driver for the real window.

mod appium;
pub mod arm_faults;
pub mod daemon;
pub mod explored;
mod family;
#[cfg(unix)]
pub mod firmware;
mod game;
mod hierarchies;
mod http;
pub mod iphone;
pub mod kills;
mod onnx;
mod process;
mod retrace;
mod server;
mod taps;
mod tester;
mod webdriver;
mod window;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use appium::Appium;
pub use family::Family;
pub use game::{Labelled, game_frames, reached, tapped_last, write_set};
pub use hierarchies::AppScreen;
pub use onnx::{PeerRun, export_onnx, run_in_peer};
pub use process::{Running, free_port, no_adb, no_adb_variables, program, python};
pub use retrace::record_and_replay;
pub use server::Server;
pub use taps::tap_errors;
pub use tester::Tester;
pub use webdriver::{Driver, key};
pub use window::Window;

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sessions");

/// The folder of real screens beside the project, or `TAPSIGHT_SHARED`. Says so if `what` must be skipped.
pub fn shared(what: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let folder = std::env::var_os("TAPSIGHT_SHARED").map_or_else(beside, PathBuf::from);
    if !folder.join("data").exists() {
        skip(&format!("{what}: no shared data"));
        return None;
    }
    Some(folder)
}

/// Says so straight on the stream, which the test runner does not hide.
pub fn skip(what: &str) {
    std::io::Write::write_all(&mut std::io::stderr(), format!("skipped {what}\n").as_bytes()).unwrap();
}

/// Waits until `look` finds something. The limit is far beyond need, so that no test measures speed.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(90), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}
