//! Where photos come from.

mod folder;
mod mjpeg;
pub(crate) mod password;
mod usb;

use std::path::PathBuf;

use screen::{Frame, Size};
use serde::{Deserialize, Serialize};

pub use self::mjpeg::next_jpeg;
pub use self::usb::{cameras, resolutions};
use crate::{Camera, Error, Shot};

/// A USB camera goes by name, since its number changes when it is plugged in again. A folder shows its newest photo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Source {
    Usb { name: String, resolution: Option<Size> },
    Mjpeg { url: String },
    Folder { path: PathBuf },
}

impl Source {
    /// Moves any password from the address to the user's data folder. Returns whether there was one.
    pub fn store_password(&mut self) -> Result<bool, Error> {
        match self {
            Self::Mjpeg { url } if password::masked(url) != *url => {
                password::keep(url)?;
                *url = password::masked(url);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    pub fn start(self) -> Camera {
        Camera::start(move || match &self {
            Self::Usb { name, resolution } => usb::open(name, *resolution),
            Self::Mjpeg { url } => mjpeg::open(&password::unmasked(url)?),
            Self::Folder { path } => Ok(folder::open(path.clone())),
        })
    }
}

fn jpeg(bytes: impl AsRef<[u8]> + Send + 'static) -> Shot {
    Box::new(move || Frame::decode(bytes.as_ref()).map_err(|fault| Error::Damaged(fault.to_string())))
}
