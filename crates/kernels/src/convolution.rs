//! Convolution, fused with what always follows it.

use std::sync::Arc;

use candle_core::{Result, Tensor, bail};

use crate::activation::{Activation, Finish, Response};
use crate::band::Window;
use crate::filter::{Filter, Packed};
use crate::gradient::Backward;
use crate::map::{Deferred, Layer, Map, Reader, Source};
use crate::norm::{Statistics, moments};
use crate::parallel::{Rows, build};
use crate::view::{Dims, View, with_values, with_views};
use crate::{Precision, depthwise};

/// A convolution with a square filter, padded with zeros so that stride 1 keeps the map's size.
/// The stride is 1, or 2 for a size of 3. Only an odd size can be trained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convolution {
    pub filter: Filter,
    pub stride: usize,
    pub activation: Activation,
}

impl Convolution {
    /// For detection: convolves, adds a bias per channel, and activates.
    pub fn prepare(self, weights: &Tensor, bias: &Tensor, precision: Precision) -> Result<Prepared> {
        let dims = self.check(weights, bias.dims1()?)?;
        let packed = with_views(&[weights], |weights| Packed::new(self.filter, weights[0], precision))?;
        Ok(Prepared { convolution: self, dims, packed, bias: bias.to_vec1()? })
    }

    /// For training: convolves, normalises by the `given` statistics or else the batch's, and activates.
    /// `affine` is `[2, outputs]`: gains, then offsets. Statistics are means, then variances.
    pub fn trace(
        self,
        input: &Map,
        weights: &Tensor,
        affine: &Tensor,
        given: Option<&Tensor>,
        precision: Precision,
    ) -> Result<Trace> {
        let (taps, precision) = (self.check(weights, affine.dims2()?.1)?, precision.without_int8());
        if taps.height % 2 == 0 {
            bail!("a filter of even size has no gradient here");
        }
        let (dims, window) = (self.output(input, taps)?, self.window(taps));
        let packed = with_views(&[weights], |weights| Packed::new(self.filter, weights[0], precision))?;
        let measures = given.is_none();
        let (filtered, parts) = input.apply("convolution", dims, |input| {
            build(dims, dims.band(), |rows, out| {
                packed.slide(input, window, &rows, Finish::Store, out);
                if measures { moments(out, dims.channels) } else { vec![] }
            })
        })?;
        let statistics = match given {
            Some(given) => Statistics::given(given)?,
            None => Statistics::measured(&parts, dims.len() / dims.channels),
        };
        let response = Arc::new(with_values(affine, |affine| statistics.response(affine, self.activation))?);
        let (input, weights) = (input.clone(), weights.clone());
        Ok(Trace { convolution: self, precision, input, weights, filtered, statistics, response })
    }

    fn check(self, weights: &Tensor, outputs: usize) -> Result<Dims> {
        let dims @ Dims { batch: size, height, width: inputs, channels } = Dims::of(weights.shape())?;
        let fits = self.filter == Filter::Dense || (size, inputs) == (depthwise::SIZE, 1);
        let slides = size == height && (self.stride == 1 || (self.stride, size) == (2, 3));
        if !fits || !slides || outputs != channels {
            bail!("{self:?} cannot have weights of {dims:?} and {outputs} outputs");
        }
        Ok(dims)
    }

    fn window(self, weights: Dims) -> Window {
        Window::centred(weights.height, self.stride)
    }

    fn output(self, input: &Map, weights: Dims) -> Result<Dims> {
        let Dims { batch, height, width, channels } = input.dims;
        if channels != if self.filter == Filter::Dense { weights.width } else { weights.channels } {
            bail!("{self:?} cannot apply {weights:?} to {:?}", input.dims);
        }
        let (height, width) = (height.div_ceil(self.stride), width.div_ceil(self.stride));
        Ok(Dims { batch, height, width, channels: weights.channels })
    }
}

/// A convolution whose weights are packed once, for many frames.
pub struct Prepared {
    convolution: Convolution,
    dims: Dims,
    packed: Packed,
    bias: Vec<f32>,
}

impl Prepared {
    pub fn apply(self: &Arc<Self>, input: &Map) -> Result<Map> {
        let dims = self.convolution.output(input, self.dims)?;
        let kernel = |input: &Reader| build(dims, dims.band(), |rows, out| self.compute(input, &rows, out));
        Map::new(&input.apply("convolution", dims, kernel)?.0)
    }

    /// As `apply`, but each band is computed as it is read, and never stored. For a map with one reader.
    pub fn defer(self: &Arc<Self>, input: &Map) -> Result<Map> {
        let dims = self.convolution.output(input, self.dims)?;
        let deferred = Deferred { layer: self.clone(), input: input.clone(), dims };
        Ok(Map::of(Source::Deferred(Arc::new(deferred)), dims, None))
    }
}

impl Layer for Prepared {
    fn compute(&self, input: &Reader, rows: &Rows, out: &mut [f32]) {
        let Prepared { convolution, dims, packed, bias } = self;
        packed.slide(
            input,
            convolution.window(*dims),
            rows,
            Finish::Activate(bias, convolution.activation),
            out,
        );
    }
}

/// One run of a convolution, with what its gradients need.
pub struct Trace {
    convolution: Convolution,
    precision: Precision,
    input: Map,
    weights: Tensor,
    filtered: Tensor,
    statistics: Statistics,
    response: Arc<Response>,
}

pub struct Gradients {
    pub input: Option<Map>,
    pub weights: Tensor,
    pub affine: Tensor,
}

impl Trace {
    pub fn output(&self) -> Result<Map> {
        Map::responding(&self.filtered, Some(self.response.clone()))
    }

    pub fn statistics(&self) -> Result<Tensor> {
        self.statistics.tensor()
    }

    pub fn backward(self, gradient: &Map, reaches_input: bool) -> Result<Gradients> {
        let Self { convolution: convolution @ Convolution { filter, .. }, precision, input, weights, .. } =
            self;
        let (gradient, affine) = self.statistics.backward(&self.response, &self.filtered, gradient)?;
        let window = convolution.window(Dims::of(weights.shape())?);
        let both = |weights: &[View], input: &Reader, gradient: &Reader| {
            let backward = Backward { filter, window, precision, weights: weights[0], input, gradient };
            if reaches_input { backward.of_input_and_weights() } else { (vec![], backward.of_weights()) }
        };
        let (of_input, of_weights) = with_views(&[&weights], |weights| {
            input.read(|input| gradient.read(|gradient| both(weights, input, gradient)))
        })???;
        let input = reaches_input
            .then(|| Map::new(&Tensor::from_vec(of_input, input.dims.shape(), weights.device())?));
        let weights = Tensor::from_vec(of_weights, weights.shape(), weights.device())?;
        Ok(Gradients { input: input.transpose()?, weights, affine })
    }
}
