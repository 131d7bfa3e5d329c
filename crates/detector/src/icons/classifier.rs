//! Names common icons, by a small convolutional network. `models/recipe/icons.py` trains it.

use std::sync::{Arc, LazyLock};

use candle_core::{Device, Result, Tensor};
use kernels::{Activation, Convolution, Filter, Map, Precision, Prepared};
use safetensors::SafeTensors;

use super::{IconName, SIDE};

const WEIGHTS: &[u8] = include_bytes!("../../../../models/icons.safetensors");
/// Of the convolutions. Two fully connected layers follow them.
const STRIDES: [usize; 5] = [1, 2, 2, 1, 2];
/// Below this probability, an icon has no name.
const MIN_PROBABILITY: f32 = 0.7;
/// Below this one, a name is ruled out.
const MIN_POSSIBLE: f32 = 0.1;

struct Classifier {
    layers: Vec<Arc<Prepared>>,
    /// One for each output but the last, which stands for all other icons.
    names: Vec<String>,
}

static CLASSIFIER: LazyLock<Classifier> =
    LazyLock::new(|| Classifier::load().expect("the tests load the built-in weights"));

/// The names that the built-in model gives.
pub fn common_icons() -> impl Iterator<Item = &'static str> + Clone {
    CLASSIFIER.names.iter().map(String::as_str)
}

/// For each contrast map.
pub(super) fn names(maps: &[Vec<f32>]) -> Result<Vec<IconName>> {
    if maps.is_empty() {
        return Ok(vec![]);
    }
    let input = Tensor::from_vec(maps.concat(), (maps.len(), SIDE, SIDE, 1), &Device::Cpu)?;
    let name = |probabilities: &Vec<f32>| {
        let above = |least: f32| {
            let all = CLASSIFIER.names.iter().zip(probabilities);
            all.filter(move |(_, probability)| **probability >= least).map(|(name, _)| name.clone())
        };
        IconName { sure: above(MIN_PROBABILITY).next(), possible: above(MIN_POSSIBLE).collect() }
    };
    Ok(rayon::scope(|_| CLASSIFIER.probabilities(&input))?.iter().map(name).collect())
}

impl Classifier {
    fn load() -> Result<Self> {
        let tensors = candle_core::safetensors::load_buffer(WEIGHTS, &Device::Cpu)?;
        let layer = |number: usize| {
            let [weight, bias] = ["weight", "bias"].map(|part| &tensors[&format!("{number}.{part}")]);
            let (weight, stride) = match STRIDES.get(number) {
                Some(&stride) => (weight.clone(), stride),
                None => (weight.reshape((1, 1, (), bias.dims1()?))?, 1),
            };
            let activation = if number > STRIDES.len() { Activation::Identity } else { Activation::Relu };
            let convolution = Convolution { filter: Filter::Dense, stride, activation };
            convolution.prepare(&weight, bias, Precision::F32).map(Arc::new)
        };
        let metadata = SafeTensors::read_metadata(WEIGHTS)?.1.metadata().clone().unwrap_or_default();
        let names = serde_json::from_str(&metadata["names"]).map_err(candle_core::Error::wrap)?;
        Ok(Self { layers: (0..STRIDES.len() + 2).map(layer).collect::<Result<_>>()?, names })
    }

    fn probabilities(&self, icons: &Tensor) -> Result<Vec<Vec<f32>>> {
        let apply = |layers: &[Arc<Prepared>], input: &Tensor| {
            layers.iter().try_fold(Map::new(input)?, |map, layer| layer.apply(&map))?.tensor()
        };
        let (count, (convolutions, connected)) = (icons.dim(0)?, self.layers.split_at(STRIDES.len()));
        // Each icon becomes one pixel of a row, so that a 1x1 convolution is a fully connected layer.
        let features = apply(convolutions, icons)?.reshape((1, 1, count, ()))?;
        let logits = apply(connected, &features)?.reshape((count, ()))?;
        candle_nn::ops::softmax(&logits, 1)?.to_vec2()
    }
}
