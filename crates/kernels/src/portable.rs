//! The operators again, made of candle's own, so that they run on a GPU and candle finds their gradients.
//!
//! candle's convolution, pooling, upsampling and maximum are left out on purpose. Their gradients are
//! missing or wrong for an odd side at stride 2, a window wider than its stride, a map that is used twice
//! and equal maxima, and a grouped convolution runs once for each group.

use candle_core::{DType, Result, Tensor, bail};

use crate::{Activation, Axis, Convolution, Filter, NORM_EPSILON, Operator, Reduction};

const ROWS: usize = 1;
const COLUMNS: usize = 2;
const CHANNELS: usize = 3;

impl Convolution {
    /// As [`Self::prepare`].
    pub fn portable_biased(self, input: &Tensor, weights: &Tensor, bias: &Tensor) -> Result<Tensor> {
        self.activate(self.portable_filter(input, weights)?.broadcast_add(bias)?)
    }

    /// As [`Self::trace`]. Returns the output and the statistics.
    pub fn portable_normalised(
        self,
        input: &Tensor,
        weights: &Tensor,
        affine: &Tensor,
        given: Option<&Tensor>,
    ) -> Result<(Tensor, Tensor)> {
        let filtered = self.portable_filter(input, weights)?;
        let pixels = filtered.flatten_to(COLUMNS)?;
        let mean = given.map_or_else(|| pixels.mean(0), |given| given.get(0))?;
        let centred = pixels.broadcast_sub(&mean)?;
        let variance = given.map_or_else(|| centred.sqr()?.mean(0), |given| given.get(1))?;
        let scale = (affine.get(0)? / (&variance + f64::from(NORM_EPSILON))?.sqrt()?)?;
        let output = self.activate(centred.broadcast_mul(&scale)?.broadcast_add(&affine.get(1)?)?)?;
        Ok((output.reshape(filtered.shape())?, Tensor::stack(&[mean, variance], 0)?.detach()))
    }

    fn portable_filter(self, input: &Tensor, weights: &Tensor) -> Result<Tensor> {
        let (size, _, _, outputs) = weights.dims4()?;
        let shifted = |x: &Tensor, axis: usize| shifts(x, axis, size, self.stride);
        if self.filter == Filter::Depthwise {
            let mut products = Vec::new();
            for (row, x) in shifted(input, ROWS)?.iter().enumerate() {
                for (column, x) in shifted(x, COLUMNS)?.iter().enumerate() {
                    products.push(x.broadcast_mul(&weights.get(row)?.get(column)?)?);
                }
            }
            return fold(&products, Tensor::add);
        }
        let columns = Tensor::cat(&shifted(input, COLUMNS)?, CHANNELS)?;
        let windows = Tensor::cat(&shifted(&columns, ROWS)?, CHANNELS)?.contiguous()?;
        let (batch, height, width, _) = windows.dims4()?;
        windows
            .flatten_to(COLUMNS)?
            .matmul(&weights.flatten_to(COLUMNS)?)?
            .reshape((batch, height, width, outputs))
    }

    fn activate(self, x: Tensor) -> Result<Tensor> {
        match self.activation {
            Activation::Identity => Ok(x),
            Activation::Relu => x.relu(),
            Activation::Silu => x.silu(),
            Activation::Gelu => x.gelu_erf(),
            // By way of tanh, whose gradient stays finite where an exponential overflows.
            Activation::Sigmoid => (x * 0.5)?.tanh()?.affine(0.5, 0.5),
        }
    }
}

impl Operator {
    /// As [`Self::forward`]. Equal maxima share the gradient.
    pub fn portable(self, inputs: &[Tensor]) -> Result<Tensor> {
        match (self, inputs) {
            (Self::Add, [first, second]) => first + second,
            (Self::Concat, [_, _]) => Tensor::cat(inputs, CHANNELS),
            (Self::Upsample, [input]) => {
                let (batch, height, width, channels) = input.dims4()?;
                let wide = Tensor::cat(&[input, input], CHANNELS)?;
                Tensor::cat(&[&wide, &wide], COLUMNS)?.reshape((batch, 2 * height, 2 * width, channels))
            }
            (Self::MaxPool(size), [input]) => {
                [ROWS, COLUMNS].into_iter().try_fold(input.clone(), |x, axis| {
                    let padded = x.pad_with_same(axis, size / 2, size / 2)?;
                    let shifts = (0..size).map(|tap| padded.narrow(axis, tap, x.dim(axis)?));
                    fold(&shifts.collect::<Result<Vec<_>>>()?, |most, x| most.maximum(x))
                })
            }
            (Self::Reduce(Axis::Channels, reduction), [input]) => reduce(input, CHANNELS, reduction),
            (Self::Reduce(Axis::Pixels, reduction), [input]) => {
                reduce(&input.flatten(ROWS, COLUMNS)?, ROWS, reduction)?.unsqueeze(ROWS)
            }
            (Self::Scale(_), [input, gate]) => input.broadcast_mul(gate),
            _ => bail!("{self:?} cannot take {} inputs", inputs.len()),
        }
    }
}

/// What each tap of a window sees along `axis`.
fn shifts(x: &Tensor, axis: usize, size: usize, stride: usize) -> Result<Vec<Tensor>> {
    let (length, padding) = (x.dim(axis)?, size / 2);
    let outputs = length.div_ceil(stride);
    if stride == 1 {
        let padded = x.pad_with_zeros(axis, padding, padding)?;
        return (0..size).map(|tap| padded.narrow(axis, tap, outputs)).collect();
    }
    // A stride is a step along one axis of two.
    let steps = outputs + (size - 1) / stride;
    let padded = x.pad_with_zeros(axis, padding, steps * stride - length - padding)?;
    let split = padded.reshape([&x.dims()[..axis], &[steps, stride], &x.dims()[axis + 1..]].concat())?;
    (0..size)
        .map(|tap| split.narrow(axis, tap / stride, outputs)?.get_on_dim(axis + 1, tap % stride))
        .collect()
}

fn fold(terms: &[Tensor], join: impl Fn(&Tensor, &Tensor) -> Result<Tensor>) -> Result<Tensor> {
    terms[1..].iter().try_fold(terms[0].clone(), |so_far, term| join(&so_far, term))
}

fn reduce(x: &Tensor, axis: usize, reduction: Reduction) -> Result<Tensor> {
    if reduction == Reduction::Mean {
        return x.mean_keepdim(axis);
    }
    let fixed = x.detach();
    let maxima = fixed.broadcast_eq(&fixed.max_keepdim(axis)?)?.to_dtype(DType::F32)?;
    (x * maxima.broadcast_div(&maxima.sum_keepdim(axis)?)?)?.sum_keepdim(axis)
}
