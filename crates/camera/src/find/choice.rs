//! Which outline is the display, rather than a card on it or the phone around it.

use super::details::Detail;
use super::outlines::Outline;
use super::picture::{Picture, quantile};
use super::plane::{Quad, Vector};

/// Enough to tell what share of the details an outline holds.
const MAX_DETAILS: usize = 600;
/// Added to every outline's count, so that a speck does not outweigh a blank display.
const BLANK_DETAILS: f32 = 10.0;
/// The least share of its phone that a display takes, by area and by details.
const AREA_SHARE: f32 = 0.45;
const DETAIL_SHARE: f32 = 0.6;
/// Pixels within which two outlines have a side in common.
const SAME_SIDE: f32 = 3.0;
/// The support of a side with a notch.
const NOTCHED: f32 = 0.25;
/// How bright the border of a display may be, as a share of the phone beyond it.
const BORDER_SHARE: f32 = 0.7;
const SAMPLES_ALONG: usize = 20;

/// The outline that is best supported and holds the most details, or the display set in it.
pub(super) fn display(picture: &Picture, details: &[Detail], outlines: &[Outline]) -> Option<Quad> {
    let details: Vec<_> =
        details.iter().step_by(details.len() / MAX_DETAILS + 1).map(|detail| detail.point).collect();
    let merit = |outline: &Outline| {
        let support = outline.sides.iter().map(|side| side.support).sum::<f32>();
        outline.evidence * (support * (BLANK_DETAILS + outline.quad.holds(&details) as f32)).sqrt()
    };
    let mut ranked: Vec<_> = outlines.iter().map(|outline| (merit(outline), outline)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let inner = |outer: Quad, inner: &Outline| {
        if is_set_in(picture, &details, inner, &outer) { inner.quad } else { outer }
    };
    Some(ranked.iter().map(|(_, outline)| *outline).fold(ranked.first()?.1.quad, inner))
}

/// Whether `inner` is a display inside a pale phone `outer`: it holds nearly all the details, and each side that they
/// do not share has a dark border.
fn is_set_in(picture: &Picture, details: &[Vector], inner: &Outline, outer: &Quad) -> bool {
    let walls = outer.sides();
    let room = |point: Vector| walls.iter().map(|wall| wall.depth(point)).fold(f32::MAX, f32::min);
    let room_beyond = |n: usize| room(inner.quad.starting_at(n).at(0.5, 0.0));
    let mut own_sides = (0..4).filter(|&n| room_beyond(n) > SAME_SIDE).peekable();
    let is_display_side = |n: usize| {
        inner.sides[n].support > NOTCHED
            && !inner.sides[(n + 3) % 4].overruns_end
            && !inner.sides[(n + 1) % 4].overruns_start
            && has_border(picture, &inner.quad.starting_at(n), room_beyond(n))
    };
    inner.quad.area() > AREA_SHARE * outer.area()
        && own_sides.peek().is_some()
        && (0..4).all(|n| room_beyond(n) > -SAME_SIDE)
        && own_sides.all(is_display_side)
        && BLANK_DETAILS + inner.quad.holds(details) as f32 > DETAIL_SHARE * outer.holds(details) as f32
}

/// Whether it is dark beyond the first side, and then brighter again within `room`.
fn has_border(picture: &Picture, quad: &Quad, room: f32) -> bool {
    let inward = quad.sides()[0].inward();
    let level = |reach: usize| {
        let along = (1..SAMPLES_ALONG).map(|n| quad.at(n as f32 / SAMPLES_ALONG as f32, 0.0));
        quantile(along.map(|point| picture.at(point - inward * reach as f32)), 0.5)
    };
    let border = level(1).min(level(2)).min(level(3));
    (2..=room as usize).any(|reach| border < BORDER_SHARE * level(reach))
}
