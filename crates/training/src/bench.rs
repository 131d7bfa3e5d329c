//! How fast this machine detects and trains.

use std::time::Instant;

use candle_core::{Result, Tensor};
use detector::{Cost, DEFAULT_MIN_SCORE, Detector, Engine, Learning, Model, Pass, REFERENCE_INPUT};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use screen::{Frame, Size};
use serde::Serialize;

use crate::batches::BATCH;
use crate::loss::Loss;

const NETWORK_RUNS: usize = 60;
const TRAINING_STEPS: usize = 5;

/// Medians, on frames in which every pixel changes.
#[derive(Debug, Serialize)]
pub struct Speed {
    /// The network alone, on the input of the ONNX export.
    pub network_ms: f64,
    /// From a 1080x1800 frame to its elements.
    pub frame_ms: f64,
    /// Forward and backward through all layers, batch 8, 384x640.
    pub train_images_per_s: f64,
    pub engine: &'static str,
    pub instruction_set: &'static str,
    pub threads: usize,
}

/// Where the network's time goes on the processor.
#[derive(Debug, Serialize)]
pub struct Profile {
    /// What the matrix product reaches on data that stays in cache.
    pub peak_gflops: f64,
    /// Medians, in the order in which they run.
    pub layers: Vec<Cost>,
}

pub fn profile(model: &Model, engine: &Engine) -> Result<Profile> {
    let Engine::Processor(precision) = *engine else {
        candle_core::bail!("a GPU's layers cannot be timed one by one. Add --f32 to time the processor's")
    };
    let (detector, input) = (Detector::on(model, engine)?, Noise::new().input(1)?);
    let runs = (0..NETWORK_RUNS).map(|_| detector.costs(&input)).collect::<Result<Vec<_>>>()?;
    let layers = runs[0].iter().enumerate().map(|(index, cost)| Cost {
        ms: median(runs.iter().map(|run| run[index].ms).collect()),
        ..cost.clone()
    });
    Ok(Profile { peak_gflops: kernels::peak_flops(precision) / 1e9, layers: layers.collect() })
}

pub fn bench(model: &Model, engine: &Engine) -> Result<Speed> {
    let (detector, mut noise) = (Detector::on(model, engine)?, Noise::new());
    // In turns, so that a slow spell of the machine hits both.
    let turn = |_| {
        let input = noise.input(1)?;
        let network_ms = ms(|| detector.network(&input))?;
        let frame = noise.frame(Size::new(1080, 1800));
        Ok((network_ms, ms(|| detector.detect(&frame, DEFAULT_MIN_SCORE))?))
    };
    let (network_ms, frame_ms) = (0..NETWORK_RUNS).map(turn).collect::<Result<_>>()?;
    let trainer = model.reset(0)?;
    let step = |_| {
        let input = noise.input(BATCH)?;
        ms(|| rayon::scope(|_| backpropagate(&trainer, &input, engine)))
    };
    // The first warms up.
    let step_ms = median((0..=TRAINING_STEPS).map(step).collect::<Result<Vec<_>>>()?.split_off(1));
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    Ok(Speed {
        network_ms: rounded(median(network_ms)),
        frame_ms: rounded(median(frame_ms)),
        train_images_per_s: rounded(BATCH as f64 * 1000.0 / step_ms),
        engine: engine.name(),
        instruction_set: kernels::instruction_set()?,
        threads: rayon::current_num_threads(),
    })
}

/// Through the sum of the outputs' mean squares, as the PyTorch peer does.
fn backpropagate(model: &Model, input: &Tensor, engine: &Engine) -> Result<()> {
    let pass = Pass::forward(model, input, Learning::All, engine)?;
    let mut loss = Loss::new(&pass.outputs, model.heads())?;
    loss.add(|_, _, values, gradient| {
        let share = 1.0 / values.len() as f32;
        let term = |(x, slope): (&f32, &mut f32)| {
            *slope = 2.0 * x * share;
            x * x * share
        };
        Ok(values.par_iter().zip(gradient).map(term).sum())
    })?;
    let gradients = loss.gradients;
    pass.backward(gradients).map(drop)
}

fn ms<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    work().map(|_| began.elapsed().as_secs_f64() * 1000.0)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

struct Noise(ChaCha8Rng);

impl Noise {
    fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }

    fn frame(&mut self, size: Size) -> Frame {
        let mut rgb = vec![0; size.width as usize * size.height as usize * 3];
        self.0.fill_bytes(&mut rgb);
        Frame::new(size, rgb)
    }

    fn input(&mut self, images: usize) -> Result<Tensor> {
        let frames: Vec<_> = (0..images).map(|_| self.frame(REFERENCE_INPUT)).collect();
        detector::batch(&Vec::from_iter(&frames), REFERENCE_INPUT)
    }
}
