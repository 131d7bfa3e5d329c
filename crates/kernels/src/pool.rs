//! Max pooling at stride 1, as in spatial pyramid pooling.

use std::ops::Range;

use candle_core::{Result, Tensor};

use crate::operator::{Dims, Map, Node, Operator, Pass};
use crate::parallel::build;
use crate::simd::{Lanes, vectorised};

/// The maximum of the `size` by `size` pixels around each pixel. Of equal maxima, the first takes
/// the gradient.
pub fn max_pool(input: &Tensor, size: usize) -> Result<Tensor> {
    input.apply_op1(Node::new(MaxPool { reach: size / 2 }))
}

struct MaxPool {
    reach: usize,
}

impl MaxPool {
    /// The rows and the columns around the pixel at `offset`.
    fn around(&self, dims: Dims, offset: usize) -> (Range<usize>, Range<usize>) {
        let span =
            |centre: usize, end: usize| centre.saturating_sub(self.reach)..end.min(centre + self.reach + 1);
        (
            span(offset % dims.image() / dims.row(), dims.height),
            span(offset % dims.row() / dims.channels, dims.width),
        )
    }
}

impl Operator<1> for MaxPool {
    const NAME: &'static str = "max-pool";
    type Saved = ();

    fn forward(&self, [Map { values, dims }]: [Map; 1]) -> Result<(Vec<f32>, Dims, ())> {
        let (pooled, _) = build(dims.len(), dims.row(), |offset, out| {
            let image = &values[offset / dims.image() * dims.image()..];
            vectorised!(dims.channels, |simd| {
                for (column, out) in out.chunks_exact_mut(dims.channels).enumerate() {
                    let (rows, columns) = self.around(dims, offset + column * dims.channels);
                    for at in simd.starts(dims.channels) {
                        let mut most = simd.splat(f32::NEG_INFINITY);
                        for y in rows.clone() {
                            for x in columns.clone() {
                                most = most.max(simd.load(image, y * dims.row() + x * dims.channels + at));
                            }
                        }
                        most.store(out, at);
                    }
                }
            });
        });
        Ok((pooled, dims, ()))
    }

    fn backward(&self, pass: Pass<1, ()>) -> [Option<Vec<f32>>; 1] {
        let [Map { values, dims }] = pass.inputs;
        let (gradient, _) = build(dims.len(), dims.image(), |image, out| {
            vectorised!(dims.channels, |simd| {
                for pixel in (image..image + dims.image()).step_by(dims.channels) {
                    let (rows, columns) = self.around(dims, pixel);
                    for at in simd.starts(dims.channels) {
                        let most = simd.load(pass.output.values, pixel + at);
                        let mut unclaimed = simd.load(pass.gradient.values, pixel + at);
                        for y in rows.clone() {
                            for x in columns.clone() {
                                let source = y * dims.row() + x * dims.channels + at;
                                let claimed =
                                    unclaimed.where_at_least(simd.load(values, image + source), most);
                                claimed.add_to(out, source);
                                unclaimed = unclaimed - claimed;
                            }
                        }
                    }
                }
            });
        });
        [Some(gradient)]
    }
}
