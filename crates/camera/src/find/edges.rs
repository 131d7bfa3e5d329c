//! The points at which the brightness steps up.

use super::picture::Picture;
use super::plane::Vector;

/// Levels per pixel. Anything gentler is noise or shading.
const MIN_SLOPE: f32 = 1.5;
/// Pixels either side of an edge at which its two levels are read.
const REACHES: [f32; 2] = [1.25, 2.5];
/// Added to the bright level, so that noise in the dark has little contrast.
const NOISE_LEVEL: f32 = 12.0;
/// Contrasts from that of a faint card on a page to that of a page in its bezel.
const FAINT: f32 = 0.08;
const CLEAR: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) point: Vector,
    /// The direction from the dark side to the bright one.
    pub(super) rising: Vector,
    pub(super) dark: f32,
    pub(super) bright: f32,
}

impl Edge {
    /// From 0 to 1: how much this looks like light beside black. A dimmed page counts in full.
    pub(super) fn clarity(&self) -> f32 {
        let contrast = (self.bright - self.dark) / (self.bright + NOISE_LEVEL);
        ((contrast - FAINT) / (CLEAR - FAINT)).clamp(0.0, 1.0).sqrt()
    }
}

/// One edge for each pixel at which the slope peaks, placed to a fraction of a pixel.
pub(super) fn edges(picture: &Picture) -> Vec<Edge> {
    let (width, height) = (picture.width, picture.height);
    let inner = |margin: usize| {
        let span = move |side: usize| margin..side.saturating_sub(margin);
        span(height).flat_map(move |y| span(width).map(move |x| y * width + x))
    };
    let mut slopes = vec![0.0; width * height];
    inner(1).for_each(|index| slopes[index] = gradient(picture, index).length());

    let edge_at = |index: usize| {
        let rising = gradient(picture, index).unit();
        let (stride, step) = if rising.x.abs() > rising.y.abs() {
            (1, Vector::new(1.0, 0.0))
        } else {
            (width, Vector::new(0.0, 1.0))
        };
        let [before, slope, after] = [slopes[index - stride], slopes[index], slopes[index + stride]];
        if slope <= before || slope < after {
            return None;
        }
        let pixel = Vector::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
        let point = pixel + step * (0.5 * (after - before) / ((slope - before) + (slope - after)));
        let [near, far] = REACHES.map(|reach| rising * reach);
        let dark = picture.at(point - near).min(picture.at(point - far));
        let bright = picture.at(point + near).max(picture.at(point + far));
        Some(Edge { point, rising, dark, bright }).filter(|edge| edge.clarity() > 0.0)
    };
    inner(2).filter(|&index| slopes[index] > MIN_SLOPE).filter_map(edge_at).collect()
}

/// By Sobel's operator, in levels per pixel.
fn gradient(picture: &Picture, index: usize) -> Vector {
    let row = |middle: usize| &picture.levels[middle - 1..middle + 2];
    let [above, level, below] = [row(index - picture.width), row(index), row(index + picture.width)];
    let across = |row: &[f32]| row[2] - row[0];
    let down = |x: usize| below[x] - above[x];
    Vector::new(across(above) + 2.0 * across(level) + across(below), down(0) + 2.0 * down(1) + down(2))
        * 0.125
}
