//! Draws app screens with exact labels. Its demo app, a plant shop, is what the demo phone runs.

mod action;
mod app;
mod canvas;
mod demo;
mod event;
mod fault;
mod game;
mod generated;
mod glyphs;
mod keyboard;
mod paint;
mod plant;
mod random;
mod shapes;
mod text_page;
mod theme;
mod widgets;

pub use action::Key;
pub use canvas::Widget;
pub use demo::{Demo, Scene, SystemSwipe};
pub use event::{DEMO_APP, Event};
pub use fault::Fault;
pub use generated::{GeneratedApp, Passage};
pub use random::{random_screen, random_screen_with};
pub use text_page::text_page;
pub use theme::Theme;
