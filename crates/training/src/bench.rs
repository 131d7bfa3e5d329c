//! How fast this machine detects and trains.

use std::time::Instant;

use candle_core::{Result, Tensor};
use detector::{DEFAULT_MIN_SCORE, Detector, Model, REFERENCE_INPUT};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::{Frame, Size};
use serde::Serialize;

use crate::batches::BATCH;
use crate::learner::trainable;

/// Medians, on frames in which every pixel changes.
#[derive(Debug, Serialize)]
pub struct Speed {
    /// The network alone, on the input of the ONNX export.
    pub network_ms: f64,
    /// From a 1080x1800 frame to its elements.
    pub frame_ms: f64,
    /// Forward and backward through all layers at nano width, batch 8, 384x640.
    pub train_images_per_s: f64,
    pub instruction_set: &'static str,
    pub threads: usize,
}

pub fn bench(model: &Model) -> Result<Speed> {
    let detector = Detector::new(model)?;
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut noise = |size: Size| {
        let mut rgb = vec![0; size.width as usize * size.height as usize * 3];
        rng.fill_bytes(&mut rgb);
        Frame::new(size, rgb)
    };
    let mut input = |images: usize| {
        let frames: Vec<_> = (0..images).map(|_| noise(REFERENCE_INPUT)).collect();
        detector::batch(&frames.iter().collect::<Vec<_>>(), REFERENCE_INPUT)
    };
    let network_ms = median_ms(60, || input(1), |input| detector.network(input))?;
    let learner = trainable(&Model::untrained(model.classes().to_vec(), *model.anchors(), 0)?)?;
    let step_ms = median_ms(5, || input(BATCH), |input| rayon::scope(|_| backpropagate(&learner, input)))?;
    let frame_ms = median_ms(
        40,
        || Ok(noise(Size::new(1080, 1800))),
        |frame| detector.detect(frame, DEFAULT_MIN_SCORE),
    )?;
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    Ok(Speed {
        network_ms: rounded(network_ms),
        frame_ms: rounded(frame_ms),
        train_images_per_s: rounded(BATCH as f64 * 1000.0 / step_ms),
        instruction_set: kernels::instruction_set(),
        threads: rayon::current_num_threads(),
    })
}

/// Through the sum of the outputs' mean squares, as the PyTorch peer does.
fn backpropagate(model: &Model, input: &Tensor) -> Result<()> {
    let mean_square = |output: &Tensor| {
        let (sum, gradient) = kernels::with_values(output, |values| {
            let share = 1.0 / values.len() as f32;
            (values.iter().map(|x| x * x * share).sum(), values.iter().map(|x| 2.0 * x * share).collect())
        })?;
        kernels::with_gradient(output, sum, gradient)
    };
    let terms = model.forward_training(input)?.0.iter().map(mean_square).collect::<Result<Vec<_>>>()?;
    Tensor::stack(&terms, 0)?.sum_all()?.backward().map(drop)
}

/// Times `work` on `runs` fresh inputs, after one that warms up.
fn median_ms<I, O>(
    runs: usize,
    mut prepare: impl FnMut() -> Result<I>,
    work: impl Fn(&I) -> Result<O>,
) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..=runs {
        let (input, began) = (prepare()?, Instant::now());
        work(&input)?;
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    times[1..].sort_by(f64::total_cmp);
    Ok(times[1 + runs / 2])
}
