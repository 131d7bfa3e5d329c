//! A cheap digest of a frame, to tell whether a part of the screen is still what it was.
//!
//! Detection always lags the picture. So a box is shown, and may be clicked, only where the newest
//! picture still has the pixels in which it was found: in the same place, or scrolled.

use screen::{Frame, Rect, Size};

/// The minimum number of columns. Rows are not merged, so that a scrolled frame matches exactly.
const COLUMNS: usize = 64;
/// Levels of grey by which a cell may differ, for the noise of video.
const TOLERANCE: u8 = 14;
/// Rows above and below a box that must match too, so that a flat box is known by its edges.
const MARGIN: f32 = 3.0;

pub(super) struct CoarseFrame {
    size: Size,
    cell_width: usize,
    columns: usize,
    cells: Vec<u8>,
}

impl CoarseFrame {
    pub(super) fn of(frame: &Frame) -> Self {
        let (size, width) = (frame.size(), frame.size().width as usize);
        let cell_width = (width.min(size.height as usize) / COLUMNS).max(1);
        let sum = |values: &[u8]| values.iter().map(|&value| u32::from(value)).sum::<u32>();
        let mean = |cell: &[u8]| {
            // A run of fixed length is added up by one instruction.
            let (runs, rest) = cell.as_chunks::<16>();
            ((runs.iter().map(|run| sum(run)).sum::<u32>() + sum(rest)) as f32 / cell.len() as f32) as u8
        };
        let columns = width.div_ceil(cell_width);
        let mut cells = Vec::with_capacity(columns * size.height as usize);
        frame.rows().for_each(|row| cells.extend(row.chunks(3 * cell_width).map(mean)));
        Self { size, cell_width, columns, cells }
    }

    pub(super) fn is_unchanged(&self, bounds: &Rect, now: &Self) -> bool {
        self.matches(bounds, now, 0)
    }

    /// Where each of `boxes` is in `now`, if its pixels are still there.
    pub(super) fn follow<'a>(
        &'a self,
        boxes: impl Iterator<Item = Rect> + 'a,
        now: &'a Self,
    ) -> impl Iterator<Item = Option<Rect>> + 'a {
        let (reach, mut scrolled) = (self.size.height as i32 / 3, 0);
        boxes.map(move |bounds| {
            // Boxes scroll together, so the last one's shift is nearly always this one's too.
            let mut shifts =
                [0, scrolled].into_iter().chain((1..reach).flat_map(|distance| [-distance, distance]));
            let shift = shifts.find(|&shift| self.matches(&bounds, now, shift))?;
            scrolled = if shift == 0 { scrolled } else { shift };
            Some(Rect::new(bounds.x0, bounds.y0 + shift as f32, bounds.x1, bounds.y1 + shift as f32))
        })
    }

    /// Whether `now` has the pixels of `bounds`, `shift` rows further down.
    fn matches(&self, bounds: &Rect, now: &Self, shift: i32) -> bool {
        let height = self.size.height as i32;
        let (top, bottom) =
            (((bounds.y0 - MARGIN) as i32).max(0), ((bounds.y1 + MARGIN).ceil() as i32).min(height));
        if self.size != now.size || top + shift < 0 || bottom + shift > height {
            return false;
        }
        let end = (bounds.x1.ceil() as usize).div_ceil(self.cell_width).min(self.columns);
        let start = (bounds.x0 as usize / self.cell_width).min(end);
        let row = |y: i32| y as usize * self.columns + start..y as usize * self.columns + end;
        let same = |y| {
            self.cells[row(y)]
                .iter()
                .zip(&now.cells[row(y + shift)])
                .all(|(a, b)| a.abs_diff(*b) <= TOLERANCE)
        };
        // From the middle, where a mismatch shows soonest.
        let middle = top.midpoint(bottom);
        (middle..bottom).chain(top..middle).all(same)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUTTON: Rect = Rect::new(40.0, 300.0, 200.0, 340.0);
    const CLOCK: Rect = Rect::new(250.0, 10.0, 300.0, 30.0);

    fn coarse(background: u8, boxes: &[(Rect, u8)]) -> CoarseFrame {
        let mut frame = Frame::filled(Size::new(320, 640), [background; 3]);
        boxes.iter().for_each(|(bounds, grey)| frame.fill(bounds, [*grey; 3]));
        CoarseFrame::of(&frame)
    }

    #[test]
    fn a_box_lasts_as_long_as_its_own_pixels() {
        let before = coarse(250, &[(BUTTON, 60), (CLOCK, 0)]);
        let scrolled = Rect::new(40.0, 187.0, 200.0, 227.0);
        let cases = [
            ("another part changed", coarse(250, &[(BUTTON, 60), (CLOCK, 150)]), [Some(BUTTON), None]),
            ("noise", coarse(245, &[(BUTTON, 66), (CLOCK, 5)]), [Some(BUTTON), Some(CLOCK)]),
            ("scrolled", coarse(250, &[(scrolled, 60), (CLOCK, 0)]), [Some(scrolled), Some(CLOCK)]),
            ("dimmed", coarse(125, &[(BUTTON, 30), (CLOCK, 0)]), [None, None]),
            ("covered in its own colour", coarse(60, &[]), [None, None]),
            ("turned", CoarseFrame::of(&Frame::filled(Size::new(640, 320), [60; 3])), [None, None]),
        ];
        for (case, now, expected) in cases {
            assert_eq!(
                before.follow([BUTTON, CLOCK].into_iter(), &now).collect::<Vec<_>>(),
                expected,
                "{case}"
            );
            assert_eq!(before.is_unchanged(&BUTTON, &now), expected[0] == Some(BUTTON), "{case}");
        }
    }
}
