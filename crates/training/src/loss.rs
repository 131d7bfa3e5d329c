//! The loss. Few of the heads' values have a box or a class to learn, so it is differentiated here,
//! sparsely, and handed to candle with its gradient.

use std::collections::BTreeMap;

use candle_core::{Result, Tensor};
use detector::{ANCHORS_PER_CELL, Anchors, BOX_VALUES, Level, OBJECTNESS};
use screen::{ModelInput, Rect};

use crate::ciou::ciou;

pub(crate) const BOX_GAIN: f32 = 2.0;
pub(crate) const CLASS_GAIN: f32 = 0.6;
pub(crate) const OBJECTNESS_GAIN: f32 = 0.7;
/// An anchor can stretch or shrink a side by less than this.
const MAX_MISFIT: f32 = 4.0;
/// On a frame that is not complete, a prediction is judged if it overlaps a reviewed box this much.
const REVIEWED_IOU: f32 = 0.5;

pub(crate) struct Target {
    pub image: usize,
    pub class: usize,
    pub bounds: Rect<ModelInput>,
}

/// For each cell and anchor that has one, the target that it is to predict.
type Positives<'a> = BTreeMap<(usize, usize), &'a Target>;

/// Box, class and objectness terms, each summed, over the number of positives.
pub(crate) fn loss(
    outputs: &[Tensor],
    targets: &[Target],
    anchors: &Anchors,
    classes: usize,
) -> Result<Tensor> {
    let (sum, positives) = summed_loss(outputs, targets, None, anchors, classes)?;
    sum / positives.max(1) as f64
}

/// With the number of positives. Given `reviewed`, predictions away from those boxes cost nothing.
pub(crate) fn summed_loss(
    outputs: &[Tensor],
    targets: &[Target],
    reviewed: Option<&[Rect<ModelInput>]>,
    anchors: &Anchors,
    classes: usize,
) -> Result<(Tensor, usize)> {
    let levels = outputs.iter().enumerate().map(|(index, output)| Level::of(output, index, anchors, classes));
    let levels = levels.collect::<Result<Vec<_>>>()?;
    let positives: Vec<_> = levels.iter().map(|level| assign(level, targets)).collect();
    let mut terms = Vec::new();
    for ((output, level), positives) in outputs.iter().zip(&levels).zip(&positives) {
        let (sum, gradient) =
            kernels::with_values(output, |values| level_loss(level, values, positives, reviewed))?;
        terms.push(kernels::with_gradient(output, sum, gradient)?);
    }
    Ok((Tensor::stack(&terms, 0)?.sum_all()?, positives.iter().map(Positives::len).sum()))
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

fn level_loss(
    level: &Level,
    values: &[f32],
    positives: &Positives,
    reviewed: Option<&[Rect<ModelInput>]>,
) -> (f32, Vec<f32>) {
    let is_judged = |cell: usize, anchor: usize| {
        reviewed.is_none_or(|reviewed| {
            let predicted = level.decode(cell, anchor, &values[level.offset(cell, anchor)..]);
            reviewed.iter().any(|known| known.iou(&predicted) >= REVIEWED_IOU)
                || positives.contains_key(&(cell, anchor))
        })
    };
    let (mut sum, mut gradient) = (0.0, vec![0.0; values.len()]);
    for cell in 0..level.cells() {
        for anchor in (0..ANCHORS_PER_CELL).filter(|&anchor| is_judged(cell, anchor)) {
            let at = level.offset(cell, anchor) + OBJECTNESS;
            let (loss, slope) = cross_entropy(values[at], 0.0);
            sum += f64::from(OBJECTNESS_GAIN * loss);
            gradient[at] = OBJECTNESS_GAIN * slope;
        }
    }
    for (&(cell, anchor), target) in positives {
        let at = level.offset(cell, anchor);
        let (values, gradient) = (&values[at..], &mut gradient[at..]);
        let overlap = ciou(&level.decode(cell, anchor, values), &target.bounds);
        sum += f64::from(BOX_GAIN * (1.0 - overlap.value));
        let slopes = level.slopes(anchor, values);
        (0..BOX_VALUES).for_each(|index| gradient[index] = -BOX_GAIN * overlap.slopes[index] * slopes[index]);

        // Objectness learns the overlap. Cross-entropy is linear in its target, so this corrects
        // what was counted against zero above.
        let wanted = OBJECTNESS_GAIN * overlap.value.max(0.0);
        sum -= f64::from(wanted * values[OBJECTNESS]);
        gradient[OBJECTNESS] -= wanted;

        for class in 0..level.classes {
            let (loss, slope) =
                cross_entropy(values[OBJECTNESS + 1 + class], f32::from(class == target.class));
            sum += f64::from(CLASS_GAIN * loss);
            gradient[OBJECTNESS + 1 + class] = CLASS_GAIN * slope;
        }
    }
    (sum as f32, gradient)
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
    use candle_core::{Device, Var};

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

    #[test]
    fn what_was_not_reviewed_teaches_nothing() {
        let anchors = [[[16.0, 16.0]; ANCHORS_PER_CELL]; 4];
        let head = Var::zeros((1, 16, 16, 18), candle_core::DType::F32, &Device::Cpu).unwrap().into_inner();
        let [right, wrong] = [2.0, 42.0].map(|at| Rect::new(at, at, at + 16.0, at + 16.0));
        let targets = [Target { image: 0, class: 0, bounds: right }];
        let pushes = |reviewed: Option<&[_]>| {
            let (sum, _) = summed_loss(std::slice::from_ref(&head), &targets, reviewed, &anchors, 1).unwrap();
            let gradient =
                sum.backward().unwrap().get(&head).unwrap().get(0).unwrap().to_vec3::<f32>().unwrap();
            [2, 12, 7].map(|cell| gradient[cell][cell][OBJECTNESS])
        };
        assert_eq!(pushes(None), [-0.35, 0.35, 0.35]);
        assert_eq!(pushes(Some(&[right, wrong])), [-0.35, 0.35, 0.0]);
    }

    #[test]
    fn the_loss_and_its_gradient_are_pytorchs() {
        let fixture: Fixture = serde_json::from_str(include_str!("../fixtures/loss.json")).unwrap();
        let head = |(level, stride): (usize, usize)| {
            let (rows, columns) = (96 / stride, 64 / stride);
            let values = wave(2 * rows * columns * 24, 0.7 + level as f64);
            Var::from_vec(values, (2, rows, columns, 24), &Device::Cpu).unwrap().into_inner()
        };
        let heads: Vec<_> = detector::STRIDES.into_iter().enumerate().map(head).collect();
        let target = |&(image, class, [x0, y0, x1, y1]): &(usize, usize, [f32; 4])| Target {
            image,
            class,
            bounds: Rect::new(x0, y0, x1, y1),
        };
        let targets: Vec<_> = fixture.targets.iter().map(target).collect();

        let loss = loss(&heads, &targets, &fixture.anchors, 3).unwrap();
        assert!((loss.to_scalar::<f32>().unwrap() / fixture.loss - 1.0).abs() < 1e-5);
        let gradients = loss.backward().unwrap();
        for (head, expected) in heads.iter().zip(fixture.mixed) {
            let gradient = gradients.get(head).unwrap().flatten_all().unwrap().to_vec1::<f32>().unwrap();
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
