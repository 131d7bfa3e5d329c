//! Frames to the network's input.

use candle_core::{Result, Tensor};
use screen::{Frame, ModelInput, Scaling, Screen, Size};

/// Every frame is scaled until its longer side is this.
pub const LONG_SIDE: u32 = 640;
const BACKBONE_STRIDE: u32 = 32;
/// This many rows stay in cache between the two passes of scaling.
const STRIP: usize = 160;
/// The colour beyond a frame's edge.
pub const PADDING: [u8; 3] = [114; 3];
/// The input that a 1080x1800 frame gets. Training, benchmarks and the ONNX export use it.
pub const REFERENCE_INPUT: Size = Size::new(384, LONG_SIDE);

/// A frame is scaled, and padded on the right and below to whole cells, not to a square.
pub fn input_size(frame: Size) -> Size {
    let Size { width, height } = frame.fitted(Size::new(LONG_SIDE, LONG_SIDE));
    let whole_cells = |side: u32| side.next_multiple_of(BACKBONE_STRIDE);
    Size::new(whole_cells(width), whole_cells(height))
}

pub(crate) fn prepare(frame: &Frame) -> Result<(Tensor, Scaling<Screen, ModelInput>)> {
    let (scaled, size) = (frame.size().fitted(Size::new(LONG_SIDE, LONG_SIDE)), input_size(frame.size()));
    let input = kernels::generate(shape(1, size), STRIP, |_, rows, values| {
        let rows = rows.start as u32..scaled.height.min(rows.end as u32);
        let strip = (!rows.is_empty()).then(|| frame.resized_rows(scaled, rows));
        fill(values, size, strip.iter().flat_map(Frame::rows));
    });
    Ok((input?, Scaling::new(frame.size().rect(), scaled.rect())))
}

/// RGB from 0 to 1, channels last, with each frame in the top left corner of `size`.
pub fn batch(frames: &[&Frame], size: Size) -> Result<Tensor> {
    kernels::generate(shape(frames.len(), size), STRIP, |image, rows, values| {
        fill(values, size, frames[image].rows().skip(rows.start));
    })
}

fn shape(images: usize, size: Size) -> [usize; 4] {
    [images, size.height as usize, size.width as usize, 3]
}

fn row(size: Size) -> usize {
    size.width as usize * 3
}

fn fill<'a>(values: &mut [f32], size: Size, mut rows: impl Iterator<Item = &'a [u8]>) {
    let unit = |value: u8| f32::from(value) * (1.0 / 255.0);
    for values in values.chunks_exact_mut(row(size)) {
        let bytes = rows.next().unwrap_or_default();
        let (pixels, beyond) = values.split_at_mut(bytes.len().min(row(size)));
        pixels.iter_mut().zip(bytes).for_each(|(value, &byte)| *value = unit(byte));
        beyond.fill(unit(PADDING[0]));
    }
}
