//! The network made ready for many frames: norms folded into the weights, and those where they are used.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use candle_core::{Device, Result, Tensor};
use kernels::{Map, Operator, Prepared};
use rayon::prelude::*;
use serde::Serialize;

use crate::graph::{Graph, Layer, Node, Operation};
use crate::{Engine, Model};

pub(crate) struct Network {
    graph: Graph,
    weights: Weights,
}

/// By the name of their layer.
enum Weights {
    Packed(HashMap<String, Arc<Prepared>>),
    On(Device, HashMap<String, (Tensor, Tensor)>),
}

/// What one node of the network cost, with the layers that are computed only as it reads them.
#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    pub name: String,
    /// Multiplications and additions of a convolution.
    pub flop: usize,
    pub ms: f64,
}

impl Network {
    pub(crate) fn new(model: &Model, engine: &Engine) -> Result<Self> {
        fn each<T: Send>(
            model: &Model,
            place: impl Fn(&Layer, Tensor, Tensor) -> Result<T> + Sync,
        ) -> Result<HashMap<String, T>> {
            let placed = |layer: &Layer| {
                let (weight, bias) = model.padded(layer)?;
                Ok((layer.name.clone(), place(layer, weight, bias)?))
            };
            Vec::from_iter(model.graph.layers()).into_par_iter().map(placed).collect()
        }
        let weights = match engine {
            Engine::Processor(precision) => Weights::Packed(each(model, |layer, weight, bias| {
                // A head's rounding goes straight into the edges of its boxes.
                let precision = if layer.is_head() { precision.without_int8() } else { *precision };
                layer.convolution.prepare(&weight, &bias, precision).map(Arc::new)
            })?),
            Engine::Candle(device) => {
                let moved = each(model, |_, weight, bias| {
                    let moved = (weight.to_device(device)?, bias.to_device(device)?);
                    // Each thread has a queue of its own on the GPU, and any may read these next.
                    device.synchronize().map(|()| moved)
                });
                Weights::On(device.clone(), moved?)
            }
        };
        Ok(Self { graph: model.graph.clone(), weights })
    }

    /// The heads' outputs. `done` is called after each node, with its output's pixel count.
    pub(crate) fn run(
        &self,
        input: &Tensor,
        mut done: impl FnMut(&Node, usize) + Send,
    ) -> Result<Vec<Tensor>> {
        match &self.weights {
            // On a thread of the pool, handing out each layer's work needs no sleep and wake-up.
            Weights::Packed(layers) => rayon::scope(|_| {
                let mut read_once = self.graph.read_once().into_iter();
                let heads = self.graph.run(Map::new(input)?, |node, inputs| {
                    let deferred = read_once.next() == Some(true);
                    let output = match &node.operation {
                        Operation::Convolve(layer) if deferred => layers[&layer.name].defer(&inputs[0]),
                        Operation::Convolve(layer) => layers[&layer.name].apply(&inputs[0]),
                        Operation::Apply(operator) => operator.forward(inputs),
                    };
                    output.inspect(|output| done(node, output.pixels()))
                })?;
                heads.iter().map(Map::tensor).collect()
            }),
            Weights::On(device, layers) => {
                let heads =
                    self.graph.run(input.to_device(device)?, |node, inputs| match &node.operation {
                        Operation::Convolve(layer) => {
                            let (weight, bias) = &layers[&layer.name];
                            layer.convolution.portable_biased(&inputs[0], weight, bias)
                        }
                        Operation::Apply(operator) => operator.portable(inputs),
                    })?;
                heads.iter().map(|head| head.to_device(&Device::Cpu)).collect()
            }
        }
    }

    /// Empty on a GPU, which runs asynchronously.
    pub(crate) fn costs(&self, input: &Tensor) -> Result<Vec<Cost>> {
        let mut costs = Vec::new();
        let mut deferred_flop = vec![0];
        let read_once = self.graph.read_once();
        let mut began = Instant::now();
        self.run(input, |node, pixels| {
            let read: usize = node.inputs.iter().map(|&source| deferred_flop[source]).sum();
            let (name, own, is_deferred) = match &node.operation {
                Operation::Convolve(layer) => {
                    let flop = 2 * pixels * layer.shape().iter().product::<usize>();
                    (layer.name.clone(), flop, read_once[deferred_flop.len() - 1])
                }
                Operation::Apply(operator) => (
                    format!("{operator:?}"),
                    0,
                    matches!(operator, Operator::Add | Operator::Concat | Operator::Upsample),
                ),
            };
            deferred_flop.push(if is_deferred { read + own } else { 0 });
            if !is_deferred {
                costs.push(Cost { name, flop: read + own, ms: 1000.0 * began.elapsed().as_secs_f64() });
                began = Instant::now();
            }
        })?;
        Ok(costs)
    }
}
