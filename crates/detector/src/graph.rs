//! A network as a list of operations, and the walk that runs it.

use candle_core::Result;
use kernels::{Convolution, Filter, Operator};

/// The value that a graph begins with. Each node adds the next.
pub(crate) const INPUT: usize = 0;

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

    pub(crate) fn is_head(&self) -> bool {
        self.name.starts_with("head.")
    }

    pub(crate) fn key(&self, part: &str) -> String {
        format!("{}.{part}", self.name)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Convolve(Layer),
    Apply(Operator),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub operation: Operation,
    /// Indices of earlier values.
    pub inputs: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    /// The heads' values, finest first.
    pub outputs: Vec<usize>,
}

impl Graph {
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.nodes.iter().filter_map(|node| match &node.operation {
            Operation::Convolve(layer) => Some(layer),
            Operation::Apply(_) => None,
        })
    }

    /// For each node, whether one convolution is all that reads its value, through any joins.
    pub(crate) fn read_once(&self) -> Vec<bool> {
        const WHOLE: usize = 2;
        let mut reads = vec![0; 1 + self.nodes.len()];
        self.outputs.iter().for_each(|&head| reads[head] = WHOLE);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let each = match node.operation {
                // Its windows overlap, so the rows at each band's edges would be computed twice.
                Operation::Convolve(Layer {
                    size: 3..,
                    convolution: Convolution { filter: Filter::Dense, stride: 1, .. },
                    ..
                }) => WHOLE,
                Operation::Convolve(_) => 1,
                Operation::Apply(Operator::Add | Operator::Concat) => reads[1 + index],
                Operation::Apply(_) => WHOLE,
            };
            node.inputs.iter().for_each(|&source| reads[source] += each);
        }
        reads[1..].iter().map(|&reads| reads == 1).collect()
    }

    /// The heads' values. Detection, training and export differ only in how they `apply` a node.
    pub(crate) fn run<'a, V: Clone>(
        &'a self,
        input: V,
        mut apply: impl FnMut(&'a Node, &[V]) -> Result<V>,
    ) -> Result<Vec<V>> {
        let mut last_use = vec![usize::MAX; 1 + self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.inputs.iter().for_each(|&source| last_use[source] = index);
        }
        let mut values = vec![Some(input)];
        for (index, node) in self.nodes.iter().enumerate() {
            let given: Vec<_> = node.inputs.iter().filter_map(|&source| values[source].clone()).collect();
            values.push(Some(apply(node, &given)?));
            // Memory that is freed early is still in cache when the next node takes it.
            node.inputs
                .iter()
                .filter(|&&source| last_use[source] == index)
                .for_each(|&source| values[source] = None);
        }
        Ok(self.outputs.iter().filter_map(|&head| values[head].take()).collect())
    }
}
