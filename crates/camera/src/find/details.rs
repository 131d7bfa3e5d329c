//! Where the photo has text or icons, as against straight edges, wood grain or glare.

use super::edges::Edge;
use super::picture::Picture;
use super::plane::Vector;

/// Pixels along the side of a cell, which is about a letter.
const CELL: usize = 8;
/// The share of white by which text and icons stand out, even on a dimmed page.
const MIN_STEP: f32 = 0.08;
/// The minimum edge strength in a cell that does not run in its main direction.
const MIN_DISORDER: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub(super) point: Vector,
    pub(super) bright: f32,
}

/// One for each cell whose edges run in several directions.
pub(super) fn details(picture: &Picture, edges: &[Edge]) -> Vec<Detail> {
    let columns = picture.width.div_ceil(CELL);
    let mut cells = vec![Vec::new(); columns * picture.height.div_ceil(CELL)];
    for edge in edges.iter().filter(|edge| edge.bright - edge.dark > MIN_STEP * picture.white) {
        cells[edge.point.y as usize / CELL * columns + edge.point.x as usize / CELL].push(edge);
    }
    // With angles doubled, the two sides of a stroke agree and edges at right angles cancel.
    let doubled = |Vector { x, y }| Vector::new(x * x - y * y, 2.0 * x * y);
    let detail = |cell: &Vec<&Edge>| {
        let agreement = cell.iter().map(|edge| doubled(edge.rising)).sum::<Vector>().length();
        let brightest = cell.iter().max_by(|a, b| a.bright.total_cmp(&b.bright))?;
        let detail = Detail { point: brightest.point, bright: brightest.bright };
        (cell.len() as f32 - agreement > MIN_DISORDER).then_some(detail)
    };
    cells.iter().filter_map(detail).collect()
}
