//! A page of given words, for the tests of what is read.

use screen::{Frame, Size};

use crate::Theme;
use crate::canvas::{Canvas, Style};
use crate::shapes::Area;

const MARGIN: f32 = 16.0;
const ROW: f32 = 26.0;

/// A row is a text, or two with ` | ` between them. `---` is a rule, and `===` a placeholder's grey bar.
pub fn text_page(size: Size, theme: Theme, rows: &[&str]) -> Frame {
    let mut canvas = Canvas::new(size, theme.palette());
    let style = Style::new(16.0, canvas.palette.ink);
    let line = canvas.palette.line;
    let right = canvas.whole.x1 - MARGIN;
    for (index, row) in rows.iter().enumerate() {
        let y = 70.0 + ROW * index as f32;
        match *row {
            "---" => canvas.fill(Area::new(MARGIN, y, right, y + 1.0), 0.0, line),
            "===" => canvas.fill(Area::new(MARGIN, y - 8.0, right, y + 8.0), 4.0, line),
            _ => {
                let (name, value) = row.split_once(" | ").unwrap_or((row, ""));
                canvas.write(name, MARGIN, y, style);
                canvas.write(value, right, y, style.right());
            }
        }
    }
    canvas.paint()
}
