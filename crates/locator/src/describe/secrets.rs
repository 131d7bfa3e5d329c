//! Keeps what a masked field shows out of every look: its dots tell a password's length.

use perception::layout::{holds, padded};
use perception::{Error, Region, Screen, is_masked};
use screen::{Class, Rect};

/// The screen with its masked fields emptied.
pub(super) fn blanked(screen: &Screen) -> Result<Screen, Error> {
    let rows = Vec::from_iter(screen.regions().iter().filter_map(|region| masked_row(screen, region)));
    if rows.is_empty() { Ok(screen.clone()) } else { screen.erased(&rows) }
}

/// The dots that start at `region`, with the caret and the last letter, which shows for a moment.
fn masked_row(screen: &Screen, region: &Region) -> Option<Rect> {
    let (ink, height) = (region.ink, region.ink.height());
    let dot = height.min(0.02 * screen.side());
    let around = Rect::new(ink.x0 - 2.5 * dot, ink.y0 - 2.0, ink.x1 + 4.0 * dot, ink.y1 + 2.0);
    if region.is_detail || height > 0.06 * screen.side() || !is_masked(screen.frame(), &around.grown(-2.0)) {
        return None;
    }
    // Dots that stand far apart are each a region.
    let mut level: Vec<_> = screen.regions().iter().map(|other| other.ink).collect();
    level.retain(|other| {
        other.height() < 0.06 * screen.side() && (other.y0..other.y1).contains(&ink.centre().y)
    });
    level.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    let joins = |row: &Rect, next: &Rect| next.x0 >= ink.x0 && next.x0 - row.x1 < 0.04 * screen.side();
    let row = level.iter().fold(ink, |row, next| if joins(&row, next) { row.union(next) } else { row });
    // Outside a field, three dots are the icon of a menu, and two under a shape the wheels of a cart.
    let in_field = screen
        .all_elements()
        .iter()
        .any(|field| field.class == Class::TEXT_FIELD && holds(&field.bounds, &ink));
    let is_icon = !in_field
        && ((2.0 * height..5.0 * height).contains(&ink.width())
            || height > 0.035 * screen.side() && ink.width() < 1.5 * height);
    // The dots of a pager stand in the middle, and one is stronger than the rest.
    let strengths = || {
        let starts = (0..(row.width() / height) as usize).map(|step| row.x0 + step as f32 * height);
        starts.map(|x| screen.grey().contrast(&Rect::new(x, row.y0, (x + 4.0 * height).min(row.x1), row.y1)))
    };
    let is_pager = (row.centre().x - screen.whole().centre().x).abs() < 0.03 * screen.side()
        && row.height() < 1.5 * height
        && strengths().fold(f32::MAX, f32::min) < 0.75 * strengths().fold(0.0, f32::max);
    let caret = (0.03 * screen.side() - row.height() / 2.0).max(2.0);
    (!is_icon && !is_pager).then(|| padded(&row, 0.012 * screen.side(), caret))
}
