//! ADB's transport protocol: a handshake, then streams in which each write waits for its answer.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex};

use super::{Shared, shell};

const VERSION: u32 = 0x0100_0001;
const MAX_PAYLOAD: usize = 256 * 1024;
const BANNER: &str = "device::ro.product.name=stand_in;ro.product.model=Stand-in phone;ro.product.device=stand_in;features=shell_v2,cmd";
const AUTH_TOKEN: u32 = 1;
const AUTH_SIGNATURE: u32 = 2;

type Name = [u8; 4];

#[derive(Clone)]
struct Wire {
    socket: Arc<Mutex<TcpStream>>,
    shared: Arc<Shared>,
}

impl Wire {
    fn send(&self, name: &Name, first: u32, second: u32, payload: &[u8]) -> io::Result<()> {
        drop(self.shared.wait_while(|android| android.stalled));
        let (command, checksum) =
            (u32::from_le_bytes(*name), payload.iter().map(|&byte| u32::from(byte)).sum());
        let header = [command, first, second, payload.len() as u32, checksum, !command].map(u32::to_le_bytes);
        self.socket.lock().unwrap().write_all(&[header.as_flattened(), payload].concat())
    }

    fn receive(&self, mut socket: &TcpStream) -> io::Result<(Name, u32, u32, Vec<u8>)> {
        let mut header = [[0; 4]; 6];
        socket.read_exact(header.as_flattened_mut())?;
        let [command, first, second, length, _, magic] = header.map(u32::from_le_bytes);
        if magic != !command || length as usize > MAX_PAYLOAD {
            // A client that tries TLS here, as pairing does, is simply turned away.
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut payload = vec![0; length as usize];
        socket.read_exact(&mut payload)?;
        Ok((header[0], first, second, payload))
    }
}

/// The input and output of one command.
pub(super) struct Stream {
    wire: Wire,
    ours: u32,
    theirs: u32,
    acknowledgements: Receiver<()>,
    input: Receiver<Vec<u8>>,
    /// `shell,v2` keeps the two outputs and the exit status apart. `exec` has one raw stream.
    framed: bool,
}

impl Stream {
    pub(super) const OUT: u8 = 1;
    pub(super) const ERRORS: u8 = 2;
    const EXIT: u8 = 3;

    pub(super) fn write(&self, channel: u8, bytes: &[u8]) -> io::Result<()> {
        for piece in bytes.chunks(MAX_PAYLOAD - 5) {
            let frame = if self.framed {
                [&[channel][..], &(piece.len() as u32).to_le_bytes()].concat()
            } else {
                vec![]
            };
            self.wire.send(b"WRTE", self.ours, self.theirs, &[&frame, piece].concat())?;
            self.acknowledgements.recv().or(Err(io::ErrorKind::BrokenPipe))?;
        }
        Ok(())
    }

    /// At least `length` bytes, from a stream that is not framed.
    pub(super) fn read(&self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![];
        while bytes.len() < length {
            bytes.extend(self.input.recv().or(Err(io::ErrorKind::UnexpectedEof))?);
            self.wire.send(b"OKAY", self.ours, self.theirs, &[])?;
        }
        Ok(bytes)
    }

    pub(super) fn is_shell(&self) -> bool {
        self.framed
    }

    pub(super) fn is_closed(&self) -> bool {
        self.acknowledgements.try_recv() == Err(TryRecvError::Disconnected)
    }

    fn run(self, line: &str) -> io::Result<()> {
        self.wire.send(b"OKAY", self.ours, self.theirs, &[])?;
        let status = shell::run(line, &self.wire.shared, &self)?;
        if self.framed {
            self.write(Self::EXIT, &[status])?;
        }
        self.wire.send(b"CLSE", self.ours, self.theirs, &[])
    }
}

pub(super) fn serve(socket: TcpStream, shared: Arc<Shared>) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let wire = Wire { socket: Arc::new(Mutex::new(socket.try_clone()?)), shared };
    let (cable, watched, ended) =
        (socket.try_clone()?, wire.shared.clone(), Arc::new(AtomicBool::new(false)));
    let has_ended = ended.clone();
    std::thread::spawn(move || {
        drop(watched.wait_while(|android| !android.unplugged && !has_ended.load(Ordering::SeqCst)));
        cable.shutdown(Shutdown::Both)
    });
    let result = converse(&socket, &wire);
    wire.shared.change(|_| ended.store(true, Ordering::SeqCst));
    result
}

fn converse(socket: &TcpStream, wire: &Wire) -> io::Result<()> {
    let (mut streams, mut last_id) = (HashMap::<u32, (SyncSender<()>, SyncSender<Vec<u8>>)>::new(), 0);
    let welcome = || wire.send(b"CNXN", VERSION, MAX_PAYLOAD as u32, BANNER.as_bytes());
    loop {
        let (name, first, second, payload) = wire.receive(socket)?;
        match &name {
            b"CNXN" if !wire.shared.lock().unauthorised => welcome()?,
            b"CNXN" => wire.send(b"AUTH", AUTH_TOKEN, 0, &[7; 20])?,
            b"AUTH" if first == AUTH_SIGNATURE => wire.send(b"AUTH", AUTH_TOKEN, 0, &[8; 20])?,
            // The server has offered its key, and the phone asks its owner.
            b"AUTH" => {
                drop(wire.shared.wait_while(|android| android.unauthorised && !android.unplugged));
                welcome()?;
            }
            b"OPEN" => {
                let service = String::from_utf8_lossy(&payload).trim_end_matches('\0').to_owned();
                let (kind, line) = service.split_once(':').unwrap_or_default();
                let framed = kind.starts_with("shell,v2,") && kind.ends_with(",raw");
                if !framed && kind != "exec" {
                    wire.shared.complain(format!("no service {service:?}"));
                    wire.send(b"CLSE", 0, first, &[])?;
                    continue;
                }
                let ((acknowledge, acknowledgements), line) = (sync_channel(1), line.to_owned());
                let (feed, input) = sync_channel(1);
                last_id += 1;
                streams.insert(last_id, (acknowledge, feed));
                let stream = Stream {
                    wire: wire.clone(),
                    ours: last_id,
                    theirs: first,
                    acknowledgements,
                    input,
                    framed,
                };
                std::thread::spawn(move || stream.run(&line));
            }
            b"OKAY" => drop(streams.get(&second).map(|(acknowledge, _)| acknowledge.try_send(()))),
            b"CLSE" => drop(streams.remove(&second)),
            b"WRTE" => drop(streams.get(&second).map(|(_, feed)| feed.try_send(payload))),
            _ => wire.shared.complain(format!("no message {name:?}")),
        }
    }
}
