//! A stand-in for a phone's `adbd`, on loopback. It shares no code with the product's ADB side,
//! and complains of all that a phone would not understand.

mod android;
mod apps;
mod content;
pub(crate) mod dump;
mod input;
mod installer;
mod log;
mod mksh;
mod report;
mod shell;
mod touch;
mod trace;
mod transport;
mod video;
mod windows;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use apps::Apps;
pub use content::Content;
pub use log::Log;
use screen::{Frame, Size};
pub use trace::{Move, Style, Task, Trace};
pub use video::Encoder;

/// The phone's state. Tests set it to make the phone misbehave, and read it to see what was done.
#[derive(Default)]
pub struct Android {
    pub content: Content,
    pub quarter_turns: u8,
    pub asleep: bool,
    pub locked: bool,
    pub secure: bool,
    pub apps: Apps,
    pub log: Log,
    /// By path.
    pub files: BTreeMap<String, String>,
    /// The text of the focused field is selected.
    pub all_selected: bool,
    /// Where the glass has been touched, in shares of its natural orientation.
    pub fingers: Vec<[f32; 2]>,

    pub unplugged: bool,
    pub stalled: bool,
    pub unauthorised: bool,
    /// Befalls it once before each input, as it is asked for its display alone.
    pub before_input: Option<fn(&mut Android)>,
    /// How many inputs there had been when that last happened.
    pub befell_at: Option<usize>,
    /// It is unplugged as the next tap arrives.
    pub drops_on_input: bool,
    /// As a Xiaomi is until its further switches are on: no input, no grants, no installs.
    pub restricted: bool,
    /// The launcher froze behind the lock screen within the last two hours.
    pub had_anr: bool,
    /// Words its power and its lock as some Samsungs do.
    pub samsung: bool,
    /// Its owner's "touch and hold delay", in milliseconds.
    pub long_press: Option<u32>,
    /// Its command lines run in `mksh`, with `toybox`.
    pub real_shell: bool,
    /// From a report. They come before the stand-in's own.
    pub replies: Vec<serde_json::Value>,
    /// `logcat` complains, and exits with this.
    pub logcat_fails_with: Option<u8>,
    /// Something always moves, so `uiautomator` gives up.
    pub never_idle: bool,
    /// `wm size` shows an override, and the panel is larger than that.
    pub size_overridden: bool,
    /// Has a second panel, which is dark and is captured unless the first is named.
    pub foldable: bool,
    /// Android 8: a 12-byte header on raw stills, no key combinations, no choice of display for video, and
    /// `input`, `am` and `pm` exit with 0 whatever happens.
    pub old: bool,
    pub has_adb_keyboard: bool,
    pub enables_adb_keyboard: bool,
    pub uses_adb_keyboard: bool,

    pub no_video: bool,
    /// `screenrecord` stays connected, and sends nothing after its first frame.
    pub video_freezes: bool,
    /// What its encoder falls back to. It refuses any size that it is asked for.
    pub video_size: Option<Size>,
    /// Between two frames of the clip.
    pub clip_pause: Duration,
    pub video_limit: Option<Duration>,
    /// A pause within every frame's bytes.
    pub video_stutter: Duration,
    /// Frames that `screenrecord` sends in place of the screen, at 60 a second.
    pub clip: Vec<Vec<u8>>,
    pub loops_clip: bool,
    /// Each frame of the clip that was sent, and when its last bytes left.
    pub clip_sent: Vec<(usize, std::time::SystemTime)>,

    /// What `input` did, such as `tap 10 20` and `keyevent KEYCODE_BACK`.
    pub inputs: Vec<String>,
    pub typed: String,
    pub recordings_started: u32,
    pub recordings_running: u32,
    pub most_recordings_at_once: u32,
    pub complaints: Vec<String>,
    /// Goes up whenever the screen may have changed.
    pub revision: u64,
}

impl Android {
    pub fn size(&self) -> Size {
        self.content.size()
    }

    pub fn rotate(&mut self) {
        self.quarter_turns = (self.quarter_turns + 1) % 4;
        self.content.turn();
    }

    /// What a capture gets.
    pub fn screen(&self) -> Frame {
        if self.asleep || self.secure { Frame::filled(self.size(), [0; 3]) } else { self.content.frame() }
    }
}

#[derive(Default)]
struct Shared {
    android: Mutex<Android>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Android> {
        self.android.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Android) -> T) -> T {
        let mut android = self.lock();
        android.revision += 1;
        self.changed.notify_all();
        change(&mut android)
    }

    fn wait_while(&self, holds: impl Fn(&Android) -> bool) -> MutexGuard<'_, Android> {
        self.changed.wait_while(self.lock(), |android| holds(android)).unwrap_or_else(PoisonError::into_inner)
    }

    fn no_such_command(&self, words: &[impl std::fmt::Debug]) -> shell::Outcome {
        self.complain(format!("no such command: {words:?}"));
        shell::Outcome { status: 127, ..Default::default() }
    }

    fn complain(&self, complaint: String) {
        eprintln!("stand-in: {complaint}");
        self.lock().complaints.push(complaint);
    }
}

pub struct Daemon {
    /// Also the phone's serial.
    pub address: String,
    shared: Arc<Shared>,
}

impl Daemon {
    /// On `port`, or on any if that is 0.
    pub fn start(android: Android, port: u16) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let shared = Arc::new(Shared { android: Mutex::new(android), changed: Condvar::new() });
        let serving = Arc::downgrade(&shared);
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let Some(shared) = serving.upgrade() else { break };
                if !shared.lock().unplugged {
                    std::thread::spawn(move || transport::serve(socket, shared));
                }
            }
        });
        Self { address, shared }
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Android) -> T) -> T {
        self.shared.change(change)
    }

    pub fn look<T>(&self, look: impl FnOnce(&Android) -> T) -> T {
        look(&self.shared.lock())
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let complaints = self.change(|android| {
            (android.unplugged, android.stalled) = (true, false);
            android.complaints.clone()
        });
        assert!(complaints.is_empty() || std::thread::panicking(), "the phone was misused: {complaints:?}");
    }
}
