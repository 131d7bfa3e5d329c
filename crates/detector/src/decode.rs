//! The heads' outputs to boxes.

use screen::{ModelInput, Rect};

use crate::head::{ANCHORS_PER_CELL, Level, OBJECTNESS, sigmoid};

const SUPPRESSION_IOU: f32 = 0.45;
/// A box with this share of itself inside a better one is a part of that element.
const SUPPRESSION_INSIDE: f32 = 0.8;
/// Two boxes that overlap this much are one element, whatever their classes. No Button fits its Text so closely.
const SAME_ELEMENT_IOU: f32 = 0.7;
/// What is left of the score of an element's second class. That is never shown by default, but a search for
/// that class still finds it.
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

/// Adds every box and class whose objectness times class probability reaches `min_score`.
pub(crate) fn collect(level: &Level, output: &[f32], min_score: f32, candidates: &mut Vec<Candidate>) {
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
    for candidate in suppress(candidates) {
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

/// Keeps the best of the boxes that overlap, best first. Only within a class: a Button holds its Text.
fn suppress(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in candidates.into_iter().take(MAX_CANDIDATES) {
        let repeats =
            |better: &Candidate| better.class == candidate.class && candidate.repeats(&better.bounds);
        if kept.len() < MAX_ELEMENTS && !kept.iter().any(repeats) {
            kept.push(candidate);
        }
    }
    kept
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
            let kept = distinct(vec![of(0, 1.0, 10.0), of(1, 1.0, 11.0), of(2, 0.5, 20.0)], min_score);
            Vec::from_iter(kept.iter().map(|kept| (kept.class, kept.score)))
        };
        assert_eq!(found(crate::DEFAULT_MIN_SCORE), [(0, 1.0), (2, 0.5)]);
        assert_eq!(found(0.1), [(0, 1.0), (2, 0.5), (1, 0.3)]);
    }

    #[test]
    fn suppression_keeps_the_best_of_a_class_and_leaves_other_classes() {
        let at =
            |class, score, x| Candidate { class, score, bounds: Rect::new(x, 0.0, x + 10.0, 10.0), on: None };
        let part = Candidate { class: 0, score: 0.8, bounds: Rect::new(2.0, 2.0, 6.0, 6.0), on: None };
        let kept = suppress(vec![part, at(0, 0.5, 1.0), at(0, 0.9, 0.0), at(1, 0.4, 0.0), at(0, 0.3, 8.0)]);
        assert_eq!(kept.iter().map(|kept| kept.score).collect::<Vec<_>>(), [0.9, 0.4, 0.3]);
    }
}
