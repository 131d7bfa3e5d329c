//! Frames to the network's input.

use candle_core::{Device, Result, Tensor};
use screen::{Frame, ModelInput, Scaling, Screen, Size};

use crate::head::STRIDES;

/// Every frame is scaled until its longer side is this.
pub const LONG_SIDE: u32 = 640;
/// The colour beyond a frame's edge.
pub const PADDING: [u8; 3] = [114; 3];
/// The input that a 1080x1800 frame gets. Training, benchmarks and the ONNX export use it.
pub const REFERENCE_INPUT: Size = Size::new(384, LONG_SIDE);

/// A frame is scaled, and padded on the right and below to whole cells, not to a square.
pub fn input_size(frame: Size) -> Size {
    let Size { width, height } = frame.fitted(Size::new(LONG_SIDE, LONG_SIDE));
    let whole_cells = |side: u32| side.next_multiple_of(STRIDES[STRIDES.len() - 1] as u32);
    Size::new(whole_cells(width), whole_cells(height))
}

pub(crate) fn prepare(frame: &Frame) -> Result<(Tensor, Scaling<Screen, ModelInput>)> {
    let scaled = frame.resized(frame.size().fitted(Size::new(LONG_SIDE, LONG_SIDE)));
    Ok((
        batch(&[&scaled], input_size(frame.size()))?,
        Scaling::new(frame.size().rect(), scaled.size().rect()),
    ))
}

/// RGB from 0 to 1, channels last, with each frame in the top left corner of `size`.
pub fn batch(frames: &[&Frame], size: Size) -> Result<Tensor> {
    let (width, height) = (size.width as usize, size.height as usize);
    let unit = |value: u8| f32::from(value) * (1.0 / 255.0);
    let mut values = Vec::with_capacity(frames.len() * height * width * 3);
    for frame in frames {
        let mut rows = frame.rows();
        for _ in 0..height {
            let end = values.len() + width * 3;
            values.extend(rows.next().unwrap_or_default().iter().copied().map(unit));
            values.resize(end, unit(PADDING[0]));
        }
    }
    Tensor::from_vec(values, (frames.len(), height, width, 3), &Device::Cpu)
}
