//! Draws app screens with exact labels. Its demo app, a plant shop, is what the demo phone runs.

mod app;
mod canvas;
mod demo;
mod glyphs;
mod keyboard;
mod plant;
mod theme;
mod widgets;

pub use canvas::Widget;
pub use demo::{Demo, Key};
pub use theme::Theme;
