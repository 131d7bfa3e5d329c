//! The engines against each other, on the whole network.
#![allow(clippy::unwrap_used)]

use candle_core::{Device, Tensor};
use kernels::Precision;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::{Frame, Size};
use tapsight_detector::{Detector, Engine, Learning, Model, Named, Pass, batch};

const BF16: Engine = Engine::Processor(Precision::Bf16);
const INT8: Engine = Engine::Processor(Precision::Int8);

/// A GPU, where the tests are built for one.
fn candle() -> Engine {
    Some(Engine::chosen().unwrap())
        .filter(|engine| engine.name() == "gpu")
        .unwrap_or(Engine::Candle(Device::Cpu))
}

fn noise(seed: u64) -> Tensor {
    let (size, mut rng) = (Size::new(96, 160), ChaCha8Rng::seed_from_u64(seed));
    let frames = [(); 2].map(|()| {
        let mut rgb = vec![0; 96 * 160 * 3];
        rng.fill_bytes(&mut rgb);
        Frame::new(size, rgb)
    });
    batch(&frames.each_ref(), size).unwrap()
}

/// The length of the difference, over that of `want`.
fn gap<'a>(got: impl IntoIterator<Item = &'a Tensor>, want: impl IntoIterator<Item = &'a Tensor>) -> f32 {
    let square = |tensor: &Tensor| tensor.sqr().unwrap().sum_all().unwrap().to_scalar::<f32>().unwrap();
    let (mut difference, mut length) = (0.0, 0.0);
    for (got, want) in got.into_iter().zip(want) {
        (difference, length) = (difference + square(&(got - want).unwrap()), length + square(want));
    }
    (difference / length).sqrt()
}

fn pass(learning: Learning, engine: &Engine, seed: u64) -> (Vec<Tensor>, Named, Named) {
    let model = Model::shipped();
    let pass = Pass::forward(&model, &noise(seed), learning, engine).unwrap();
    let (outputs, statistics) = (pass.outputs.clone(), pass.statistics.clone());
    let gradients = outputs.iter().map(|output| output.flatten_all().unwrap().to_vec1().unwrap()).collect();
    (outputs, statistics, pass.backward(gradients).unwrap())
}

#[test]
fn every_engine_detects_alike() {
    let heads = |engine| Detector::on(&Model::shipped(), &engine).unwrap().network(&noise(0)).unwrap();
    let want = heads(Engine::F32);
    for (engine, tolerance) in [(candle(), 1e-4), (BF16, 1e-2), (INT8, 5e-2)] {
        let gap = gap(&heads(engine.clone()), &want);
        assert!(gap < tolerance, "{engine:?}: {gap}");
    }
    assert!(gap(&pass(Learning::Tuning { frozen: &[] }, &Engine::F32, 0).0, &want) < 1e-4);
}

#[test]
fn our_gradients_are_those_of_candles_autograd() {
    for learning in [Learning::All, Learning::Tuning { frozen: &["stem", "backbone.0"] }] {
        let mut gaps = [0, 1, 2, 3, 4].map(|seed| {
            let (got, want) = (pass(learning, &Engine::F32, seed), pass(learning, &candle(), seed));
            assert_eq!(Vec::from_iter(got.2.keys()), Vec::from_iter(want.2.keys()));
            assert_eq!(got.2.contains_key("stem.weight"), matches!(learning, Learning::All));
            assert!(gap(&got.0, &want.0) < 1e-4 && gap(got.1.values(), want.1.values()) < 1e-4);
            gap(got.2.values(), want.2.values())
        });
        // On some inputs rounding picks another maximum for a pool, and the gradient jumps. A fault shows on all.
        gaps.sort_by(f32::total_cmp);
        assert!(gaps[0] < 1e-4 && gaps[2] < 1e-2, "{gaps:?}");
    }
}
