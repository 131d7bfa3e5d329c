//! Whether a look's neighbours are around a place.

use screen::Rect;

use super::face::{Likeness, by_words, distinct, likeness, on_things};
use super::{Effort, spare_room, usual_scale};
use crate::layout::{Pose, distance, gaps, in_one_row, padded};
use crate::look::{Role, Twins};
use crate::patch::{Kind, Patch};
use crate::pattern::{Pattern, Sighting};
use crate::scene::Scene;
use crate::{Error, Look};

/// From this share of its neighbours, a place is as it was recorded.
const FAMILIAR: f32 = 0.5;

pub(crate) struct Surroundings<'a> {
    scene: &'a Scene<'a>,
    look: &'a Look,
    pub(super) patterns: Vec<Pattern<'a>>,
}

/// What was found around one place.
#[derive(Debug, Default)]
pub(super) struct Support {
    /// Of all neighbours, by weight.
    pub share: f32,
    /// Of those that no twin had.
    pub telling: f32,
    pub has_label: bool,
    pub seen: Vec<Sighting>,
}

impl Support {
    pub(super) fn is_familiar(&self, look: &Look) -> bool {
        self.share >= FAMILIAR || look.neighbours.is_empty()
    }

    /// Whether a place that has `gain` times its recorded contrast lies under a scrim.
    pub(super) fn is_dimmed(&self, scene: &Scene, ink: &Rect, gain: Option<f32>) -> bool {
        let gains: Vec<_> = gain.into_iter().chain(self.seen.iter().map(|seen| seen.gain)).collect();
        let mean = gains.iter().sum::<f32>() / gains.len().max(1) as f32;
        if gain.unwrap_or(mean) > 0.8 || gains.is_empty() {
            return false;
        }
        // A theme of low contrast fades everything, but a scrim leaves what is on it brighter than it could show.
        let is_on_top = |line: &Rect| scene.grey.contrast(line) > 1.15 * 255.0 * mean;
        let is_beside = |line: &&Rect| distance(line, ink) < 0.04 * scene.side();
        let all_faded = gains.len() > 1 && gains.iter().all(|&gain| gain < 0.72);
        scene.panel().is_some_and(|panel| !panel.contains(ink.centre()))
            || all_faded && scene.lines().any(is_on_top) && !scene.lines().filter(is_beside).any(is_on_top)
    }
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(scene: &'a Scene, look: &'a Look) -> Self {
        Self { scene, look, patterns: look.neighbours.iter().map(|next| Pattern::of(&next.patch)).collect() }
    }

    /// Whether the target, put at `pose`, would have the like of `patch` where it had that.
    pub(crate) fn has(scene: &Scene, look: &Look, patch: &Patch, pose: Pose) -> bool {
        Surroundings { scene, look, patterns: vec![] }
            .best(&Pattern::of(patch), pose)
            .is_some_and(|seen| is_alike(patch, &seen))
    }

    pub(super) fn around(&self, pose: Pose, effort: Effort) -> Result<Support, Error> {
        let (mut support, mut all, mut all_telling) = (Support::default(), 0.0, 0.0);
        for (neighbour, pattern) in self.look.neighbours.iter().zip(&self.patterns) {
            let (patch, is_label) = (pattern.patch, neighbour.role == Role::Label);
            let mut seen = match self.best(pattern, pose) {
                Some(seen) if is_label => {
                    (likeness(self.scene, patch, &seen)? == Likeness::Same).then_some(seen)
                }
                seen => seen.filter(|seen| is_alike(patch, seen)),
            };
            if seen.is_none() && effort == Effort::Thorough {
                let window = self.window(patch, pose);
                // In a grid, the label of the next cell must stay out of reach.
                let slides =
                    is_label && self.look.twins != Twins::InRow && in_one_row(&self.look.ink(), &patch.ink);
                let slack = 0.3 * patch.ink.width() + 0.2 * self.look.side() * f32::from(slides);
                let room = padded(&window, pose.scale * slack, 0.0);
                seen = by_words(self.scene, pattern, &room)?
                    .into_iter()
                    .find(|seen| room.contains(seen.ink.centre()));
            }
            let (weight, tells) = (self.weight(patch), f32::from(neighbour.role != Role::Common));
            (all, all_telling) = (all + weight, all_telling + tells * weight);
            if let Some(seen) = seen {
                support.share += weight;
                support.telling += tells * weight;
                support.has_label |= is_label;
                support.seen.push(seen);
            }
        }
        support.share /= all.max(f32::MIN_POSITIVE);
        support.telling = if all_telling > 0.0 { support.telling / all_telling } else { support.share };
        Ok(support)
    }

    fn best(&self, pattern: &Pattern, pose: Pose) -> Option<Sighting> {
        // The scale of a small face is not known closely enough for a long neighbour.
        let usual = usual_scale(self.scene, self.look);
        let scale = if (pose.scale / usual - 1.0).abs() < 0.06 { usual } else { pose.scale };
        let window = self.window(pattern.patch, pose);
        let mut poses = pattern.scan(&self.scene.grey, &window, scale, 1);
        poses.extend(
            on_things(self.scene, pattern, &window).filter(|on| (0.75..1.33).contains(&(on.scale / scale))),
        );
        distinct(self.scene, pattern, poses).into_iter().next()
    }

    /// Where the centre of a neighbour may be. A wider screen stretches a row, but does not take it apart.
    fn window(&self, patch: &Patch, pose: Pose) -> Rect {
        let (own, centre) = (self.look.ink().centre(), patch.ink.centre());
        let (across, down) = (centre.x - own.x, (centre.y - own.y).abs());
        let slack = 0.025 * self.look.side();
        let (wide, tall) = (1.5 * slack + 0.1 * across.abs(), slack + 0.15 * down);
        let window = Rect::around(pose.point(centre), 2.0 * pose.scale * wide, 2.0 * pose.scale * tall);
        let stretch = spare_room(self.scene, self.look, pose.scale).0
            * (3.0 * across / self.look.screen.width as f32).clamp(-1.0, 1.0);
        window.union(&Rect::new(window.x0 + stretch, window.y0, window.x1 + stretch, window.y1))
    }

    fn weight(&self, patch: &Patch) -> f32 {
        let (own, side) = (self.look.ink(), self.look.side());
        let (across, down) = gaps(&own, &patch.ink);
        let closeness = 1.0 / (1.0 + (0.3 * across).hypot(down) / (0.2 * side));
        closeness * if in_one_row(&own, &patch.ink) { 1.5 } else { 1.0 }
    }
}

/// By the pixels alone: a neighbour is one voice of several.
pub(super) fn is_alike(patch: &Patch, seen: &Sighting) -> bool {
    match patch.kind {
        Kind::Text => seen.fit > 0.8 && seen.flaw < 0.9,
        _ => seen.fit > 0.85,
    }
}
