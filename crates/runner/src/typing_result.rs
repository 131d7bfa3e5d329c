//! Whether typed text arrived, from the screen before and after.

use std::sync::Arc;

use perception::{Echo, Perception, TextLine};
use screen::{Frame, Rect};

use crate::Error;
use crate::coarse::CoarseFrame;
use crate::watcher::Snapshot;

/// In fractions of the height.
const STATUS_BAR: f32 = 0.04;
/// As a fraction of the screen's width. Anything taller is not a line of a field.
const MAX_LINE: f32 = 0.15;

#[derive(Debug, PartialEq)]
pub(crate) enum TypingResult {
    Seen,
    /// The field shows dots, as for a password.
    Masked,
    /// The field shows this other text.
    Garbled(String),
    Missing,
    /// The field changed, but could not be read, for this reason.
    Unread(&'static str),
    /// The field cannot be seen, for this reason.
    Unseen(&'static str),
}

impl TypingResult {
    pub(crate) fn of(
        text: &str,
        [before, after]: [&Snapshot; 2],
        keyboard: Option<Rect>,
        perception: &Perception,
    ) -> Result<Self, Error> {
        let frame = &after.picture.frame;
        let Rect { x1: width, y1: height, .. } = frame.size().rect::<screen::Screen>();
        let page =
            frame.cropped(&Rect::new(0.0, 0.0, width, keyboard.map_or(height, |keyboard| keyboard.y0)));
        if device::is_black(&page) || device::is_black(frame) {
            return Ok(Self::Unseen("the screen is black, as a secure one is to any capture"));
        }
        let moves_by_itself = |band: &Rect| {
            let covers = |area: &Rect| area.grown(0.02 * width).intersection(band).area() > 0.8 * band.area();
            band.y1 < STATUS_BAR * height || before.motion.iter().chain(&after.motion).any(covers)
        };
        let typed = |mut bands: Vec<Rect>| {
            bands.retain(|band| !moves_by_itself(band));
            // In landscape, the field is drawn as part of the keyboard.
            Some(above(&bands, keyboard)).filter(|above| !above.is_empty()).unwrap_or(bands)
        };
        // One letter may be as narrow as a caret.
        let (bands, changes) =
            (typed(before.coarse.bands(&after.coarse)), typed(before.coarse.changes(&after.coarse)));
        let has_new_line = changes.iter().any(|band| band.height() < MAX_LINE * width);
        let is_code = text.contains(char::is_numeric) && !text.contains(' ');
        Ok(match perception.screen(frame.clone())?.echo(text, &bands)? {
            Echo::Text => Self::Seen,
            Echo::Dots => Self::Masked,
            _ if !text.contains(char::is_alphanumeric) && !bands.is_empty() => {
                Self::Unread("it has no words to read")
            }
            _ if changes.is_empty() => Self::Missing,
            _ if perception.unreadable(text).is_some() => Self::Unread("the text model cannot read it"),
            Echo::Doubtful => Self::Unread("the field cannot be read with certainty"),
            Echo::Garbled(said) => Self::Garbled(said),
            _ if is_code && has_gone(&before.picture.frame, &changes, perception)? => {
                Self::Unseen("the app left the page at the last character")
            }
            Echo::Illegible if has_new_line => Self::Unread("what came into the field cannot be read"),
            Echo::Illegible | Echo::Nothing => Self::Missing,
        })
    }
}

/// Whether most of a page's text has changed.
fn has_gone(page: &Arc<Frame>, changes: &[Rect], perception: &Perception) -> Result<bool, Error> {
    let mut lines = perception.screen(page.clone())?.lines()?;
    lines.retain(TextLine::is_legible);
    let gone = lines.iter().filter(|line| changes.iter().any(|band| band.contains(line.bounds.centre())));
    Ok(2 * gone.count() > lines.len())
}

/// The bands that differ, apart from the keyboard.
pub fn typed_into(before: &Frame, after: &Frame, keyboard: Option<Rect>) -> Vec<Rect> {
    above(&CoarseFrame::at(before).changes(&CoarseFrame::at(after)), keyboard)
}

fn above(bands: &[Rect], keyboard: Option<Rect>) -> Vec<Rect> {
    let floor = keyboard.map_or(f32::MAX, |keyboard| keyboard.y0);
    let above = bands.iter().filter(|band| band.y0 < floor);
    above.map(|band| Rect::new(band.x0, band.y0, band.x1, band.y1.min(floor))).collect()
}
