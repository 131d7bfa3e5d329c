//! Gestures, keys and text.

use std::time::Duration;

use screen::Point;

use crate::Error;

pub const MAX_TEXT_CHARS: usize = 5000;

/// In pixels of the picture that it was aimed at. A drag holds, moves and drops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Point),
    DoubleTap(Point),
    LongPress(Point),
    Swipe { from: Point, to: Point, duration: Duration },
    Drag { from: Point, to: Point },
}

impl Gesture {
    /// Where the finger comes down.
    pub fn start(self) -> Point {
        match self {
            Self::Tap(point) | Self::DoubleTap(point) | Self::LongPress(point) => point,
            Self::Swipe { from, .. } | Self::Drag { from, .. } => from,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Back,
    Home,
    Recents,
    Enter,
    Backspace,
    Tab,
    Escape,
    Menu,
    Up,
    Down,
    Left,
    Right,
    Select,
    VolumeUp,
    VolumeDown,
    PlayPause,
    NextTrack,
    PreviousTrack,
    Power,
}

/// Text is typed as runs of characters, with a key for each line break and tab.
#[derive(Debug, PartialEq)]
pub enum Keystroke<'a> {
    Text(&'a str),
    Key(Key),
}

pub fn keystrokes(text: &str) -> Result<Vec<Keystroke<'_>>, Error> {
    if text.chars().nth(MAX_TEXT_CHARS).is_some() {
        return Err(Error::TextTooLong);
    }
    let mut strokes = Vec::new();
    for part in text.split_inclusive(['\n', '\t']) {
        let run = part.trim_end_matches(['\r', '\n', '\t']);
        strokes.extend((!run.is_empty()).then_some(Keystroke::Text(run)));
        strokes.extend(part.ends_with('\n').then_some(Keystroke::Key(Key::Enter)));
        strokes.extend(part.ends_with('\t').then_some(Keystroke::Key(Key::Tab)));
    }
    Ok(strokes)
}

#[cfg(test)]
mod tests {
    use super::Key::{Enter, Tab};
    use super::{Keystroke::*, *};

    #[test]
    fn line_breaks_of_any_system_and_tabs_are_keys() {
        assert_eq!(
            keystrokes("a\r\n\nb\tc").unwrap(),
            [Text("a"), Key(Enter), Key(Enter), Text("b"), Key(Tab), Text("c")]
        );
    }

    #[test]
    fn too_much_is_refused() {
        assert!(keystrokes(&"é".repeat(MAX_TEXT_CHARS)).is_ok());
        assert_eq!(keystrokes(&"é".repeat(MAX_TEXT_CHARS + 1)), Err(Error::TextTooLong));
    }
}
