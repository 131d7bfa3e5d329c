//! Android's `input`.

use mockup::Key;
use screen::Point;

use super::Android;
use super::shell::Outcome;

const REJECTION: &str =
    "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission\n";

pub(super) fn run(words: &[&str], android: &mut Android) -> Option<Outcome> {
    if android.restricted {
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
        ["draganddrop", .., milliseconds]
            if milliseconds.parse::<u32>().ok()? < 4 * android.long_press.unwrap_or(400) =>
        {
            // The hold is taken out of that time, so the finger would jump over a quarter of the way.
            return None;
        }
        ["swipe" | "draganddrop", x0, y0, x1, y1, milliseconds] => {
            android.content.swipe(point(x0, y0)?, point(x1, y1)?, milliseconds.parse().ok()?)
        }
        ["text", text] if text.is_ascii() => type_text(&text.replace("%s", " "), android),
        ["keyevent", ref codes @ ..] if !codes.is_empty() => {
            codes.iter().try_for_each(|code| press(code, android))?
        }
        ["keycombination", "KEYCODE_CTRL_LEFT", "KEYCODE_A"] if !android.old => android.all_selected = true,
        _ => return None,
    }
    android.inputs.push(words.join(" "));
    android.unplugged |= words[0] == "tap" && std::mem::take(&mut android.drops_on_input);
    Some(Outcome::default())
}

/// A key goes by its name or its number.
fn press(code: &str, android: &mut Android) -> Option<()> {
    match code {
        "KEYCODE_WAKEUP" => android.asleep = false,
        "KEYCODE_DEL" | "67" if std::mem::take(&mut android.all_selected) => android.content.clear_text(),
        "KEYCODE_DEL" | "67" => android.content.press(Key::Backspace),
        // The caret is always at the end, so there is nothing to delete after it.
        "KEYCODE_UNKNOWN" | "KEYCODE_FORWARD_DEL" | "112" => {}
        "KEYCODE_VOLUME_UP" => {}
        "KEYCODE_BACK" | "KEYCODE_HOME" if android.apps.focus.is_some() => android.apps.focus = None,
        "KEYCODE_BACK" => android.content.press(Key::Back),
        "KEYCODE_HOME" => android.content.press(Key::Home),
        "KEYCODE_APP_SWITCH" => android.content.press(Key::Recents),
        "KEYCODE_ENTER" => android.content.press(Key::Enter),
        "KEYCODE_TAB" => android.content.press(Key::Tab),
        _ => return None,
    }
    Some(())
}

pub(super) fn type_text(text: &str, android: &mut Android) {
    android.typed += text;
    android.content.type_text(text);
}
