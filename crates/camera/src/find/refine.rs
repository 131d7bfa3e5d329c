//! Each side, fitted again on the whole photo to a fraction of a pixel.

use std::array;

use screen::Frame;

use super::picture::level_at;
use super::plane::{Line, Quad, Vector};

/// Places along a side at which its edge is measured.
const STATIONS: usize = 96;
/// The share of a side at each end that is left out, as it may be rounded.
const ROUNDING: f32 = 0.08;
/// Readings either side of the rough line, and the pixels of the reduced picture between them.
const READINGS: usize = 16;
const SPACING: f32 = 0.25;
/// Levels across the steepest part of an edge. Anything less is noise.
const MIN_RISE: f32 = 8.0;
/// With fewer stations than this on an edge, the side is hidden and stays where it is.
const MIN_STATIONS: usize = STATIONS / 4;
/// Pixels of the reduced picture by which a station may miss the line.
const TOLERANCE: f32 = 0.6;

/// `rough` is in the photo's pixels, `scale` of which make one of the reduced picture.
pub(super) fn refined(photo: &Frame, rough: &Quad, scale: f32) -> Quad {
    Quad::within(array::from_fn(|n| {
        let quad = rough.starting_at(n);
        let side = quad.sides()[0];
        let station =
            |n: usize| quad.at(ROUNDING + (1.0 - 2.0 * ROUNDING) * n as f32 / (STATIONS - 1) as f32, 0.0);
        let points: Vec<_> =
            (0..STATIONS).filter_map(|n| edge_near(photo, &side, station(n), scale)).collect();
        let agreed = consensus(&points, TOLERANCE * scale);
        if agreed.len() < MIN_STATIONS { side } else { side.fitted(&agreed) }
    }))
}

/// The middle of the steepest rise across `side`.
fn edge_near(photo: &Frame, side: &Line, station: Vector, scale: f32) -> Option<Vector> {
    let place = |reading: f32| station + side.inward() * ((reading - READINGS as f32) * SPACING * scale);
    let level = |reading: usize| {
        let beside = [-1.0, 0.0, 1.0].map(|step| place(reading as f32) + side.along * (step * scale));
        beside.map(|point| level_at(photo, point)).iter().sum::<f32>() / 3.0
    };
    let levels: Vec<_> = (0..=2 * READINGS).map(level).collect();
    let slopes: Vec<_> = levels.windows(3).map(|span| span[2] - span[0]).collect();
    let (peak, &steepest) = slopes.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
    let is_gentle = |slope: &f32| *slope < steepest / 3.0;
    let first = slopes[..peak].iter().rposition(is_gentle)? + 1;
    let end = peak + slopes[peak..].iter().position(is_gentle)?;
    let rise = slopes[first..end].iter().sum::<f32>() / 2.0;
    let weight = |n: usize| slopes[n] - steepest / 3.0;
    let middle =
        (first..end).map(|n| weight(n) * n as f32).sum::<f32>() / (first..end).map(weight).sum::<f32>();
    (rise > MIN_RISE).then(|| place(middle + 1.0))
}

/// The largest set of `points` in line, which leaves out a notch, an arm or a dark picture.
fn consensus(points: &[Vector], tolerance: f32) -> Vec<Vector> {
    let near =
        |line: Line| points.iter().copied().filter(|&point| line.depth(point).abs() < tolerance).collect();
    let pairs = [2, 3].into_iter().flat_map(|parts| points.iter().zip(&points[points.len() / parts..]));
    pairs.map(|(&start, &end)| near(Line::through(start, end))).max_by_key(Vec::len).unwrap_or_default()
}
