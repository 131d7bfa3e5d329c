//! A long-running command on the phone, which ends when its reader is dropped.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use adb_client::ADBDeviceExt;

use crate::shell::Shell;

pub(crate) const CHUNKS_IN_FLIGHT: usize = 256;

pub(crate) struct Stream {
    pub chunks: Receiver<Vec<u8>>,
    /// Dropping this ends the command's input, and with that the command.
    _running: SyncSender<()>,
}

impl Stream {
    pub(crate) fn start(shell: &Shell, command: String) -> Self {
        Self::with_input(shell, command, std::io::empty())
    }

    pub(crate) fn with_input(shell: &Shell, command: String, input: impl Read + Send + 'static) -> Self {
        let (device, (sender, chunks), (running, stopped)) =
            (shell.device(), sync_channel(CHUNKS_IN_FLIGHT), sync_channel(0));
        std::thread::spawn(move || {
            device.exec(&command, Box::new(input.chain(OpenStdin(stopped))), Box::new(Chunks(sender)))
        });
        Self { chunks, _running: running }
    }

    /// All that the command prints, if it ends within `limit`.
    pub(crate) fn output(self, limit: Duration) -> Option<Vec<u8>> {
        let (began, mut bytes) = (Instant::now(), vec![]);
        loop {
            match self.chunks.recv_timeout(limit.checked_sub(began.elapsed())?) {
                Ok(chunk) => bytes.extend(chunk),
                Err(RecvTimeoutError::Disconnected) => return Some(bytes),
                Err(RecvTimeoutError::Timeout) => return None,
            }
        }
    }
}

/// An input that stays open, and empty, until its sender is dropped.
struct OpenStdin(Receiver<()>);

impl Read for OpenStdin {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        self.0.recv().ok();
        Ok(0)
    }
}

struct Chunks(SyncSender<Vec<u8>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).or(Err(std::io::ErrorKind::BrokenPipe.into()))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
