//! A frame in coarse cells, to tell where two screens differ by more than noise or a blinking caret.

use screen::{Frame, Rect, Size};

const CELLS: Size = Size::new(256, 256);
/// Levels by which a cell may differ, for the noise of video.
const TOLERANCE: u8 = 12;
/// A caret is at most this many cells wide, once blurred.
const CARET: usize = 3;

#[derive(Clone)]
pub struct CoarseFrame {
    size: Size,
    cells: Frame,
}

impl CoarseFrame {
    pub(crate) fn at(frame: &Frame) -> Self {
        Self { size: frame.size(), cells: frame.resized(frame.size().fitted(CELLS)) }
    }

    /// One box for each band of rows that differ, top first, ignoring a caret.
    pub fn changes(&self, other: &Self) -> Vec<Rect> {
        let mut bands = self.bands(other);
        bands.retain(|band| band.width() > (CARET as f32 + 0.5) * self.cell());
        bands
    }

    /// Like `changes`, but includes changes as narrow as a caret.
    pub fn bands(&self, other: &Self) -> Vec<Rect> {
        if self.size != other.size {
            return vec![other.size.rect()];
        }
        let cell = self.cell();
        let mut bands: Vec<Rect> = vec![];
        for (y, (ours, theirs)) in self.cells.rows().zip(other.cells.rows()).enumerate() {
            let mut differing =
                (0..ours.len()).filter(|&at| ours[at].abs_diff(theirs[at]) > TOLERANCE).map(|at| at / 3);
            let Some(first) = differing.next() else { continue };
            let [x0, y0, x1, y1] = [first, y, differing.next_back().unwrap_or(first) + 1, y + 1]
                .map(|cells| cells as f32 * cell);
            let row = Rect::new(x0, y0, x1, y1);
            match bands.last_mut() {
                Some(band) if row.y0 - band.y1 < 1.5 * cell => *band = band.union(&row),
                _ => bands.push(row),
            }
        }
        bands
    }

    fn cell(&self) -> f32 {
        self.size.width as f32 / self.cells.size().width as f32
    }

    pub(crate) fn differs_in(&self, other: &Self, area: &Rect) -> bool {
        self.changes(other).iter().any(|band| band.intersection(area).area() > 0.0)
    }
}
