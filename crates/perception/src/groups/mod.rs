//! What belongs together: cards by their borders and backgrounds, and rows and cells by rules, gaps and repetition.

mod cells;
mod part;
mod rows;

use screen::{Class, Element, Rect};
use serde::Serialize;

use self::part::{Part, bounds_of};
use crate::layout::holds;
use crate::{Layer, Screen};

/// In fractions of the height. A taller surface is the page.
const MAX_CARD_HEIGHT: f32 = 0.6;
/// A bound on the work for a screen of noise.
const MAX_PARTS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    /// A dialog or a menu.
    Overlay,
    Card,
    /// One item of a list.
    Row,
    /// One of several alike that stand side by side.
    Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    pub kind: GroupKind,
    #[serde(rename = "box")]
    pub bounds: Rect,
    /// Otherwise its ends were only inferred, and what stands just beyond them may belong to it.
    #[serde(skip)]
    pub is_certain: bool,
}

impl Group {
    pub fn has(&self, ink: &Rect) -> bool {
        self.bounds.contains(ink.centre())
    }
}

impl Screen {
    /// The groups that hold `ink`, innermost first. What is on an overlay is in none of the page's.
    pub fn groups_of(&self, ink: &Rect) -> Vec<&Group> {
        let all = self.groups().iter().rev().filter(|group| group.has(ink));
        let mut own = Vec::from_iter(all);
        own.truncate(
            own.iter().position(|group| group.kind == GroupKind::Overlay).map_or(own.len(), |at| at + 1),
        );
        own
    }
}

pub(crate) fn groups(screen: &Screen) -> Vec<Group> {
    let is_in_app = |ink: &Rect| !matches!(screen.layer_at(ink.centre()), Layer::System | Layer::Keyboard);
    let regions = screen.regions().iter().filter(|region| !region.is_detail && is_in_app(&region.ink));
    let parts = regions.take(MAX_PARTS).map(|region| Part::of(screen, region));
    let overlay = screen.layers().overlay();
    let (in_front, on_page): (Vec<_>, Vec<_>) =
        parts.partition(|part| overlay.is_some_and(|overlay| overlay.contains(part.bounds.centre())));

    let is_low = |surface: &&Rect| surface.height() < MAX_CARD_HEIGHT * screen.whole().y1;
    let surfaces = Vec::from_iter(screen.borders().surfaces.iter().filter(is_low).copied());
    let margin = 0.012 * screen.side();
    let is_an_outline = |rule: &Rect| {
        let is_its = |surface: &Rect| {
            holds(&surface.grown(margin), rule)
                && !holds(&surface.grown(-margin), &Rect::around(rule.centre(), 1.0, 1.0))
        };
        surfaces.iter().any(is_its)
    };
    let rules = screen.borders().rules.iter().filter(|rule| !is_an_outline(rule)).copied().collect();
    let cards = surfaces.iter().filter(|surface| {
        !is_a_single_thing(screen, surface) && overlay.is_none_or(|overlay| overlay.iou(surface) < 0.8)
    });
    let mut grouping =
        Grouping { side: screen.side(), cards: cards.copied().collect(), rules, groups: vec![] };
    grouping.fill(on_page, &screen.whole());
    if let Some(bounds) = overlay {
        grouping.groups.push(Group { kind: GroupKind::Overlay, bounds, is_certain: true });
        grouping.fill(in_front, &bounds);
    }
    grouping.groups
}

/// A button, a field or a picture has a surface too, but is a single thing.
fn is_a_single_thing(screen: &Screen, surface: &Rect) -> bool {
    let texts = screen.line_boxes().filter(|line| holds(surface, line)).count();
    // A picture's box may be loose enough to take in most of its card, whose words then tell the two apart.
    let is_single =
        |element: &&Element| element.class == Class::TEXT_FIELD || element.class == Class::IMAGE && texts < 2;
    let is_boxed =
        screen.elements().iter().filter(is_single).any(|element| element.bounds.iou(surface) > 0.8);
    is_boxed || texts <= 1 && surface.height() < 0.16 * screen.side() && surface.width() < 0.6 * screen.side()
}

struct Grouping {
    side: f32,
    /// Largest first.
    cards: Vec<Rect>,
    rules: Vec<Rect>,
    groups: Vec<Group>,
}

impl Grouping {
    /// Groups all that is on one surface. Each card within it then counts as one part.
    fn fill(&mut self, mut parts: Vec<Part>, area: &Rect) {
        let is_within = |card: &Rect| holds(area, card) && card.area() < 0.9 * area.area();
        let mut cards = Vec::<(Rect, Vec<Part>)>::new();
        for card in self.cards.iter().copied().filter(is_within) {
            let held = Vec::from_iter(parts.extract_if(.., |part| holds(&card, &part.bounds)));
            cards.extend((!held.is_empty()).then_some((card, held)));
        }
        parts.extend(cards.iter().map(|(card, _)| Part::card(*card)));
        self.divide(parts, area.width());
        for (bounds, held) in cards {
            self.groups.push(Group { kind: GroupKind::Card, bounds, is_certain: true });
            self.fill(held, &bounds);
        }
    }

    /// `width` is the room that the parts have.
    fn divide(&mut self, parts: Vec<Part>, width: f32) {
        if parts.len() < 2 {
            return;
        }
        let bands = rows::bands(&parts);
        let pieces = rows::between_rules(&bands, &self.rules, self.side)
            .or_else(|| cells::side_by_side(&parts, width, self.side))
            .or_else(|| rows::repeated(&bands, self.side))
            .or_else(|| rows::at_widest_gap(&bands, self.side));
        for Piece { parts, item } in pieces.into_iter().flatten() {
            let bounds = bounds_of(&parts);
            self.groups.extend(item.map(|(kind, is_certain)| Group { kind, bounds, is_certain }));
            let is_cell = matches!(item, Some((GroupKind::Cell, _)));
            self.divide(parts, if is_cell { bounds.width() } else { width });
        }
    }
}

/// Some of the parts that were divided.
struct Piece {
    parts: Vec<Part>,
    /// If they are a group: its kind, and whether it is certain.
    item: Option<(GroupKind, bool)>,
}
