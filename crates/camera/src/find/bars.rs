//! Black bars and black pages, whose edges cannot be told from the bezel.

use super::picture::{Picture, quantile};
use super::plane::{Line, Quad};

/// The longest phones, 21 by 9, bound how far a side may move.
const MAX_ASPECT: f32 = 2.35;
/// An outline with a larger aspect ratio already spans the display's whole width.
const PHONE_ASPECT: f32 = 1.5;

/// Contrasts, as fractions of white: of an icon on black, and of the table beside the phone.
const MARK_STEP: f32 = 0.15;
const TABLE_STEP: f32 = 0.08;
/// The share of white by which glare may brighten black from one row to the next.
const GLARE_SLOPE: f32 = 0.003;

/// The rest are fractions of the display's width. Strokes and small icons are narrower than this.
const MARK_WIDTH: f32 = 0.03;
/// A row of icons is at least so tall, and a glint on the rim is not.
const MIN_BAND: f32 = 0.012;
/// The room between a bar's icons and the display's edge.
const MIN_MARGIN: f32 = 0.01;
const DEFAULT_MARGIN: f32 = 0.025;
const MAX_MARGIN: f32 = 0.06;
/// Even the thinnest bezel is as wide as this.
const MIN_BEZEL: f32 = 0.02;

/// `quad`, with each side moved out over any black that has text or icons on it.
pub(super) fn with_black_bars(picture: &Picture, quad: Quad) -> Quad {
    quad.with_each_side(|quad| {
        let [length, height] = quad.extent();
        let depth = (length < PHONE_ASPECT * height).then(|| bar_depth(picture, quad))?;
        Some(Line::through(quad.at(0.0, -depth / height), quad.at(1.0, -depth / height)))
    })
}

/// How far the display goes on beyond its first side.
fn bar_depth(picture: &Picture, quad: &Quad) -> f32 {
    let [width, height] = quad.extent();
    let reach = (MARK_WIDTH * width).ceil() as usize;
    let is_mark = |span: &[f32]| span[reach] - span[0].max(span[2 * reach]) > MARK_STEP * picture.white;

    let mut bar = 0.0_f32;
    let mut band_start = None;
    let mut gap_start = 0;
    let mut black = f32::MAX;
    for depth in 1..(MAX_ASPECT * width - height) as usize {
        let [start, end] =
            [-MIN_BEZEL, 1.0 + MIN_BEZEL].map(|across| quad.at(across, -(depth as f32) / height));
        let line = Line::through(start, end);
        let row: Vec<_> = (0..=line.position(end) as usize).map(|n| picture.at(line.at(n as f32))).collect();

        // A wide button leaves the bezel black at both ends of the row, and the table does not.
        let ground = quantile(row.iter().copied(), 0.3).min(row[0].max(row[row.len() - 1]));
        if ground > black + TABLE_STEP * picture.white {
            return bar.min(depth as f32 - MIN_BEZEL * width).max(0.0);
        }
        black = ground.min(black + GLARE_SLOPE * picture.white);

        if row.windows(2 * reach + 1).any(is_mark) {
            band_start.get_or_insert(depth);
        } else if let Some(start) = band_start.take()
            && (depth - start) as f32 >= MIN_BAND * width
        {
            // Icons sit in the middle of their bar.
            let gap = (start - gap_start) as f32 / width;
            let margin = if gap < MAX_MARGIN { gap.max(MIN_MARGIN) } else { DEFAULT_MARGIN };
            (bar, gap_start) = (depth as f32 + margin * width, depth);
        }
    }
    bar
}
