//! `screenrecord`: bare H.264, nothing while the screen is still, an end after a time, and no heed
//! of rotation.

use std::io;
use std::time::{Duration, Instant, SystemTime};

use openh264::OpenH264API;
use openh264::encoder::{EncoderConfig, RateControlMode};
use openh264::formats::{RgbSliceU8, YUVBuffer};
use screen::{Frame, Size};

use super::android::PANEL;
use super::shell::Outcome;
use super::transport::Stream;
use super::{Android, Shared};

const FRAME_TIME: Duration = Duration::from_micros(16_667);
const TIME_LIMIT: Duration = Duration::from_secs(180);

pub struct Encoder {
    size: Size,
    encoder: openh264::encoder::Encoder,
}

impl Encoder {
    pub fn new(size: Size) -> Self {
        let config = EncoderConfig::new().rate_control_mode(RateControlMode::Off);
        let encoder = openh264::encoder::Encoder::with_api_config(
            OpenH264API::from_source(),
            config.skip_frames(false),
        );
        Self { size, encoder: encoder.unwrap() }
    }

    /// A frame of another shape goes in the middle, between black bars.
    pub fn encode(&mut self, frame: &Frame) -> Vec<u8> {
        let (fitted, width, height) = (
            frame.resized(frame.size().fitted(self.size)),
            self.size.width as usize,
            self.size.height as usize,
        );
        let (left, top) = ((width - fitted.size().width as usize) / 2, (height - fitted.rows().len()) / 2);
        let mut rgb = vec![0; width * height * 3];
        for (to, from) in rgb.chunks_exact_mut(width * 3).skip(top).zip(fitted.rows()) {
            to[left * 3..][..from.len()].copy_from_slice(from);
        }
        self.encoder
            .encode(&YUVBuffer::from_rgb8_source(RgbSliceU8::new(&rgb, (width, height))))
            .unwrap()
            .to_vec()
    }
}

pub(super) fn record(options: &[&str], shared: &Shared, stream: &Stream) -> io::Result<Option<Outcome>> {
    let ["--output-format=h264", "--bit-rate", _, options @ ..] = options else { return Ok(None) };
    let (mut named, mut asked) = (false, None);
    for option in options.chunks(2) {
        match *option {
            ["--display-id", PANEL] => named = true,
            ["--size", size] => {
                asked = size.split_once('x').map(|(x, y)| Size::new(x.parse().unwrap(), y.parse().unwrap()))
            }
            _ => return Ok(None),
        }
    }
    let android = shared.lock();
    if android.no_video || android.old && named || asked.is_some() && android.video_size.is_some() {
        return Ok(Some(Outcome { status: 1, ..Outcome::default() }));
    }
    let size = asked.or(android.video_size).unwrap_or(android.size());
    // Before a display can be chosen, it is the one that is lit.
    let is_lit = named || android.old || !android.foldable;
    drop(android);
    shared.change(|android| {
        android.recordings_started += 1;
        android.recordings_running += 1;
        android.most_recordings_at_once = android.most_recordings_at_once.max(android.recordings_running);
    });
    let sent = send(size, is_lit, shared, stream);
    shared.lock().recordings_running -= 1;
    sent.map(|()| Some(Outcome::default()))
}

pub(super) fn refusal(android: &Android) -> Option<Outcome> {
    let errors = "ERROR: unable to configure video/avc codec (err=-38)\n".into();
    android.no_video.then_some(Outcome { errors, status: 1, out: vec![] })
}

fn send(size: Size, is_lit: bool, shared: &Shared, stream: &Stream) -> io::Result<()> {
    let limit = shared.lock().video_limit.unwrap_or(TIME_LIMIT);
    let (began, mut encoder, mut seen, mut last, mut played) =
        (Instant::now(), Encoder::new(size), None, None, 0);
    for tick in 1.. {
        let android = shared.lock();
        let (stutter, pause) = (android.video_stutter, android.clip_pause);
        let bytes = if !android.clip.is_empty() {
            let due = android.loops_clip || played < android.clip.len();
            played += usize::from(due);
            due.then(|| android.clip[(played - 1) % android.clip.len()].clone())
        } else if android.video_freezes && last.is_some() {
            None
        } else if seen.replace(android.revision) != Some(android.revision) {
            let frame = if is_lit { android.screen() } else { Frame::filled(size, [0; 3]) };
            (last.as_ref() != Some(&frame)).then(|| encoder.encode(last.insert(frame)))
        } else {
            None
        };
        drop(android);
        if let Some(bytes) = bytes {
            let (first, second) = bytes.split_at(bytes.len() / 2);
            stream.write(Stream::OUT, first)?;
            std::thread::sleep(stutter);
            let sent = SystemTime::now();
            stream.write(Stream::OUT, second)?;
            if played > 0 {
                let mut android = shared.lock();
                let index = (played - 1) % android.clip.len();
                android.clip_sent.push((index, sent));
            }
            std::thread::sleep(pause);
        }
        if stream.is_closed() || began.elapsed() > limit {
            break;
        }
        std::thread::sleep((tick * FRAME_TIME).saturating_sub(began.elapsed()));
    }
    Ok(())
}
