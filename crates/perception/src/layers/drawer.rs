//! Tells a drawer by its edge, where it is darker than the page or has too faint a scrim.

use screen::Rect;

use crate::Screen;

/// In fractions of the width. A narrower panel is a rail, beside which the page stays in use.
const WIDTHS: [f32; 2] = [0.55, 0.9];
/// The least step in grey from the drawer to the page.
const STEP: u8 = 10;
/// The share of the screen's rows that the edge runs along. No edge within a page cuts its title bar too.
const ALONG: f32 = 0.93;

/// Only at the left, since one at the right looks just like a page beside a rail.
pub(super) fn find(screen: &Screen) -> Option<Rect> {
    let (grey, whole) = (screen.grey(), screen.whole());
    let rows = Vec::from_iter(grey.values.chunks_exact(grey.width).step_by(8));
    let is_edge = |&x: &usize| {
        let is_plain_and_ends = |pair: &&[&[u8]]| {
            let inside = pair[0][x - 2];
            inside.abs_diff(pair[1][x - 2]) < 4
                && inside.abs_diff(pair[0][x - 1]) < 4
                && inside.abs_diff(pair[0][x + 1]) >= STEP
        };
        let mut misses = rows.windows(2).filter(|pair| !is_plain_and_ends(pair));
        misses.nth(((1.0 - ALONG) * rows.len() as f32) as usize).is_none()
    };
    let [least, most] = WIDTHS.map(|share| (share * whole.x1) as usize);
    let edge = (least.max(2)..most).filter(|_| whole.x1 < whole.y1).find(is_edge)?;
    Some(Rect::new(0.0, 0.0, edge as f32, whole.y1))
}
