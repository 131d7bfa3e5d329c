//! Tells a pop-up that has no scrim from a card: it casts a shadow, and it cuts off what lies under it.

use screen::{Class, Rect};

use crate::Screen;
use crate::layout::{gaps, holds};

/// In shorter sides of the screen. A snack bar is lower.
const MIN_HEIGHT: f32 = 0.2;
/// Likewise, how far from its edge a rule or a line of text ends that it cuts off.
const MAX_CUT_GAP: f32 = 0.022;
/// Levels by which a shadow darkens the page.
const MIN_SHADOW: f32 = 3.0;

pub(super) fn find(screen: &Screen) -> Option<Rect> {
    let (side, borders) = (screen.side(), screen.borders());
    let is_popup = |surface: &&Rect| {
        let is_cut_off = |other: &Rect| {
            let is_beside = surface.y0 + 0.02 * side < other.y0 && other.y1 < surface.y1 - 0.02 * side;
            is_beside && !holds(surface, other) && gaps(surface, other).0 < MAX_CUT_GAP * side
        };
        surface.width() < 0.93 * screen.whole().x1
            && surface.height() > MIN_HEIGHT * side
            && screen.line_boxes().filter(|line| holds(surface, line)).count() >= 2
            && borders.rules.iter().chain(screen.line_boxes()).any(is_cut_off)
            && casts_a_shadow(screen, surface)
    };
    borders.surfaces.iter().find(is_popup).copied()
}

/// A dialog stands in the middle. A menu hangs from its button, and suggestions from their field.
pub(super) fn is_dialog(screen: &Screen, popup: &Rect) -> bool {
    let (whole, side) = (screen.whole(), screen.side());
    let is_over_it = |field: &Rect| field.y0 < popup.y0 && gaps(field, popup).1 < 0.05 * side;
    let mut fields = screen.elements().iter().filter(|element| element.class == Class::TEXT_FIELD);
    (popup.centre().x - whole.centre().x).abs() < 0.02 * side
        && popup.width() > 0.55 * side
        && !fields.any(|field| is_over_it(&field.bounds))
}

fn casts_a_shadow(screen: &Screen, surface: &Rect) -> bool {
    let paper_below = |distance: f32| {
        let y = surface.y1 + distance * screen.side();
        screen.grey().sample(&Rect::new(surface.x0, y, surface.x1, y + 1.0), 32, 1).tones().0
    };
    // Beyond a border, and beyond the shadow.
    [0.04, 0.06, 0.08].iter().any(|&beyond| paper_below(0.012) < paper_below(beyond) - MIN_SHADOW)
}
