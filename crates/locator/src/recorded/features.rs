//! What the scorer is told of a place. Each feature has a name, and a value from 0 to 1.

use std::collections::BTreeMap;

use perception::layout::coincide;
use perception::{Kind, Screen};
use screen::{Class, Element, Rect};
use serde::Serialize;

use super::candidates::{MIN_SAME_CORRELATION, Place};
use super::sightings::Words;
use super::{Effort, Support, usual_scale};
use crate::Look;
use crate::look::Twins;

/// Features that differ by less are equal.
const SLACK: f32 = 0.08;
/// Not all, since a form's other fields change too.
const MOST: f32 = 0.6;

#[derive(Clone, Debug, Serialize)]
pub struct Features {
    /// What sort of search this is. It sets how much the evidence counts.
    context: BTreeMap<&'static str, f32>,
    /// More of any of these never lowers the score.
    evidence: BTreeMap<&'static str, f32>,
}

impl Features {
    /// `place` is one of `all`.
    pub(super) fn of(
        screen: &Screen,
        look: &Look,
        effort: Effort,
        place: &Place,
        support: &Support,
        all: &[(&Place, Support)],
    ) -> Self {
        let (region, is_field) = (&place.region, look.is(&Class::TEXT_FIELD));
        let flags = [
            ("is_text", look.shows(Kind::Text) && !look.is_value),
            ("is_glyph", look.shows(Kind::Glyph) && !look.is_toggle()),
            ("is_picture", look.shows(Kind::Picture)),
            ("is_toggle", look.is_toggle()),
            ("is_field", is_field),
            ("is_value", look.is_value),
            ("is_faceless", look.face.is_none()),
            ("is_swatch", look.swatch().is_some()),
            ("floats", look.floats),
            ("had_a_name", look.icon().is_some()),
            ("had_a_label", look.label().is_some()),
            ("had_twins", look.twins != Twins::None),
            ("was_one_of_many", look.is_one_of_many()),
            ("has_read", effort == Effort::Thorough && screen.reads()),
        ];
        let context = flags.map(|(name, holds)| (name, f32::from(holds))).into_iter().chain([
            ("neighbours_recorded", (look.neighbours.len() as f32 / 6.0).min(1.0)),
            ("neighbours_on_screen", support.on_screen),
        ]);

        // A toggle's face is its state, which says nothing of which one it is.
        let seen = place.seen.filter(|_| !look.is_toggle());
        let correlation = |place: &Place| place.seen.map_or(0.0, |seen| seen.correlation);
        let others = all.iter().filter(|(other, _)| other.region.ink != region.ink);
        let best_fit = all.iter().map(|(other, _)| correlation(other)).fold(0.0, f32::max);
        // From 0 to 1, with a tie in the middle.
        let lead = |of: fn(&Support) -> f32| {
            (0.5 + 2.0 * (of(support) - others.clone().map(|(_, other)| of(other)).fold(0.0, f32::max)))
                .clamp(0.0, 1.0)
        };
        let is_its_class = |class: &Class| look.is(class) || look.is_toggle() && class.has_state();
        let has_its_name =
            |place: &Place| look.icon().is_some() && place.region.icon.sure.as_deref() == look.icon();
        let is_a_copy = |other: &&Place| {
            other.words == Words::Same || has_its_name(other) || correlation(other) > MIN_SAME_CORRELATION
        };
        let rivals = others.clone().map(|(other, _)| *other).filter(is_a_copy).count();
        let is_its_box =
            |element: &&Element| is_its_class(&element.class) && coincide(&element.bounds, &region.ink);
        let (expected, ink) = (place.recorded, region.ink);
        let [across, down] = offsets(screen, look, &expected, &ink, support.scale);
        let flags = [
            ("same_words", place.words == Words::Same),
            ("begins_alike", place.words != Words::Other),
            ("same_icon", has_its_name(place)),
            (
                "no_other_icon",
                region.icon.sure.is_none()
                    || region.icon.sure.as_deref() == look.icon()
                    || look.shows(Kind::Text),
            ),
            (
                "is_a_region",
                look.class.is_none() || screen.regions().iter().any(|other| other.ink.iou(&ink) > 0.5),
            ),
            (
                "same_layer",
                look.on_panel == screen.layers().dialog.is_some_and(|dialog| dialog.contains(ink.centre())),
            ),
            ("label_names_it", support.is_named),
            ("label_not_elsewhere", support.has_label || !support.is_label_on_screen),
        ];
        let evidence = flags.map(|(name, holds)| (name, f32::from(holds))).into_iter().chain([
            ("correlation", seen.map_or(0.0, |seen| (2.0 * seen.correlation - 1.0).max(0.0).powi(2))),
            (
                "fits_best",
                seen.filter(|_| !look.shows(Kind::Text))
                    .map_or(0.0, |seen| closeness(best_fit - seen.correlation, 0.04)),
            ),
            ("no_residual", seen.map_or(0.0, |seen| (1.0 - seen.residual / 1.6).max(0.0))),
            (
                "same_class",
                screen
                    .all_elements()
                    .iter()
                    .find(is_its_box)
                    .map_or(f32::from(look.class.is_none()), |element| (2.0 * element.score).min(1.0)),
            ),
            ("same_height", closeness((ink.height() / (support.scale * expected.height())).ln(), 0.3)),
            ("same_width", closeness((ink.width() / (support.scale * expected.width())).ln(), 0.3)),
            ("is_alone", 1.0 / (1.0 + rivals as f32)),
            ("label_in_place", support.label_in_place),
            ("neighbours_in_place", support.in_place),
            ("distinctive_in_place", support.distinctive_in_place),
            ("distinctive_not_elsewhere", 1.0 - support.distinctive_elsewhere),
            ("heading_in_place", support.heading[0]),
            ("heading_on_its_side", support.heading[1]),
            ("lead_in_place", lead(|support| support.in_place)),
            ("lead_in_distinctive", lead(|support| support.distinctive_in_place)),
            ("neighbours_on_their_side", support.on_their_side),
            ("place_across", closeness(across, 0.05)),
            ("place", closeness(across.hypot(down), 0.07)),
        ]);
        Self { context: context.collect(), evidence: evidence.collect() }
    }

    /// 0 for a name that it lacks.
    pub(super) fn get(&self, name: &str) -> f32 {
        self.evidence.get(name).or(self.context.get(name)).copied().unwrap_or(0.0)
    }

    pub(super) fn has_same_words(&self) -> bool {
        self.get("same_words") > 0.0
    }

    /// Whether it is of the recorded sort, and most neighbours stand around it as they did, and around no other place.
    pub(super) fn is_placed_by_neighbours(&self) -> bool {
        let all = ["same_class", "same_layer", "neighbours_in_place", "distinctive_in_place"];
        all.iter().all(|name| self.get(name) > MOST) && self.get("lead_in_distinctive") >= 1.0
    }

    /// Whether nothing but the position speaks more for `other`.
    pub(super) fn equals_but_for_place(&self, other: &Self) -> bool {
        other.evidence.iter().all(|(name, value)| name.starts_with("place") || self.get(name) > value - SLACK)
    }
}

fn closeness(error: f32, usual: f32) -> f32 {
    (-(error / usual).powi(2) / 2.0).exp()
}

/// In shorter sides of the screen, how far a place is from where it was, as seen from an edge or from the middle.
fn offsets(screen: &Screen, look: &Look, recorded: &Rect, present: &Rect, scale: f32) -> [f32; 2] {
    let least = |pairs: &[(f32, f32)], rooms: (f32, u32)| {
        let at = |scale: f32| {
            let spare = rooms.0 - scale * rooms.1 as f32;
            pairs.iter().flat_map(move |(now, then)| {
                [0.0, 0.5, 1.0].map(|share| (now - scale * then - share * spare).abs())
            })
        };
        at(scale).chain(at(usual_scale(screen, look))).fold(f32::MAX, f32::min) / screen.side()
    };
    let (now, then) = (present.centre(), recorded.centre());
    let across = [(present.x0, recorded.x0), (now.x, then.x), (present.x1, recorded.x1)];
    [
        least(&across, (screen.whole().x1, look.screen.width)),
        least(&[(now.y, then.y)], (screen.whole().y1, look.screen.height)),
    ]
}
