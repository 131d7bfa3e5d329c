//! A serial port with a brake: once its stop is written, nothing else is.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serialport::SerialPort;

use crate::Error;
use crate::halt::lock;

/// The longest that one read waits, and so that a command takes to notice the brake.
const TICK: Duration = Duration::from_millis(10);
const MAX_WRITE_TIME: Duration = Duration::from_millis(500);

pub(super) struct Port {
    pub path: String,
    pub baud: u32,
    reader: Option<Box<dyn SerialPort>>,
    shared: Arc<SharedWriter>,
}

/// The writing half, which the brake shares. It is locked for one write, never for an answer.
struct SharedWriter {
    braked: AtomicBool,
    writer: Mutex<Writer>,
}

struct Writer {
    port: Option<Box<dyn SerialPort>>,
    stop: &'static [u8],
}

impl Port {
    pub(super) fn open(path: &str, baud: u32, stop: &'static [u8]) -> Result<Self, Error> {
        let shared =
            SharedWriter { braked: AtomicBool::new(false), writer: Mutex::new(Writer { port: None, stop }) };
        let mut port = Self { path: path.into(), baud, reader: None, shared: Arc::new(shared) };
        port.reopen()?;
        Ok(port)
    }

    pub(super) fn reopen(&mut self) -> Result<(), Error> {
        // The old handles would keep the port locked against us.
        let old = (self.reader.take(), lock(&self.shared.writer).port.take());
        drop(old);
        // To a terminal, a rate of zero means "hang up".
        if self.baud == 0 {
            return Err(Error::CannotOpen { port: self.path.clone(), said: "the baud rate is 0".into() });
        }
        let explain = |error| why_not(&self.path, error);
        let reader = serialport::new(&self.path, self.baud).timeout(TICK).open().map_err(explain)?;
        lock(&self.shared.writer).port = Some(reader.try_clone().map_err(explain)?);
        self.reader = Some(reader);
        Ok(())
    }

    pub(super) fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
        let shared = Arc::clone(&self.shared);
        Arc::new(move || {
            let mut writer = lock(&shared.writer);
            shared.braked.store(true, Ordering::SeqCst);
            let stop = writer.stop;
            // If the port is gone there is no other way to the arm.
            writer.write(stop).ok();
        })
    }

    /// Changes what the brake sends. Most firmwares need something harsher while they home.
    pub(super) fn stop_with(&self, stop: &'static [u8]) {
        lock(&self.shared.writer).stop = stop;
    }

    pub(super) fn release_brake(&self) {
        self.shared.braked.store(false, Ordering::SeqCst);
    }

    /// Not every port has this line.
    pub(super) fn set_dtr(&mut self, level: bool) {
        if let Some(reader) = &mut self.reader {
            reader.write_data_terminal_ready(level).ok();
        }
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let mut writer = lock(&self.shared.writer);
        self.check_brake()?;
        writer.write(bytes)
    }

    /// Appends the bytes that arrive within a tick.
    pub(super) fn read(&mut self, received: &mut Vec<u8>) -> Result<(), Error> {
        let mut bytes = [0; 512];
        let read = self.reader.as_mut().ok_or(Error::Unplugged)?.read(&mut bytes);
        // After the read, so that the firmware's answer to a stop is not taken for a fault.
        self.check_brake()?;
        match read {
            Ok(count @ 1..) => received.extend(&bytes[..count]),
            Err(error) if is_passing(&error) => {}
            _ => return Err(Error::Unplugged),
        }
        Ok(())
    }

    pub(super) fn has_input(&self) -> bool {
        self.reader.as_ref().is_some_and(|reader| reader.bytes_to_read().is_ok_and(|count| count > 0))
    }

    fn check_brake(&self) -> Result<(), Error> {
        if self.shared.braked.load(Ordering::SeqCst) { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl Writer {
    fn write(&mut self, mut bytes: &[u8]) -> Result<(), Error> {
        let (port, began) = (self.port.as_mut().ok_or(Error::Unplugged)?, Instant::now());
        loop {
            match port.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if is_passing(&error) => {}
                Err(_) => return Err(Error::Unplugged),
            }
            if bytes.is_empty() {
                return Ok(());
            }
            if began.elapsed() > MAX_WRITE_TIME {
                return Err(Error::TimedOut);
            }
        }
    }
}

fn is_passing(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted | ErrorKind::WouldBlock)
}

fn why_not(path: &str, error: serialport::Error) -> Error {
    use serialport::ErrorKind::{Io, NoDevice};
    // Windows gives one error for a port that is taken and one that is not there.
    let listed = || crate::ports().iter().any(|(port, _)| port == path);
    match error.kind {
        NoDevice if cfg!(unix) || listed() => Error::Busy(path.into()),
        NoDevice | Io(ErrorKind::NotFound) => Error::NoPort(path.into()),
        Io(ErrorKind::PermissionDenied) => Error::NoPermission(path.into()),
        _ => Error::CannotOpen { port: path.into(), said: error.description },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests that run as root can open anything, so the refusal is made up.
    #[test]
    fn a_forbidden_port_names_the_group_to_join() {
        let error = why_not("/dev/ttyUSB0", std::io::Error::from(ErrorKind::PermissionDenied).into());
        assert_eq!(error, Error::NoPermission("/dev/ttyUSB0".into()));
        assert!(error.to_string().contains("dialout"));
    }
}
