//! Whether a display is switched on.

use super::details::Detail;
use super::picture::{Picture, quantile};
use super::plane::{Quad, Vector};

/// The share of white that the text on a lit display reaches, and a reflection does not.
const LIT_SHARE: f32 = 0.55;
/// In a photo with nothing lit, white itself is below this level.
const LIT_LEVEL: f32 = 80.0;
/// A few words of text.
const MIN_DETAILS: usize = 12;
/// The share at each side that is left out, as the phone's rim may glint there.
const RIM: f32 = 0.05;
/// How much brighter than its surroundings a blank display is.
const GLOW: f32 = 1.25;
const SAMPLES_ACROSS: usize = 20;

/// A lit display shows bright, sharp detail, or else outshines the rest of the photo.
pub(super) fn is_lit(picture: &Picture, details: &[Detail], display: &Quad) -> bool {
    let lit = LIT_LEVEL.max(LIT_SHARE * picture.white);
    let (near, far) = (RIM, 1.0 - RIM);
    let middle = Quad([(near, near), (far, near), (far, far), (near, far)].map(|(x, y)| display.at(x, y)));
    let bright: Vec<_> =
        details.iter().filter(|detail| detail.bright > lit).map(|detail| detail.point).collect();

    let share = |n: usize| (n as f32 + 0.5) / SAMPLES_ACROSS as f32;
    let grid = || (0..SAMPLES_ACROSS).flat_map(|y| (0..SAMPLES_ACROSS).map(move |x| (share(x), share(y))));
    let inside = grid().map(|(x, y)| picture.at(middle.at(x, y)));
    let everywhere = grid().map(|(x, y)| Vector::new(x * picture.size().x, y * picture.size().y));
    let outside = everywhere.filter(|&point| display.holds(&[point]) == 0).map(|point| picture.at(point));

    middle.holds(&bright) >= MIN_DETAILS || quantile(inside, 0.5) > lit.max(GLOW * quantile(outside, 0.5))
}
