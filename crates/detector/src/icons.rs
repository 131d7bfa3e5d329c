//! Names common icons, by a small convolutional network. `models/recipe/icons.py` trains it.

use std::sync::{Arc, LazyLock};

use candle_core::{Device, Result, Tensor};
use kernels::{Activation, Convolution, Filter, Map, Precision, Prepared};
use safetensors::SafeTensors;
use screen::{Class, Element, Frame, Rect, Size};

const WEIGHTS: &[u8] = include_bytes!("../../../models/icons.safetensors");
/// Of the convolutions. Two fully connected layers follow them.
const STRIDES: [usize; 5] = [1, 2, 2, 1, 2];
const SIDE: usize = 24;
/// The square that is looked at, as a multiple of the box's longer side.
const CONTEXT: f32 = 1.2;
/// Below this probability, an icon has no name.
const MIN_PROBABILITY: f32 = 0.7;
/// Fainter elements are seldom icons, and there are many of them.
const MIN_SCORE: f32 = 0.2;

struct Classifier {
    layers: Vec<Arc<Prepared>>,
    /// One for each output but the last, which stands for all other icons.
    names: Vec<String>,
}

static CLASSIFIER: LazyLock<Classifier> =
    LazyLock::new(|| Classifier::load().expect("the tests load the built-in weights"));

/// Sets `icon` on each Icon that has a name.
pub fn name_icons(frame: &Frame, elements: &mut [Element]) -> Result<()> {
    let is_icon = |element: &&mut Element| element.class == Class::ICON && element.score >= MIN_SCORE;
    let icons = Vec::from_iter(elements.iter_mut().filter(is_icon));
    if icons.is_empty() {
        return Ok(());
    }
    let pixels = Vec::from_iter(icons.iter().flat_map(|icon| contrast(frame, &icon.bounds)));
    let input = Tensor::from_vec(pixels, (icons.len(), SIDE, SIDE, 1), &Device::Cpu)?;
    let probabilities = rayon::scope(|_| CLASSIFIER.probabilities(&input))?;
    for (icon, probabilities) in icons.into_iter().zip(probabilities) {
        let best = probabilities.iter().position(|&probability| probability >= MIN_PROBABILITY);
        icon.icon = best.and_then(|best| CLASSIFIER.names.get(best).cloned());
    }
    Ok(())
}

/// Each pixel's distance from the colour of the edge, from 0 to 1. That is the same in any colours and theme.
fn contrast(frame: &Frame, bounds: &Rect) -> Vec<f32> {
    let side = CONTEXT * bounds.width().max(bounds.height());
    let square = frame.cropped(&Rect::around(bounds.centre(), side, side));
    let square = square.resized(Size::new(SIDE as u32, SIDE as u32));
    let pixels = square.rgb().as_chunks::<3>().0;
    let edge = (0..SIDE).flat_map(|at| [at, SIDE * (SIDE - 1) + at, SIDE * at, SIDE * at + SIDE - 1]);
    let mut edge = Vec::from_iter(edge.map(|at| pixels[at]));
    edge.sort_by_key(|pixel| pixel.map(u32::from).iter().sum::<u32>());
    let ground = edge[edge.len() / 2];
    let distance = |pixel: &[u8; 3]| {
        pixel
            .iter()
            .zip(ground)
            .map(|(own, ground)| f32::from(own.abs_diff(ground)).powi(2))
            .sum::<f32>()
            .sqrt()
    };
    let distances = Vec::from_iter(pixels.iter().map(distance));
    let greatest = distances.iter().copied().fold(1.0, f32::max);
    distances.iter().map(|distance| distance / greatest).collect()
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
