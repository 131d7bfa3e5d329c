//! A frame in a few cells of grey, to tell near-duplicates without opening their pictures.

use base64::prelude::{BASE64_STANDARD, Engine};
use screen::{Frame, Rect, Scaling, Screen, Size};
use serde::{Deserialize, Serialize};

const CELLS: Size = Size::new(24, 24);
/// Levels by which a cell may differ, for the noise of video.
const TOLERANCE: u8 = 6;
/// A clock, a caret or a toggle changes no more cells than this.
const MAX_CHANGED: usize = 10;

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Fingerprint(Vec<u8>);

impl Fingerprint {
    pub(super) fn of(frame: &Frame) -> Self {
        let grey = |pixel: &[u8]| (pixel.iter().copied().map(u16::from).sum::<u16>() / 3) as u8;
        Self(frame.resized(CELLS).rgb().chunks_exact(3).map(grey).collect())
    }

    /// Whether frames of `size` are nearly the same, and quite the same in `places`.
    pub(super) fn is_near(&self, other: &Self, size: Size, places: &[Rect]) -> bool {
        let changed =
            (0..).zip(self.0.iter().zip(&other.0)).filter(|(_, (a, b))| a.abs_diff(**b) > TOLERANCE);
        let is_in_a_place = |cell: u32| {
            let [x, y] = [cell % CELLS.width, cell / CELLS.width].map(|index| index as f32);
            let cell =
                Scaling::<_, Screen>::new(size.rect(), CELLS.rect()).rect(&Rect::new(x, y, x + 1.0, y + 1.0));
            places.iter().any(|place| place.intersection(&cell).area() > 0.0)
        };
        changed.clone().nth(MAX_CHANGED).is_none() && !changed.map(|(cell, _)| cell).any(is_in_a_place)
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> Self {
        BASE64_STANDARD.encode(fingerprint.0)
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let cells = BASE64_STANDARD
            .decode(text)
            .ok()
            .filter(|cells| cells.len() as u32 == CELLS.width * CELLS.height);
        cells.map(Self).ok_or("the fingerprint is damaged")
    }
}
