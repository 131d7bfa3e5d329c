//! Tries all that Tapsight assumes of a phone, with the commands that a run uses. It touches nothing.

use std::time::{Duration, Instant};

use device::CheckResult::{self, Broken, Lacking, Works};
use device::{Check, is_black};
use serde::{Deserialize, Serialize};

use crate::recording::{Options, Recording, Update};
use crate::screencap::{self, Encoding};
use crate::shell::Shell;
use crate::status::{Display, Status};
use crate::transcript::Transcript;
use crate::{Adb, Error, Exchange, hierarchy, logcat, typing, windows};

const VIDEO_TIMEOUT: Duration = Duration::from_secs(5);
const PROPERTIES: [&str; 2] = ["ro.product.manufacturer", "ro.product.model"];

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkup {
    pub checks: Vec<Check>,
    /// Without personal data.
    pub replies: Vec<Exchange>,
}

type Outcome = Result<(CheckResult, String), Error>;
type Probe = fn(&Shell, Display) -> Outcome;

pub(crate) fn run(adb: &Adb, serial: &str) -> Checkup {
    let transcript = Transcript::default();
    let shell = Shell::new(adb.clone(), serial).noting(transcript.clone());
    let check = |subject: &str, outcome: Outcome| {
        let (result, message) = outcome.unwrap_or_else(|error| (Broken, error.to_string()));
        Check { subject: subject.into(), result, message }
    };
    let status = Status::read(&shell);
    let mut checks = vec![check("display", status.clone().map(describe))];
    let probes: [(&str, Probe); 8] = [
        ("android", android),
        ("stills", stills),
        ("video", video),
        ("input", input),
        ("foreground", foreground),
        ("keyboard", keyboard),
        ("log", log),
        ("hierarchy", views),
    ];
    if let Ok(Status { display, .. }) = status {
        // In parallel, since on a slow phone each check runs to its time-out.
        std::thread::scope(|scope| {
            let shell = &shell;
            let running =
                probes.map(|(subject, probe)| scope.spawn(move || check(subject, probe(shell, display))));
            checks.extend(
                running.map(|probe| probe.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
            );
        });
    }
    Checkup { checks, replies: transcript.anonymous() }
}

fn describe(Status { display, awake, locked }: Status) -> (CheckResult, String) {
    let Display { size, quarter_turns, .. } = display;
    let shape =
        format!("{}x{}, turned by {} degrees", size.width, size.height, 90 * u32::from(quarter_turns));
    match (awake, locked) {
        (true, false) => (Works, shape),
        (false, _) => (Broken, format!("{shape}, and asleep. Wake the phone, and check again")),
        (_, true) => (Broken, format!("{shape}, and locked. Unlock it, or turn its screen lock off")),
    }
}

fn android(shell: &Shell, _: Display) -> Outcome {
    /// Android 7, which brought `cmd`.
    const MIN_API: u32 = 24;
    let names = PROPERTIES.map(|name| shell.text(&format!("getprop {name}")).unwrap_or_default());
    let (name, level) = (names.each_ref().map(|name| name.trim()).join(" "), shell.api_level()?);
    let phone = format!("{name} API level {level}").trim().to_owned();
    Ok(match level >= MIN_API {
        true => (Works, phone),
        false => (Broken, format!("{phone}, which cannot launch or install apps. Use Android 7 or later")),
    })
}

fn stills(shell: &Shell, display: Display) -> Outcome {
    let began = Instant::now();
    let take = |encoding| screencap::take(shell, display, encoding);
    let frame = take(Encoding::Raw).or_else(|_| take(Encoding::Png))?;
    let (size, took) = (frame.size(), began.elapsed().as_millis());
    let still = format!("{}x{} in {took} ms", size.width, size.height);
    let is_turned = (size.width > size.height) != (display.size.width > display.size.height);
    Ok(if is_black(&frame) {
        (Broken, format!("{still}, but black, as a secure screen is. Go to the home screen, and check again"))
    } else if is_turned {
        (Broken, format!("{still}, which is not how the phone says that it is turned. Hold it upright"))
    } else {
        (Works, still)
    })
}

fn video(shell: &Shell, display: Display) -> Outcome {
    let options = Options::for_display(shell, display);
    let first_frame = |options: Options| {
        let mut recording = Recording::start(shell, options).ok()?;
        while recording.began.elapsed() < VIDEO_TIMEOUT {
            if let Update::Frame(frame) = recording.next(VIDEO_TIMEOUT / 20, VIDEO_TIMEOUT / 20).ok()? {
                return Some(frame.size());
            }
        }
        None
    };
    if let Some(size) = first_frame(options).or_else(|| first_frame(options.at_any_size()?)) {
        return Ok((Works, format!("{}x{}", size.width, size.height)));
    }
    // Run it again to get its error message.
    let server_message =
        shell.attempt(&format!("timeout 2 {} >/dev/null", options.command()), Duration::ZERO)?.words();
    let server_message =
        server_message.trim().lines().next().map(|line| format!(" ({line})")).unwrap_or_default();
    let fix =
        "The mirror shows stills, and tests run all the same. Close other programs that record the screen";
    Ok((Lacking, format!("none came{server_message}. {fix}")))
}

fn input(shell: &Shell, _: Display) -> Outcome {
    shell.text("input keyevent KEYCODE_UNKNOWN").map(|_| (Works, "it takes a key that means nothing".into()))
}

fn foreground(shell: &Shell, _: Display) -> Outcome {
    let focus = windows::Focus::read(shell)?;
    Ok(match (focus.package(), focus.app()) {
        (Some(_), Some(_)) => (Works, "an app is in front".into()),
        (Some(_), None) => (Works, "the launcher or the system is in front".into()),
        (None, _) => {
            let fix = "Start each test with `launch`. Exploring needs this, so please send a report";
            (Lacking, format!("it does not say which app is in front. {fix}"))
        }
    })
}

fn keyboard(shell: &Shell, display: Display) -> Outcome {
    let place = match windows::keyboard(shell, display.geometry(display.size))? {
        Some(area) => format!("it is up, from row {:.0} down", area.y0),
        None => "it is not up".into(),
    };
    Ok(match typing::has_adb_keyboard(shell)? {
        true => (Works, format!("{place}, and any text can be typed")),
        false => {
            (Lacking, format!("{place}, and only ASCII can be typed. {}", crate::error::GET_ADB_KEYBOARD))
        }
    })
}

/// Only the crash events of this moment are read, never what apps have logged.
fn log(shell: &Shell, _: Display) -> Outcome {
    logcat::failure(shell, &logcat::mark(shell)?, None).map(|_| (Works, "crashes can be watched".into()))
}

fn views(shell: &Shell, display: Display) -> Outcome {
    Ok(match hierarchy::dump(shell, display.geometry(display.size)) {
        Some(nodes) => (Works, format!("{} views", nodes.len())),
        None => {
            let fix = "Only exports and Review use them. Stop Appium or Maestro, and show a screen at rest";
            (Lacking, format!("it gives no views. {fix}"))
        }
    })
}
