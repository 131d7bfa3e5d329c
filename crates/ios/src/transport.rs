//! HTTP over a socket that may lead through a cable.

use std::io::{Read, Write};
use std::time::Duration;

use socket2::Socket;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport,
};

use crate::Error;
use crate::address::{Address, Service};

/// The start of every request's URL. The connection itself goes where the `Address` says.
pub(crate) const ORIGIN: &str = "http://127.0.0.1";

/// It gives up after this much `silence`. Each request has a new connection, so a failure to connect means that
/// nothing was sent.
pub(crate) fn client(address: &Address, service: Service, silence: Duration) -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None).max_idle_connections(0).max_redirects(0);
    let dialler = Dialler { address: address.clone(), service, silence };
    ureq::Agent::with_parts(config.http_status_as_error(false).build(), dialler, DefaultResolver::default())
}

impl From<ureq::Error> for Error {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Other(cause) => Self::Unreachable(cause.to_string()),
            ureq::Error::Io(cause) if cause.kind() == std::io::ErrorKind::WouldBlock => {
                Self::NoAnswer("it hangs".into())
            }
            ureq::Error::Io(cause) => Self::NoAnswer(cause.to_string()),
            error => Self::Garbled(error.to_string()),
        }
    }
}

#[derive(Debug)]
struct Dialler {
    address: Address,
    service: Service,
    silence: Duration,
}

impl Connector for Dialler {
    type Out = Line;

    fn connect(&self, details: &ConnectionDetails, _: Option<()>) -> Result<Option<Line>, ureq::Error> {
        let socket = self.address.connect(self.service).map_err(|cause| ureq::Error::Other(cause.into()))?;
        socket.set_read_timeout(Some(self.silence))?;
        socket.set_write_timeout(Some(self.silence))?;
        let buffers =
            LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
        Ok(Some(Line { socket, buffers }))
    }
}

#[derive(Debug)]
struct Line {
    socket: Socket,
    buffers: LazyBuffers,
}

impl Transport for Line {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        Ok(self.socket.write_all(&self.buffers.output()[..amount])?)
    }

    fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
        let count = self.socket.read(self.buffers.input_append_buf())?;
        self.buffers.input_appended(count);
        Ok(count > 0)
    }

    fn is_open(&mut self) -> bool {
        false
    }
}
