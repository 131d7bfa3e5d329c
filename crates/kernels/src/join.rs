//! What joins the paths of a network: sums, concatenation and upsampling.

use candle_core::{Result, Tensor, bail};

use crate::operator::{Dims, Map, Node, Operator, Pass};
use crate::parallel::{build, piece};
use crate::simd::{Lanes, vectorised};

/// On all threads, as candle's own sum is not.
pub fn add(first: &Tensor, second: &Tensor) -> Result<Tensor> {
    first.apply_op2(second, Node::new(Add))
}

/// The channels of `first`, then those of `second`.
pub fn concat(first: &Tensor, second: &Tensor) -> Result<Tensor> {
    first.apply_op2(second, Node::new(Concat))
}

/// Repeats each pixel twice across and twice down.
pub fn upsample(input: &Tensor) -> Result<Tensor> {
    input.apply_op1(Node::new(Upsample))
}

/// Adds the first `channels` values of every `from_step` to those of every `to_step`.
fn add_pixels(from: &[f32], from_step: usize, to: &mut [f32], to_step: usize, channels: usize) {
    vectorised!(channels, |simd| {
        for (to, from) in to.chunks_mut(to_step).zip(from.chunks(from_step)) {
            for at in simd.starts(channels) {
                simd.load(from, at).add_to(to, at);
            }
        }
    });
}

struct Add;

impl Operator<2> for Add {
    const NAME: &'static str = "add";
    type Saved = ();

    fn forward(&self, [first, second]: [Map; 2]) -> Result<(Vec<f32>, Dims, ())> {
        if first.dims != second.dims {
            bail!("cannot add {:?} and {:?}", first.dims, second.dims);
        }
        let (sums, _) = build(first.dims.len(), piece(1), |offset, out| {
            let pairs = first.values[offset..].iter().zip(&second.values[offset..]);
            out.iter_mut().zip(pairs).for_each(|(out, (first, second))| *out = first + second);
        });
        Ok((sums, first.dims, ()))
    }

    fn backward(&self, pass: Pass<2, ()>) -> [Option<Vec<f32>>; 2] {
        pass.wanted.map(|wanted| wanted.then(|| pass.gradient.values.to_vec()))
    }
}

struct Concat;

impl Operator<2> for Concat {
    const NAME: &'static str = "concat";
    type Saved = ();

    fn forward(&self, [first, second]: [Map; 2]) -> Result<(Vec<f32>, Dims, ())> {
        let (left, right) = (first.dims.channels, second.dims.channels);
        if (Dims { channels: right, ..first.dims }) != second.dims {
            bail!("cannot concatenate {:?} and {:?}", first.dims, second.dims);
        }
        let dims = Dims { channels: left + right, ..first.dims };
        let (joined, _) = build(dims.len(), piece(dims.channels), |offset, out| {
            let pixel = offset / dims.channels;
            add_pixels(&first.values[pixel * left..], left, out, dims.channels, left);
            add_pixels(&second.values[pixel * right..], right, &mut out[left..], dims.channels, right);
        });
        Ok((joined, dims, ()))
    }

    fn backward(&self, pass: Pass<2, ()>) -> [Option<Vec<f32>>; 2] {
        let joined = pass.gradient.dims.channels;
        let part = |dims: Dims, first: usize| {
            let fill = |offset: usize, out: &mut [f32]| {
                let from = &pass.gradient.values[offset / dims.channels * joined + first..];
                add_pixels(from, joined, out, dims.channels, dims.channels);
            };
            Some(build(dims.len(), piece(dims.channels), fill).0)
        };
        let [first, second] = pass.inputs;
        [part(first.dims, 0), part(second.dims, first.dims.channels)]
    }
}

struct Upsample;

impl Operator<1> for Upsample {
    const NAME: &'static str = "upsample";
    type Saved = ();

    fn forward(&self, [Map { values, dims: small }]: [Map; 1]) -> Result<(Vec<f32>, Dims, ())> {
        let (dims, channels) =
            (Dims { height: 2 * small.height, width: 2 * small.width, ..small }, small.channels);
        let (large, _) = build(dims.len(), dims.row(), |offset, out| {
            let row = &values[offset / dims.row() / 2 * small.row()..];
            for first in [0, channels] {
                add_pixels(row, channels, &mut out[first..], 2 * channels, channels);
            }
        });
        Ok((large, dims, ()))
    }

    fn backward(&self, pass: Pass<1, ()>) -> [Option<Vec<f32>>; 1] {
        let (small, below) = (pass.inputs[0].dims, pass.gradient.dims.row());
        let channels = small.channels;
        let (gradient, _) = build(small.len(), small.row(), |offset, out| {
            for first in [0, channels, below, below + channels] {
                add_pixels(
                    &pass.gradient.values[4 * offset + first..],
                    2 * channels,
                    out,
                    channels,
                    channels,
                );
            }
        });
        [Some(gradient)]
    }
}
