//! One run of the network for training: forward to the heads, then back from their gradients.

mod autograd;
mod tape;

use std::collections::BTreeMap;

use candle_core::{Result, Tensor};

use self::autograd::Autograd;
use self::tape::Tape;
use crate::graph::Layer;
use crate::{Engine, Model};

/// Tensors by the names that a model has for them.
pub type Named = BTreeMap<String, Tensor>;

/// What learns in a pass.
#[derive(Clone, Copy)]
pub enum Learning<'a> {
    /// Every layer, with each norm on the batch's own statistics.
    All,
    /// The layers whose names begin with none of these, with each norm on its stored statistics.
    Tuning { frozen: &'a [&'a str] },
}

impl Learning<'_> {
    fn includes(self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::Tuning { frozen } => !frozen.iter().any(|stage| name.starts_with(stage)),
        }
    }

    fn given<'m>(self, model: &'m Model, layer: &Layer) -> Option<&'m Tensor> {
        matches!(self, Self::Tuning { .. }).then(|| model.tensor(layer, "statistics"))
    }
}

/// Its inputs and outputs are in CPU memory, whatever the engine.
pub struct Pass<'a> {
    /// The heads' raw outputs.
    pub outputs: Vec<Tensor>,
    /// The statistics that each norm used.
    pub statistics: Named,
    way_back: Backward<'a>,
}

enum Backward<'a> {
    Tape(Tape<'a>),
    Autograd(Autograd),
}

impl<'a> Pass<'a> {
    pub fn forward(model: &'a Model, input: &Tensor, learning: Learning, engine: &Engine) -> Result<Self> {
        match engine {
            Engine::Processor(precision) => Tape::forward(model, input, learning, *precision),
            Engine::Candle(device) => Autograd::forward(model, input, learning, device),
        }
    }

    /// The gradient of each tensor that learns, from those of the outputs.
    pub fn backward(self, gradients: Vec<Vec<f32>>) -> Result<Named> {
        let shaped =
            |(values, output): (_, Tensor)| Tensor::from_vec(values, output.shape(), output.device());
        let gradients = gradients.into_iter().zip(self.outputs).map(shaped).collect::<Result<_>>()?;
        match self.way_back {
            Backward::Tape(tape) => tape.backward(gradients),
            Backward::Autograd(autograd) => autograd.backward(gradients),
        }
    }
}
