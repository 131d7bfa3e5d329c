//! Phones on a cable, through usbmuxd. Each connection is our own, so no port of the phone is opened to other users.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use idevice::IdeviceError;
use idevice::usbmuxd::{Connection, UsbmuxdAddr, UsbmuxdConnection, UsbmuxdDevice};
use socket2::Socket;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

const ANSWER_TIME: Duration = Duration::from_secs(3);

/// A phone that is also known over Wi-Fi is there once, by its cable.
pub(crate) fn phones() -> io::Result<Vec<UsbmuxdDevice>> {
    let mut all = finish(open()?.0.get_devices())?;
    all.sort_by_key(|phone| (phone.udid.clone(), !matches!(phone.connection_type, Connection::Usb)));
    all.dedup_by(|a, b| a.udid == b.udid);
    Ok(all)
}

pub(crate) fn connect(udid: &str, port: u16) -> io::Result<Socket> {
    let phone = phones()?.into_iter().find(|phone| phone.udid.eq_ignore_ascii_case(udid));
    let phone = phone.ok_or_else(|| io::Error::other("the phone is not plugged in"))?;
    let (daemon, socket) = open()?;
    finish(daemon.connect_to_device(phone.device_id, port, "tapsight")).map(|_| socket)
}

/// With a second handle on its socket, which leads to the phone once the daemon has connected it.
fn open() -> io::Result<(UsbmuxdConnection, Socket)> {
    let socket = match UsbmuxdAddr::from_env_var().map_err(io::Error::other)? {
        #[cfg(unix)]
        UsbmuxdAddr::UnixSocket(path) => Socket::from(std::os::unix::net::UnixStream::connect(path)?),
        UsbmuxdAddr::TcpSocket(address) => TcpStream::connect_timeout(&address, ANSWER_TIME)?.into(),
    };
    socket.set_read_timeout(Some(ANSWER_TIME))?;
    Ok((UsbmuxdConnection::new(Box::new(Blocking(socket.try_clone()?)), 0), socket))
}

/// On a `Blocking` socket nothing is ever pending, so no runtime is needed.
fn finish<T>(exchange: impl Future<Output = Result<T, IdeviceError>>) -> io::Result<T> {
    match pin!(exchange).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result.map_err(io::Error::other),
        Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
    }
}

#[derive(Debug)]
struct Blocking(Socket);

impl AsyncRead for Blocking {
    fn poll_read(mut self: Pin<&mut Self>, _: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Poll::Ready(self.0.read(buffer.initialize_unfilled()).map(|count| buffer.advance(count)))
    }
}

impl AsyncWrite for Blocking {
    fn poll_write(mut self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(self.0.write(bytes))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
