//! A recogniser's convolutions, which are nine tenths of its work, on our own kernels.
//!
//! It takes a graph's nodes for as long as it knows them, and `rten` runs the rest. So any model works, at worst slowly.

use std::collections::HashMap;
use std::f32::consts::SQRT_2;
use std::sync::Arc;

use candle_core::{Device, Result, Tensor};
use kernels::{Activation, Axis, Convolution, Filter, Map, Operator, Precision, Prepared, Reduction};

use super::onnx::{Constant, Graph, Node};

/// The kernels are quickest on channels that come in such blocks.
const BLOCK: usize = 16;

pub(super) struct Backbone {
    /// Each with the numbers of its inputs. The picture is 0, and each step adds the next.
    steps: Vec<(Step, Vec<usize>)>,
    /// The graph's name for the last step's result.
    pub output: String,
}

enum Step {
    Convolve {
        layer: Arc<Prepared>,
        is_deferred: bool,
        halves_rows: bool,
    },
    Apply(Operator),
    /// The maximum of each pixel and its three neighbours to the right and below.
    MaxOfFour,
    HardSigmoid {
        slope: f32,
        offset: f32,
    },
}

impl Backbone {
    /// `None` if the graph does not begin with what the kernels have.
    pub(super) fn of(graph: &Graph, precision: Precision) -> Option<Self> {
        let picture = graph.nodes.first()?.inputs.first()?;
        let mut values = HashMap::from([(picture, Value { number: 0, channels: 3, is_pooled: false })]);
        let (mut steps, mut rest, mut cut) = (vec![], &graph.nodes[..], None);
        while let Some(node) = rest.first() {
            let inputs = Vec::from_iter(node.inputs.iter().filter_map(|name| values.get(name).copied()));
            let number = steps.len() + 1;
            let Some((step, taken, value)) = translate(graph, rest, &inputs, precision) else { break };
            let output = &rest[taken - 1].output;
            rest = &rest[taken..];
            steps.push((step, inputs.iter().map(|input| input.number).collect()));
            values.retain(|name, _| rest.iter().any(|node| node.inputs.contains(name)));
            values.insert(output, Value { number, ..value });
            // `rten` can take over wherever all the rest follows from one map that has no padding.
            if values.len() == 1 && value.channels % BLOCK == 0 {
                cut = Some((number, output.clone()));
            }
        }
        let (length, output) = cut?;
        steps.truncate(length);
        Some(Self { steps, output })
    }

    /// `picture` and the result have their channels last.
    pub(super) fn run(&self, picture: &Tensor) -> Result<Tensor> {
        let mut maps = vec![Some(Map::new(picture)?)];
        for (index, (step, sources)) in self.steps.iter().enumerate() {
            let inputs = Vec::from_iter(sources.iter().filter_map(|&source| maps[source].clone()));
            maps.push(Some(step.run(&inputs)?));
            // Memory that is freed early is still in cache when the next step takes it.
            let is_done =
                |source: &&usize| self.steps[index + 1..].iter().all(|(_, own)| !own.contains(source));
            sources.iter().filter(is_done).for_each(|&source| maps[source] = None);
        }
        maps.pop().flatten().map_or(Ok(picture.clone()), |map| map.tensor())
    }
}

impl Step {
    fn run(&self, inputs: &[Map]) -> Result<Map> {
        match self {
            Self::Convolve { layer, halves_rows: true, .. } => {
                let all = layer.apply(&inputs[0])?.tensor()?;
                let rows = (0..all.dim(1)?).step_by(2).map(|row| all.narrow(1, row, 1));
                Map::new(&Tensor::cat(&rows.collect::<Result<Vec<_>>>()?, 1)?)
            }
            Self::Convolve { layer, is_deferred: true, .. } => layer.defer(&inputs[0]),
            Self::Convolve { layer, .. } => layer.apply(&inputs[0]),
            // A chain of sums that is left lazy would be added up anew by each of its readers.
            Self::Apply(Operator::Add) => Map::new(&Operator::Add.forward(inputs)?.tensor()?),
            Self::Apply(operator) => operator.forward(inputs),
            Self::MaxOfFour => Map::new(&max_of_four(&inputs[0].tensor()?)?),
            Self::HardSigmoid { slope, offset } => {
                Map::new(&inputs[0].tensor()?.affine((*slope).into(), (*offset).into())?.clamp(0f32, 1f32)?)
            }
        }
    }
}

fn max_of_four(map: &Tensor) -> Result<Tensor> {
    let (_, _, width, channels) = map.dims4()?;
    let (mut values, row) = (map.flatten_all()?.to_vec1::<f32>()?, width * channels);
    let take_from_next = |values: &mut [f32], length: usize| {
        for start in (length..values.len()).step_by(length) {
            let (own, next) = values[start - length..].split_at_mut(length);
            own.iter_mut().zip(next).for_each(|(own, next)| *own = own.max(*next));
        }
    };
    take_from_next(&mut values, row);
    values.chunks_exact_mut(row).for_each(|row| take_from_next(row, channels));
    Tensor::from_vec(values, map.shape(), map.device())
}

#[derive(Clone, Copy)]
struct Value {
    number: usize,
    /// Without padding.
    channels: usize,
    /// Whether it has one pixel.
    is_pooled: bool,
}

/// The step that `nodes` begin with, how many of them it stands for, and its result.
fn translate(
    graph: &Graph,
    nodes: &[Node],
    inputs: &[Value],
    precision: Precision,
) -> Option<(Step, usize, Value)> {
    let (node, &first) = (&nodes[0], inputs.first()?);
    let is_square_mean = || node.ints("axes") == Some(&[2, 3]) && node.int("keepdims") != Some(0);
    let (step, value) = match (node.kind.as_str(), inputs) {
        ("Conv", [_]) => return convolution(graph, nodes, first, precision),
        _ if inputs.len() != node.inputs.len() || inputs.iter().any(|input| input.channels % BLOCK != 0) => {
            return None;
        }
        ("Add", [a, b]) if a.is_pooled == b.is_pooled && a.channels == b.channels => {
            (Step::Apply(Operator::Add), first)
        }
        ("Mul", [map, gate]) if gate.is_pooled && map.channels == gate.channels => {
            (Step::Apply(Operator::Scale(Axis::Pixels)), first)
        }
        ("Concat", [a, b]) if node.int("axis") == Some(1) => {
            (Step::Apply(Operator::Concat), Value { channels: a.channels + b.channels, ..first })
        }
        (kind, [_]) if kind == "GlobalAveragePool" || kind == "ReduceMean" && is_square_mean() => {
            (Step::Apply(Operator::Reduce(Axis::Pixels, Reduction::Mean)), Value { is_pooled: true, ..first })
        }
        ("MaxPool", [_])
            if node.ints("kernel_shape")? == [2, 2] && node.keeps_size(2) && node.strides() == [1, 1] =>
        {
            (Step::MaxOfFour, first)
        }
        ("HardSigmoid", [_]) => {
            (Step::HardSigmoid { slope: node.float("alpha")?, offset: node.float("beta")? }, first)
        }
        _ => return None,
    };
    Some((step, 1, value))
}

/// With the bias and the activation that follow it.
fn convolution(
    graph: &Graph,
    nodes: &[Node],
    input: Value,
    precision: Precision,
) -> Option<(Step, usize, Value)> {
    let (node, constant) = (&nodes[0], |name: &String| graph.constants.get(name));
    let Constant { dims, values } = constant(node.inputs.get(1)?)?;
    let &[outputs, inputs, size, width] = &dims[..] else { return None };
    let (filter, padded_inputs) = match node.int("group").unwrap_or(1) as usize {
        1 if input.number == 0 => (Filter::Dense, inputs),
        1 => (Filter::Dense, inputs.next_multiple_of(BLOCK)),
        groups if groups == outputs && inputs == 1 => (Filter::Depthwise, 1),
        _ => return None,
    };
    let (stride, halves_rows) = match node.strides() {
        [1, 1] => (1, false),
        [2, 2] => (2, false),
        [2, 1] => (1, true),
        _ => return None,
    };
    if size != width || !node.keeps_size(size) {
        return None;
    }

    let added = nodes
        .get(1)
        .filter(|next| next.kind == "Add" && next.inputs[0] == node.output && node.inputs.len() == 2);
    let added =
        added.and_then(|next| constant(&next.inputs[1])).filter(|bias| bias.dims == [1, outputs, 1, 1]);
    let own = node.inputs.get(2).map_or(Some(None), |name| constant(name).map(Some))?;
    let mut bias = own.or(added).map_or(vec![], |bias| bias.values.clone());
    bias.resize(outputs.next_multiple_of(BLOCK), 0.0);
    let linear = 1 + usize::from(added.is_some());
    let (activation, more) = activation(graph, &nodes[linear - 1].output, &nodes[linear..]);
    let (taken, rest) = nodes.split_at(linear + more);
    let readers = |name: &String| Vec::from_iter(rest.iter().filter(|later| later.inputs.contains(name)));
    let (last, inner) = taken.split_last()?;
    if inner.iter().any(|node| !readers(&node.output).is_empty()) {
        return None;
    }
    // A wider window would compute the rows at its edges twice.
    let is_pointwise = |later: &Node| later.kind == "Conv" && later.ints("kernel_shape") == Some(&[1, 1]);
    let is_deferred = matches!(readers(&last.output)[..], [only] if is_pointwise(only) || only.kind == "Add");

    let mut weights = vec![0.0; size * size * padded_inputs * bias.len()];
    for (output, filter) in values.chunks_exact(inputs * size * size).enumerate() {
        for (input, taps) in filter.chunks_exact(size * size).enumerate() {
            for (tap, &weight) in taps.iter().enumerate() {
                *weights.get_mut((tap * padded_inputs + input) * bias.len() + output)? = weight;
            }
        }
    }
    let weights = Tensor::from_vec(weights, (size, size, padded_inputs, bias.len()), &Device::Cpu).ok()?;
    let bias = Tensor::new(bias, &Device::Cpu).ok()?;
    let layer = Convolution { filter, stride, activation }.prepare(&weights, &bias, precision).ok()?.into();
    Some((
        Step::Convolve { layer, is_deferred, halves_rows },
        taken.len(),
        Value { channels: outputs, ..input },
    ))
}

/// The activation of `x` that `nodes` begin with, and how many of them it is written in.
fn activation(graph: &Graph, x: &str, nodes: &[Node]) -> (Activation, usize) {
    let is = |node: &Node, kind: &str, inputs: &[&str]| node.kind == kind && node.inputs.iter().eq(inputs);
    let is_by = |node: &Node, kind: &str, input: &str, number: f32| {
        let is_number = |name| graph.constants.get(name).is_some_and(|constant| constant.values == [number]);
        node.kind == kind
            && matches!(&node.inputs[..], [first, second] if first == input && is_number(second))
    };
    match nodes {
        [relu, ..] if is(relu, "Relu", &[x]) => (Activation::Relu, 1),
        [gelu, ..] if is(gelu, "Gelu", &[x]) => (Activation::Gelu, 1),
        [scaled, erf, raised, product, halved, ..]
            if is_by(scaled, "Div", x, SQRT_2)
                && is(erf, "Erf", &[&scaled.output])
                && is_by(raised, "Add", &erf.output, 1.0)
                && is(product, "Mul", &[x, &raised.output])
                && is_by(halved, "Mul", &product.output, 0.5) =>
        {
            (Activation::Gelu, 5)
        }
        _ => (Activation::Identity, 0),
    }
}
