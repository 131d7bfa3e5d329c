//! Cameras, and the phone's display in their photos.

mod error;
mod find;
mod framing;
mod glimpse;
mod light;
mod pixels;
mod rim;
mod source;
mod stream;
mod tabletop;

pub use error::Error;
pub use find::find_display;
pub use framing::Framing;
pub use glimpse::Glimpse;
pub use source::{Source, cameras, resolutions};
pub use stream::{Camera, Shot, Shutter};
pub use tabletop::Tabletop;
