//! Finds a recorded target by its face, its neighbours and its place together.

use screen::{Class, Point, Rect, Scaling};

use super::face::{Likeness, sightings};
use super::surroundings::Support;
use super::{Contender, Effort, Surroundings, slot, spare_room, usual_scale, verdict};
use crate::layout::{Pose, coincide, holds};
use crate::look::Twins;
use crate::patch::Kind;
use crate::pattern::{Pattern, Sighting};
use crate::scene::Scene;
use crate::things::container;
use crate::{Candidate, Error, Look, Search};

/// How many places that are less than the same have their surroundings looked at.
const MOST_DOUBTFUL: usize = 4;

pub(super) fn find(scene: &Scene, look: &Look) -> Result<Search, Error> {
    let Some(face) = &look.face else { return slot::find_stateful(scene, look) };
    if look.is_toggle()
        && let search @ (Search::Found { .. } | Search::Dimmed(_)) = slot::find_stateful(scene, look)?
    {
        return Ok(search);
    }
    let (pattern, surroundings) = (Pattern::of(face), Surroundings::new(scene, look));
    let quick = verdict(contenders(scene, look, &pattern, &surroundings, Effort::Quick)?);
    if let Search::Found { familiar: true, .. } | Search::Dimmed(_) = quick {
        return Ok(quick);
    }
    let search = verdict(contenders(scene, look, &pattern, &surroundings, Effort::Thorough)?);
    if let Search::Absent(_) | Search::Found { familiar: false, .. } = search
        && (look.is(&Class::TEXT_FIELD) || face.kind == Kind::Glyph && !look.is_toggle())
        && let other_state @ (Search::Found { .. } | Search::Dimmed(_)) = slot::find_stateful(scene, look)?
    {
        return Ok(other_state);
    }
    Ok(search)
}

fn contenders(
    scene: &Scene,
    look: &Look,
    pattern: &Pattern,
    surroundings: &Surroundings,
    effort: Effort,
) -> Result<Vec<Contender>, Error> {
    let mut all = sightings(scene, pattern, usual_scale(scene, look), effort)?;
    let alike = all.iter().filter(|(_, like)| *like == Likeness::Same).count();
    all.sort_by_key(|(_, like)| *like != Likeness::Same);
    let mut contenders = vec![];
    for (seen, likeness) in all.into_iter().take(alike + MOST_DOUBTFUL) {
        let support = match likeness {
            Likeness::Other => Support::default(),
            _ => surroundings.around(seen.pose, effort)?,
        };
        let evidence = Evidence {
            seen,
            likeness,
            place: closeness(scene, look, seen.pose),
            support,
            is_alone: alike <= 1,
        };
        let familiar = evidence.support.is_familiar(look);
        let qualifies = evidence.suffices(scene, look);
        contenders.push(Contender {
            candidate: candidate(scene, look, &seen, familiar, evidence.score()),
            ink: seen.ink,
            dimmed: qualifies && evidence.support.is_dimmed(scene, &seen.ink, Some(seen.gain)),
            qualifies,
            familiar,
        });
    }
    Ok(contenders)
}

struct Evidence {
    seen: Sighting,
    likeness: Likeness,
    support: Support,
    place: f32,
    /// Nothing else on this screen has the face.
    is_alone: bool,
}

impl Evidence {
    fn suffices(&self, scene: &Scene, look: &Look) -> bool {
        let Self { seen, support, .. } = self;
        let is_told_apart = match look.twins {
            _ if look.is_one_of_many() && look.label().is_some() => support.has_label,
            Twins::InColumn | Twins::InRow => support.telling >= 0.5,
            Twins::Elsewhere => support.has_label || support.telling >= 0.25,
            Twins::None => true,
        };
        let has_usual_size = (0.8..1.25).contains(&(seen.pose.scale / usual_scale(scene, look)));
        let is_exact = seen.fit > 0.97 && (seen.pose.scale / usual_scale(scene, look) - 1.0).abs() < 0.03;
        let is_a_thing = scene.things.iter().any(|thing| thing.ink.iou(&seen.ink) > 0.5);
        // With no neighbour to speak for it, a dialog's button is not the row of the same words that opened it.
        let is_on_its_layer =
            || look.on_panel == scene.panel().is_some_and(|panel| panel.contains(seen.ink.centre()));
        let is_text = look.face.as_ref().is_some_and(|face| face.kind == Kind::Text);
        let is_reshaped =
            (scene.whole().x1 / scene.side() - look.screen.width as f32 / look.side()).abs() > 0.01;
        is_told_apart
            && match self.likeness {
                Likeness::Same if support.share > 0.15 => true,
                Likeness::Same => {
                    (has_usual_size || is_reshaped || is_text && self.place > 0.5)
                        && (is_a_thing || seen.fit > 0.95 || self.place > 0.5)
                        && (self.place > 0.5 || is_exact || is_on_its_layer())
                }
                Likeness::Similar if is_text => self.is_alone && support.share > 0.2,
                Likeness::Similar => {
                    self.is_alone
                        && (seen.fit > 0.7 && support.share > 0.5
                            || (seen.fit > 0.7 || support.has_label)
                                && support.share > 0.2
                                && self.place > 0.5)
                }
                Likeness::Other => false,
            }
    }

    /// The place counts for less than the margin, so it never decides alone.
    fn score(&self) -> f32 {
        let face =
            if self.likeness == Likeness::Same { 0.8 + 0.2 * self.seen.fit } else { 0.8 * self.seen.fit };
        0.5 * face + 0.25 * self.support.share + 0.2 * self.support.telling + 0.05 * self.place
    }
}

/// From 0 to 1, how close `pose` puts the target to its old place, as seen from an edge or the middle.
pub(super) fn closeness(scene: &Scene, look: &Look, pose: Pose) -> f32 {
    let (recorded, (wider, taller)) = (look.ink().centre(), spare_room(scene, look, pose.scale));
    let usual = usual_scale(scene, look);
    let (present, (_, usually_taller)) = (pose.point(recorded), spare_room(scene, look, usual));
    let off = |moved: f32, spare: f32| {
        [0.0, 0.5, 1.0].map(|share| (moved - share * spare).abs()).into_iter().fold(f32::MAX, f32::min)
    };
    let at = |scale: f32, wider, taller| {
        off(present.x - scale * recorded.x, wider).hypot(off(present.y - scale * recorded.y, taller))
    };
    let away = at(pose.scale, wider, taller).min(at(usual, spare_room(scene, look, usual).0, usually_taller));
    (1.0 - away / (0.15 * scene.side())).max(0.0)
}

pub(super) fn candidate(
    scene: &Scene,
    look: &Look,
    seen: &Sighting,
    familiar: bool,
    score: f32,
) -> Candidate {
    let (ink, touched) = (look.ink(), look.point());
    let carried = seen.pose.point(touched);
    let around = container(&scene.elements, &seen.ink).filter(|around| look.is(&around.class));
    let bounds = match around {
        Some(around) => around.bounds,
        None if look.bounds == ink => seen.ink,
        None => seen.pose.rect(&look.bounds).intersection(&scene.whole()),
    };
    let has_left_its_box = |point| look.bounds.contains(touched) && !bounds.contains(point);
    // Beside its face, a touch may now meet something else.
    let is_clear = |point: Point| {
        let spot = Rect::around(point, 1.0, 1.0);
        let is_in_the_way = |other: &Rect| holds(other, &spot) && !coincide(other, &bounds);
        scene.whole().contains(point)
            && (familiar
                || !scene.things.iter().any(|thing| is_in_the_way(&thing.ink)) && !has_left_its_box(point))
    };
    let point = match ink.contains(touched) {
        true => Scaling::new(seen.ink, ink).point(touched),
        false if is_clear(carried) => carried,
        false => seen.ink.centre(),
    };
    Candidate { bounds, point, score }
}
