//! Android's `input`.

use mockup::Key;
use screen::Point;

use super::Android;
use super::shell::Outcome;

const REJECTION: &str =
    "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission\n";

pub(super) fn run(words: &[&str], android: &mut Android) -> Option<Outcome> {
    if android.rejects_input {
        return Some(Outcome {
            errors: REJECTION.into(),
            status: if android.old { 0 } else { 255 },
            out: vec![],
        });
    }
    let size = android.size();
    let within = |word: &str, end: u32| word.parse().ok().filter(|&at: &u32| at < end).map(|at| at as f32);
    let point = |x: &str, y: &str| Some(Point::new(within(x, size.width)?, within(y, size.height)?));
    match *words {
        ["tap", x, y] => android.content.tap(point(x, y)?),
        ["swipe", x0, y0, x1, y1, milliseconds] => {
            android.content.swipe(point(x0, y0)?, point(x1, y1)?, milliseconds.parse().ok()?)
        }
        ["text", text] if text.is_ascii() => type_text(&text.replace("%s", " "), android),
        ["keyevent", "KEYCODE_WAKEUP"] => android.asleep = false,
        ["keyevent", "KEYCODE_UNKNOWN"] => {}
        ["keyevent", code] => android.content.press(match code.strip_prefix("KEYCODE_")? {
            "BACK" => Key::Back,
            "HOME" => Key::Home,
            "APP_SWITCH" => Key::Recents,
            "ENTER" => Key::Enter,
            "DEL" => Key::Backspace,
            "TAB" => Key::Tab,
            _ => return None,
        }),
        _ => return None,
    }
    android.inputs.push(words.join(" "));
    Some(Outcome::default())
}

pub(super) fn type_text(text: &str, android: &mut Android) {
    android.typed += text;
    android.content.type_text(text);
}
