//! Where a look's neighbours are on a screen, and how well they stand around a place.

use perception::layout::{coincide, distance, gaps, in_one_row};
use perception::{Kind, Region, Screen};
use screen::{Class, Rect};

use super::sightings::{self, Words};
use super::{Effort, usual_scale};
use crate::look::{Role, Twins};
use crate::patch::Patch;
use crate::template::{Pose, Sighting, Template};
use crate::written::relations::{are_apart, nearest};
use crate::{Error, Look, Relation};

/// From this share of its neighbours, a place is as it was recorded.
const FAMILIAR: f32 = 0.5;
/// From this agreement, a neighbour is in its place.
const IN_PLACE: f32 = 0.3;

pub(crate) struct Neighbours<'a> {
    screen: &'a Screen,
    look: &'a Look,
    /// For each of the look's neighbours.
    sightings: Vec<Vec<Sighting>>,
    /// How much larger they are drawn than they were.
    pub(super) scale: f32,
}

/// What was found around one place. Each share is of the neighbours, by weight.
#[derive(Debug, Default)]
pub(crate) struct Support {
    /// At the offsets that they had.
    pub in_place: f32,
    /// Likewise, of those that tell it from the twin that it is hardest to tell from.
    pub distinctive_in_place: f32,
    /// Of those, the share that is on the screen, but somewhere else.
    pub distinctive_elsewhere: f32,
    /// For the closest text above it that no twin has, as a heading is: how well it is in place, and is on its side.
    pub heading: [f32; 2],
    /// On the side that they were on, and not much nearer or further.
    pub on_their_side: f32,
    /// Anywhere.
    pub on_screen: f32,
    pub label_in_place: f32,
    /// The label is there, and this place is the one that it names.
    pub is_named: bool,
    pub has_label: bool,
    pub is_label_on_screen: bool,
    pub scale: f32,
    /// The contrast of each that is in place, as a share of the recorded one.
    gains: Vec<f32>,
}

impl<'a> Neighbours<'a> {
    /// If the target can only be at these `places`, only the texts around them are read.
    pub(super) fn find(
        screen: &'a Screen,
        look: &'a Look,
        effort: Effort,
        places: Option<&[Rect]>,
    ) -> Result<Self, Error> {
        let (usual, mut all) = (usual_scale(screen, look), vec![]);
        for neighbour in &look.neighbours {
            let down = usual * (neighbour.patch.ink.centre().y - look.ink().centre().y);
            let is_around = |ink: &Rect, place: &Rect| {
                (ink.centre().y - place.centre().y - down).abs() < 0.1 * screen.side() + 0.5 * down.abs()
            };
            let area = |ink: &Rect| {
                effort == Effort::Thorough
                    && places.is_none_or(|all| all.iter().any(|place| is_around(ink, place)))
            };
            let template = Template::of(&neighbour.patch);
            all.push(match neighbour.role {
                Role::Label => {
                    let texts = sightings::texts(screen, &template, usual, effort, &area)?.into_iter();
                    texts.filter(|(_, words)| *words == Words::Same).map(|(seen, _)| seen).collect()
                }
                Role::Landmark | Role::Common => sightings::lookalikes(screen, &template, usual, &area)?,
            });
        }
        let mut scales =
            Vec::from_iter(all.iter().filter_map(|own: &Vec<Sighting>| Some(own.first()?.pose.scale)));
        scales.push(usual);
        scales.sort_by(f32::total_cmp);
        Ok(Self {
            screen,
            look,
            sightings: all,
            scale: scales[(scales.len() - 1) / 2].midpoint(scales[scales.len() / 2]),
        })
    }

    /// A bit for each of the target's `twins` that has the like of `patch` where the target has it.
    pub(crate) fn shared(
        screen: &Screen,
        look: &Look,
        patch: &Patch,
        twins: &[Region],
    ) -> Result<u32, Error> {
        if twins.is_empty() {
            return Ok(0);
        }
        let all = sightings::lookalikes(screen, &Template::of(patch), 1.0, &|_| false)?;
        let on_its_screen = Neighbours { screen, look, sightings: vec![], scale: 1.0 };
        let own = |twin: &Region| {
            if twin.is(&Class::TEXT_FIELD) && twin.ink == twin.bounds { look.bounds } else { look.ink() }
        };
        let has_it = |twin: &Region| {
            all.iter().any(|seen| {
                on_its_screen.agreement([&own(twin), &patch.ink], [&twin.ink, &seen.ink]) > IN_PLACE
            })
        };
        Ok(twins.iter().rev().fold(0, |bits, twin| bits << 1 | u32::from(has_it(twin))))
    }

    /// Where each distinctive neighbour puts the recorded screen, nearest first.
    pub(super) fn poses(&self) -> impl Iterator<Item = Pose> {
        let distinctive =
            self.look.neighbours.iter().zip(&self.sightings).filter(|(next, _)| next.role != Role::Common);
        distinctive.flat_map(|(next, all)| {
            all.iter().map(|seen| Pose::new(seen.ink.centre(), next.patch.ink.centre(), self.scale))
        })
    }

    pub(super) fn is_label(&self, ink: &Rect) -> bool {
        self.labels().any(|label| coincide(&label.ink, ink) && ink.area() < 2.0 * label.ink.area())
    }

    /// The inks of those `regions` that the label names, as `near` would have it.
    pub(super) fn named_by_label(&self, regions: &[Region]) -> Vec<Rect> {
        let anchor = |seen: &Sighting| Region::bare(Kind::Text, seen.ink, None).part(vec![seen.ink]);
        self.labels()
            .flat_map(|label| nearest(self.screen, Relation::Near, regions, &anchor(label), true))
            .collect()
    }

    /// `present` is the place, and `recorded` what it would be on the recorded screen.
    pub(super) fn around(&self, recorded: &Rect, present: &Rect, is_named: bool) -> Support {
        let mut support = Support { is_named, scale: self.scale, heading: [0.5; 2], ..Support::default() };
        let (mut all, mut each) = (f32::MIN_POSITIVE, vec![]);
        let headings = self.look.neighbours.iter().filter(|next| {
            next.shared_with == 0 && next.patch.kind == Kind::Text && next.patch.ink.y1 < recorded.y0
        });
        let heading = headings.map(|next| next.patch.ink).max_by(|a, b| a.y1.total_cmp(&b.y1));
        for (neighbour, sightings) in self.look.neighbours.iter().zip(&self.sightings) {
            let then = [recorded, &neighbour.patch.ink];
            let others = sightings
                .iter()
                .filter(|seen| !coincide(&seen.ink, present) || gaps(then[0], then[1]) == (0.0, 0.0));
            let agreements = others.clone().map(|seen| (self.agreement(then, [present, &seen.ink]), seen));
            let best = agreements.max_by(|a, b| a.0.total_cmp(&b.0));
            let agreement = best.map_or(0.0, |(agreement, _)| agreement);
            let is_on_its_side = others.clone().any(|seen| self.is_on_its_side(then, [present, &seen.ink]));
            let weight = self.weight(&neighbour.patch.ink);
            all += weight;
            each.push((
                neighbour,
                weight,
                [agreement, f32::from(!sightings.is_empty() && !is_on_its_side) * (1.0 - agreement)],
            ));
            if heading == Some(neighbour.patch.ink) {
                support.heading = [agreement, if is_on_its_side { 1.0 } else { agreement }];
            }
            support.in_place += weight * agreement;
            support.on_their_side += weight * if is_on_its_side { 1.0 } else { agreement };
            support.on_screen += weight * f32::from(!sightings.is_empty());
            support.gains.extend(best.filter(|_| agreement > IN_PLACE).map(|(_, seen)| seen.gain));
            if neighbour.role == Role::Label {
                // In a grid that was not made out, the label of the next cell is in the row too.
                let is_in_a_group =
                    || self.look.twins != Twins::InRow || !self.screen.groups_of(present).is_empty();
                let is_its_own = |seen: &Sighting| {
                    !in_one_row(then[0], then[1])
                        || !are_apart(self.screen, present, &seen.ink)
                        || agreement > 0.8
                };
                let heads_it = |seen: &Sighting| {
                    self.is_on_its_side(then, [present, &seen.ink])
                        && !are_apart(self.screen, present, &seen.ink)
                };
                let is_its_heading = !in_one_row(then[0], then[1])
                    && self.look.twins != Twins::InRow
                    && sightings.iter().any(heads_it);
                (support.label_in_place, support.is_label_on_screen) = (agreement, !sightings.is_empty());
                support.has_label = best
                    .is_some_and(|(agreement, seen)| agreement > IN_PLACE && is_its_own(seen))
                    || is_named && is_in_a_group()
                    || is_its_heading;
            }
        }
        for share in [&mut support.in_place, &mut support.on_their_side, &mut support.on_screen] {
            *share /= all;
        }
        let against = |twin: u32| {
            let telling = each.iter().filter(|(neighbour, ..)| neighbour.tells_from(twin));
            let all = telling.clone().map(|(_, weight, _)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
            [0, 1]
                .map(|part| telling.clone().map(|(_, weight, parts)| weight * parts[part]).sum::<f32>() / all)
        };
        let twins = u32::BITS
            - each.iter().fold(1, |bits, (neighbour, ..)| bits | neighbour.shared_with).leading_zeros();
        [support.distinctive_in_place, support.distinctive_elsewhere] = (0..twins)
            .map(against)
            .fold([1.0, 0.0], |[least, most], [own, other]| [own.min(least), other.max(most)]);
        support
    }

    fn labels(&self) -> impl Iterator<Item = &Sighting> {
        self.look
            .neighbours
            .iter()
            .zip(&self.sightings)
            .filter(|(next, _)| next.role == Role::Label)
            .flat_map(|(_, all)| all)
    }

    /// From 0 to 1, how well a neighbour stands to a place `now` as it did `then`. Each pair is the place and the neighbour.
    fn agreement(&self, then: [&Rect; 2], now: [&Rect; 2]) -> f32 {
        let (side, scale) = (self.screen.side(), self.scale);
        // Either may be aligned by either end or by its middle, and a wider screen stretches a row.
        let anchors: [fn(&Rect) -> f32; 3] = [|ink| ink.x0, |ink| ink.centre().x, |ink| ink.x1];
        let spare = self.screen.whole().x1 - scale * self.look.screen.width as f32;
        let across = scale * (then[1].centre().x - then[0].centre().x);
        let stretch = spare * (3.0 * across / self.screen.whole().x1).clamp(-1.0, 1.0);
        let errors = anchors.iter().flat_map(|own| {
            anchors
                .iter()
                .map(move |other| other(now[1]) - own(now[0]) - scale * (other(then[1]) - own(then[0])))
        });
        let error_across = errors
            .map(|error| (error - error.clamp(stretch.min(0.0), stretch.max(0.0))).abs())
            .fold(f32::MAX, f32::min);
        let down = scale * (then[1].centre().y - then[0].centre().y);
        let error_down = now[1].centre().y - now[0].centre().y - down;
        let off = (error_across / (0.03 * side + 0.07 * across.abs()))
            .hypot(error_down / (0.016 * side + 0.12 * down.abs()));
        (-off * off / 2.0).exp()
    }

    /// Another theme moves things about, but keeps what is level, above and below.
    fn is_on_its_side(&self, then: [&Rect; 2], now: [&Rect; 2]) -> bool {
        let offset =
            |[own, other]: [&Rect; 2]| (other.centre().x - own.centre().x, other.centre().y - own.centre().y);
        let ((was_across, was_down), (across, down)) = (offset(then), offset(now));
        match gaps(then[0], then[1]).1 == 0.0 {
            true => gaps(now[0], now[1]).1 == 0.0 && across * was_across > 0.0,
            false => (0.6..1.6).contains(&(down / (self.scale * was_down))),
        }
    }

    fn weight(&self, neighbour: &Rect) -> f32 {
        let (own, side) = (self.look.ink(), self.look.side());
        let (across, down) = gaps(&own, neighbour);
        let closeness = 1.0 / (1.0 + (0.3 * across).hypot(down) / (0.2 * side));
        closeness * if in_one_row(&own, neighbour) { 1.5 } else { 1.0 }
    }
}

impl Support {
    pub(super) fn is_familiar(&self, look: &Look) -> bool {
        self.on_their_side >= FAMILIAR || look.neighbours.is_empty()
    }

    /// Whether a place lies under a scrim. `gain` is its own contrast, as a share of the recorded one.
    pub(super) fn is_dimmed(&self, screen: &Screen, ink: &Rect, gain: Option<f32>) -> bool {
        // In a dark theme the dialog itself may not stand out, but all around the place has faded.
        let gains = Vec::from_iter(gain.iter().chain(&self.gains));
        let mean = gains.iter().copied().sum::<f32>() / gains.len().max(1) as f32;
        let all_faded = gains.len() > 1 && gains.iter().all(|&&gain| gain < 0.72);
        // A theme of low contrast fades everything, but a scrim leaves what is on it brighter than it could show.
        let is_on_top = |line: &Rect| screen.grey().contrast(line) > 1.15 * 255.0 * mean;
        let is_shaded = || {
            [screen.style(ink).ink, screen.style(ink).paper]
                .iter()
                .all(|colour| colour.0.iter().all(|&level| level < 200))
        };
        let is_beside = |line: &&Rect| distance(line, ink) < 0.04 * screen.side();
        screen.layers().is_dimmed(ink.centre()) && gain.unwrap_or(mean) < 0.95
            || all_faded
                && is_shaded()
                && screen.line_boxes().any(is_on_top)
                && !screen.line_boxes().filter(is_beside).any(is_on_top)
    }
}
