//! Vectorised, threaded candle operators, forward and backward.
//!
//! Every tensor is f32 and channels-last: `[batch, height, width, channels]`. Channel counts that
//! are multiples of 16 get the widest vectors; any other count is right, but slower.

mod activation;
mod attention;
mod band;
mod convolution;
mod filter;
mod join;
mod norm;
mod operator;
mod parallel;
mod pool;
mod product;
mod simd;

pub use activation::Activation;
pub use attention::{Axis, Reduction, reduce, scale};
pub use convolution::Convolution;
pub use filter::Filter;
pub use join::{add, concat, upsample};
pub use norm::{NORM_EPSILON, Statistics};
pub use operator::{with_gradient, with_values};
pub use pool::max_pool;
pub use simd::instruction_set;
