//! Touches, keys and text, by Android's `input`.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use screen::{Point, Rect, Scaling, Screen};

use super::link::AdbPhone;
use super::shell::quote;
use super::status::Display;
use crate::strokes::{self, Stroke};
use crate::{Controls, Error, Geometry, Gesture, Key, Touches};

/// Above the default time that Android waits for a long press.
const LONG_PRESS: Duration = Duration::from_millis(800);
/// Keeps each command well under the 4 KB that old phones take.
const CHARACTERS_PER_COMMAND: usize = 200;
const TIME_PER_CHARACTER: Duration = Duration::from_millis(50);
const ADB_KEYBOARD: &str = "com.android.adbkeyboard/.AdbIME";
/// Android reports no moment at which a keyboard has attached to the field, or has had its text.
const KEYBOARD_SETTLES: &str = "sleep 0.6";

impl Touches for AdbPhone {
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), Error> {
        self.link.reachable()?;
        // The watch on the phone can be a second behind a rotation, so ask again.
        if Display::read(&self.shell)?.geometry(geometry.frame) != geometry {
            return Err(Error::GeometryChanged);
        }
        let (command, work) = match gesture {
            Gesture::Tap(point) => (format!("tap {}", on_display(point, geometry)?), Duration::ZERO),
            Gesture::LongPress(point) => (swipe(point, point, LONG_PRESS, geometry)?, LONG_PRESS),
            Gesture::Swipe { from, to, duration } => (swipe(from, to, duration, geometry)?, duration),
        };
        self.shell.run(&format!("input {command}"), work).map(drop)
    }
}

fn swipe(from: Point, to: Point, duration: Duration, geometry: Geometry) -> Result<String, Error> {
    Ok(format!(
        "swipe {} {} {}",
        on_display(from, geometry)?,
        on_display(to, geometry)?,
        duration.as_millis()
    ))
}

/// A video of another shape than the display holds it in the middle, between black bars.
fn on_display(point: Point, Geometry { frame, display, .. }: Geometry) -> Result<String, Error> {
    let (whole, fitted) = (frame.rect::<Screen>(), display.fitted(frame));
    let content = Rect::around(whole.centre(), fitted.width as f32, fitted.height as f32);
    if !content.grown(1.0).contains(point) {
        return Err(Error::OutsideScreen);
    }
    let Point { x, y, .. } = Scaling::<Screen, _>::new(display.rect(), content).point(point);
    Ok(format!("{} {}", (x as u32).min(display.width - 1), (y as u32).min(display.height - 1)))
}

impl Controls for AdbPhone {
    fn press(&self, key: Key) -> Result<(), Error> {
        let code = match key {
            Key::Back => "BACK",
            Key::Home => "HOME",
            Key::Recents => "APP_SWITCH",
            Key::Enter => "ENTER",
            Key::Backspace => "DEL",
            Key::Tab => "TAB",
        };
        self.link.reachable()?;
        self.shell.text(&format!("input keyevent KEYCODE_{code}")).map(drop)
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        let strokes = strokes::split(text)?;
        self.link.reachable()?;
        let beyond_input = |stroke: &Stroke| match stroke {
            Stroke::Text(run) => run.chars().find(|letter| !(' '..='~').contains(letter)),
            Stroke::Key(_) => None,
        };
        match strokes.iter().find_map(beyond_input) {
            None => self.send(&strokes, |piece| format!("input text {}", quote(&piece.replace(' ', "%s")))),
            Some(letter) => self.type_by_keyboard(&strokes, letter),
        }
    }
}

impl AdbPhone {
    fn send(&self, strokes: &[Stroke], command: impl Fn(&str) -> String) -> Result<(), Error> {
        strokes.iter().try_for_each(|stroke| match stroke {
            Stroke::Key(key) => self.press(*key),
            Stroke::Text(run) => pieces(run).iter().try_for_each(|piece| {
                self.shell.run(&command(piece), TIME_PER_CHARACTER * piece.len() as u32).map(drop)
            }),
        })
    }

    /// Through ADBKeyBoard, which takes any text by broadcast. The user's keyboard is put back.
    fn type_by_keyboard(&self, strokes: &[Stroke], needed_for: char) -> Result<(), Error> {
        if !self.shell.text("ime list -a -s")?.contains(ADB_KEYBOARD) {
            return Err(Error::Untypable(needed_for));
        }
        let usual = self.shell.text("settings get secure default_input_method")?;
        self.shell.text(&format!("ime enable {ADB_KEYBOARD}"))?;
        self.shell.text(&format!("ime set {ADB_KEYBOARD}"))?;
        let broadcast = |piece: &str| {
            format!("am broadcast -a ADB_INPUT_B64 --es msg {}", quote(&BASE64_STANDARD.encode(piece)))
        };
        let typed = self.shell.text(KEYBOARD_SETTLES).and_then(|_| self.send(strokes, broadcast));
        let restored = self.shell.text(&format!("{KEYBOARD_SETTLES}; ime set {}", quote(usual.trim())));
        typed.and(restored.map(drop))
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use screen::Size;

    #[test]
    fn points_of_a_smaller_video_with_bars_land_on_the_display() {
        let geometry =
            Geometry { frame: Size::new(720, 1280), display: Size::new(1080, 2400), quarter_turns: 0 };
        let at = |x, y| on_display(Point::new(x, y), geometry);
        assert_eq!(at(360.0, 640.0).unwrap(), "540 1200");
        assert_eq!(at(72.0, 0.0).unwrap(), "0 0");
        assert_eq!(at(648.0, 1280.0).unwrap(), "1079 2399");
        assert_eq!(at(30.0, 640.0), Err(Error::OutsideScreen));
        assert_eq!(at(f32::NAN, 640.0), Err(Error::OutsideScreen));
    }
}
