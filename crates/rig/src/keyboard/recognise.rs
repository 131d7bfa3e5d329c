//! Returns whether the keyboard is up, and on which page, by its edges. They are the same in either theme.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use screen::{Frame, Rect, Scaling, Shares, Size};

use super::{KeyRow, Keyboard, Page, PageName};

/// Fine enough to tell a capital from its small letter.
const FINE: Size = Size::new(280, 160);
/// Edges are summed in cells of this many pixels each way, so that being a little off does no harm.
const CELL: usize = 2;
/// From the middle of a row of keys to its edge, in fractions of the screen's height.
const HALF_A_KEY: f32 = 0.025;
const MIN_CORRELATION: f32 = 0.7;

pub(crate) struct Recogniser(Vec<(PageName, Rect<Shares>, Vec<f32>)>);

impl Page {
    /// Learns the page that `screen` shows.
    pub fn new(screen: &Frame, rows: Vec<KeyRow>) -> Self {
        let heights = || rows.iter().flat_map(|row| [row.first.y, row.last.y]);
        let span = [
            heights().reduce(f32::min).unwrap_or(0.7) - HALF_A_KEY,
            heights().reduce(f32::max).unwrap_or(1.0) + HALF_A_KEY,
        ];
        let span = span.map(|share| share.clamp(0.0, 1.0));
        Self { rows, span, picture: BASE64_STANDARD.encode(cut(screen, &area(span)).to_jpeg(FINE, 80)) }
    }
}

impl Recogniser {
    pub(crate) fn new(keyboard: &Keyboard) -> Self {
        let known = |(name, page): (&PageName, &Page)| {
            let picture = Frame::decode(&BASE64_STANDARD.decode(&page.picture).ok()?).ok()?;
            Some((*name, area(page.span), edges(&picture.resized(FINE))))
        };
        Self(keyboard.pages.iter().filter_map(known).collect())
    }

    /// The keyboard page in `screen`, and its area.
    pub(crate) fn page_in(&self, screen: &Frame) -> Option<(PageName, Rect<Shares>)> {
        let likeness = |(name, area, taught): &(PageName, Rect<Shares>, Vec<f32>)| {
            (*name, *area, correlation(taught, &edges(&cut(screen, area))))
        };
        let best = self.0.iter().map(likeness).max_by(|a, b| a.2.total_cmp(&b.2));
        best.filter(|(.., likeness)| *likeness > MIN_CORRELATION).map(|(name, area, _)| (name, area))
    }
}

fn area([top, bottom]: [f32; 2]) -> Rect<Shares> {
    Rect::new(0.0, top, 1.0, bottom)
}

fn cut(screen: &Frame, area: &Rect<Shares>) -> Frame {
    screen.cropped(&Scaling::new(screen.size().rect(), Shares::WHOLE).rect(area)).resized(FINE)
}

fn edges(fine: &Frame) -> Vec<f32> {
    let (width, height) = (FINE.width as usize, FINE.height as usize);
    let green = |x: usize, y: usize| f32::from(fine.rgb()[3 * (y * width + x) + 1]);
    let mut cells = vec![0.0; width * height / (CELL * CELL)];
    // The screen's own edge is left out, since a camera's picture may have some of the bezel there.
    for (x, y) in (2..height - 4).flat_map(|y| (4..width - 4).map(move |x| (x, y))) {
        let steepness = (green(x + 1, y) - green(x - 1, y)).hypot(green(x, y + 1) - green(x, y - 1));
        cells[y / CELL * (width / CELL) + x / CELL] += steepness;
    }
    cells
}

/// The best correlation over shifts of up to one cell.
fn correlation(taught: &[f32], now: &[f32]) -> f32 {
    let row = FINE.width as usize / CELL;
    let centred = |values: &[f32]| {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let (taught, now) = (centred(&taught[row + 1..taught.len() - row - 1]), centred(now));
    let shifted = (0..9).map(|shift| dot(&taught, &now[shift / 3 * row + shift % 3..]));
    shifted.fold(0.0, f32::max) / (dot(&taught, &taught) * dot(&now, &now)).sqrt().max(1.0)
}
