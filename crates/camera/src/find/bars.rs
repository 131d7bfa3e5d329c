//! Black bars and black pages, whose edges cannot be told from the bezel.

use super::picture::{Picture, quantile};
use super::plane::{Line, Quad};

/// The longest phones, 21 by 9, bound how far a side may move.
const MOST_ASPECT: f32 = 2.35;
/// Shares of white: by which an icon stands out from black, and the table from the phone.
const MARK_STEP: f32 = 0.25;
const TABLE_STEP: f32 = 0.08;
/// The rest are shares of the display's width. Strokes and small icons are narrower than this.
const MARK_WIDTH: f32 = 0.03;
/// A row of icons is at least so tall, and a glint on the rim is not.
const LEAST_BAND: f32 = 0.012;
/// The room between a bar's icons and the display's edge.
const LEAST_MARGIN: f32 = 0.01;
const MOST_MARGIN: f32 = 0.05;
const LEAST_BEZEL: f32 = 0.02;

/// Moves each side out over any black that has text or icons on it.
pub(super) fn with_black_bars(picture: &Picture, lit: Quad) -> Quad {
    (0..4).fold(lit, |quad, _| {
        let mut sides = quad.sides();
        sides[0].origin = sides[0].origin - sides[0].inward() * bar_depth(picture, &quad);
        Quad::within(sides).starting_at(1)
    })
}

/// How far the display goes on beyond its first side.
fn bar_depth(picture: &Picture, quad: &Quad) -> f32 {
    let [length, height] = quad.extent();
    let width = length.min(height);
    let room = if length < height { MOST_ASPECT * length - height } else { length - height };
    let row = |depth: usize| -> Vec<_> {
        let [start, end] = [0.0, 1.0].map(|across| quad.at(across, -(depth as f32) / height));
        let line = Line::through(start, end);
        (0..(end - start).length() as usize).map(|position| picture.at(line.at(position as f32))).collect()
    };
    let black = quantile(row(2), 0.25);
    let reach = (MARK_WIDTH * width).ceil() as usize;
    let is_mark = |span: &[f32]| span[reach] - span[0].max(span[2 * reach]) > MARK_STEP * picture.white;

    let (mut bar, mut band_start, mut gap_start) = (0.0, None, 0);
    for depth in 2..room as usize {
        let levels = row(depth);
        let is_marked = levels.windows(2 * reach + 1).any(is_mark);
        if quantile(levels, 0.1) > black + TABLE_STEP * picture.white {
            return f32::min(bar, depth as f32 - LEAST_BEZEL * width).max(0.0);
        }
        if is_marked {
            band_start.get_or_insert(depth);
        } else if let Some(start) = band_start.take()
            && (depth - start) as f32 >= LEAST_BAND * width
        {
            // Icons sit in the middle of their bar.
            bar =
                depth as f32 + ((start - gap_start) as f32).clamp(LEAST_MARGIN * width, MOST_MARGIN * width);
            gap_start = depth;
        }
    }
    bar
}
