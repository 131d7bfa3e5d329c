//! Whether a region is near, beside or within an anchor, by the screen's groups and then by distance.

use perception::layout::{self, coincide, gaps, holds, in_one_row, least};
use perception::{Group, GroupKind, Kind, Region, Screen};
use screen::{Class, Rect};

use crate::Relation;

/// In lines of the anchor: two regions whose gaps differ by less are equally near.
const AS_NEAR: f32 = 0.3;
/// Likewise, the least gap of what is above or under the anchor, and of what only shares its card.
pub(crate) const OUT_OF_ROW: f32 = 100.0;
const ELSEWHERE_IN_GROUP: f32 = 1000.0;
/// In fractions of the height. A group with no border that is taller is a whole section.
const MAX_INFERRED_GROUP: f32 = 0.45;
/// In heights of a label's line.
const MIN_CARD_LINES: f32 = 6.0;

/// The smaller group wins, and within one group the smaller gap.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Distance {
    group_area: f32,
    /// In lines of the anchor.
    gap: f32,
}

/// `None` if `region` does not stand in that relation to `anchor`.
pub(crate) fn distance(
    screen: &Screen,
    relation: Relation,
    region: &Region,
    anchor: &Region,
) -> Option<Distance> {
    let is_dimmed = |region: &Region| screen.layers().is_dimmed(region.ink.centre());
    if is_dimmed(region) != is_dimmed(anchor) {
        return None;
    }
    match relation {
        Relation::Near => near(screen, region, anchor),
        Relation::Around => holds(&region.bounds, &anchor.ink)
            .then(|| Distance { group_area: region.bounds.area(), gap: 0.0 }),
        Relation::Within => within(screen, region, anchor).then_some(Distance { group_area: 0.0, gap: 0.0 }),
        _ => beside(screen, relation, &region.ink, anchor).map(|gap| Distance { group_area: 0.0, gap }),
    }
}

/// The inks of those `regions` that are in the smallest group with `anchor`, and `by_gap` also closest to it.
pub(crate) fn nearest(
    screen: &Screen,
    relation: Relation,
    regions: &[Region],
    anchor: &Region,
    by_gap: bool,
) -> Vec<Rect> {
    let related = Vec::from_iter(
        regions.iter().filter_map(|region| Some((distance(screen, relation, region, anchor)?, region.ink))),
    );
    let best = related
        .iter()
        .map(|(distance, _)| *distance)
        .reduce(|best, next| if next < best { next } else { best });
    let is_as_near = |own: &Distance| {
        best.is_some_and(|best| {
            own.group_area == best.group_area && (!by_gap || own.gap < best.gap + AS_NEAR)
        })
    };
    related.into_iter().filter(|(own, _)| is_as_near(own)).map(|(_, ink)| ink).collect()
}

/// Whether the two are in different rows, cards or cells.
pub(crate) fn are_apart(screen: &Screen, a: &Rect, b: &Rect) -> bool {
    let Kinship { own, other, .. } = Kinship::of(screen, a, b);
    let has_overlay = own.iter().chain(&other).any(|group| group.kind == GroupKind::Overlay);
    has_overlay || !own.is_empty() && !other.is_empty()
}

/// As `are_apart`, but beyond doubt. `twins` are all that look like `region`.
pub(super) fn are_surely_apart(screen: &Screen, region: &Region, anchor: &Region, twins: &[Rect]) -> bool {
    let (place, label) = (region.ink, anchor.ink);
    let down = |other: &Rect| other.centre().y - label.centre().y;
    let is_between = |twin: &Rect| {
        let is_in_column = gaps(twin, &place).0 == 0.0 && !coincide(twin, &place);
        is_in_column && gaps(twin, &label).1 > 0.0 && (0.0..1.0).contains(&(down(twin) / down(&place)))
    };
    let Kinship { own, other, .. } = Kinship::of(screen, &place, &label);
    let is_certain = |groups: &[&Group]| groups.last().is_some_and(|outermost| outermost.is_certain);
    twins.iter().any(is_between) || is_certain(&own) && is_certain(&other)
}

/// The groups of two regions, each list innermost first.
struct Kinship<'a> {
    shared: Vec<&'a Group>,
    /// Those that hold only the first, and only the second.
    own: Vec<&'a Group>,
    other: Vec<&'a Group>,
}

impl<'a> Kinship<'a> {
    fn of(screen: &'a Screen, a: &Rect, b: &Rect) -> Self {
        let mut other = screen.groups_of(b);
        let (shared, own): (Vec<_>, _) =
            screen.groups_of(a).into_iter().partition(|group| other.contains(group));
        other.retain(|group| !shared.contains(group));
        Self { shared, own, other }
    }
}

fn near(screen: &Screen, region: &Region, label: &Region) -> Option<Distance> {
    if holds(&label.ink, &region.ink) {
        return None;
    }
    let is_its_field = || {
        region.is(&Class::TEXT_FIELD)
            && screen.field_of(&label.ink).is_some_and(|field| coincide(&field, &region.bounds))
    };
    // A field's hint, or a button's own text.
    if holds(&region.bounds, &label.ink) || is_its_field() {
        return Some(Distance { group_area: 0.0, gap: gap(&region.ink, &label.ink).unwrap_or(0.0) });
    }
    // The label's own card may not have been made out. A low card is rather a control, such as a row of segments.
    let is_next_door = |card: &&Group| {
        card.kind == GroupKind::Card
            && card.bounds.height() > MIN_CARD_LINES * label.head().height()
            && in_one_row(&card.bounds, &label.ink)
            && screen.line_boxes().any(|line| card.has(line) && !coincide(line, &region.bounds))
    };
    if are_apart(screen, &region.ink, &label.ink) || screen.groups_of(&region.ink).iter().any(is_next_door) {
        return None;
    }
    let is_small = |group: &&Group| {
        group.kind != GroupKind::Overlay
            && (group.is_certain || group.bounds.height() < MAX_INFERRED_GROUP * screen.whole().y1)
    };
    let group = Kinship::of(screen, &region.ink, &label.ink).shared.into_iter().find(is_small);
    // Above or under a label is near it only for what no other text names better.
    let others = screen
        .regions()
        .iter()
        .filter(|other| other.kind == Kind::Text && !coincide(&other.ink, &region.bounds));
    let is_taken = || {
        least(others.clone(), |other| gap(&region.bounds, &other.ink))
            .is_some_and(|best| !coincide(&best.ink, &label.ink))
    };
    // Rows that were not made out still have each their own name, set as the label is.
    let is_its_name = |name: &Region| {
        in_one_row(&name.ink, &region.ink)
            && (name.ink.x0 - label.ink.x0).abs() < 0.5 * label.head().height()
            && screen.style(&name.head()).is_like(&screen.style(&label.head()))
    };
    let in_group = || group.filter(|_| !others.clone().any(is_its_name)).map(|_| ELSEWHERE_IN_GROUP);
    let gap =
        gap(&region.bounds, &label.ink).filter(|&gap| gap < OUT_OF_ROW || !is_taken()).or_else(in_group)?;
    Some(Distance { group_area: group.map_or(f32::MAX, |group| group.bounds.area()), gap })
}

/// How far `place` is from the `label` that names it, in lines of that label. Anything in its row is
/// nearer than what is under it, or right above it as an icon is. Nothing else is near at all.
pub(crate) fn gap(place: &Rect, label: &Rect) -> Option<f32> {
    let (across, down) = gaps(place, label);
    let (across, down) = (across / label.height(), down / label.height());
    let reach = if place.centre().y > label.centre().y { 6.0 } else { 1.5 };
    if in_one_row(place, label) {
        Some(across / 4.0 + (place.centre().y - label.centre().y).abs() / label.height())
    } else {
        (across < 1.0 && down < reach).then_some(OUT_OF_ROW + down)
    }
}

/// A box holds what is in it. A text or an icon stands for its card, row or dialog.
fn within(screen: &Screen, region: &Region, anchor: &Region) -> bool {
    if anchor.lines.is_empty() {
        return holds(&anchor.bounds, &region.ink);
    }
    let groups = screen.groups_of(&anchor.ink);
    let group = groups.iter().find(|group| group.is_certain).or(groups.first());
    !holds(&anchor.ink, &region.ink)
        && group.is_some_and(|group| screen.groups_of(&region.ink).contains(group))
}

/// Left and right are within a row, and above and below keep out of the next column's cards.
fn beside(screen: &Screen, relation: Relation, place: &Rect, anchor: &Region) -> Option<f32> {
    let (ink, line) = (anchor.ink, anchor.head().height().min(0.05 * screen.side()));
    let (Kinship { shared, own, other }, (across, down)) =
        (Kinship::of(screen, place, &ink), gaps(place, &ink));
    let is_in_row = in_one_row(place, &ink)
        || own.is_empty()
            && other.is_empty()
            && shared.first().is_some_and(|group| group.kind == GroupKind::Row);
    let [own_card, other_card] =
        [&own, &other].map(|groups| groups.iter().rfind(|group| group.kind != GroupKind::Row));
    let is_in_column = own_card.zip(other_card).is_none_or(|(a, b)| gaps(&a.bounds, &b.bounds).0 == 0.0);
    let holds = match relation {
        Relation::Above => place.y1 < ink.centre().y && place.centre().y < ink.y0 && is_in_column,
        Relation::Below => place.y0 > ink.centre().y && place.centre().y > ink.y1 && is_in_column,
        Relation::LeftOf => place.centre().x < ink.x0 && is_in_row,
        _ => place.centre().x > ink.x1 && is_in_row,
    };
    let is_sideways = matches!(relation, Relation::LeftOf | Relation::RightOf);
    holds.then(
        || if is_sideways { layout::distance(place, &ink) + 4.0 * down } else { down + 0.1 * across } / line,
    )
}
