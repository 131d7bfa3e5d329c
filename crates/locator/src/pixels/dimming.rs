//! Tells a dialog, a drawer or a sheet by the shade that it casts on all else.

use screen::{Frame, Rect};

/// No colour is this bright under a scrim, and in a dark theme the plain text is brighter.
const LIT: u8 = 186;
/// The least step from a panel down to the shade.
const STEP: u8 = 6;
/// The status and navigation bars, in fractions of the height. They can stay lit.
const BARS: (f32, f32) = (0.05, 0.075);
const SAMPLES: usize = 360;

/// The panel that holds all that is bright, if it stands out from something darker.
/// A dark theme has none: its bright text is all over, with no edge around it.
pub(crate) fn lit_panel(frame: &Frame) -> Option<Rect> {
    let (width, height) = (frame.size().width as usize, frame.size().height as usize);
    let pitch = (width.min(height) / SAMPLES).max(1);
    let top = (BARS.0 * height as f32) as usize;
    let (columns, rows) = (width / pitch, ((1.0 - BARS.0 - BARS.1) * height as f32) as usize / pitch);
    let value = |x: usize, y: usize| {
        let at = 3 * ((top + y * pitch) * width + x * pitch);
        frame.rgb()[at].max(frame.rgb()[at + 1]).max(frame.rgb()[at + 2])
    };
    let lit_row = |&y: &usize| (0..columns).any(|x| value(x, y) >= LIT);
    let (y0, y1) = ((0..rows).find(lit_row)?, (0..rows).rfind(lit_row)?);
    let lit_column = |&x: &usize| (y0..=y1).any(|y| value(x, y) >= LIT);
    let (x0, x1) = ((0..columns).find(lit_column)?, (0..columns).rfind(lit_column)?);

    // From the bright part outwards, the first line that is darker than the one within, nearly all along.
    let falls = |along: (usize, usize), step: &dyn Fn(usize) -> (u8, u8)| {
        let falling =
            (along.0..=along.1).map(step).filter(|(inner, outer)| inner.saturating_sub(*outer) >= STEP);
        falling.count() * 5 > (along.1 - along.0) * 4
    };
    let column_falls = |inner, outer| falls((y0, y1), &|y| (value(inner, y), value(outer, y)));
    let row_falls = |inner, outer| falls((x0, x1), &|x| (value(x, inner), value(x, outer)));
    let left = (2..=x0).rev().find(|&x| column_falls(x, x - 2));
    let right = (x1..columns.saturating_sub(2)).find(|&x| column_falls(x, x + 2));
    let above = (2..=y0).rev().find(|&y| row_falls(y, y - 2));
    let below = (y1..rows.saturating_sub(2)).find(|&y| row_falls(y, y + 2));

    let across = |x: Option<usize>, edge: usize| x.map_or(edge, |x| x * pitch) as f32;
    let down = |y: Option<usize>, edge: usize| y.map_or(edge, |y| top + y * pitch) as f32;
    let panel = Rect::new(across(left, 0), down(above, 0), across(right, width), down(below, height));
    // With an edge below and no other, it is a title bar.
    (left.or(right).or(above).is_some() && panel.area() > 0.03 * (width * height) as f32).then_some(panel)
}
