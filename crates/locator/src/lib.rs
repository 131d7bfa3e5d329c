//! Reads text, describes a target and finds it again.
//!
//! A frame becomes a `scene` of things. `describe` cuts patches of one and of its neighbours into a
//! `look`, and `find` seeks those, or written words, in another scene.

mod describe;
mod error;
mod find;
mod keys;
mod layout;
mod look;
mod passage;
mod patch;
mod pattern;
mod pixels;
mod scene;
mod specimen;
mod target;
mod text;
mod things;
mod typed;
mod view;

pub use error::Error;
pub use keys::KeyLine;
pub use look::Look;
pub use passage::TextLine;
pub use pixels::snap;
pub use specimen::Specimen;
pub use target::{Candidate, Control, Doubt, Scope, Search, Target};
pub use text::typography::{has_emoji, is_currency, plain_text, unaccented};
pub use text::{Reader, fetch_text_model};
pub use typed::Echo;
pub use view::{Locator, Paragraph, View};
