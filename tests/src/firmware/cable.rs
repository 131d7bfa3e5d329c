//! A pseudo-terminal behind a path that outlasts it, as a USB port's name outlasts an unplugging.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};
use tempfile::TempDir;

const BAUD: u32 = 115_200;
const TICK: Duration = Duration::from_millis(4);

pub(super) struct Cable {
    folder: TempDir,
    /// The board's end and the host's. The host's is held too, or ours would hang up between hosts.
    ends: Option<(TTYPort, TTYPort)>,
}

impl Cable {
    pub(super) fn new() -> Self {
        let mut cable = Self { folder: TempDir::new().unwrap(), ends: None };
        cable.plug(true);
        cable
    }

    pub(super) fn path(&self) -> String {
        self.link().to_str().unwrap().into()
    }

    fn link(&self) -> PathBuf {
        self.folder.path().join("arm")
    }

    pub(super) fn plug(&mut self, plugged: bool) {
        if plugged && self.ends.is_none() {
            // Unlike the pair itself, its copies are not handed down to programs that a test starts.
            let (board, host) = TTYPort::pair().unwrap();
            let (mut board, mut host) = (board.try_clone_native().unwrap(), host.try_clone_native().unwrap());
            board.set_timeout(TICK).unwrap();
            host.set_baud_rate(BAUD).unwrap();
            std::os::unix::fs::symlink(host.name().unwrap(), self.link()).unwrap();
            self.ends = Some((board, host));
        } else if !plugged && self.ends.is_some() {
            // The link goes first, since the terminal's number may be given to another at once.
            std::fs::remove_file(self.link()).unwrap();
            self.ends = None;
        }
    }

    /// What arrives within a tick.
    pub(super) fn read(&mut self) -> Vec<u8> {
        let Some((board, host)) = &mut self.ends else {
            std::thread::sleep(TICK);
            return vec![];
        };
        let mut bytes = [0; 1024];
        let Ok(count) = board.read(&mut bytes) else { return vec![] };
        // Closing a copy ends the host's claim to the terminal, which would outlive a killed host.
        drop(host.try_clone_native());
        at_the_rate_of(host, &bytes[..count])
    }

    pub(super) fn write(&mut self, bytes: &[u8]) {
        if let (Some((board, host)), [_, ..]) = (&mut self.ends, bytes) {
            board.write_all(&at_the_rate_of(host, bytes)).ok();
        }
    }
}

/// At the wrong rate, all that crosses the cable is noise.
fn at_the_rate_of(host: &TTYPort, bytes: &[u8]) -> Vec<u8> {
    let right = host.baud_rate().is_ok_and(|baud| baud == BAUD);
    bytes.iter().map(|&byte| if right { byte } else { byte | 0xE0 }).collect()
}
