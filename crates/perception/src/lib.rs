//! Reads a frame as a person does: its words, groups, layers and colours.
//!
//! [`Perception`] turns a frame into a [`Screen`]. That has its [`Region`]s at once, and works out the rest when asked.

mod controls;
mod error;
mod groups;
mod keys;
mod layers;
pub mod layout;
mod lines;
mod loading;
mod perception;
mod pixels;
mod regions;
mod runs;
mod screen;
mod slider;
mod state;
mod style;
mod summary;
mod swipes;
mod text;
mod texts;
mod typed;

pub use self::error::Error;
pub use self::groups::{Group, GroupKind};
pub use self::keys::KeyLine;
pub use self::layers::{Layer, Layers};
pub use self::lines::TextLine;
pub use self::loading::Unready;
pub use self::perception::Perception;
pub use self::pixels::{Grey, Plane, is_masked, snap};
pub use self::regions::{Kind, Region};
pub use self::screen::Screen;
pub use self::slider::Slider;
pub use self::style::{Colour, Style};
pub use self::summary::{ElementSummary, LineSummary, Summary};
pub use self::text::typography::{has_emoji, is_currency, plain_pattern, plain_text, unaccented};
pub use self::text::{Reader, SCRIPTS, Script, fetch_text_model, words};
pub use self::texts::Mention;
pub use self::typed::Echo;
