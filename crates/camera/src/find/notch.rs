//! Corrects an outline that follows the bottom of a wide notch, and not the display's edge.

use super::picture::{Picture, quantile};
use super::plane::{Line, Quad};

/// Shares of a short side at which the display passes between a rounded corner and a notch.
const EARS: [f32; 2] = [0.14, 0.86];
/// The share of the side that is read at each ear: more than a digit of the clock covers.
const EAR_WIDTH: f32 = 0.08;
const READINGS: usize = 12;
/// A notch's depth, in fractions of the display's width.
const MIN_DEPTH: f32 = 0.025;
const MAX_DEPTH: f32 = 0.11;
/// The notch is at most this share as bright as the ears.
const NOTCH_SHARE: f32 = 0.6;
/// Pixels between the rows that are read.
const STEP: f32 = 0.25;

/// `quad`, with a side that lies at the foot of a notch moved out to the display's edge.
pub(super) fn with_notch(picture: &Picture, quad: Quad) -> Quad {
    quad.with_each_side(|quad| over_ears(picture, quad))
}

fn over_ears(picture: &Picture, quad: &Quad) -> Option<Line> {
    let [width, height] = quad.extent();
    let beyond = |across: f32, depth: f32| quad.at(across, -depth / height);
    let brightest = |across: f32, depth: f32| {
        let places = (0..=READINGS).map(|n| across + EAR_WIDTH * (n as f32 / READINGS as f32 - 0.5));
        quantile(places.map(|across| picture.at(beyond(across, depth))), 1.0)
    };
    let black = brightest(0.5, MIN_DEPTH * width);
    let ear_end = |across: f32| {
        let page = brightest(across, 0.0);
        let mut depths = (0..(MAX_DEPTH * width / STEP) as usize).map(|n| n as f32 * STEP);
        let end = depths.find(|&depth| brightest(across, depth) < black.midpoint(page))?;
        (width < height && black < NOTCH_SHARE * page && end > MIN_DEPTH * width).then_some(end)
    };
    let [left, right] = [ear_end(EARS[0])?, ear_end(EARS[1])?];
    ((left - right).abs() < MIN_DEPTH * width)
        .then(|| Line::through(beyond(EARS[0], left), beyond(EARS[1], right)))
}
