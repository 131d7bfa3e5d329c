//! What an image file says of itself, without its pixels being decoded.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader};
use screen::{ImageError, ImageFault, Size};

pub(crate) struct Header {
    /// After EXIF rotation.
    pub size: Size,
    pub orientation: Orientation,
    /// By content, not by name.
    pub extension: &'static str,
}

impl Header {
    pub(crate) fn read(path: &Path) -> Result<Self, ImageError> {
        let read = || {
            let reader = ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?;
            let extension = match reader.format() {
                Some(ImageFormat::Png) => "png",
                Some(ImageFormat::Jpeg) => "jpg",
                Some(ImageFormat::WebP) => "webp",
                _ => return Err(ImageFault::Unsupported),
            };
            let mut decoder = reader.into_decoder()?;
            let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation()?);
            let stored = Self { size: Size::new(width, height), orientation, extension };
            Ok(if stored.is_on_its_side() { Self { size: stored.size.turned(), ..stored } } else { stored })
        };
        read().map_err(|fault| ImageError { path: path.into(), fault })
    }

    pub(crate) fn is_on_its_side(&self) -> bool {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        matches!(self.orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
    }
}
