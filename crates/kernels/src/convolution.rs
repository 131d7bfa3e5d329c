//! Convolution as a candle operator, fused with what always follows it.

use std::sync::{Arc, OnceLock};

use candle_core::{Result, Tensor, bail};

use crate::activation::{Activation, Response};
use crate::band::Window;
use crate::filter::Filter;
use crate::norm::{Statistics, moments};
use crate::operator::{Dims, Map, Node, Operator, Pass};
use crate::parallel::{build, piece};

/// A convolution with a square filter of odd size, padded with zeros so that stride 1 keeps the
/// map's size. The stride is 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convolution {
    pub filter: Filter,
    pub stride: usize,
    pub activation: Activation,
}

impl Convolution {
    /// Convolves, adds a bias per channel, and activates.
    pub fn biased(self, input: &Tensor, weights: &Tensor, bias: &Tensor) -> Result<Tensor> {
        input.apply_op3(weights, &bias.reshape((1, 1, 1, ()))?, Node::new(Biased(self)))
    }

    /// Convolves, normalises by the `given` statistics or else the batch's, and activates. `affine` is
    /// `[2, outputs]`: the gains, then the offsets.
    pub fn normalised(
        self,
        input: &Tensor,
        weights: &Tensor,
        affine: &Tensor,
        given: Option<Statistics>,
    ) -> Result<(Tensor, Statistics)> {
        let measures = given.is_none();
        let statistics = Arc::new(given.map_or_else(OnceLock::new, OnceLock::from));
        let operator = Normalised { convolution: self, statistics: statistics.clone(), measures };
        let output = input.apply_op3(weights, &affine.reshape((1, 1, 2, ()))?, Node::new(operator))?;
        let Some(statistics) = statistics.get() else { bail!("the convolution did not run") };
        Ok((output, statistics.clone()))
    }

    fn window(self, weights: Map) -> Window {
        Window::centred(weights.dims.batch, self.stride)
    }

    fn output(self, [input, weights, per_channel]: [Map; 3]) -> Result<Dims> {
        let Dims { batch: size, height, width: inputs, channels } = weights.dims;
        let fits = match self.filter {
            Filter::Dense => inputs == input.dims.channels,
            Filter::Depthwise => inputs == 1 && channels == input.dims.channels,
        };
        let slides = size == height && size % 2 == 1 && (1..=size.min(2)).contains(&self.stride);
        if !fits || !slides || per_channel.dims.channels != channels {
            bail!("{self:?} cannot apply {:?} and {:?} to {:?}", weights.dims, per_channel.dims, input.dims);
        }
        let Dims { batch, height, width, .. } = input.dims;
        Ok(Dims { batch, height: height.div_ceil(self.stride), width: width.div_ceil(self.stride), channels })
    }

    /// All three gradients, from those of the filter's result and of the values per channel.
    fn backward<S>(
        self,
        pass: &Pass<3, S>,
        filtered: &[f32],
        per_channel: Vec<f32>,
    ) -> [Option<Vec<f32>>; 3] {
        let [input, weights, _] = pass.inputs;
        let (gradient, window) = (Map { values: filtered, dims: pass.output.dims }, self.window(weights));
        [
            pass.wanted[0].then(|| self.filter.input_gradient(input.dims, gradient, weights.values, window)),
            pass.wanted[1]
                .then(|| self.filter.weight_gradient(input, gradient, window, weights.values.len())),
            Some(per_channel),
        ]
    }
}

struct Biased(Convolution);

impl Operator<3> for Biased {
    const NAME: &'static str = "biased-convolution";
    type Saved = Response;

    fn forward(&self, inputs @ [input, weights, bias]: [Map; 3]) -> Result<(Vec<f32>, Dims, Response)> {
        let Convolution { filter, activation, .. } = self.0;
        let dims = self.0.output(inputs)?;
        let response = Response { scale: vec![1.0; dims.channels], shift: bias.values.to_vec(), activation };
        let (values, _) =
            filter.slide(input, weights.values, self.0.window(weights), dims, |band| response.apply(band));
        Ok((values, dims, response))
    }

    fn backward(&self, pass: Pass<3, Response>) -> [Option<Vec<f32>>; 3] {
        let ([input, weights, _], dims) = (pass.inputs, pass.output.dims);
        // The forward pass is inference's hot path and keeps nothing, so filter again where the
        // activation's slope depends on it.
        let again = (self.0.activation != Activation::Identity)
            .then(|| self.0.filter.slide(input, weights.values, self.0.window(weights), dims, |_| ()).0);
        let (filtered, mut sums) =
            pass.saved.backward(again.as_deref().unwrap_or(pass.output.values), pass.gradient.values);
        sums.truncate(dims.channels);
        self.0.backward(&pass, &filtered, sums)
    }
}

struct Normalised {
    convolution: Convolution,
    statistics: Arc<OnceLock<Statistics>>,
    measures: bool,
}

impl Operator<3> for Normalised {
    const NAME: &'static str = "normalised-convolution";
    type Saved = (Vec<f32>, Statistics, Response);

    fn forward(&self, inputs @ [input, weights, affine]: [Map; 3]) -> Result<(Vec<f32>, Dims, Self::Saved)> {
        let Convolution { filter, activation, .. } = self.convolution;
        let (dims, window) = (self.convolution.output(inputs)?, self.convolution.window(weights));
        let measure = |band: &mut [f32]| if self.measures { moments(band, dims.channels) } else { vec![] };
        let (filtered, parts) = filter.slide(input, weights.values, window, dims, measure);
        let statistics = self.statistics.get_or_init(|| Statistics::of(&parts, dims.len() / dims.channels));
        let response = statistics.response(affine.values, activation);
        let (values, _) = build(dims.len(), piece(dims.channels), |start, out| {
            out.copy_from_slice(&filtered[start..][..out.len()]);
            response.apply(out);
        });
        Ok((values, dims, (filtered, statistics.clone(), response)))
    }

    fn backward(&self, pass: Pass<3, Self::Saved>) -> [Option<Vec<f32>>; 3] {
        let (filtered, statistics, response) = pass.saved;
        let (gradient, affine) = statistics.backward(response, filtered, pass.gradient.values, self.measures);
        self.convolution.backward(&pass, &gradient, affine)
    }
}
