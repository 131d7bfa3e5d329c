//! The one definition of YOLOv5-MGC: a CSP backbone of Ghost bottlenecks with two CBAM blocks, SPP,
//! and a PAN neck with a fourth, microscale head at stride 4.

use kernels::Activation::Silu;
use kernels::Operator;
use serde::{Deserialize, Serialize};

use crate::blocks::{Builder, Map};
use crate::graph::{Graph, INPUT};

/// By default, the paper's network at nano width.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Architecture {
    /// The stem's channels. Each of the four stages doubles them.
    pub width: usize,
    /// The bottlenecks in each stage's CSP block.
    pub depths: [usize; 4],
    /// Otherwise the backbone has YOLOv5's own bottlenecks and strided convolutions.
    pub ghost: bool,
    pub cbam: bool,
    pub extra_head: Option<ExtraHead>,
}

/// A head beside YOLOv5's three.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExtraHead {
    /// At stride 4, which is what the paper's aim implies.
    Microscale,
    /// At stride 64, which is what the paper's text says.
    Coarse,
}

impl Default for Architecture {
    fn default() -> Self {
        Self {
            width: 16,
            depths: [1, 2, 3, 1],
            ghost: true,
            cbam: true,
            extra_head: Some(ExtraHead::Microscale),
        }
    }
}

impl Architecture {
    /// Of the heads, finest first.
    pub fn strides(&self) -> &'static [usize] {
        match self.extra_head {
            Some(ExtraHead::Microscale) => &[4, 8, 16, 32],
            Some(ExtraHead::Coarse) => &[8, 16, 32, 64],
            None => &[8, 16, 32],
        }
    }

    pub fn is_buildable(&self) -> bool {
        (4..=128).contains(&self.width)
            && self.width.is_multiple_of(4)
            && self.depths.iter().all(|&depth| depth <= 16)
    }

    pub(crate) fn graph(&self, head_outputs: usize) -> Graph {
        let mut net = Builder::default();
        let input = Map { value: INPUT, channels: 3 };
        let mut x = net.conv("stem", input, self.width, 3, 2, Silu);

        let mut skips = Vec::new();
        for (stage, depth) in self.depths.into_iter().enumerate() {
            let (name, width) = (format!("backbone.{stage}"), 2 * x.channels);
            // A stride-2 Ghost bottleneck expands at full resolution, which only pays on small maps.
            x = match stage {
                2 | 3 if self.ghost => net.ghost_downsample(&format!("{name}.down"), x, width),
                _ => net.conv(&format!("{name}.down"), x, width, 3, 2, Silu),
            };
            let block = if self.ghost { Builder::ghost_bottleneck } else { Builder::residual_bottleneck };
            x = net.csp(&format!("{name}.csp"), x, width, depth, block);
            x = match stage {
                1 | 2 if self.cbam => net.cbam(&format!("{name}.cbam"), x),
                3 => net.spp(&format!("{name}.spp"), x),
                _ => x,
            };
            skips.push(x);
        }

        let (mut laterals, finest) =
            (Vec::new(), usize::from(self.extra_head != Some(ExtraHead::Microscale)));
        for (level, &skip) in skips[..3].iter().enumerate().skip(finest).rev() {
            let lateral = net.pointwise(&format!("top_down.{level}.lateral"), x, skip.channels, Silu);
            let enlarged = net.apply(Operator::Upsample, &[lateral], lateral.channels);
            let joined = net.concat(enlarged, skip);
            x = net.csp(&format!("top_down.{level}.csp"), joined, skip.channels, 1, Builder::bottleneck);
            laterals.push(lateral);
        }

        net.head(x, head_outputs);
        for (level, lateral) in (finest + 1..).zip(laterals.into_iter().rev()) {
            let reduced = net.conv(&format!("bottom_up.{level}.down"), x, x.channels, 3, 2, Silu);
            let joined = net.concat(reduced, lateral);
            x = net.csp(&format!("bottom_up.{level}.csp"), joined, joined.channels, 1, Builder::bottleneck);
            net.head(x, head_outputs);
        }
        if self.extra_head == Some(ExtraHead::Coarse) {
            x = net.conv("bottom_up.4.down", x, x.channels, 3, 2, Silu);
            x = net.csp("bottom_up.4.csp", x, x.channels, 1, Builder::bottleneck);
            net.head(x, head_outputs);
        }
        net.graph
    }
}
