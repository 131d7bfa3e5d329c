//! What every driver does with its port: find out who is there, read lines, and start afresh.

use std::time::{Duration, Instant};

use super::Firmware;
use super::port::Port;
use crate::{Connection, Error};

/// Together they outlast an Arduino, which restarts when its port opens and is deaf for 2 seconds.
const PROBES: usize = 9;
const BETWEEN_PROBES: Duration = Duration::from_millis(500);
const LOWER_DTR_AT_PROBE: usize = 5;
const QUIET: Duration = Duration::from_millis(100);
const MAX_SETTLE_TIME: Duration = Duration::from_secs(2);
const MAX_LINE_BYTES: usize = 4096;

pub(super) struct SerialLink {
    pub port: Port,
    /// Bytes that were received and not yet parsed.
    pub received: Vec<u8>,
    name: &'static str,
}

impl SerialLink {
    /// `stop` is what the brake sends.
    pub(super) fn open(
        firmware: &Firmware,
        connection: &Connection,
        stop: &'static [u8],
    ) -> Result<Self, Error> {
        let port = Port::open(&connection.port, connection.baud.unwrap_or(firmware.baud), stop)?;
        Ok(Self { port, received: Vec::new(), name: firmware.name })
    }

    /// Sends `probes` in turn, the last again and again, until all that was heard is `recognised`.
    /// They must be harmless to every firmware. Returns what was heard.
    pub(super) fn identify(
        &mut self,
        probes: &[&[u8]],
        recognised: fn(&[u8]) -> bool,
    ) -> Result<String, Error> {
        self.received.clear();
        for (turn, probe) in probes.iter().chain(probes.last().into_iter().cycle()).take(PROBES).enumerate() {
            // Some boards are held in reset while DTR is set.
            if turn == LOWER_DTR_AT_PROBE && self.received.is_empty() {
                self.port.set_dtr(false);
            }
            self.port.write(probe)?;
            let sent = Instant::now();
            while sent.elapsed() < BETWEEN_PROBES {
                self.listen()?;
                if recognised(&self.received) {
                    return self.settle();
                }
            }
        }
        // Others are mute without it.
        self.port.set_dtr(true);
        let text = String::from_utf8_lossy(&self.received);
        Err(match text.lines().map(str::trim).find(|line| line.len() > 1 && is_text(line.as_bytes())) {
            Some(said) => self.wrong_firmware(said),
            None if self.received.is_empty() => Error::NoAnswer(self.port.path.clone()),
            None => Error::WrongBaud(self.port.baud),
        })
    }

    pub(super) fn wrong_firmware(&self, said: &str) -> Error {
        Error::WrongFirmware { expected: self.name, said: excerpt(said) }
    }

    /// Releases the brake and forgets what was said before. A port that vanished is opened again.
    pub(super) fn resume(&mut self) -> Result<(), Error> {
        self.port.release_brake();
        match self.settle() {
            Err(Error::Unplugged) => self.port.reopen(),
            other => other.map(drop),
        }
    }

    /// Reads until the firmware is quiet, and returns all that it sent.
    pub(super) fn settle(&mut self) -> Result<String, Error> {
        let (began, mut last) = (Instant::now(), Instant::now());
        while last.elapsed() < QUIET && began.elapsed() < MAX_SETTLE_TIME {
            let before = self.received.len();
            self.listen()?;
            if self.received.len() > before {
                last = Instant::now();
            }
        }
        Ok(String::from_utf8_lossy(&std::mem::take(&mut self.received)).into())
    }

    /// Waits briefly for more bytes.
    pub(super) fn listen(&mut self) -> Result<(), Error> {
        self.port.read(&mut self.received)
    }

    /// With a line feed alone: to GRBL, a carriage return ends a second line.
    pub(super) fn send_line(&self, line: &str) -> Result<(), Error> {
        self.port.write(format!("{line}\n").as_bytes())
    }

    /// Whether there is anything to read. It may be an alarm, so it is read before a move is sent.
    pub(super) fn has_input(&self) -> bool {
        self.received.contains(&b'\n') || self.port.has_input()
    }

    /// The next line, or an empty one if none is complete in a moment.
    pub(super) fn line(&mut self) -> Result<String, Error> {
        if !self.received.contains(&b'\n') {
            self.listen()?;
        }
        let Some(end) = self.received.iter().position(|&byte| byte == b'\n') else {
            return if self.received.len() > MAX_LINE_BYTES {
                Err(Error::Garbled)
            } else {
                Ok(String::new())
            };
        };
        let line: Vec<u8> = self.received.drain(..=end).collect();
        if is_text(&line) { Ok(String::from_utf8_lossy(&line).trim().into()) } else { Err(Error::Garbled) }
    }
}

fn is_text(bytes: &[u8]) -> bool {
    let printable = |letter: char| letter != char::REPLACEMENT_CHARACTER && !letter.is_control();
    String::from_utf8_lossy(bytes).chars().all(|letter| printable(letter) || letter.is_ascii_whitespace())
}

pub(super) fn mentions(received: &[u8], words: &str) -> bool {
    received.windows(words.len()).any(|window| window == words.as_bytes())
}

/// The start of a firmware's line, short enough for an error message.
pub(super) fn excerpt(line: &str) -> String {
    line.chars().take(80).collect()
}
