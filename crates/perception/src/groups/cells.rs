//! Divides parts into cells that stand side by side, as in a grid, and unlike the columns of a table.

use screen::Rect;

use super::part::{Part, SLACK, bounds_of, cut};
use super::{GroupKind, Piece};

/// `width` is the room that they have.
pub(super) fn side_by_side(parts: &[Part], width: f32, side: f32) -> Option<Vec<Piece>> {
    let mut columns = cut(parts, |bounds| (bounds.x0, bounds.x1));
    columns.iter_mut().for_each(|column| column.sort_by(|a, b| a.bounds.y0.total_cmp(&b.bounds.y0)));
    let heights = columns.iter().map(|column| bounds_of(column).height());
    let (lowest, tallest) = (heights.clone().fold(f32::MAX, f32::min), heights.fold(0.0, f32::max));
    // A column that goes on alone holds what follows the cells too.
    if tallest > lowest + 0.25 * side {
        return None;
    }
    // A cell may have several columns, as a name and its button do.
    let mut sizes = (1..=columns.len() / 2).filter(|size| columns.len().is_multiple_of(*size));
    let size = sizes
        .find(|&size| repeats(&columns, size, width, side) && (size > 1 || are_cells(&columns, side)))?;
    let cell = |columns: &[Vec<Part>]| Piece {
        parts: columns.concat(),
        item: Some((GroupKind::Cell, columns[0].len() > 1)),
    };
    Some(columns.chunks(size).map(cell).collect())
}

/// Whether each column starts like the one `size` before it, and all are the same step from those.
fn repeats(columns: &[Vec<Part>], size: usize, width: f32, side: f32) -> bool {
    let pairs = || columns.iter().zip(&columns[size..]);
    let steps = |(own, next): (&Vec<Part>, &Vec<Part>)| {
        let (own, next) = (bounds_of(own), bounds_of(next));
        [next.x0 - own.x0, next.centre().x - own.centre().x, next.x1 - own.x1]
    };
    let is_level = |a: &Rect, b: &Rect| a.intersection(b).height() > 0.5 * a.height().min(b.height());
    // A name at the left and its value at the right are further apart than two cells.
    let max_step = 1.25 * width * size as f32 / columns.len() as f32;
    let fits_all = |step: f32| {
        pairs().all(|pair| steps(pair).iter().any(|own| (own - step).abs() < 0.1 * step + SLACK * side))
    };
    pairs().all(|(own, next)| own[0].looks_like(&next[0]) && is_level(&own[0].bounds, &next[0].bounds))
        && pairs()
            .next()
            .is_some_and(|first| steps(first).into_iter().any(|step| step < max_step && fits_all(step)))
}

/// In a table, the look stays the same down a column. In a cell it changes, and all cells are aligned one way.
fn are_cells(columns: &[Vec<Part>], side: f32) -> bool {
    let are_aligned = |edge: fn(&Rect) -> f32| {
        columns.iter().all(|column| (edge(&column[0].bounds) - edge(&column[1].bounds)).abs() < SLACK * side)
    };
    if columns.iter().any(|column| column.len() < 2) {
        return false;
    }
    let is_centred = are_aligned(|bounds| bounds.centre().x);
    match &columns[0][..] {
        [first, second, ..] if !first.is_text() => !first.looks_like(second),
        [first, second] => is_centred || are_aligned(|bounds| bounds.x0) && !first.looks_like(second),
        [.., before, last] => (is_centred || are_aligned(|bounds| bounds.x0)) && !before.looks_like(last),
        _ => false,
    }
}
