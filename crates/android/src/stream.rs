//! A long-running command on the phone, which ends when its reader is dropped.
//!
//! It has a socket of its own, since `adb_client` does not lend its one out to be tuned.

use std::io::{self, Read};
use std::net::{Shutdown, SocketAddrV4, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use crate::devices::send_request;
use crate::shell::Shell;

pub(crate) const CHUNKS_IN_FLIGHT: usize = 256;
const MAX_CHUNK: usize = 1 << 16;

pub(crate) struct Stream {
    pub chunks: Receiver<Vec<u8>>,
    /// Dropping this ends the command's input, and with that the command.
    _running: SyncSender<()>,
}

impl Stream {
    pub(crate) fn start(shell: &Shell, command: String) -> Self {
        Self::with_input(shell, command, io::empty())
    }

    pub(crate) fn with_input(shell: &Shell, command: String, mut input: impl Read + Send + 'static) -> Self {
        let (server, serial) = (shell.adb.address, shell.serial.clone());
        let (sender, chunks) = sync_channel(CHUNKS_IN_FLIGHT);
        let (running, stopped) = sync_channel(0);
        std::thread::spawn(move || {
            let socket = exec(server, &serial, &command)?;
            let mut to_phone = socket.try_clone()?;
            std::thread::spawn(move || {
                if io::copy(&mut input, &mut to_phone).is_ok() {
                    stopped.recv().ok();
                }
                to_phone.shutdown(Shutdown::Write)
            });
            pass_on(&socket, &sender).and(socket.shutdown(Shutdown::Both))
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

fn exec(server: SocketAddrV4, serial: &str, command: &str) -> io::Result<TcpStream> {
    let (mut socket, mut status) = (TcpStream::connect(server)?, [0; 4]);
    socket.set_nodelay(true)?;
    for request in [format!("host:transport:{serial}"), format!("exec:{command}")] {
        send_request(&mut socket, &request)?;
        socket.read_exact(&mut status)?;
        if status != *b"OKAY" {
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
    }
    Ok(socket)
}

/// Until the command ends, or nothing takes its output any more.
fn pass_on(mut socket: &TcpStream, chunks: &SyncSender<Vec<u8>>) -> io::Result<()> {
    let mut buffer = vec![0; MAX_CHUNK];
    loop {
        // The server holds a small write back until its last is acknowledged, and Linux would put that off for 40 ms.
        // The option does not last.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(socket).set_tcp_quickack(true)?;
        match socket.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(length @ 1..) if chunks.send(buffer[..length].to_vec()).is_ok() => {}
            end => return end.map(drop),
        }
    }
}
