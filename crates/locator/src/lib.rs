//! Reads text, describes a target and finds it again.

mod error;
mod look;
mod target;
mod text;
mod view;

pub use error::Error;
pub use look::Look;
pub use target::{Candidate, Search, Target};
pub use text::{Reader, fetch_text_model};
pub use view::{Locator, View};
