//! Android's own programs, printing what real phones print.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use screen::Frame;

use super::shell::Outcome;
use super::{Android, Shared, apps, input, log, windows};

pub(super) const PANEL: &str = "4619827259835644672";
const DEFAULT_KEYBOARD: &str = "com.android.inputmethod.latin/.LatinIME";
const ADB_KEYBOARD: &str = "com.android.adbkeyboard/.AdbIME";

/// Nothing, if a phone has no such command.
pub(super) fn run(words: &[&str], shared: &Shared) -> Option<Outcome> {
    match words {
        ["input", words @ ..] => shared.change(|android| input::run(words, android)),
        ["screencap", options @ ..] => screencap(options, &shared.lock()),
        ["settings", "get", "secure", "long_press_timeout"] => {
            Some(Outcome::printing(format!("{}\n", shared.lock().long_press.unwrap_or(400))))
        }
        ["settings", "put", ..] | ["dumpsys", "package", ..] => {
            shared.change(|android| apps::run(words, android))
        }
        ["ime" | "settings", ..] | ["am", "broadcast", ..] => {
            shared.change(|android| keyboard(words, android)).map(Outcome::printing)
        }
        ["am" | "pm" | "cmd", ..] => shared.change(|android| apps::run(words, android)),
        ["logcat", options @ ..] => log::logcat(options, &mut shared.lock()),
        ["uiautomator" | "cat" | "rm", ..] => windows::uiautomator(words, &mut shared.lock()),
        _ => report(words, &shared.lock()).map(Outcome::printing),
    }
}

fn report(words: &[&str], android: &Android) -> Option<String> {
    let (size, turns) = (android.size(), android.quarter_turns);
    let natural = if turns % 2 == 1 { size.turned() } else { size };
    let (width, height) = (natural.width, natural.height);
    let viewport = |id: u8, panel: &str| {
        format!(
            "DisplayViewport{{type=INTERNAL, valid=true, isActive={}, displayId={id}, uniqueId='local:{panel}', physicalPort={id}, \
             orientation={}, logicalFrame=Rect(0, 0 - {}, {})}}",
            id == 0,
            if id == 0 { turns } else { 0 },
            size.width,
            size.height
        )
    };
    Some(match words {
        ["wm", "size"] if android.size_overridden => {
            format!("Physical size: {}x{}\nOverride size: {width}x{height}\n", 2 * width, 2 * height)
        }
        ["wm", "size"] => format!("Physical size: {width}x{height}\n"),
        ["dumpsys", "display"] => {
            let dark = if android.foldable { viewport(1, "7") + ", " } else { String::new() };
            format!(
                "DISPLAY MANAGER (dumpsys display)\n  mSafeMode=false\n  mViewports=[{dark}{}]\n",
                viewport(0, PANEL)
            )
        }
        ["dumpsys", "power"] => {
            format!(
                "POWER MANAGER (dumpsys power)\n  {}={}\n  mWakefulnessChanging=false\n",
                if android.samsung { "getWakefulnessLocked()" } else { "mWakefulness" },
                if android.asleep { "Asleep" } else { "Awake" }
            )
        }
        ["dumpsys", "window"] => windows::all(android),
        ["dumpsys", "window", "InputMethod"] => windows::input_method(android),
        ["getprop", "ro.product.manufacturer"] => "Tapsight\n".into(),
        ["getprop", "ro.product.model"] => "Stand-in\n".into(),
        ["getprop", "ro.build.version.sdk"] => if android.old { "26\n" } else { "34\n" }.into(),
        _ => return None,
    })
}

fn screencap(options: &[&str], android: &Android) -> Option<Outcome> {
    let (named, png) = match options {
        [] => (false, false),
        ["-p"] => (false, true),
        ["-d", PANEL] => (true, false),
        ["-d", PANEL, "-p"] => (true, true),
        _ => return None,
    };
    let frame =
        if android.foldable && !named { Frame::filled(android.size(), [0; 3]) } else { android.screen() };
    let mut out =
        if android.foldable { b"[Warning] Multiple displays were found\n".to_vec() } else { vec![] };
    if png {
        out.extend(frame.to_png());
    } else {
        let header = [frame.size().width, frame.size().height, 1, 1];
        out.extend(header[..if android.old { 3 } else { 4 }].iter().flat_map(|word| word.to_le_bytes()));
        out.extend(frame.rgb().as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]));
    }
    Some(Outcome {
        errors: "libc: a line that must not get into the picture\n".into(),
        ..Outcome::printing(out)
    })
}

fn keyboard(words: &[&str], android: &mut Android) -> Option<String> {
    let installed = android.has_adb_keyboard;
    match words {
        ["ime", "list", "-a", "-s"] => {
            return Some(format!("{DEFAULT_KEYBOARD}\n{}", if installed { ADB_KEYBOARD } else { "" }));
        }
        ["settings", "get", "secure", "default_input_method"] => {
            return Some(format!(
                "{}\n",
                if android.uses_adb_keyboard { ADB_KEYBOARD } else { DEFAULT_KEYBOARD }
            ));
        }
        ["ime", "list", "-s"] => {
            return Some(format!(
                "{DEFAULT_KEYBOARD}\n{}",
                if android.enables_adb_keyboard { ADB_KEYBOARD } else { "" }
            ));
        }
        ["ime", verb @ ("enable" | "disable"), ADB_KEYBOARD] if installed => {
            android.enables_adb_keyboard = *verb == "enable"
        }
        ["ime", "set", ADB_KEYBOARD] if android.enables_adb_keyboard => android.uses_adb_keyboard = true,
        ["ime", "set", DEFAULT_KEYBOARD] => android.uses_adb_keyboard = false,
        ["am", "broadcast", "-a", "ADB_INPUT_B64", "--es", "msg", encoded] if android.uses_adb_keyboard => {
            input::type_text(&String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?, android);
        }
        _ => return None,
    }
    Some(String::new())
}
