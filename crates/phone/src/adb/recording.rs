//! One run of `screenrecord`, decoded as it arrives.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use openh264::OpenH264API;
use openh264::decoder::{Decoder, DecoderConfig, Flush};
use screen::Frame;

use super::annex_b::{Broken, Splitter, is_picture, parameters};
use super::colours::Colours;
use super::shell::Shell;
use super::status::Display;
use super::stream::{CHUNKS_IN_FLIGHT, Stream};

const BITS_PER_SECOND: u32 = 8_000_000;

pub(super) enum End {
    Finished,
    Broken,
}

impl From<Broken> for End {
    fn from(_: Broken) -> Self {
        Self::Broken
    }
}

impl From<openh264::Error> for End {
    fn from(_: openh264::Error) -> Self {
        Self::Broken
    }
}

pub(super) struct Recording {
    pub began: Instant,
    stream: Stream,
    /// Read ahead, to know whether more is waiting.
    next: Option<Vec<u8>>,
    splitter: Splitter,
    decoder: Decoder,
    colours: Colours,
}

impl Recording {
    pub(super) fn start(shell: &Shell, display: Display) -> Result<Self, End> {
        // Flushing after every unit breaks streams with B-frames, so that waits for a pause.
        let config = DecoderConfig::new().flush_after_decode(Flush::NoFlush);
        let decoder = Decoder::with_api_config(OpenH264API::from_source(), config)?;
        let panel = display.panel.map(|panel| format!(" --display-id {panel}")).unwrap_or_default();
        let command =
            format!("screenrecord --output-format=h264 --bit-rate {BITS_PER_SECOND}{panel} - 2>/dev/null");
        Ok(Self {
            began: Instant::now(),
            stream: Stream::start(shell, command),
            next: None,
            splitter: Splitter::default(),
            decoder,
            colours: Colours::default(),
        })
    }

    pub(super) fn has_output(&mut self) -> bool {
        self.next = self.next.take().or_else(|| self.stream.chunks.try_recv().ok());
        self.next.is_some()
    }

    /// Decodes all that has arrived, and returns its newest picture. A still screen sends nothing, so
    /// after a `pause` the last unit is taken to be whole: else no transition would show its end.
    /// With nothing pending, it waits as long as `patience`.
    pub(super) fn newest(&mut self, pause: Duration, patience: Duration) -> Result<Option<Frame>, End> {
        if !self.has_output() {
            match self.stream.chunks.recv_timeout(if self.splitter.is_empty() { patience } else { pause }) {
                Ok(chunk) => self.next = Some(chunk),
                Err(RecvTimeoutError::Disconnected) if self.splitter.is_empty() => return Err(End::Finished),
                Err(_) => return self.flush(),
            }
        }
        let mut units = Vec::new();
        for chunk in self.next.take().into_iter().chain(self.stream.chunks.try_iter().take(CHUNKS_IN_FLIGHT))
        {
            units.extend(self.splitter.push(&chunk)?);
        }
        // Every picture must be decoded, but only the last need be converted.
        let (last, mut newest) = (units.iter().rposition(|unit| is_picture(unit)), None);
        for (index, unit) in units.iter().enumerate() {
            self.colours = parameters(unit).and_then(Colours::stated).unwrap_or(self.colours);
            let picture = self.decoder.decode(unit)?.filter(|_| Some(index) >= last);
            newest = picture.and_then(|picture| self.colours.frame(&picture)).or(newest);
        }
        Ok(newest)
    }

    fn flush(&mut self) -> Result<Option<Frame>, End> {
        let Some(unit) = self.splitter.flush() else { return Ok(None) };
        let decoded = self.decoder.decode(&unit)?.and_then(|picture| self.colours.frame(&picture));
        Ok(self.decoder.flush_remaining()?.last().and_then(|picture| self.colours.frame(picture)).or(decoded))
    }
}
