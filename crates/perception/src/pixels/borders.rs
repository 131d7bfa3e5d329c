//! What divides a screen: the even areas that borders and backgrounds enclose, and thin rules.

use screen::Rect;

use super::{Blob, Grey, Plane, blobs};
use crate::layout::gaps;

/// Cells across the shorter side of the screen. One is about a density-independent pixel.
const CELLS: f32 = 400.0;
/// The largest step in lightness within an even area. A shimmer stays below it.
const EVEN: f32 = 1.5;
/// How much a placeholder differs from the page.
const PALE: std::ops::Range<f32> = 4.0..70.0;
/// The least by which a rule differs from both of its sides.
const MIN_RULE_CONTRAST: f32 = 3.0;
/// In cells.
const PLACEHOLDER_HEIGHTS: std::ops::Range<f32> = 5.0..200.0;
const MIN_SURFACE_SIDE: f32 = 18.0;
const MIN_RULE_LENGTH: usize = 28;
const MAX_DIVIDER: f32 = 5.0;

pub(crate) struct Borders {
    /// Cards, sheets, bars, fields and buttons, largest first.
    pub surfaces: Vec<Rect>,
    /// From the top.
    pub rules: Vec<Rect>,
    /// The pale, empty bars that stand in for content while it loads.
    pub placeholders: Vec<Rect>,
}

impl Borders {
    /// A card takes in those of the `pictures` that reach its edges.
    pub(crate) fn of(grey: &Grey, pictures: impl Iterator<Item = Rect>) -> Self {
        let zoom = CELLS / grey.side().max(CELLS / 4.0);
        let cells = grey.zoomed(&grey.whole(), zoom);
        let is_even = |at: usize| {
            let is_like = |other: &f32| (other - cells.values[at]).abs() < EVEN;
            [at + 1, at + cells.width].iter().all(|&next| cells.values.get(next).is_some_and(is_like))
        };
        let even = blobs(&Vec::from_iter((0..cells.values.len()).map(is_even)), cells.width);
        let scaled = |rect: &Rect, factor: f32| {
            let [x0, y0, x1, y1] = rect.corners().map(|value| value * factor);
            Rect::new(x0, y0, x1, y1)
        };
        let on_screen = |all: Vec<Rect>| all.iter().map(|rect| scaled(rect, 1.0 / zoom)).collect();
        let placeholders = even.iter().filter(|blob| is_placeholder(blob, &cells)).map(|blob| blob.bounds);
        Self {
            surfaces: on_screen(surfaces(&even, &cells, pictures.map(|picture| scaled(&picture, zoom)))),
            rules: on_screen(rules(&cells)),
            placeholders: on_screen(placeholders.collect()),
        }
    }
}

fn tone(cells: &Plane, x: f32, y: f32) -> f32 {
    cells.values[(y as usize).min(cells.height - 1) * cells.width + (x as usize).min(cells.width - 1)]
}

/// The parts of a card that dividers keep apart are joined again.
fn surfaces(even: &[Blob], cells: &Plane, pictures: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let is_surface = |blob: &&Blob| {
        let (width, height) = (blob.bounds.width(), blob.bounds.height());
        width.min(height) >= MIN_SURFACE_SIDE && blob.longest as f32 > 0.9 * width && blob.density() > 0.2
    };
    let mut parts = Vec::from_iter(even.iter().filter(is_surface).map(|blob| blob.bounds));
    parts.sort_by(|a, b| a.y0.total_cmp(&b.y0));
    let are_stacked = |a: &Rect, b: &Rect| {
        let is_flush = (a.x0 - b.x0).abs().max((a.x1 - b.x1).abs()) <= MAX_DIVIDER;
        is_flush && gaps(a, b).1 <= MAX_DIVIDER && a.intersection(b).height() < 2.0 * MAX_DIVIDER
    };
    let is_full_width = |part: &Rect| part.width() > cells.width as f32 - MAX_DIVIDER;
    let mut surfaces = Vec::<Rect>::new();
    for part in parts {
        // Across the whole screen, another background is a bar or a section of its own.
        let step = |above: &Rect| tone(cells, 2.0, above.y1 - 2.0) - tone(cells, 2.0, part.y0 + 1.0);
        let goes_on = |above: &&mut Rect| {
            are_stacked(above, &part) && (!is_full_width(&part) || step(above).abs() < 2.0 * EVEN)
        };
        match surfaces.iter_mut().find(goes_on) {
            Some(above) => *above = above.union(&part),
            None => surfaces.push(part),
        }
    }
    for picture in pictures.filter(|picture| !is_full_width(picture)) {
        surfaces
            .iter_mut()
            .filter(|card| are_stacked(card, &picture))
            .for_each(|card| *card = card.union(&picture));
    }
    surfaces.sort_by(|a, b| b.area().total_cmp(&a.area()));
    surfaces
}

fn rules(cells: &Plane) -> Vec<Rect> {
    let reach = 2 * cells.width;
    let is_thin = |at: usize| {
        let [above, below] = [at.wrapping_sub(reach), at + reach].map(|at| cells.values.get(at).copied());
        let Some((above, below)) = above.zip(below) else { return false };
        let own = cells.values[at];
        own < above.min(below) - MIN_RULE_CONTRAST || own > above.max(below) + MIN_RULE_CONTRAST
    };
    let is_rule = |blob: &Blob| blob.longest >= MIN_RULE_LENGTH && blob.bounds.height() <= MAX_DIVIDER;
    let mut thin = Vec::from_iter((0..cells.values.len()).map(is_thin));
    // Letters are thin too, and must not join the rule that they touch.
    for row in thin.chunks_exact_mut(cells.width) {
        row.chunk_by_mut(|a, b| a == b)
            .filter(|run| run.len() < MIN_RULE_LENGTH)
            .for_each(|run| run.fill(false));
    }
    let mut rules =
        Vec::from_iter(blobs(&thin, cells.width).into_iter().filter(is_rule).map(|blob| blob.bounds));
    rules.sort_by(|a, b| a.y0.total_cmp(&b.y0));
    rules
}

fn is_placeholder(blob @ Blob { bounds, .. }: &Blob, cells: &Plane) -> bool {
    let centre = bounds.centre();
    let [above, below] = [bounds.y0 - 4.0, bounds.y1 + 4.0]
        .map(|y| tone(cells, centre.x, y) - tone(cells, centre.x, centre.y));
    PLACEHOLDER_HEIGHTS.contains(&bounds.height())
        && bounds.width() > 1.5 * bounds.height()
        && blob.density() > 0.9
        && above * below > 0.0
        && [above, below].iter().all(|step| PALE.contains(&step.abs()))
}
