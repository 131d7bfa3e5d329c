//! A pass on the processor. It walks the graph back itself, since candle's walk adds every gradient to a
//! new map of zeros, on one thread.

use candle_core::{Device, Result, Tensor};
use kernels::{Map, NORM_EPSILON, Operator, Precision, Trace};

use super::{Backward, Learning, Named, Pass};
use crate::Model;
use crate::graph::{Graph, INPUT, Layer, Operation};

pub(super) struct Tape<'a> {
    graph: &'a Graph,
    /// For each value of the graph, if anything that learns came before it.
    steps: Vec<Option<Step<'a>>>,
}

enum Step<'a> {
    Convolved(&'a Layer, Trace),
    Applied { operator: Operator, inputs: Vec<Map>, output: Map },
}

impl<'a> Tape<'a> {
    pub(super) fn forward(
        model: &'a Model,
        input: &Tensor,
        learning: Learning,
        precision: Precision,
    ) -> Result<Pass<'a>> {
        let (mut steps, mut statistics) = (Vec::from_iter((0..=INPUT).map(|_| None)), Named::new());
        let heads = model.graph.run(Map::new(input)?, |node, inputs| {
            let mut is_needed = node.inputs.iter().any(|&source| steps[source].is_some());
            let (output, step) = match node.operation {
                Operation::Convolve(ref layer) => {
                    let trace = trace(model, layer, &inputs[0], learning, precision)?;
                    if layer.normalised {
                        statistics.insert(layer.key("statistics"), trace.statistics()?);
                    }
                    is_needed |= learning.includes(&layer.name);
                    (trace.output()?, Step::Convolved(layer, trace))
                }
                Operation::Apply(operator) => {
                    let output = operator.forward(inputs)?;
                    (output.clone(), Step::Applied { operator, inputs: inputs.to_vec(), output })
                }
            };
            steps.push(is_needed.then_some(step));
            Ok(output)
        })?;
        let outputs = heads.iter().map(Map::tensor).collect::<Result<_>>()?;
        Ok(Pass { outputs, statistics, way_back: Backward::Tape(Self { graph: &model.graph, steps }) })
    }

    pub(super) fn backward(mut self, of_heads: Vec<Tensor>) -> Result<Named> {
        let (mut sums, mut learnt) = (vec![None::<Map>; self.steps.len()], Named::new());
        for (&head, gradient) in self.graph.outputs.iter().zip(of_heads) {
            sums[head] = Some(Map::new(&gradient)?);
        }
        for node in self.graph.nodes.iter().rev() {
            let (Some(step), Some(gradient)) = (self.steps.pop().flatten(), sums.pop().flatten()) else {
                continue;
            };
            let of_inputs = match step {
                Step::Convolved(layer, trace) => {
                    let gradients = trace.backward(&gradient, self.steps[node.inputs[0]].is_some())?;
                    for (name, gradient) in named(layer, gradients.weights, gradients.affine)? {
                        let sum =
                            learnt.get(&name).map_or(Ok(gradient.clone()), |shared| shared + gradient)?;
                        learnt.insert(name, sum);
                    }
                    Vec::from_iter(gradients.input)
                }
                Step::Applied { operator, inputs, output } => {
                    operator.backward(&inputs, &output, &gradient)?
                }
            };
            for (&source, gradient) in node.inputs.iter().zip(of_inputs) {
                sums[source] =
                    Some(sums[source].take().map_or(Ok(gradient.clone()), |sum| sum.add(&gradient))?);
            }
        }
        Ok(learnt)
    }
}

/// A bias is the offset of a norm that changes nothing else.
fn trace(
    model: &Model,
    layer: &Layer,
    input: &Map,
    learning: Learning,
    precision: Precision,
) -> Result<Trace> {
    if layer.normalised {
        let (weight, affine) = (model.tensor(layer, "weight"), model.tensor(layer, "affine"));
        return layer.convolution.trace(input, weight, affine, learning.given(model, layer), precision);
    }
    let (weight, bias) = model.padded(layer)?;
    let all = |value: f32| Tensor::full(value, bias.shape(), &Device::Cpu);
    let neutral = Tensor::stack(&[all(0.0)?, all(1.0 - NORM_EPSILON)?], 0)?;
    layer.convolution.trace(input, &weight, &Tensor::stack(&[all(1.0)?, bias], 0)?, Some(&neutral), precision)
}

/// The gradients of a layer's tensors, from those of what `trace` made of them.
fn named(layer: &Layer, weights: Tensor, affine: Tensor) -> Result<[(String, Tensor); 2]> {
    let weights = (layer.key("weight"), weights.narrow(3, 0, layer.outputs)?.contiguous()?);
    Ok(match layer.normalised {
        true => [weights, (layer.key("affine"), affine)],
        false => [weights, (layer.key("bias"), affine.get(1)?.narrow(0, 0, layer.outputs)?)],
    })
}
