//! Frames to the network's input.

use candle_core::{Device, Result, Tensor};
use rayon::prelude::*;
use screen::{Frame, ModelInput, Scaling, Screen, Size};

/// Every frame is scaled until its longer side is this.
pub const LONG_SIDE: u32 = 640;
const BACKBONE_STRIDE: u32 = 32;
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
    let mut values = vec![0.0; size.height as usize * row(size)];
    let strip = (size.height as usize).div_ceil(rayon::current_num_threads());
    values.par_chunks_mut(strip * row(size)).enumerate().for_each(|(index, values)| {
        let rows = (index * strip) as u32..scaled.height.min(((index + 1) * strip) as u32);
        let strip = (!rows.is_empty()).then(|| frame.resized_rows(scaled, rows));
        fill(values, size, strip.iter().flat_map(Frame::rows));
    });
    Ok((tensor(values, size)?, Scaling::new(frame.size().rect(), scaled.rect())))
}

/// RGB from 0 to 1, channels last, with each frame in the top left corner of `size`.
pub fn batch(frames: &[&Frame], size: Size) -> Result<Tensor> {
    let image = size.height as usize * row(size);
    let mut values = vec![0.0; frames.len() * image];
    values.par_chunks_mut(image).zip(frames).for_each(|(values, frame)| fill(values, size, frame.rows()));
    tensor(values, size)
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

fn tensor(values: Vec<f32>, size: Size) -> Result<Tensor> {
    Tensor::from_vec(values, ((), size.height as usize, size.width as usize, 3), &Device::Cpu)
}
