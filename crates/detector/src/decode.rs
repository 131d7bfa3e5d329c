//! The heads' outputs to boxes.

use screen::{ModelInput, Rect};

use crate::head::{ANCHORS_PER_CELL, Level, OBJECTNESS, sigmoid};

const SUPPRESSION_IOU: f32 = 0.45;
/// A box with this share of itself inside a better one is a part of that element.
const SUPPRESSION_INSIDE: f32 = 0.8;
/// Boxes that overlap the best of their class this much vote on its place and its score.
const VOTING_IOU: f32 = 0.6;
/// Three cells learn each element, so a box that fewer propose is likely to be false.
const VOTES: usize = 3;
const MIN_VOTE: f32 = 0.05;
/// Two boxes that overlap this much are one element, whatever their classes. No Button fits its Text so closely.
const SAME_ELEMENT_IOU: f32 = 0.7;
/// The score factor for an element's second-best class. That is hidden by default, but a search for the class finds it.
const SECOND_GUESS: f32 = 0.3;
/// Below this probability of either state, the state is unknown.
const SURE_STATE: f32 = 0.7;
/// Bounds on the work for a very low threshold or an untrained model. No screen comes near them.
const MAX_CANDIDATES: usize = 20_000;
const MAX_ELEMENTS: usize = 1000;

pub(crate) struct Candidate {
    pub class: usize,
    pub score: f32,
    pub bounds: Rect<ModelInput>,
    pub on: Option<bool>,
}

impl Candidate {
    fn repeats(&self, better: &Rect<ModelInput>) -> bool {
        self.bounds.iou(better) > SUPPRESSION_IOU
            || self.bounds.intersection(better).area() > SUPPRESSION_INSIDE * self.bounds.area()
    }
}

/// Adds every box and class that may count towards an element of `min_score`.
pub(crate) fn collect(level: &Level, output: &[f32], min_score: f32, candidates: &mut Vec<Candidate>) {
    let min_score = min_score.min(MIN_VOTE);
    let least_logit = (min_score / (1.0 - min_score)).ln();
    for cell in 0..level.cells() {
        for anchor in 0..ANCHORS_PER_CELL {
            let values = &output[level.offset(cell, anchor)..];
            if values[OBJECTNESS] < least_logit {
                continue;
            }
            let (objectness, bounds) = (sigmoid(values[OBJECTNESS]), level.decode(cell, anchor, values));
            let scores =
                values[OBJECTNESS + 1..][..level.classes].iter().map(|&logit| objectness * sigmoid(logit));
            let sure = scores.enumerate().filter(|&(_, score)| score >= min_score);
            let state = level.state.map(|place| values[place]);
            let on = state.filter(|logit| sigmoid(logit.abs()) >= SURE_STATE).map(|logit| logit > 0.0);
            candidates.extend(sure.map(|(class, score)| Candidate { class, score, bounds, on }));
        }
    }
}

/// Each element once, best first.
pub(crate) fn distinct(candidates: Vec<Candidate>, min_score: f32) -> Vec<Candidate> {
    let (mut firsts, mut seconds) = (Vec::<Candidate>::new(), Vec::new());
    for candidate in suppress(candidates).into_iter().take_while(|kept| kept.score >= min_score) {
        if firsts.iter().any(|better| better.bounds.iou(&candidate.bounds) > SAME_ELEMENT_IOU) {
            seconds.push(Candidate { score: SECOND_GUESS * candidate.score, ..candidate });
        } else {
            firsts.push(candidate);
        }
    }
    firsts.extend(seconds.into_iter().filter(|second| second.score >= min_score));
    firsts.sort_by(|a, b| b.score.total_cmp(&a.score));
    firsts
}

/// Non-maximum suppression with box voting. It works within a class, since a Button holds its Text.
fn suppress(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut groups: Vec<Vec<Candidate>> = Vec::new();
    for candidate in candidates.into_iter().take(MAX_CANDIDATES) {
        let repeats = |best: &Candidate| best.class == candidate.class && candidate.repeats(&best.bounds);
        if let Some(group) = groups.iter_mut().find(|group| repeats(&group[0])) {
            let votes = candidate.score >= MIN_VOTE && candidate.bounds.iou(&group[0].bounds) > VOTING_IOU;
            group.extend(votes.then_some(candidate));
        } else if groups.len() < MAX_ELEMENTS {
            groups.push(vec![candidate]);
        }
    }
    let mut kept = Vec::from_iter(groups.iter().map(|votes| agreed(votes)));
    kept.sort_by(|a, b| b.score.total_cmp(&a.score));
    kept
}

/// `votes` are best first.
fn agreed(votes: &[Candidate]) -> Candidate {
    let weight = |vote: &Candidate| vote.score.powi(2).max(f32::MIN_POSITIVE);
    let total: f32 = votes.iter().map(weight).sum();
    let [x0, y0, x1, y1] = std::array::from_fn(|side| {
        votes.iter().map(|vote| weight(vote) / total * vote.bounds.corners()[side]).sum()
    });
    let score = votes.iter().take(VOTES).map(|vote| vote.score).sum::<f32>() / VOTES as f32;
    Candidate { score, bounds: Rect::new(x0, y0, x1, y1), ..votes[0] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_elements_second_class_is_only_a_faint_guess() {
        let found = |min_score| {
            let of = |class, score, width| Candidate {
                class,
                score,
                bounds: Rect::new(0.0, 0.0, width, 10.0),
                on: None,
            };
            let votes = (0..VOTES).flat_map(|_| [of(0, 1.0, 10.0), of(1, 1.0, 11.0), of(2, 0.5, 20.0)]);
            let kept = distinct(votes.collect(), min_score);
            Vec::from_iter(kept.iter().map(|kept| (kept.class, kept.score)))
        };
        assert_eq!(found(crate::DEFAULT_MIN_SCORE), [(0, 1.0), (2, 0.5)]);
        assert_eq!(found(0.1), [(0, 1.0), (2, 0.5), (1, 0.3)]);
    }

    #[test]
    fn boxes_of_one_class_that_overlap_vote_and_others_stand_alone() {
        let at =
            |class, score, x| Candidate { class, score, bounds: Rect::new(x, 0.0, x + 10.0, 10.0), on: None };
        let part = Candidate { class: 0, score: 0.6, bounds: Rect::new(2.0, 2.0, 6.0, 6.0), on: None };
        let kept =
            suppress(vec![part, at(0, 0.75, 1.0), at(0, 0.75, 0.0), at(1, 0.75, 0.0), at(0, 0.375, 8.0)]);
        let kept = Vec::from_iter(kept.iter().map(|kept| (kept.class, kept.score, kept.bounds.x0)));
        assert_eq!(kept, [(0, 0.5, 0.5), (1, 0.25, 0.0), (0, 0.125, 8.0)]);
    }
}
