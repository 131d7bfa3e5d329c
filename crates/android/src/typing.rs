//! Keys and text, by Android's `input` or by ADBKeyBoard.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use device::{Key, Keystroke, keystrokes};

use crate::Error;
use crate::error::GET_ADB_KEYBOARD;
use crate::shell::{Shell, quote};

/// Keeps each command well under the 4 KB that old phones take.
const CHARACTERS_PER_COMMAND: usize = 200;
const TIME_PER_CHARACTER: Duration = Duration::from_millis(50);
const ADB_KEYBOARD: &str = "com.android.adbkeyboard/.AdbIME";
/// Android does not report when a keyboard has attached to a field or received its text.
const KEYBOARD_SETTLES: &str = "sleep 0.6";
/// Android 13, from which `input` holds Ctrl down for the next key.
const SELECTS_ALL_FROM: u32 = 33;
/// How far an older phone deletes on either side of the caret.
const DELETIONS: usize = 200;

pub(crate) fn press(shell: &Shell, key: Key) -> Result<(), Error> {
    let code = match key {
        Key::Back => "BACK",
        Key::Home => "HOME",
        Key::Recents => "APP_SWITCH",
        Key::Enter => "ENTER",
        Key::Backspace => "DEL",
        Key::Tab => "TAB",
        Key::Escape => "ESCAPE",
        Key::Menu => "MENU",
        Key::Up => "DPAD_UP",
        Key::Down => "DPAD_DOWN",
        Key::Left => "DPAD_LEFT",
        Key::Right => "DPAD_RIGHT",
        Key::Select => "DPAD_CENTER",
        Key::VolumeUp => "VOLUME_UP",
        Key::VolumeDown => "VOLUME_DOWN",
        Key::PlayPause => "MEDIA_PLAY_PAUSE",
        Key::NextTrack => "MEDIA_NEXT",
        Key::PreviousTrack => "MEDIA_PREVIOUS",
        Key::Power => "POWER",
    };
    shell.text(&format!("input keyevent KEYCODE_{code}")).map(drop)
}

pub(crate) fn clear(shell: &Shell) -> Result<(), Error> {
    if shell.api_level()? >= SELECTS_ALL_FROM {
        shell.text("input keycombination KEYCODE_CTRL_LEFT KEYCODE_A")?;
        return press(shell, Key::Backspace);
    }
    // Backspace and Delete by number, since their names would not fit in a command.
    let command = format!("input keyevent{}", " 67 112".repeat(DELETIONS));
    shell.run(&command, TIME_PER_CHARACTER * 2 * DELETIONS as u32).map(drop)
}

pub(crate) struct Plan<'a> {
    strokes: Vec<Keystroke<'a>>,
    needs_keyboard: bool,
}

pub(crate) fn plan<'a>(shell: &Shell, text: &'a str) -> Result<Plan<'a>, Error> {
    let strokes = keystrokes(text)?;
    let beyond_input = strokes.iter().find_map(|stroke| match stroke {
        Keystroke::Text(run) => run.chars().find(|letter| !(' '..='~').contains(letter)),
        Keystroke::Key(_) => None,
    });
    match beyond_input {
        Some(letter) if !has_adb_keyboard(shell)? => {
            let limit = "adb types only ASCII, and not";
            Err(device::Error::CannotType { limit, what: format!("{letter:?}"), fix: GET_ADB_KEYBOARD }
                .into())
        }
        _ => Ok(Plan { strokes, needs_keyboard: beyond_input.is_some() }),
    }
}

pub(crate) fn has_adb_keyboard(shell: &Shell) -> Result<bool, Error> {
    Ok(shell.text("ime list -a -s")?.contains(ADB_KEYBOARD))
}

pub(crate) fn type_text(shell: &Shell, Plan { strokes, needs_keyboard }: Plan) -> Result<(), Error> {
    if needs_keyboard {
        type_by_keyboard(shell, &strokes)
    } else {
        send(shell, &strokes, |piece| format!("input text {}", quote(&piece.replace(' ', "%s"))))
    }
}

fn send(shell: &Shell, strokes: &[Keystroke], command: impl Fn(&str) -> String) -> Result<(), Error> {
    // The phone's error may repeat the text, which may be a secret.
    let discreet = |error| match error {
        Error::Failed { program, .. } => {
            Error::Failed { program, server_message: "it did not take the text".into() }
        }
        error => error,
    };
    strokes.iter().try_for_each(|stroke| match stroke {
        Keystroke::Key(key) => press(shell, *key),
        Keystroke::Text(run) => pieces(run).iter().try_for_each(|piece| {
            shell.run(&command(piece), TIME_PER_CHARACTER * piece.len() as u32).map(drop).map_err(discreet)
        }),
    })
}

/// Through ADBKeyBoard, which takes any text by broadcast. The user's keyboards are left as they were.
fn type_by_keyboard(shell: &Shell, strokes: &[Keystroke]) -> Result<(), Error> {
    let usual = shell.text("settings get secure default_input_method")?;
    let mut restore = vec![KEYBOARD_SETTLES.to_owned()];
    // It is `null` on a phone that has never shown a keyboard.
    restore.extend(usual.contains('/').then(|| format!("ime set {}", quote(usual.trim()))));
    if !shell.text("ime list -s")?.contains(ADB_KEYBOARD) {
        shell.text(&format!("ime enable {ADB_KEYBOARD}"))?;
        restore.push(format!("ime disable {ADB_KEYBOARD}"));
    }
    let broadcast = |piece: &str| {
        format!("am broadcast -a ADB_INPUT_B64 --es msg {}", quote(&BASE64_STANDARD.encode(piece)))
    };
    let selected = shell.text(&format!("ime set {ADB_KEYBOARD} && {KEYBOARD_SETTLES}"));
    let typed = selected.and_then(|_| send(shell, strokes, broadcast));
    typed.and(shell.text(&restore.join("; ")).map(drop))
}

/// Short pieces, also cut within each `%s`, which `input text` would turn into a space.
fn pieces(run: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for letter in run.chars() {
        match pieces.last_mut() {
            Some(piece)
                if piece.len() < CHARACTERS_PER_COMMAND && !(letter == 's' && piece.ends_with('%')) =>
            {
                piece.push(letter)
            }
            _ => pieces.push(letter.into()),
        }
    }
    pieces
}
