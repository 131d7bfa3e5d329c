//! Cameras, and the phone's display in their photos.

mod error;
mod find;
mod framing;
mod light;
mod pixels;
mod rim;
mod source;
mod stream;
mod tabletop;
mod thumbnail;

pub use error::Error;
pub use find::find_display;
pub use framing::Framing;
pub use source::{Source, cameras, next_jpeg, resolutions};
pub use stream::{Camera, Shot, Shutter};
pub use tabletop::SimulatedCamera;
pub use thumbnail::Thumbnail;
