//! A network with its weights, classes and anchors.

use std::collections::BTreeMap;

use candle_core::{Device, Result, Tensor};
use kernels::{Filter, NORM_EPSILON};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screen::Class;

use crate::graph::{Graph, Layer};
use crate::head::{ANCHORS_PER_CELL, Anchors, Heads, OBJECTNESS};
use crate::input::LONG_SIDE;
use crate::layout::Architecture;

const NEW_CLASS_LOGIT: f32 = -4.0;

#[derive(Clone)]
pub struct Model {
    pub(crate) architecture: Architecture,
    pub(crate) classes: Vec<Class>,
    pub(crate) heads: Heads,
    pub(crate) graph: Graph,
    pub(crate) tensors: BTreeMap<String, Tensor>,
}

/// What a tensor is for, which decides how training treats it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The weights of a dense convolution between hidden maps.
    Hidden,
    /// The weights of the stem, a depthwise filter, an attention layer or a head.
    Filter,
    /// A bias, or a norm's gains and offsets.
    Affine,
    /// A norm's means and variances, which are measured and not learnt.
    Statistics,
}

impl Layer {
    /// Each tensor's name, role and shape.
    pub(crate) fn tensors(&self) -> Vec<(String, Role, Vec<usize>)> {
        let hidden = self.normalised && self.convolution.filter == Filter::Dense && self.name != "stem";
        let weight =
            (self.key("weight"), if hidden { Role::Hidden } else { Role::Filter }, self.shape().to_vec());
        let pair = |part: &str, role: Role| (self.key(part), role, vec![2, self.outputs]);
        if self.normalised {
            vec![weight, pair("affine", Role::Affine), pair("statistics", Role::Statistics)]
        } else {
            vec![weight, (self.key("bias"), Role::Affine, vec![self.outputs])]
        }
    }
}

impl Model {
    pub fn untrained(
        architecture: Architecture,
        classes: Vec<Class>,
        anchors: Anchors,
        tells_state: bool,
        seed: u64,
    ) -> Result<Self> {
        if !architecture.is_buildable() || anchors.len() != architecture.strides().len() {
            candle_core::bail!("{architecture:?} cannot be built with {} sets of anchors", anchors.len());
        }
        Self::without_tensors(architecture, classes, anchors, tells_state).reset(seed)
    }

    /// The same network with random weights.
    pub fn reset(&self, seed: u64) -> Result<Self> {
        let mut model = self.clone();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for layer in model.graph.layers() {
            let (zeros, ones) = (vec![0.0; layer.outputs], vec![1.0; layer.outputs]);
            for (name, role, shape) in layer.tensors() {
                let values: Vec<f32> = match role {
                    Role::Hidden | Role::Filter => {
                        let count = shape.iter().product();
                        let bound = ((count / layer.outputs) as f32).sqrt().recip();
                        (0..count).map(|_| rng.random_range(-bound..bound)).collect()
                    }
                    Role::Affine if layer.normalised => [&ones[..], &zeros].concat(),
                    Role::Affine => zeros.clone(),
                    Role::Statistics => [&zeros[..], &ones].concat(),
                };
                model.tensors.insert(name, Tensor::from_vec(values, shape, &Device::Cpu)?);
            }
        }
        for (level, &stride) in model.heads.strides.iter().enumerate() {
            let priors = priors(stride, &model.heads);
            model.tensors.insert(format!("head.{level}.bias"), Tensor::new(priors, &Device::Cpu)?);
        }
        Ok(model)
    }

    pub(crate) fn without_tensors(
        architecture: Architecture,
        classes: Vec<Class>,
        anchors: Anchors,
        tells_state: bool,
    ) -> Self {
        let heads = Heads { strides: architecture.strides(), anchors, classes: classes.len(), tells_state };
        let graph = architecture.graph(heads.outputs());
        Self { architecture, classes, heads, graph, tensors: BTreeMap::new() }
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn heads(&self) -> &Heads {
        &self.heads
    }

    pub fn tensors(&self) -> &BTreeMap<String, Tensor> {
        &self.tensors
    }

    pub fn roles(&self) -> BTreeMap<String, Role> {
        self.graph.layers().flat_map(Layer::tensors).map(|(name, role, _)| (name, role)).collect()
    }

    /// The same network, with each tensor replaced by one of the same shape.
    pub fn map_tensors(&self, mut replace: impl FnMut(&str, &Tensor) -> Result<Tensor>) -> Result<Self> {
        let tensors = self.tensors.iter().map(|(name, tensor)| Ok((name.clone(), replace(name, tensor)?)));
        Ok(Self { tensors: tensors.collect::<Result<_>>()?, ..self.clone() })
    }

    /// The same model with any new `classes` added. It does not detect them until it is trained.
    pub fn with_classes<'a>(&self, classes: impl IntoIterator<Item = &'a Class>) -> Result<Self> {
        let mut all = self.classes.clone();
        for class in classes {
            all.extend((!all.contains(class)).then(|| class.clone()));
        }
        self.widened(all, self.heads.tells_state)
    }

    /// The same model, able to learn states. If it could not before, it is unsure of all.
    pub fn with_states(&self) -> Result<Self> {
        self.widened(self.classes.clone(), true)
    }

    fn widened(&self, classes: Vec<Class>, tells_state: bool) -> Result<Self> {
        let (mut tensors, end) = (self.tensors.clone(), OBJECTNESS + 1 + self.classes.len());
        for (name, tensor) in tensors.iter_mut().filter(|(name, _)| name.starts_with("head.")) {
            let (last, start) =
                (tensor.rank() - 1, if name.ends_with("bias") { NEW_CLASS_LOGIT } else { 0.0 });
            let new = |value: f32| Tensor::full(value, [&tensor.dims()[..last], &[1]].concat(), &Device::Cpu);
            let mut parts = Vec::new();
            for own in tensor.chunk(ANCHORS_PER_CELL, last)? {
                parts.push(own.narrow(last, 0, end)?);
                parts.extend(vec![new(start)?; classes.len() - self.classes.len()]);
                if tells_state {
                    parts.push(if self.heads.tells_state { own.narrow(last, end, 1) } else { new(0.0) }?);
                }
            }
            *tensor = Tensor::cat(&parts, last)?.contiguous()?;
        }
        let anchors = self.heads.anchors.clone();
        Ok(Self {
            tensors,
            ..Self::without_tensors(self.architecture.clone(), classes, anchors, tells_state)
        })
    }

    /// A layer's weights and bias, with its norm folded into them.
    pub(crate) fn folded(&self, layer: &Layer) -> Result<(Tensor, Tensor)> {
        let weight = self.tensor(layer, "weight");
        if !layer.normalised {
            return Ok((weight.clone(), self.tensor(layer, "bias").clone()));
        }
        let (affine, statistics) = (self.tensor(layer, "affine"), self.tensor(layer, "statistics"));
        let scale = (affine.get(0)? / (statistics.get(1)? + f64::from(NORM_EPSILON))?.sqrt()?)?;
        Ok((weight.broadcast_mul(&scale)?, (affine.get(1)? - (statistics.get(0)? * scale)?)?))
    }

    /// As `folded`, with a head's odd number of outputs padded to whole vectors.
    pub(crate) fn padded(&self, layer: &Layer) -> Result<(Tensor, Tensor)> {
        let (weight, bias) = self.folded(layer)?;
        let spare = if layer.is_head() { layer.outputs.next_multiple_of(16) - layer.outputs } else { 0 };
        Ok((weight.pad_with_zeros(3, 0, spare)?.contiguous()?, bias.pad_with_zeros(0, 0, spare)?))
    }

    pub(crate) fn tensor(&self, layer: &Layer, part: &str) -> &Tensor {
        &self.tensors[&layer.key(part)]
    }
}

/// A head's first biases: a handful of elements on a screen, and every class as likely.
fn priors(stride: usize, heads: &Heads) -> Vec<f32> {
    let mut anchor = vec![0.0; heads.values_per_anchor()];
    anchor[OBJECTNESS + 1..][..heads.classes].fill(-(heads.classes as f32).ln());
    anchor[OBJECTNESS] = (16.0 / (LONG_SIDE as f32 / stride as f32).powi(2)).ln();
    anchor.repeat(ANCHORS_PER_CELL)
}
