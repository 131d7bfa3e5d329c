//! The distillation loss: how far a model's outputs have moved from its teacher's.

use candle_core::{Result, Tensor};
use detector::{ANCHORS_PER_CELL, BOX_VALUES, Level, OBJECTNESS, sigmoid};
use screen::{ModelInput, Rect};

use crate::loss::{BOX_GAIN, CLASS_GAIN, Loss, OBJECTNESS_GAIN, cross_entropy};

/// Below this objectness, a box and its class mean nothing.
const MIN_OBJECTNESS: f32 = 0.005;
/// A weak L2 penalty on every logit, by its cell's area. It preserves elements that no synthetic screen has.
const HOLD_PER_PIXEL: f32 = 5e-6;
/// A prediction that overlaps a reviewed box this much is left to its label.
const NEAR_IOU: f32 = 0.3;

/// One anchor's values, and the loss that is being gathered on them.
struct Pair<'a> {
    values: &'a [f32],
    taught: &'a [f32],
    /// Of the whole term.
    gain: f32,
    sum: &'a mut f32,
    gradient: &'a mut [f32],
}

impl Pair<'_> {
    /// Adds a squared error against the teacher's logit.
    fn hold(&mut self, index: usize, gain: f32) {
        let gap = self.values[index] - self.taught[index];
        *self.sum += self.gain * gain * gap * gap / 2.0;
        self.gradient[index] += self.gain * gain * gap;
    }

    /// Adds a cross-entropy against the teacher's probability.
    fn pull(&mut self, index: usize, gain: f32) {
        let (loss, slope) = cross_entropy(self.values[index], sigmoid(self.taught[index]));
        *self.sum += self.gain * gain * loss;
        self.gradient[index] += self.gain * gain * slope;
    }
}

/// `taught` are the teacher's outputs for the same screen.
impl Loss<'_> {
    /// Penalises any change from the teacher.
    pub(super) fn add_departure(&mut self, gain: f32, taught: &[Tensor]) -> Result<()> {
        self.add_pairs(gain, taught, |level, _, mut pair| {
            let hold = HOLD_PER_PIXEL * level.stride * level.stride;
            (0..level.values_per_anchor).for_each(|index| pair.hold(index, hold));
            pair.pull(OBJECTNESS, OBJECTNESS_GAIN);
            let objectness = sigmoid(pair.taught[OBJECTNESS]);
            if objectness > MIN_OBJECTNESS {
                (0..BOX_VALUES).for_each(|index| pair.hold(index, BOX_GAIN * objectness));
                (OBJECTNESS + 1..level.values_per_anchor)
                    .for_each(|index| pair.pull(index, CLASS_GAIN * objectness));
            }
        })
    }

    /// Penalises scores that rise away from the `reviewed` boxes. Otherwise a partly labelled frame would teach that
    /// everything is an element.
    pub(super) fn add_rise(
        &mut self,
        gain: f32,
        taught: &[Tensor],
        reviewed: &[Rect<ModelInput>],
    ) -> Result<()> {
        self.add_pairs(gain, taught, |level, (cell, anchor), mut pair| {
            let objectness = sigmoid(pair.values[OBJECTNESS]);
            let is_near = |known: &Rect<_>| known.iou(&level.decode(cell, anchor, pair.values)) > NEAR_IOU;
            if objectness > MIN_OBJECTNESS && !reviewed.iter().any(is_near) {
                for index in OBJECTNESS..=OBJECTNESS + level.classes {
                    if pair.values[index] > pair.taught[index] {
                        pair.pull(
                            index,
                            if index == OBJECTNESS { OBJECTNESS_GAIN } else { CLASS_GAIN * objectness },
                        );
                    }
                }
            }
        })
    }

    fn add_pairs(
        &mut self,
        gain: f32,
        taught: &[Tensor],
        weigh: impl Fn(&Level, (usize, usize), Pair) + Sync,
    ) -> Result<()> {
        self.add(|head, level, values, gradient| {
            kernels::with_values(&taught[head], |taught| {
                let mut sum = 0.0;
                for cell in 0..level.cells() {
                    for anchor in 0..ANCHORS_PER_CELL {
                        let at = level.offset(cell, anchor);
                        let values = &values[at..];
                        let taught = &taught[at..];
                        let gradient = &mut gradient[at..];
                        weigh(level, (cell, anchor), Pair { values, taught, gain, sum: &mut sum, gradient });
                    }
                }
                sum
            })
        })
    }
}
