//! One run of `screenrecord`, decoded as it arrives.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use openh264::OpenH264API;
use openh264::decoder::{Decoder, DecoderConfig, Flush};
use screen::{Frame, Size};

use crate::annex_b::{Splitter, cap_level, is_picture, is_reordered, parameters};
use crate::colours::Colours;
use crate::shell::Shell;
use crate::status::Display;
use crate::stream::{CHUNKS_IN_FLIGHT, Stream};

const BITS_PER_SECOND: u32 = 8_000_000;

/// Above this, decoding falls behind a screen that scrolls.
const MAX_PIXELS: f32 = 1080.0 * 2640.0;
/// Some encoders take only whole blocks.
const BLOCK: u32 = 8;
/// Android 11, whose `screenrecord` is the first to take a display.
const NAMES_PANEL_FROM: u32 = 30;

/// What `screenrecord` is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    size: Option<Size>,
    panel: Option<u64>,
    /// Learned from the first recording with B-frames. That one may break, but the next does not.
    pub has_b_frames: bool,
}

impl Options {
    pub(crate) fn for_display(shell: &Shell, Display { size, panel, .. }: Display) -> Self {
        let scale = (MAX_PIXELS / (size.width as f32 * size.height as f32)).sqrt();
        let side = |pixels: u32| (scale * pixels as f32) as u32 / BLOCK * BLOCK;
        Self {
            size: (scale < 1.0).then(|| Size::new(side(size.width), side(size.height))),
            panel: panel.filter(|_| !shell.api_level().is_ok_and(|level| level < NAMES_PANEL_FROM)),
            has_b_frames: false,
        }
    }

    /// An encoder may refuse a size. Only where none is given does `screenrecord` look for one that works.
    pub(crate) fn at_any_size(self) -> Option<Self> {
        self.size.map(|_| Self { size: None, ..self })
    }

    pub(crate) fn command(self) -> String {
        let size =
            self.size.map(|size| format!(" --size {}x{}", size.width, size.height)).unwrap_or_default();
        let panel = self.panel.map(|panel| format!(" --display-id {panel}")).unwrap_or_default();
        format!("screenrecord --output-format=h264 --bit-rate {BITS_PER_SECOND}{size}{panel} -")
    }
}

pub(crate) enum Update {
    Nothing,
    Frame(Frame),
    /// The screen has come to rest, and the stream holds its last frames back.
    HeldBack,
}

pub(crate) enum End {
    Finished,
    Broken,
}

impl From<openh264::Error> for End {
    fn from(_: openh264::Error) -> Self {
        Self::Broken
    }
}

pub(crate) struct Recording {
    pub began: Instant,
    stream: Stream,
    /// Read ahead, to know whether more is waiting.
    next: Option<Vec<u8>>,
    splitter: Splitter,
    decoder: Decoder,
    colours: Colours,
    pub has_b_frames: bool,
}

impl Recording {
    pub(crate) fn start(shell: &Shell, options: Options) -> Result<Self, End> {
        // Flushing after every unit would break a stream before its first B-frame shows.
        let config = DecoderConfig::new().flush_after_decode(Flush::NoFlush);
        let decoder = Decoder::with_api_config(OpenH264API::from_source(), config)?;
        Ok(Self {
            began: Instant::now(),
            stream: Stream::start(shell, format!("{} 2>/dev/null", options.command())),
            next: None,
            splitter: Splitter::default(),
            decoder,
            colours: Colours::default(),
            has_b_frames: options.has_b_frames,
        })
    }

    pub(crate) fn has_output(&mut self) -> bool {
        self.next = self.next.take().or_else(|| self.stream.chunks.try_recv().ok());
        self.next.is_some()
    }

    /// Decodes all that has arrived and returns the newest frame. A still screen sends nothing, so after `pause` the
    /// last unit counts as complete. With nothing pending, it waits up to `timeout`.
    pub(crate) fn next(&mut self, pause: Duration, timeout: Duration) -> Result<Update, End> {
        if !self.has_output() {
            match self.stream.chunks.recv_timeout(if self.splitter.is_empty() { timeout } else { pause }) {
                Ok(chunk) => self.next = Some(chunk),
                Err(RecvTimeoutError::Disconnected) if self.splitter.is_empty() => return Err(End::Finished),
                Err(_) => return self.flush(),
            }
        }
        let mut units = Vec::new();
        for chunk in self.next.take().into_iter().chain(self.stream.chunks.try_iter().take(CHUNKS_IN_FLIGHT))
        {
            units.extend(self.splitter.push(&chunk).or(Err(End::Broken))?);
        }
        // Every picture must be decoded, but only the last need be converted.
        let (last, mut newest) = (units.iter().rposition(|unit| is_picture(unit)), None);
        for (index, unit) in units.into_iter().enumerate() {
            newest = self.decode(unit, Some(index) >= last)?.or(newest);
        }
        Ok(newest.map_or(Update::Nothing, Update::Frame))
    }

    fn decode(&mut self, mut unit: Vec<u8>, is_wanted: bool) -> Result<Option<Frame>, End> {
        cap_level(&mut unit);
        self.has_b_frames |= is_reordered(&unit);
        self.colours = parameters(&unit).and_then(Colours::stated).unwrap_or(self.colours);
        let picture = self.decoder.decode(&unit)?.filter(|_| is_wanted);
        Ok(picture.and_then(|picture| self.colours.frame(&picture)))
    }

    fn flush(&mut self) -> Result<Update, End> {
        let Some(unit) = self.splitter.flush() else { return Ok(Update::Nothing) };
        let decoded = self.decode(unit, true)?;
        // With B-frames, the encoder waits for a later frame, and flushing would break the decoder.
        if self.has_b_frames {
            return Ok(Update::HeldBack);
        }
        let flushed = self.decoder.flush_remaining()?.last().and_then(|picture| self.colours.frame(picture));
        Ok(flushed.or(decoded).map_or(Update::Nothing, Update::Frame))
    }
}
