//! The blocks that the network is laid out from.

use kernels::Activation::{self, Identity, Relu, Sigmoid, Silu};
use kernels::{Axis, Convolution, Filter, Operator, Reduction};

use crate::graph::{Graph, Layer, Node, Operation};

/// A node's result.
#[derive(Clone, Copy)]
pub(crate) struct Map {
    pub value: usize,
    pub channels: usize,
}

#[derive(Default)]
pub(crate) struct Builder {
    pub graph: Graph,
}

type Block = fn(&mut Builder, &str, Map) -> Map;

impl Builder {
    pub(crate) fn csp(&mut self, name: &str, x: Map, outputs: usize, depth: usize, block: Block) -> Map {
        let mut deep = self.pointwise(&format!("{name}.deep"), x, outputs / 2, Silu);
        for index in 0..depth {
            deep = block(self, &format!("{name}.{index}"), deep);
        }
        let shallow = self.pointwise(&format!("{name}.shallow"), x, outputs / 2, Silu);
        let joined = self.concat(deep, shallow);
        self.pointwise(&format!("{name}.merge"), joined, outputs, Silu)
    }

    pub(crate) fn bottleneck(&mut self, name: &str, x: Map) -> Map {
        let mixed = self.pointwise(&format!("{name}.mix"), x, x.channels, Silu);
        self.conv(&format!("{name}.filter"), mixed, x.channels, 3, 1, Silu)
    }

    pub(crate) fn residual_bottleneck(&mut self, name: &str, x: Map) -> Map {
        let filtered = self.bottleneck(name, x);
        self.apply(Operator::Add, &[x, filtered], x.channels)
    }

    /// Half of the outputs by convolution, and the other half cheaply from those.
    fn ghost(&mut self, name: &str, x: Map, outputs: usize, activation: Activation) -> Map {
        let primary = self.pointwise(&format!("{name}.primary"), x, outputs / 2, activation);
        let cheap = self.depthwise(&format!("{name}.cheap"), primary, 1, activation);
        self.concat(primary, cheap)
    }

    pub(crate) fn ghost_bottleneck(&mut self, name: &str, x: Map) -> Map {
        let expanded = self.ghost(&format!("{name}.expand"), x, 2 * x.channels, Relu);
        let reduced = self.ghost(&format!("{name}.reduce"), expanded, x.channels, Identity);
        self.apply(Operator::Add, &[x, reduced], x.channels)
    }

    /// The Ghost bottleneck of stride 2.
    pub(crate) fn ghost_downsample(&mut self, name: &str, x: Map, outputs: usize) -> Map {
        let expanded = self.ghost(&format!("{name}.expand"), x, 2 * x.channels, Relu);
        let strided = self.depthwise(&format!("{name}.stride"), expanded, 2, Identity);
        let reduced = self.ghost(&format!("{name}.reduce"), strided, outputs, Identity);
        let shortcut = self.depthwise(&format!("{name}.shortcut.stride"), x, 2, Identity);
        let shortcut = self.pointwise(&format!("{name}.shortcut.mix"), shortcut, outputs, Identity);
        self.apply(Operator::Add, &[shortcut, reduced], outputs)
    }

    /// Gates the channels by what the whole map holds, then the pixels by what their channels hold.
    pub(crate) fn cbam(&mut self, name: &str, x: Map) -> Map {
        let (reductions, channels) = ([Reduction::Mean, Reduction::Max], x.channels);
        let hidden = reductions.map(|reduction| {
            let pooled = self.apply(Operator::Reduce(Axis::Pixels, reduction), &[x], channels);
            self.biased(&format!("{name}.squeeze"), pooled, channels / 16, 1, Relu)
        });
        // The shared layer after this is linear, so it may see the sum.
        let hidden = self.apply(Operator::Add, &hidden, channels / 16);
        let gate = self.biased(&format!("{name}.excite"), hidden, channels, 1, Sigmoid);
        let x = self.apply(Operator::Scale(Axis::Pixels), &[x, gate], channels);

        let [mean, max] =
            reductions.map(|reduction| self.apply(Operator::Reduce(Axis::Channels, reduction), &[x], 1));
        let pooled = self.concat(mean, max);
        let gate = self.biased(&format!("{name}.spatial"), pooled, 1, 7, Sigmoid);
        self.apply(Operator::Scale(Axis::Channels), &[x, gate], channels)
    }

    /// Pools of 5, 9 and 13, as one pool of 5 applied three times.
    pub(crate) fn spp(&mut self, name: &str, x: Map) -> Map {
        let mut pooled = self.pointwise(&format!("{name}.reduce"), x, x.channels / 2, Silu);
        let mut joined = pooled;
        for _ in 0..3 {
            pooled = self.apply(Operator::MaxPool(5), &[pooled], pooled.channels);
            joined = self.concat(joined, pooled);
        }
        self.pointwise(&format!("{name}.merge"), joined, x.channels, Silu)
    }

    pub(crate) fn head(&mut self, x: Map, outputs: usize) {
        let head = self.biased(&format!("head.{}", self.graph.outputs.len()), x, outputs, 1, Identity);
        self.graph.outputs.push(head.value);
    }

    pub(crate) fn conv(
        &mut self,
        name: &str,
        x: Map,
        outputs: usize,
        size: usize,
        stride: usize,
        activation: Activation,
    ) -> Map {
        self.layer(name, x, outputs, size, Convolution { filter: Filter::Dense, stride, activation }, true)
    }

    pub(crate) fn pointwise(&mut self, name: &str, x: Map, outputs: usize, activation: Activation) -> Map {
        self.conv(name, x, outputs, 1, 1, activation)
    }

    fn depthwise(&mut self, name: &str, x: Map, stride: usize, activation: Activation) -> Map {
        self.layer(
            name,
            x,
            x.channels,
            3,
            Convolution { filter: Filter::Depthwise, stride, activation },
            true,
        )
    }

    fn biased(&mut self, name: &str, x: Map, outputs: usize, size: usize, activation: Activation) -> Map {
        self.layer(
            name,
            x,
            outputs,
            size,
            Convolution { filter: Filter::Dense, stride: 1, activation },
            false,
        )
    }

    fn layer(
        &mut self,
        name: &str,
        x: Map,
        outputs: usize,
        size: usize,
        convolution: Convolution,
        normalised: bool,
    ) -> Map {
        let layer = Layer { name: name.into(), convolution, size, inputs: x.channels, outputs, normalised };
        self.push(Operation::Convolve(layer), &[x], outputs)
    }

    pub(crate) fn concat(&mut self, first: Map, second: Map) -> Map {
        self.apply(Operator::Concat, &[first, second], first.channels + second.channels)
    }

    pub(crate) fn apply(&mut self, operator: Operator, inputs: &[Map], channels: usize) -> Map {
        self.push(Operation::Apply(operator), inputs, channels)
    }

    fn push(&mut self, operation: Operation, inputs: &[Map], channels: usize) -> Map {
        self.graph.nodes.push(Node { operation, inputs: inputs.iter().map(|input| input.value).collect() });
        Map { value: self.graph.nodes.len(), channels }
    }
}
