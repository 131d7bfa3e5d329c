//! One picture of a screen.

use std::ops::Range;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::{Rect, Size};

const MAX_JPEG_SIDE: u32 = 4096;

/// Rows of 8-bit RGB pixels. Never empty.
#[derive(Clone, PartialEq)]
pub struct Frame {
    size: Size,
    rgb: Vec<u8>,
}

impl Frame {
    /// # Panics
    /// If `rgb` is empty, or is not three bytes for each pixel.
    pub fn new(size: Size, rgb: Vec<u8>) -> Self {
        assert!(!rgb.is_empty() && rgb.len() == size.width as usize * size.height as usize * 3);
        Self { size, rgb }
    }

    pub fn filled(size: Size, colour: [u8; 3]) -> Self {
        Self::new(size, colour.repeat(size.width as usize * size.height as usize))
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.rgb.chunks_exact(self.size.width as usize * 3)
    }

    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [u8]> {
        self.rgb.chunks_exact_mut(self.size.width as usize * 3)
    }

    pub fn resized(&self, size: Size) -> Self {
        if size == self.size { self.clone() } else { self.resized_rows(size, 0..size.height) }
    }

    /// Some rows of `resized`, so that threads can share the work.
    pub fn resized_rows(&self, size: Size, rows: Range<u32>) -> Self {
        let [top, bottom] = [rows.start, rows.end]
            .map(|row| f64::from(row) * f64::from(self.size.height) / f64::from(size.height));
        let size = Size::new(size.width, rows.end - rows.start);
        let source = ImageRef::new(self.size.width, self.size.height, &self.rgb, PixelType::U8x3);
        let mut target = Image::new(size.width, size.height, PixelType::U8x3);
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom)).crop(
            0.0,
            top,
            self.size.width.into(),
            bottom - top,
        );
        let source = source.expect("a frame has as many bytes as its size says");
        Resizer::new().resize(&source, &mut target, &options).expect("both pictures are RGB");
        Self::new(size, target.into_vec())
    }

    /// Paints the part of `rect` that lies on the frame.
    pub fn fill(&mut self, rect: &Rect, colour: [u8; 3]) {
        let [x0, y0, x1, y1] =
            rect.intersection(&self.size.rect()).corners().map(|value| value.round() as usize);
        for row in self.rows_mut().take(y1).skip(y0) {
            row.chunks_exact_mut(3).take(x1).skip(x0).for_each(|pixel| pixel.copy_from_slice(&colour));
        }
    }

    /// Draws the edge of `rect`, `width` pixels wide.
    pub fn outline(&mut self, rect: &Rect, width: f32, colour: [u8; 3]) {
        let [x0, y0, x1, y1] = rect.corners();
        for [x0, y0, x1, y1] in [[x0, y0, x1, y0], [x0, y1, x1, y1], [x0, y0, x0, y1], [x1, y0, x1, y1]] {
            self.fill(&Rect::new(x0, y0, x1, y1).grown(width / 2.0), colour);
        }
    }

    /// The part of `rect` that lies on the frame, to the nearest pixel, and at least one pixel.
    pub fn cropped(&self, rect: &Rect) -> Self {
        let span = |start: f32, end: f32, side: u32| {
            let start = (start.round() as u32).min(side - 1);
            start as usize..(end.round() as u32).clamp(start + 1, side) as usize
        };
        let (across, down) =
            (span(rect.x0, rect.x1, self.size.width), span(rect.y0, rect.y1, self.size.height));
        let rows = self.rows().take(down.end).skip(down.start);
        let parts: Vec<_> = rows.map(|row| &row[3 * across.start..3 * across.end]).collect();
        Self::new(Size::new(across.len() as u32, down.len() as u32), parts.concat())
    }

    /// Shrunk, if need be, to fit in `room`.
    pub fn to_jpeg(&self, room: Size, quality: u8) -> Vec<u8> {
        let side = |room: u32, own: u32| room.min(own).clamp(1, MAX_JPEG_SIDE);
        let size = self
            .size
            .fitted(Size::new(side(room.width, self.size.width), side(room.height, self.size.height)));
        let mut jpeg = Vec::new();
        jpeg_encoder::Encoder::new(&mut jpeg, quality)
            .encode(
                self.resized(size).rgb(),
                size.width as u16,
                size.height as u16,
                jpeg_encoder::ColorType::Rgb,
            )
            .expect("a frame is not empty, and memory can be written to");
        jpeg
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&self.rgb, self.size.width, self.size.height, ExtendedColorType::Rgb8)
            .expect("a frame is not empty, and memory can be written to");
        png
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Frame({}x{})", self.size.width, self.size.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_make_the_whole_resized_frame() {
        let frame =
            Frame::new(Size::new(47, 233), (0..47 * 233 * 3).map(|at: u32| (at * at / 7) as u8).collect());
        for size in [Size::new(17, 83), Size::new(47, 233), Size::new(128, 640)] {
            let strips = [0..13, 13..50, 50..size.height].map(|rows| frame.resized_rows(size, rows).rgb);
            let (strips, whole) = (strips.concat(), frame.resized(size).rgb);
            assert!(
                strips.len() == whole.len() && strips.iter().zip(whole).all(|(a, b)| a.abs_diff(b) <= 1),
                "{size:?}"
            );
        }
    }
}
