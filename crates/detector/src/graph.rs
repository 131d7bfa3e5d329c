//! A network as a list of operations, and the walk that runs it.

use candle_core::{Result, Tensor};
use kernels::{Axis, Convolution, Filter, Reduction};

/// A convolution and the name that its tensors are stored under. Two nodes may share one.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub name: String,
    pub convolution: Convolution,
    pub size: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// Followed by batch norm; otherwise it has a bias.
    pub normalised: bool,
}

impl Layer {
    pub(crate) fn shape(&self) -> [usize; 4] {
        let inputs = if self.convolution.filter == Filter::Dense { self.inputs } else { 1 };
        [self.size, self.size, inputs, self.outputs]
    }

    pub(crate) fn key(&self, part: &str) -> String {
        format!("{}.{part}", self.name)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Input,
    Convolve(Layer),
    Add,
    Concat,
    Upsample,
    MaxPool(usize),
    Reduce(Axis, Reduction),
    Scale(Axis),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub operation: Operation,
    /// Indices of earlier nodes.
    pub inputs: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    /// The heads' nodes, finest first.
    pub outputs: Vec<usize>,
}

impl Graph {
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.nodes.iter().filter_map(|node| match &node.operation {
            Operation::Convolve(layer) => Some(layer),
            _ => None,
        })
    }

    /// The heads' outputs. Training and detection differ only in how they `convolve`.
    pub(crate) fn run(
        &self,
        input: &Tensor,
        mut convolve: impl FnMut(&Layer, &Tensor) -> Result<Tensor>,
    ) -> Result<Vec<Tensor>> {
        let mut last_use = vec![usize::MAX; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.inputs.iter().for_each(|&source| last_use[source] = index);
        }
        let mut values: Vec<Option<Tensor>> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            let given: Vec<_> = node.inputs.iter().filter_map(|&source| values[source].clone()).collect();
            values.push(Some(match node.operation {
                Operation::Input => input.clone(),
                Operation::Convolve(ref layer) => convolve(layer, &given[0])?,
                Operation::Add => kernels::add(&given[0], &given[1])?,
                Operation::Concat => kernels::concat(&given[0], &given[1])?,
                Operation::Upsample => kernels::upsample(&given[0])?,
                Operation::MaxPool(size) => kernels::max_pool(&given[0], size)?,
                Operation::Reduce(axis, reduction) => kernels::reduce(&given[0], axis, reduction)?,
                Operation::Scale(axis) => kernels::scale(&given[0], &given[1], axis)?,
            }));
            // Memory that is freed early is still in cache when the next node takes it.
            node.inputs
                .iter()
                .filter(|&&source| last_use[source] == index)
                .for_each(|&source| values[source] = None);
        }
        Ok(self.outputs.iter().filter_map(|&head| values[head].take()).collect())
    }
}
