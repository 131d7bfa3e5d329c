//! The cameras of this computer.

use std::collections::HashMap;
use std::sync::Once;

use nokhwa::pixel_format::RgbFormat;
use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType, Resolution,
    color_frame_formats,
};
use nokhwa::{Buffer, NokhwaError};
use screen::{Frame, Size};

use crate::{Error, Shot, Shutter};

/// Without a choice, the resolution nearest to this many pixels is taken.
const DEFAULT_PIXELS: u32 = 1920 * 1080;
/// A format that is slower loses to any other.
const SMOOTH_FPS: u32 = 15;

impl From<NokhwaError> for Error {
    fn from(error: NokhwaError) -> Self {
        Self::Refused(error.to_string())
    }
}

/// Their names.
pub fn cameras() -> Vec<String> {
    let mut names: Vec<_> = listed().into_iter().map(|(name, _)| name).collect();
    names.dedup();
    names
}

/// The largest first.
pub fn resolutions(name: &str) -> Result<Vec<Size>, Error> {
    let mut sizes: Vec<_> = find(name)?.1.iter().map(size).collect();
    sizes.sort_by_key(|size| std::cmp::Reverse((size.width, size.height)));
    sizes.dedup();
    Ok(sizes)
}

pub(super) fn open(name: &str, resolution: Option<Size>) -> Result<Shutter, Error> {
    let (mut camera, formats) = find(name)?;
    choose(formats, resolution, |format| {
        camera.set_camera_requset(request(RequestedFormatType::Exact(format)))
    })?;
    camera.open_stream()?;
    Ok(Box::new(move || Ok(Some(shot(camera.frame()?)))))
}

fn listed() -> Vec<(String, CameraIndex)> {
    let all = nokhwa::query(ApiBackend::Auto).unwrap_or_default();
    let mut all: Vec<_> = all.iter().map(|camera| (camera.human_name(), camera.index().clone())).collect();
    all.sort();
    all
}

/// Linux lists a camera several times under one name, and only one of those gives pictures.
fn find(name: &str) -> Result<(nokhwa::Camera, Vec<CameraFormat>), Error> {
    // On macOS this asks the user for permission.
    static ASKED: Once = Once::new();
    ASKED.call_once(|| nokhwa::nokhwa_initialize(drop));
    let open = |index: CameraIndex| {
        // A Mac's camera lists its slowest rate first, and takes only its fastest.
        let mut camera =
            nokhwa::Camera::new(index.clone(), request(RequestedFormatType::None)).or_else(|_| {
                nokhwa::Camera::new(index, request(RequestedFormatType::AbsoluteHighestFrameRate))
            })?;
        let formats = formats(|kind| camera.compatible_list_by_resolution(kind).unwrap_or_default());
        Ok::<_, Error>((camera, formats))
    };
    let tries = listed().into_iter().filter(|(own, _)| own == name).map(|(_, index)| open(index));
    tries
        .reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })
        .unwrap_or(Err(Error::Unplugged(name.into())))
}

fn request(kind: RequestedFormatType) -> RequestedFormat<'static> {
    RequestedFormat::new::<RgbFormat>(kind)
}

/// Asks for every kind of colour format, since nokhwa's own list has only the first two kinds on Windows.
/// On macOS it answers with all kinds but the one that is asked for. That does no harm: there a format is
/// set by its size and rate alone.
fn formats(mut rates_of: impl FnMut(FrameFormat) -> HashMap<Resolution, Vec<u32>>) -> Vec<CameraFormat> {
    let mut formats = vec![];
    for &kind in color_frame_formats() {
        for (resolution, rates) in rates_of(kind) {
            formats.extend(rates.into_iter().map(|rate| CameraFormat::new(resolution, kind, rate)));
        }
    }
    formats
}

/// The best format that the camera takes. Both ends of a range of rates are listed, and only one may work.
fn choose(
    mut formats: Vec<CameraFormat>,
    resolution: Option<Size>,
    mut set: impl FnMut(CameraFormat) -> Result<CameraFormat, NokhwaError>,
) -> Result<CameraFormat, Error> {
    let cost = |format: &CameraFormat| {
        let pixels = format.width() * format.height();
        (pixels.abs_diff(DEFAULT_PIXELS), SMOOTH_FPS.saturating_sub(format.frame_rate()), format.frame_rate())
    };
    formats.retain(|format| resolution.is_none_or(|wanted| size(format) == wanted));
    formats.sort_by_key(cost);
    let none = resolution.map_or(Error::Refused("it has no colour format".into()), Error::NoSuchResolution);
    let mut refusal = None;
    let chosen =
        formats.into_iter().find_map(|format| set(format).map_err(|error| refusal = Some(error)).ok());
    chosen.ok_or_else(|| refusal.map_or(none, Error::from))
}

fn size(format: &CameraFormat) -> Size {
    Size::new(format.width(), format.height())
}

fn shot(buffer: Buffer) -> Shot {
    if buffer.source_frame_format() == FrameFormat::MJPEG {
        return super::jpeg(buffer.buffer_bytes());
    }
    Box::new(move || {
        let image = buffer.decode_image::<RgbFormat>().map_err(|cause| Error::Damaged(cause.to_string()))?;
        let size = Size::new(image.width(), image.height());
        let rgb = image.get(..3 * (size.width * size.height) as usize).filter(|rgb| !rgb.is_empty());
        Ok(Frame::new(size, rgb.ok_or(Error::Damaged("it is empty".into()))?.to_vec()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_format_is_the_slowest_smooth_one_at_the_resolution() {
        let format = |width, height, kind, fps| CameraFormat::new(Resolution::new(width, height), kind, fps);
        let formats = [
            format(640, 480, FrameFormat::YUYV, 30),
            format(1920, 1080, FrameFormat::YUYV, 5),
            format(1920, 1080, FrameFormat::MJPEG, 60),
            format(1920, 1080, FrameFormat::MJPEG, 30),
            format(3840, 2160, FrameFormat::MJPEG, 30),
        ];
        let chosen = |resolution| choose(formats.into(), resolution, Ok);
        assert_eq!(chosen(None), Ok(formats[3]));
        assert_eq!(chosen(Some(Size::new(640, 480))), Ok(formats[0]));
        assert_eq!(chosen(Some(Size::new(1, 2))), Err(Error::NoSuchResolution(Size::new(1, 2))));
    }

    #[test]
    fn a_macs_camera_is_listed_and_set_as_nokhwa_lets_it_be() {
        let full = Resolution::new(1920, 1080);
        let listed =
            formats(|kind| HashMap::from_iter((kind != FrameFormat::YUYV).then(|| (full, vec![15, 30]))));
        let set = |format: CameraFormat| match format.frame_rate() {
            30 => Ok(format),
            _ => Err(NokhwaError::GeneralError("Not Found/Rejected/Unsupported".into())),
        };
        assert_eq!(
            choose(listed, None, set).map(|format| (format.resolution(), format.frame_rate())),
            Ok((full, 30))
        );
    }

    #[test]
    fn a_raw_buffer_becomes_a_frame_and_a_short_one_an_error() {
        let yuyv = |bytes: &[u8]| shot(Buffer::new(Resolution::new(2, 1), bytes, FrameFormat::YUYV))();
        assert_eq!(yuyv(&[16, 128, 235, 128]).unwrap().rgb(), [0, 0, 0, 255, 255, 255]);
        assert!(matches!(yuyv(&[]), Err(Error::Damaged(_))));
    }
}
