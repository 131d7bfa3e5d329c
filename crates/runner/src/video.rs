//! A video of a run. Frames are kept small, and are encoded only if the video is wanted.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use device::FrameSource;
use muxide::api::{MuxerBuilder, VideoCodec};
use openh264::OpenH264API;
use openh264::encoder::{Encoder, EncoderConfig, FrameType, IntraFramePeriod, RateControlMode};
use openh264::formats::{RgbSliceU8, YUVBuffer};
use screen::{Frame, Size};

const FRAMES_PER_SECOND: u32 = 8;
/// The last minute of change. A screen at rest takes no frames.
const MAX_FRAMES: usize = 60 * FRAMES_PER_SECOND as usize;
const ROOM: Size = Size::new(800, 800);
const QUALITY: u8 = 80;

pub struct Film {
    /// JPEGs, each with the time at which it came.
    frames: VecDeque<(Duration, Vec<u8>)>,
    length: Duration,
}

impl Film {
    pub(crate) fn during<T>(source: &dyn FrameSource, work: impl FnOnce() -> T) -> (T, Self) {
        let (running, ended) = mpsc::sync_channel::<()>(0);
        let film = move || {
            let (began, mut frames, mut last, mut goes_on) = (Instant::now(), VecDeque::new(), None, true);
            while goes_on {
                goes_on = ended.recv_timeout(Duration::from_secs(1) / FRAMES_PER_SECOND)
                    == Err(RecvTimeoutError::Timeout);
                let shown = source.feed().borrow().picture.as_ref().map(|picture| picture.frame.clone());
                if let Some(frame) =
                    shown.filter(|frame| !last.as_ref().is_some_and(|last| Arc::ptr_eq(last, frame)))
                {
                    frames.drain(..frames.len().saturating_sub(MAX_FRAMES - 1));
                    frames.push_back((began.elapsed(), last.insert(frame).to_jpeg(ROOM, QUALITY)));
                }
            }
            Self { frames, length: began.elapsed() }
        };
        std::thread::scope(|scope| {
            let (film, result) = (scope.spawn(film), work());
            drop(running);
            (result, film.join().expect("filming does not panic"))
        })
    }

    /// H.264, in the shape of the last frame. `None` if the phone showed nothing.
    pub fn to_mp4(&self) -> Option<Vec<u8>> {
        let (start, last) = (self.frames.front()?.0, &self.frames.back()?.1);
        let shape = Frame::decode(last).ok()?.size();
        let size = Size::new(shape.width / 2 * 2, shape.height / 2 * 2);
        let config = EncoderConfig::new()
            .rate_control_mode(RateControlMode::Off)
            .skip_frames(false)
            .intra_frame_period(IntraFramePeriod::from_num_frames(40));
        let (mut encoder, mut file) =
            (Encoder::with_api_config(OpenH264API::from_source(), config).ok()?, vec![]);
        let mut muxer = MuxerBuilder::new(&mut file)
            .video(VideoCodec::H264, size.width, size.height, FRAMES_PER_SECOND.into())
            .build()
            .ok()?;
        // A player shows the last frame for as long as the one before it, so that is given twice more.
        let held = [1, 2].map(|count| (self.length + count * Duration::from_millis(200), last));
        for (time, jpeg) in self.frames.iter().map(|(time, jpeg)| (*time, jpeg)).chain(held) {
            let frame = letterboxed(&Frame::decode(jpeg).ok()?, size);
            let picture = YUVBuffer::from_rgb8_source(RgbSliceU8::new(
                frame.rgb(),
                (size.width as usize, size.height as usize),
            ));
            let encoded = encoder.encode(&picture).ok()?;
            muxer
                .write_video(
                    (time - start).as_secs_f64(),
                    &encoded.to_vec(),
                    encoded.frame_type() == FrameType::IDR,
                )
                .ok()?;
        }
        muxer.finish().ok()?;
        Some(file)
    }
}

/// For frames from before the screen turned.
fn letterboxed(frame: &Frame, size: Size) -> Frame {
    let (fitted, mut boxed) = (frame.resized(frame.size().fitted(size)), Frame::filled(size, [0; 3]));
    let top = (size.height - fitted.size().height) as usize / 2;
    for (row, pixels) in boxed.rows_mut().skip(top).zip(fitted.rows()) {
        let left = (row.len() - pixels.len()) / 6 * 3;
        row[left..left + pixels.len()].copy_from_slice(pixels);
    }
    boxed
}
