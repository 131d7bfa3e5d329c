//! Tells a dialog, a drawer or a sheet by the scrim over all else. No colour under that is as strong as those on top.

use std::ops::Range;

use screen::{Frame, Rect};

use crate::Screen;

/// No colour is this bright under a usual scrim, and in a dark theme the plain text is brighter.
const BRIGHT: u8 = 186;
/// Nor this bright under a faint one, where every usual page is.
const WHITE: u8 = 223;
/// No colour is this far from white under a white scrim.
const DARK: u8 = 130;
/// The least step from a panel to the scrim.
const STEP: u8 = 6;
/// The status and navigation bars, in fractions of the height. They can stay lit.
const BARS: (f32, f32) = (0.05, 0.075);
const SAMPLES: usize = 360;

pub(super) fn dialog(screen: &Screen, app: &Rect) -> Option<Rect> {
    let (frame, whole) = (screen.frame(), screen.whole());
    let rows = if app.y0 > 0.0 { app.y0.max(BARS.0 * whole.y1) } else { 0.0 }..(1.0 - BARS.1) * whole.y1;
    let brightness = |[red, green, blue]: [u8; 3]| red.max(green).max(blue);
    let darkness = |[red, green, blue]: [u8; 3]| 255 - red.min(green).min(blue);
    let falls = |inner: u8, outer: u8| inner.saturating_sub(outer) >= STEP;
    // A page may be pale or grey in parts too, so these two need a page's worth of text behind them.
    let hides_a_page = |panel: &Rect| {
        let is_in_app = |line: &&Rect| rows.contains(&line.centre().y);
        let (on, behind): (Vec<&Rect>, Vec<_>) =
            screen.line_boxes().filter(is_in_app).partition(|line| panel.contains(line.centre()));
        !on.is_empty() && behind.len() >= 2 && (panel.y0 > 0.2 * whole.y1 || panel.width() < 0.9 * whole.x1)
    };
    panel(frame, &rows, brightness, BRIGHT, falls)
        .or_else(|| panel(frame, &rows, brightness, WHITE, falls).filter(hides_a_page))
        .or_else(|| {
            panel(frame, &rows, darkness, DARK, |inner, outer| inner.abs_diff(outer) >= STEP)
                .filter(hides_a_page)
        })
}

/// The panel that holds all whose `strength` reaches `limit`, if it has an edge.
/// A plain page has none: its strong colours are all over.
fn panel(
    frame: &Frame,
    within: &Range<f32>,
    strength: impl Fn([u8; 3]) -> u8,
    limit: u8,
    is_edge: impl Fn(u8, u8) -> bool,
) -> Option<Rect> {
    let (width, height) = (frame.size().width as usize, frame.size().height as usize);
    let pitch = (width.min(height) / SAMPLES).max(1);
    let top = within.start as usize;
    let (columns, rows) = (width / pitch, (within.end - within.start) as usize / pitch);
    let value =
        |x: usize, y: usize| strength(frame.rgb().as_chunks().0[(top + y * pitch) * width + x * pitch]);
    let strong_row = |&y: &usize| (0..columns).any(|x| value(x, y) >= limit);
    let (y0, y1) = ((0..rows).find(strong_row)?, (0..rows).rfind(strong_row)?);
    let strong_column = |&x: &usize| (y0..=y1).any(|y| value(x, y) >= limit);
    let (x0, x1) = ((0..columns).find(strong_column)?, (0..columns).rfind(strong_column)?);

    // From the strong part outwards, the first line that is an edge nearly all along.
    let runs_along = |along: (usize, usize), step: &dyn Fn(usize) -> (u8, u8)| {
        let edges = (along.0..=along.1).map(step).filter(|(inner, outer)| is_edge(*inner, *outer));
        edges.count() * 5 > (along.1 - along.0) * 4
    };
    let is_side = |inner, outer| runs_along((y0, y1), &|y| (value(inner, y), value(outer, y)));
    let is_end = |inner, outer| runs_along((x0, x1), &|x| (value(x, inner), value(x, outer)));
    let left = (2..=x0).rev().find(|&x| is_side(x, x - 2));
    let right = (x1..columns.saturating_sub(2)).find(|&x| is_side(x, x + 2));
    let above = (2..=y0).rev().find(|&y| is_end(y, y - 2));
    let below = (y1..rows.saturating_sub(2)).find(|&y| is_end(y, y + 2));

    let across = |x: Option<usize>, edge: usize| x.map_or(edge, |x| x * pitch) as f32;
    let down = |y: Option<usize>, edge: usize| y.map_or(edge, |y| top + y * pitch) as f32;
    let panel = Rect::new(across(left, 0), down(above, 0), across(right, width), down(below, height));
    // With an edge below and no other, it is a title bar.
    (left.or(right).or(above).is_some() && panel.area() > 0.03 * (width * height) as f32).then_some(panel)
}
