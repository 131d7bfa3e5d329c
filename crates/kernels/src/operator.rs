//! The operators that have no weights.

use candle_core::{Result, Tensor, bail};

use crate::attention::{self, Axis, Reduction};
use crate::map::Map;
use crate::pool;
use crate::view::{Dims, View, apply};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    /// The channels of the first input, then those of the second.
    Concat,
    /// Repeats each pixel twice across and twice down.
    Upsample,
    /// The maximum of a square of this size around each pixel.
    MaxPool(usize),
    /// Reduces the axis to size 1.
    Reduce(Axis, Reduction),
    /// Multiplies the first input by a gate that has size 1 along the axis.
    Scale(Axis),
}

impl Operator {
    pub fn forward(self, inputs: &[Map]) -> Result<Map> {
        match (self, inputs) {
            (Self::Add, [first, second]) => first.add(second),
            (Self::Concat, [first, second]) => first.concat(second),
            (Self::Upsample, [input]) => Ok(input.upsampled()),
            (Self::MaxPool(size), [input]) => {
                run("max pool", [input], input.dims, |[input]| pool::max(input, size))
            }
            (Self::Reduce(axis, reduction), [input]) => {
                run("reduce", [input], axis.reduced(input.dims), |[input]| {
                    attention::reduce(input, axis, reduction)
                })
            }
            (Self::Scale(axis), [input, gate]) if gate.dims == axis.reduced(input.dims) => {
                run("scale", [input, gate], input.dims, |[input, gate]| {
                    axis.spread(gate.values, input.dims, Some(input.values))
                })
            }
            _ => self.refuse(inputs),
        }
    }

    /// The gradient of each input. Of equal maxima, the first takes it.
    pub fn backward(self, inputs: &[Map], output: &Map, gradient: &Map) -> Result<Vec<Map>> {
        Ok(match (self, inputs) {
            _ if gradient.dims != output.dims => {
                bail!("a gradient of {:?} is not of {:?}", gradient.dims, output.dims)
            }
            (Self::Add, [_, _]) => vec![gradient.clone(); 2],
            (Self::Concat, [first, _]) => {
                let split = first.dims.channels;
                vec![gradient.channels(0..split), gradient.channels(split..gradient.dims.channels)]
            }
            (Self::Upsample, [input]) => {
                let (sums, ()) = gradient
                    .apply("upsample gradient", input.dims, |large| (pool::sums_of_four(large), ()))?;
                vec![Map::new(&sums)?]
            }
            (Self::MaxPool(size), [input]) => {
                let kernel =
                    |[input, maxima, gradient]: [View; 3]| pool::max_gradient(input, maxima, gradient, size);
                vec![run("max pool gradient", [input, output, gradient], input.dims, kernel)?]
            }
            (Self::Reduce(axis, reduction), [input]) => {
                let kernel = |views: [View; 3]| attention::reduce_gradient(views, axis, reduction);
                vec![run("reduce gradient", [input, output, gradient], input.dims, kernel)?]
            }
            (Self::Scale(axis), [input, gate]) => {
                let gradient = Map::new(&gradient.tensor()?)?;
                let of_gate = |[input, gradient]: [View; 2]| attention::gate_gradient(input, gradient, axis);
                vec![
                    self.forward(&[gradient.clone(), gate.clone()])?,
                    run("gate gradient", [input, &gradient], gate.dims, of_gate)?,
                ]
            }
            _ => return self.refuse(inputs),
        })
    }

    fn refuse<T>(self, inputs: &[Map]) -> Result<T> {
        bail!("{self:?} cannot take {:?}", Vec::from_iter(inputs.iter().map(|input| input.dims)))
    }
}

/// Runs a kernel that needs its inputs whole.
fn run<const N: usize>(
    name: &'static str,
    inputs: [&Map; N],
    dims: Dims,
    kernel: impl Fn([View; N]) -> Vec<f32>,
) -> Result<Map> {
    let tensors = inputs.into_iter().map(Map::tensor).collect::<Result<Vec<Tensor>>>()?;
    let kernel = |views: &[View]| (kernel(std::array::from_fn(|index| views[index])), ());
    Map::new(&apply(name, &Vec::from_iter(&tensors), dims, kernel)?.0)
}
