//! Image files to frames, however they were saved.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Frame, Size};

const MAX_MEGAPIXELS: u64 = 50;
const MAX_MEGABYTES: u64 = 100;

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct ImageError {
    pub path: PathBuf,
    pub fault: ImageFault,
}

#[derive(Debug, thiserror::Error)]
pub enum ImageFault {
    #[error("cannot be read: {0}. Check that the path names an image file that you may read")]
    Unreadable(#[from] std::io::Error),
    #[error("the file is empty. Save or copy the image again")]
    Empty,
    #[error("this is not a PNG, JPEG or WebP image. Save it as one of those")]
    Unsupported,
    #[error("the image is cut short or damaged ({0}). Save or copy it again")]
    Damaged(String),
    #[error("{0}x{1} is over the limit of {MAX_MEGAPIXELS} megapixels. Scale the image down")]
    TooManyPixels(u32, u32),
    #[error("the file is over the limit of {MAX_MEGABYTES} MB. Scale the image down")]
    TooManyBytes,
}

impl From<image::ImageError> for ImageFault {
    fn from(error: image::ImageError) -> Self {
        Self::Damaged(error.to_string().trim().into())
    }
}

impl Frame {
    pub fn open(path: &Path) -> Result<Self, ImageError> {
        read(path)
            .and_then(|bytes| Self::decode(&bytes))
            .map_err(|fault| ImageError { path: path.into(), fault })
    }

    /// Goes by content, not by name. Applies EXIF rotation and lays transparent parts on white.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageFault> {
        let format = match image::guess_format(bytes) {
            _ if bytes.is_empty() => return Err(ImageFault::Empty),
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => format,
            _ => return Err(ImageFault::Unsupported),
        };
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
            return Err(ImageFault::TooManyPixels(width, height));
        }
        if width == 0 || height == 0 || format == ImageFormat::Jpeg && !jpeg_ends(bytes) {
            return Err(ImageFault::Damaged("pixels are missing".into()));
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let size = Size::new(image.width(), image.height());
        let rgb = if image.color().has_alpha() {
            on_white(&image.into_rgba8())
        } else {
            image.into_rgb8().into_raw()
        };
        Ok(Self::new(size, rgb))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, ImageFault> {
    let (file, limit) = (std::fs::File::open(path)?, MAX_MEGABYTES * 1_000_000);
    let mut bytes = Vec::new();
    // A pipe or a device states no length, hence both checks.
    if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(ImageFault::TooManyBytes);
    }
    Ok(bytes)
}

/// The JPEG decoder paints the missing part of a cut file grey and reports nothing, so look for the
/// end marker. Header segments are stepped over: a thumbnail in one has an end marker of its own.
fn jpeg_ends(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let mut rest = &bytes[2..];
    while let [0xFF, marker, high, low, ..] = *rest
        && ![START_OF_SCAN, 0xFF].contains(&marker)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

fn on_white(rgba: &[u8]) -> Vec<u8> {
    let blend = |value: u8, alpha: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
    rgba.as_chunks()
        .0
        .iter()
        .flat_map(|&[red, green, blue, alpha]| [red, green, blue].map(|v| blend(v, alpha)))
        .collect()
}
