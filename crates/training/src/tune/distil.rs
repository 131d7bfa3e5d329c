//! How far a model's answers have moved from its teacher's.

use candle_core::{Result, Tensor};
use detector::{ANCHORS_PER_CELL, BOX_VALUES, Level, Model, OBJECTNESS, sigmoid};

use super::knob;
use crate::loss::{CLASS_GAIN, OBJECTNESS_GAIN, cross_entropy};

/// Below this objectness, the teacher's box and class mean nothing.
const FAINTEST: f32 = 0.005;

pub(super) fn departure(model: &Model, outputs: &[Tensor], taught: &[Tensor]) -> Result<Tensor> {
    let term = |(index, (output, taught)): (usize, (&Tensor, &Tensor))| {
        let level = Level::of(output, index, model.anchors(), model.classes().len())?;
        let (sum, gradient) = kernels::with_values(output, |values| {
            kernels::with_values(taught, |taught| level_departure(&level, values, taught))
        })??;
        kernels::with_gradient(output, sum, gradient)
    };
    let terms = outputs.iter().zip(taught).enumerate().map(term).collect::<Result<Vec<_>>>()?;
    Tensor::stack(&terms, 0)?.sum_all()
}

fn level_departure(level: &Level, values: &[f32], taught: &[f32]) -> (f32, Vec<f32>) {
    // Every logit is held a little, which keeps what the model sees where nothing is boxed.
    let hold = knob("dense", 0.05) as f32 * level.stride / 32.0 * level.stride / 32.0 / 10.0;
    let box_gain = knob("box", 2.0) as f32;
    let mut gradient: Vec<_> =
        values.iter().zip(taught).map(|(value, taught)| hold * (value - taught)).collect();
    let mut sum =
        values.iter().zip(taught).map(|(value, taught)| hold / 2.0 * (value - taught).powi(2)).sum();
    let anchors = (0..level.cells())
        .flat_map(|cell| (0..ANCHORS_PER_CELL).map(move |anchor| level.offset(cell, anchor)));
    for start in anchors {
        let mut pull = |index: usize, gain: f32| {
            let (value, taught) = (values[start + index], taught[start + index]);
            let (loss, slope) = match index < BOX_VALUES {
                true => ((value - taught).powi(2) / 2.0, value - taught),
                false => cross_entropy(value, sigmoid(taught)),
            };
            sum += gain * loss;
            gradient[start + index] += gain * slope;
        };
        pull(OBJECTNESS, OBJECTNESS_GAIN);
        let objectness = sigmoid(taught[start + OBJECTNESS]);
        if objectness > FAINTEST {
            (0..BOX_VALUES).for_each(|index| pull(index, box_gain * objectness));
            (1..=level.classes).for_each(|class| pull(OBJECTNESS + class, CLASS_GAIN * objectness));
        }
    }
    (sum, gradient)
}
