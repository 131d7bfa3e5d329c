//! The loss. Few of the heads' values have a box or a class to learn, so it is differentiated here,
//! sparsely.

use std::collections::BTreeMap;

use candle_core::{Result, Tensor};
use detector::{ANCHORS_PER_CELL, BOX_VALUES, Heads, Level, OBJECTNESS};
use rayon::prelude::*;
use screen::{ModelInput, Rect};

use crate::ciou::ciou;

pub(crate) const BOX_GAIN: f32 = 2.0;
pub(crate) const CLASS_GAIN: f32 = 0.6;
pub(crate) const OBJECTNESS_GAIN: f32 = 0.7;
/// Few elements have a state, so each counts for more than a class does.
const STATE_GAIN: f32 = 2.0;
/// A target whose longer side has fewer pixels counts for more, since a small one wins few anchors.
const SMALL_SIDE: f32 = 32.0;
const MAX_WEIGHT: f32 = 2.5;
/// An anchor can stretch or shrink a side by less than this.
const MAX_MISFIT: f32 = 4.0;
/// On a frame that is not complete, a prediction is judged if it overlaps a reviewed box this much.
const REVIEWED_IOU: f32 = 0.5;

pub(crate) struct Target {
    pub image: usize,
    pub class: usize,
    pub bounds: Rect<ModelInput>,
    pub on: Option<bool>,
}

/// For each cell and anchor that has one, the target that it is to predict.
type Positives<'a> = BTreeMap<(usize, usize), &'a Target>;

/// A loss on the heads' outputs, with its gradient, to which terms are added.
pub(crate) struct Loss<'a> {
    outputs: &'a [Tensor],
    levels: Vec<Level>,
    pub value: f32,
    pub gradients: Vec<Vec<f32>>,
}

impl<'a> Loss<'a> {
    pub(crate) fn new(outputs: &'a [Tensor], heads: &Heads) -> Result<Self> {
        let levels = outputs.iter().enumerate().map(|(index, output)| Level::of(output, index, heads));
        let gradients = outputs.par_iter().map(|output| vec![0.0; output.elem_count()]).collect();
        Ok(Self { outputs, levels: levels.collect::<Result<_>>()?, value: 0.0, gradients })
    }

    /// `term` gets a head's number, layout and values, adds to its gradient, and returns its loss.
    pub(crate) fn add(
        &mut self,
        term: impl Fn(usize, &Level, &[f32], &mut [f32]) -> Result<f32> + Sync,
    ) -> Result<()> {
        let terms = self.gradients.par_iter_mut().enumerate().map(|(head, gradient)| {
            kernels::with_values(&self.outputs[head], |values| {
                term(head, &self.levels[head], values, gradient)
            })?
        });
        self.value += terms.collect::<Result<Vec<_>>>()?.iter().sum::<f32>();
        Ok(())
    }

    /// How many anchors have one of `targets` to learn.
    pub(crate) fn positives(&self, targets: &[Target]) -> usize {
        self.levels.iter().map(|level| assign(level, targets).len()).sum()
    }

    /// Box, class, state and objectness terms, each summed. Given `reviewed`, predictions away from those boxes
    /// cost nothing.
    pub(crate) fn add_labels(
        &mut self,
        gain: f32,
        targets: &[Target],
        reviewed: Option<&[Rect<ModelInput>]>,
    ) -> Result<()> {
        self.add(|_, level, values, gradient| {
            let positives = assign(level, targets);
            let background = background(level, values, &positives, reviewed, gain, gradient);
            Ok(gain * (background + foreground(level, values, &positives, gain, gradient)) as f32)
        })
    }
}

/// A target goes to every anchor that can reach its shape, in its own cell and the two nearest.
/// Where two targets want one anchor, as a Button and its Text may, the better fit gets it.
fn assign<'a>(level: &Level, targets: &'a [Target]) -> Positives<'a> {
    let misfit = |target: &Target, anchor: usize| {
        let [width, height] = level.anchors[anchor];
        let ratios = [target.bounds.width() / width, target.bounds.height() / height];
        ratios.map(|ratio| ratio.max(ratio.recip())).into_iter().fold(1.0, f32::max)
    };
    let mut positives = Positives::new();
    for target in targets {
        let centre = target.bounds.centre();
        let (x, y) = (centre.x / level.stride, centre.y / level.stride);
        let nearer = |at: f32| if at.fract() < 0.5 { at - 1.0 } else { at + 1.0 };
        let inside = |&(x, y): &(f32, f32)| {
            (0.0..level.columns as f32).contains(&x) && (0.0..level.rows as f32).contains(&y)
        };
        for (x, y) in [(x, y), (nearer(x), y), (x, nearer(y))].into_iter().filter(inside) {
            let cell = (target.image * level.rows + y as usize) * level.columns + x as usize;
            for anchor in (0..ANCHORS_PER_CELL).filter(|&anchor| misfit(target, anchor) < MAX_MISFIT) {
                let holder = positives.entry((cell, anchor)).or_insert(target);
                if misfit(target, anchor) < misfit(holder, anchor) {
                    *holder = target;
                }
            }
        }
    }
    positives
}

/// Objectness against zero, on every anchor that is judged.
fn background(
    level: &Level,
    values: &[f32],
    positives: &Positives,
    reviewed: Option<&[Rect<ModelInput>]>,
    gain: f32,
    gradient: &mut [f32],
) -> f64 {
    let is_judged = |cell: usize, anchor: usize| {
        reviewed.is_none_or(|reviewed| {
            let predicted = level.decode(cell, anchor, &values[level.offset(cell, anchor)..]);
            reviewed.iter().any(|known| known.iou(&predicted) >= REVIEWED_IOU)
                || positives.contains_key(&(cell, anchor))
        })
    };
    let of_row = |(row, gradient): (usize, &mut [f32])| {
        let (first, mut sum) = (row * level.columns, 0.0);
        for column in 0..level.columns {
            for anchor in (0..ANCHORS_PER_CELL).filter(|&anchor| is_judged(first + column, anchor)) {
                let (loss, slope) =
                    cross_entropy(values[level.offset(first + column, anchor) + OBJECTNESS], 0.0);
                sum += f64::from(OBJECTNESS_GAIN * loss);
                gradient[level.offset(column, anchor) + OBJECTNESS] += gain * OBJECTNESS_GAIN * slope;
            }
        }
        sum
    };
    let rows: Vec<f64> =
        gradient.par_chunks_mut(level.offset(level.columns, 0)).enumerate().map(of_row).collect();
    rows.iter().sum()
}

fn foreground(level: &Level, values: &[f32], positives: &Positives, gain: f32, gradient: &mut [f32]) -> f64 {
    let mut sum = 0.0;
    for (&(cell, anchor), target) in positives {
        let at = level.offset(cell, anchor);
        let (values, gradient) = (&values[at..], &mut gradient[at..]);
        let weight = (SMALL_SIDE / target.bounds.width().max(target.bounds.height())).clamp(1.0, MAX_WEIGHT);
        let overlap = ciou(&level.decode(cell, anchor, values), &target.bounds);
        sum += f64::from(weight * BOX_GAIN * (1.0 - overlap.value));
        let slopes = level.slopes(anchor, values);
        for index in 0..BOX_VALUES {
            gradient[index] -= gain * weight * BOX_GAIN * overlap.slopes[index] * slopes[index];
        }

        // Objectness learns the overlap. The second term takes back what `background` counted against zero.
        let objectness = [
            (OBJECTNESS, overlap.value.max(0.0), weight * OBJECTNESS_GAIN),
            (OBJECTNESS, 0.0, -OBJECTNESS_GAIN),
        ];
        let classes = (0..level.classes)
            .map(|class| (OBJECTNESS + 1 + class, f32::from(class == target.class), weight * CLASS_GAIN));
        let state = level.state.zip(target.on).map(|(place, on)| (place, f32::from(on), STATE_GAIN));
        for (place, wanted, weight) in objectness.into_iter().chain(classes).chain(state) {
            let (loss, slope) = cross_entropy(values[place], wanted);
            sum += f64::from(weight * loss);
            gradient[place] += gain * weight * slope;
        }
    }
    sum
}

/// Binary cross-entropy, and its slope in the logit.
pub(crate) fn cross_entropy(logit: f32, target: f32) -> (f32, f32) {
    let small = (-logit.abs()).exp();
    let probability = if logit > 0.0 { 1.0 } else { small } / (1.0 + small);
    (logit.max(0.0) + small.ln_1p() - logit * target, probability - target)
}

#[cfg(test)]
mod tests {
    use super::*;
    use candle_core::Device;
    use detector::Anchors;

    /// Made by `tests/reference/fixtures.py`.
    #[derive(serde::Deserialize)]
    struct Fixture {
        anchors: Anchors,
        targets: Vec<(usize, usize, [f32; 4])>,
        loss: f32,
        /// For each head and each of an anchor's values, the gradients times a wave, summed.
        mixed: [[f32; 8]; 4],
    }

    fn wave(count: usize, rate: f64) -> Vec<f32> {
        (0..count).map(|index| (2.0 * (index as f64 * rate).sin()) as f32).collect()
    }

    fn layout(anchors: Anchors, classes: usize, tells_state: bool) -> Heads {
        Heads { strides: &[4, 8, 16, 32], anchors, classes, tells_state }
    }

    #[test]
    fn only_a_known_state_is_taught() {
        let layout = layout(vec![[[16.0, 16.0]; ANCHORS_PER_CELL]], 1, true);
        let heads = [Tensor::zeros((1, 4, 4, 21), candle_core::DType::F32, &Device::Cpu).unwrap()];
        let push = |on| {
            let mut loss = Loss::new(&heads, &layout).unwrap();
            let target = Target { image: 0, class: 0, bounds: Rect::new(2.0, 2.0, 18.0, 18.0), on };
            loss.add_labels(1.0, &[target], None).unwrap();
            loss.gradients[0][(2 * 4 + 2) * 21 + 6]
        };
        assert_eq!([Some(true), None, Some(false)].map(push), [-1.0, 0.0, 1.0]);
    }

    #[test]
    fn what_was_not_reviewed_teaches_nothing() {
        let layout = layout(vec![[[16.0, 16.0]; ANCHORS_PER_CELL]], 1, false);
        let heads = [Tensor::zeros((1, 16, 16, 18), candle_core::DType::F32, &Device::Cpu).unwrap()];
        let [right, wrong] = [2.0, 42.0].map(|at| Rect::new(at, at, at + 16.0, at + 16.0));
        let targets = [Target { image: 0, class: 0, bounds: right, on: None }];
        let pushes = |reviewed: Option<&[_]>| {
            let mut loss = Loss::new(&heads, &layout).unwrap();
            loss.add_labels(1.0, &targets, reviewed).unwrap();
            [2, 12, 7].map(|cell| loss.gradients[0][(cell * 16 + cell) * 18 + OBJECTNESS])
        };
        assert_eq!(pushes(None), [-0.7, 0.35, 0.35]);
        assert_eq!(pushes(Some(&[right, wrong])), [-0.7, 0.35, 0.0]);
    }

    #[test]
    fn the_loss_and_its_gradient_are_pytorchs() {
        let fixture: Fixture = serde_json::from_str(include_str!("../fixtures/loss.json")).unwrap();
        let head = |(level, stride): (usize, usize)| {
            let (rows, columns) = (96 / stride, 64 / stride);
            let values = wave(2 * rows * columns * 24, 0.7 + level as f64);
            Tensor::from_vec(values, (2, rows, columns, 24), &Device::Cpu).unwrap()
        };
        let layout = layout(fixture.anchors, 3, false);
        let heads: Vec<_> = layout.strides.iter().copied().enumerate().map(head).collect();
        let target = |&(image, class, [x0, y0, x1, y1]): &(usize, usize, [f32; 4])| Target {
            image,
            class,
            bounds: Rect::new(x0, y0, x1, y1),
            on: None,
        };
        let targets: Vec<_> = fixture.targets.iter().map(target).collect();

        let mut loss = Loss::new(&heads, &layout).unwrap();
        loss.add_labels(1.0 / loss.positives(&targets) as f32, &targets, None).unwrap();
        assert!((loss.value / fixture.loss - 1.0).abs() < 1e-5);
        for (gradient, expected) in loss.gradients.iter().zip(fixture.mixed) {
            let mut mixed = [0.0; 8];
            for (index, (slope, weight)) in gradient.iter().zip(wave(gradient.len(), 0.37)).enumerate() {
                mixed[index % 8] += slope * weight;
            }
            assert!(
                mixed.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5),
                "{mixed:?} for {expected:?}"
            );
        }
    }
}
