//! Converts decoded video to RGB, by the colour matrix that the stream names. The decoder's own always assumes BT.601.

use h264_reader::nal::sps::SeqParameterSet;
use h264_reader::nal::{Nal, RefNal};
use openh264::decoder::DecodedYUV;
use openh264::formats::YUVSource;
use screen::{Frame, Size};
use yuv::{YuvPlanarImage, YuvRange, YuvStandardMatrix};

#[derive(Clone, Copy, Default)]
pub(crate) struct Colours {
    bt709: bool,
    full_range: bool,
}

impl Colours {
    /// What a sequence parameter set says, if it says anything.
    pub(crate) fn stated(unit: &[u8]) -> Option<Self> {
        let parameters = SeqParameterSet::from_bits(RefNal::new(unit, &[], true).rbsp_bits()).ok()?;
        let signal = parameters.vui_parameters?.video_signal_type?;
        let bt709 = signal.colour_description.is_some_and(|colours| colours.matrix_coefficients == 1);
        Some(Self { bt709, full_range: signal.video_full_range_flag })
    }

    /// At the size that was decoded, which need not be the size that was asked for.
    pub(crate) fn frame(self, picture: &DecodedYUV) -> Option<Frame> {
        let ((width, height), (y_stride, u_stride, v_stride)) = (picture.dimensions(), picture.strides());
        let planes = YuvPlanarImage {
            y_plane: picture.y(),
            y_stride: y_stride as u32,
            u_plane: picture.u(),
            u_stride: u_stride as u32,
            v_plane: picture.v(),
            v_stride: v_stride as u32,
            width: width as u32,
            height: height as u32,
        };
        let range = if self.full_range { YuvRange::Full } else { YuvRange::Limited };
        let matrix = if self.bt709 { YuvStandardMatrix::Bt709 } else { YuvStandardMatrix::Bt601 };
        let mut rgb = vec![0; width * height * 3];
        yuv::yuv420_to_rgb(&planes, &mut rgb, 3 * planes.width, range, matrix).ok()?;
        Some(Frame::new(Size::new(planes.width, planes.height), rgb))
    }
}
