//! Vectorised, threaded candle operators with their gradients, and the same in candle's own operators
//! for a GPU.
//!
//! Every tensor is f32 and channels-last: `[batch, height, width, channels]`. Channel counts that
//! are multiples of 16 get the widest vectors; any other count is right, but slower.

mod activation;
mod attention;
mod band;
mod bf16;
mod convolution;
mod depthwise;
mod filter;
mod gradient;
mod int8;
mod isa;
mod map;
mod norm;
mod operator;
mod parallel;
mod pool;
mod portable;
mod precision;
mod product;
mod simd;
mod view;

pub use activation::Activation;
pub use attention::{Axis, Reduction};
pub use convolution::{Convolution, Gradients, Prepared, Trace};
pub use filter::Filter;
pub use isa::instruction_set;
pub use map::Map;
pub use norm::NORM_EPSILON;
pub use operator::Operator;
pub use parallel::generate;
pub use precision::Precision;
pub use product::peak_flops;
pub use view::with_values;
