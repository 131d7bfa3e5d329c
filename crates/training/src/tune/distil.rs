//! How far a model's answers have moved from its teacher's.

use candle_core::{Result, Tensor};
use detector::{ANCHORS_PER_CELL, BOX_VALUES, Level, Model, OBJECTNESS, sigmoid};
use screen::{ModelInput, Rect};

use crate::loss::{BOX_GAIN, CLASS_GAIN, OBJECTNESS_GAIN, cross_entropy};

/// Below this objectness, a box and its class mean nothing.
const FAINTEST: f32 = 0.005;
/// Every logit is held a little, by the area of its cell. That keeps what the model knows of elements that
/// are on no made-up screen.
const HOLD_PER_PIXEL: f32 = 5e-6;
/// A prediction that overlaps a reviewed box this much is left to its label.
const NEAR_IOU: f32 = 0.3;

/// The heads' outputs for one screen, of a model and of its teacher.
pub(super) struct Answers<'a> {
    pub model: &'a Model,
    pub outputs: &'a [Tensor],
    pub taught: &'a [Tensor],
}

/// One anchor's values, and the loss that is being gathered on them.
struct Pair<'a> {
    values: &'a [f32],
    taught: &'a [f32],
    sum: &'a mut f32,
    gradient: &'a mut [f32],
}

impl Pair<'_> {
    /// Towards the teacher's logit.
    fn hold(&mut self, index: usize, gain: f32) {
        let gap = self.values[index] - self.taught[index];
        *self.sum += gain * gap * gap / 2.0;
        self.gradient[index] += gain * gap;
    }

    /// Towards the teacher's probability.
    fn pull(&mut self, index: usize, gain: f32) {
        let (loss, slope) = cross_entropy(self.values[index], sigmoid(self.taught[index]));
        *self.sum += gain * loss;
        self.gradient[index] += gain * slope;
    }
}

impl Answers<'_> {
    /// Any change at all.
    pub(super) fn departure(&self) -> Result<Tensor> {
        self.summed(|level, _, mut pair| {
            let hold = HOLD_PER_PIXEL * level.stride * level.stride;
            (0..=OBJECTNESS + level.classes).for_each(|index| pair.hold(index, hold));
            pair.pull(OBJECTNESS, OBJECTNESS_GAIN);
            let objectness = sigmoid(pair.taught[OBJECTNESS]);
            if objectness > FAINTEST {
                (0..BOX_VALUES).for_each(|index| pair.hold(index, BOX_GAIN * objectness));
                (1..=level.classes).for_each(|class| pair.pull(OBJECTNESS + class, CLASS_GAIN * objectness));
            }
        })
    }

    /// Only scores that have risen, away from the `reviewed` boxes. A frame that has a few elements marked and
    /// no background would otherwise teach that all is an element.
    pub(super) fn rise(&self, reviewed: &[Rect<ModelInput>]) -> Result<Tensor> {
        self.summed(|level, (cell, anchor), mut pair| {
            let objectness = sigmoid(pair.values[OBJECTNESS]);
            let is_near = |known: &Rect<_>| known.iou(&level.decode(cell, anchor, pair.values)) > NEAR_IOU;
            if objectness > FAINTEST && !reviewed.iter().any(is_near) {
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

    fn summed(&self, weigh: impl Fn(&Level, (usize, usize), Pair)) -> Result<Tensor> {
        let of_level = |level: &Level, values: &[f32], taught: &[f32]| {
            let (mut sum, mut gradient) = (0.0, vec![0.0; values.len()]);
            for place in
                (0..level.cells()).flat_map(|cell| (0..ANCHORS_PER_CELL).map(move |anchor| (cell, anchor)))
            {
                let at = level.offset(place.0, place.1);
                weigh(
                    level,
                    place,
                    Pair {
                        values: &values[at..],
                        taught: &taught[at..],
                        sum: &mut sum,
                        gradient: &mut gradient[at..],
                    },
                );
            }
            (sum, gradient)
        };
        let term = |(index, (output, taught)): (usize, (&Tensor, &Tensor))| {
            let level = Level::of(output, index, self.model.anchors(), self.model.classes().len())?;
            let (sum, gradient) = kernels::with_values(output, |values| {
                kernels::with_values(taught, |taught| of_level(&level, values, taught))
            })??;
            kernels::with_gradient(output, sum, gradient)
        };
        let terms = self.outputs.iter().zip(self.taught).enumerate().map(term).collect::<Result<Vec<_>>>()?;
        Tensor::stack(&terms, 0)?.sum_all()
    }
}
