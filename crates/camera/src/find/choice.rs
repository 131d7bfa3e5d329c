//! Which outline is the display, and whether it is lit.

use super::edges::Edge;
use super::outlines::Outline;
use super::picture::{Picture, quantile};
use super::plane::{Quad, Vector};

/// The share of white by which text and icons stand out.
const DETAIL_STEP: f32 = 0.15;
/// Enough to tell what share of the detail an outline holds.
const MOST_DETAILS: usize = 600;
/// The least share of a pale body that its display takes, by area and by detail.
const DISPLAY_SHARE: f32 = 0.45;
/// A line that goes all the way round supports each side at least so much.
const CLOSED: f32 = 0.55;
/// How bright the line round a display may be, as a share of the pale bezel beyond it.
const MASK_LEVEL: f32 = 0.75;
/// The share of white that the text on a lit display reaches, and a reflection does not.
const LIT_LEVEL: f32 = 0.55;
/// Pixels of bright edge, for each pixel of a display's width, in a few words of text.
const LEAST_DETAIL: f32 = 0.5;
/// How much brighter than its surroundings a blank display is.
const GLOW: f32 = 1.25;

/// The outline that is best supported and holds the most detail.
pub(super) fn display(picture: &Picture, edges: &[Edge], outlines: &[Outline]) -> Option<Outline> {
    let details: Vec<_> =
        edges.iter().filter(|edge| edge.bright - edge.dark > DETAIL_STEP * picture.white).collect();
    let details: Vec<_> =
        details.iter().step_by(details.len() / MOST_DETAILS + 1).map(|edge| edge.point).collect();
    let merit =
        |outline: &Outline| outline.evidence * (1.0 + outline.quad.holds(&details) as f32).sqrt().sqrt();
    let scored: Vec<_> = outlines.iter().map(|outline| (merit(outline), outline)).collect();
    let best = |admits: &dyn Fn(&Outline) -> bool| {
        scored
            .iter()
            .filter(|(_, outline)| admits(outline))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| *best.1)
    };
    let outer = best(&|_| true)?;
    Some(best(&|inner| is_set_in(picture, &details, inner, &outer.quad)).unwrap_or(outer))
}

/// A pale phone on a dark table is light beside black too. Its display has a dark line all round.
fn is_set_in(picture: &Picture, details: &[Vector], inner: &Outline, body: &Quad) -> bool {
    let has_mask = |n: usize| {
        let quad = inner.quad.starting_at(n);
        let outward = quad.sides()[0].inward() * -1.0;
        let level = |reach: f32| {
            quantile(
                (1..20).map(|n| picture.at(quad.at(n as f32 / 20.0, 0.0) + outward * reach)).collect(),
                0.5,
            )
        };
        let room =
            body.sides().map(|side| side.depth(quad.at(0.5, 0.0))).into_iter().fold(f32::MAX, f32::min);
        let beyond = (2..room as usize).map(|reach| level(reach as f32)).fold(0.0, f32::max);
        level(1.0).min(level(2.0)) < MASK_LEVEL * beyond
    };
    inner.supports.iter().all(|&support| support > CLOSED)
        && inner.quad.area() > DISPLAY_SHARE * body.area()
        && body.holds(&inner.quad.0) == 4
        && inner.quad.holds(details) as f32 > DISPLAY_SHARE * body.holds(details) as f32
        && (0..4).all(has_mask)
}

/// A lit display shows bright, sharp detail, or else outshines the rest of the photo.
pub(super) fn is_lit(picture: &Picture, edges: &[Edge], display: &Quad) -> bool {
    let middle =
        Quad([(0.05, 0.05), (0.95, 0.05), (0.95, 0.95), (0.05, 0.95)].map(|(x, y)| display.at(x, y)));
    let is_bright = |edge: &&Edge| {
        edge.bright > LIT_LEVEL * picture.white && edge.bright - edge.dark > DETAIL_STEP * picture.white
    };
    let details: Vec<_> = edges.iter().filter(is_bright).map(|edge| edge.point).collect();
    let [width, height] = display.extent();
    let grid = || (0..400).map(|n| ((n % 20) as f32 / 19.0, (n / 20) as f32 / 19.0));
    let inside = quantile(grid().map(|(x, y)| picture.at(middle.at(x, y))).collect(), 0.5);
    let everywhere = grid().map(|(x, y)| Vector::new(x * picture.size().x, y * picture.size().y));
    let outside = everywhere.filter(|&point| display.holds(&[point]) == 0).map(|point| picture.at(point));
    middle.holds(&details) as f32 > LEAST_DETAIL * width.min(height)
        || inside > (GLOW * quantile(outside.collect(), 0.5)).max(LIT_LEVEL * picture.white)
}
