//! Where a phone's WebDriverAgent is.

use std::fmt;
use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use socket2::Socket;
use ureq::http::Uri;

use crate::{Error, simulator, usbmux};

const USUAL_PORT: u16 = 8100;
/// By default its video is on 9100, and those who run several keep that distance.
const VIDEO_OFFSET: u16 = 1000;
const CONNECT_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Usb { udid: String },
    Simulator { udid: String, name: String },
    Network { host: String, port: u16, video_port: u16 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Service {
    Commands,
    Video,
}

impl Address {
    /// A UDID, or `http://HOST:PORT`, which may end in `?mjpeg=PORT`.
    pub fn parse(written: &str) -> Result<Self, Error> {
        let is_udid =
            written.len() >= 24 && written.chars().all(|sign| sign.is_ascii_hexdigit() || sign == '-');
        if is_udid {
            let booted = simulator::booted().into_iter().find(|own| own.udid.eq_ignore_ascii_case(written));
            return Ok(booted.map_or(Self::Usb { udid: written.into() }, Self::from));
        }
        Self::from_url(written.trim()).ok_or_else(|| Error::BadAddress(written.into()))
    }

    fn from_url(url: &str) -> Option<Self> {
        let uri =
            url.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("http") && uri.path() == "/")?;
        let (host, authority) = (uri.host()?, uri.authority()?.as_str());
        let port = match authority.strip_prefix(host)? {
            "" => USUAL_PORT,
            _ => uri.port_u16()?,
        };
        let video_port = match uri.query() {
            Some(query) => query.strip_prefix("mjpeg=")?.parse().ok()?,
            None => port.wrapping_add(VIDEO_OFFSET),
        };
        Some(Self::Network { host: host.into(), port, video_port })
    }

    /// The same for two ways of naming one WebDriverAgent, as far as that can be told.
    pub(crate) fn place(&self) -> String {
        match self {
            Self::Usb { udid } => udid.to_lowercase(),
            Self::Simulator { .. } => format!("local {USUAL_PORT}"),
            Self::Network { port, .. } if self.is_local() => format!("local {port}"),
            Self::Network { host, port, .. } => format!("{host} {port}"),
        }
    }

    pub(crate) fn is_local(&self) -> bool {
        match self {
            Self::Usb { .. } => false,
            Self::Simulator { .. } => true,
            Self::Network { host, .. } => ["localhost", "127.0.0.1", "[::1]"].contains(&host.as_str()),
        }
    }

    pub(crate) fn connect(&self, service: Service) -> io::Result<Socket> {
        let choose = |commands, video| if matches!(service, Service::Video) { video } else { commands };
        let usual = choose(USUAL_PORT, USUAL_PORT + VIDEO_OFFSET);
        let place = match self {
            Self::Usb { udid } => return usbmux::connect(udid, usual),
            Self::Simulator { .. } => format!("127.0.0.1:{usual}"),
            Self::Network { host, port, video_port } => format!("{host}:{}", choose(*port, *video_port)),
        };
        let mut connected = Err(io::ErrorKind::NotFound.into());
        for address in place.to_socket_addrs()? {
            connected = connected.or_else(|_: io::Error| TcpStream::connect_timeout(&address, CONNECT_TIME));
        }
        let stream = connected?;
        stream.set_nodelay(true).map(|()| stream.into())
    }
}

/// As `parse` takes it.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usb { udid } | Self::Simulator { udid, .. } => formatter.write_str(udid),
            Self::Network { host, port, video_port } if port.wrapping_add(VIDEO_OFFSET) == *video_port => {
                write!(formatter, "http://{host}:{port}")
            }
            Self::Network { host, port, video_port } => {
                write!(formatter, "http://{host}:{port}?mjpeg={video_port}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_users_write_it_or_else_refused() {
        for (written, plain) in [
            ("http://10.0.0.7", "http://10.0.0.7:8100"),
            ("http://phone.local:8101/", "http://phone.local:8101"),
            ("http://[::1]:8100?mjpeg=9100", "http://[::1]:8100"),
            ("http://a:1/?mjpeg=2", "http://a:1?mjpeg=2"),
        ] {
            assert_eq!(Address::parse(written).unwrap().to_string(), plain);
        }
        for written in
            ["", "iPhone", "a:8100", "https://a", "http://a/wd/hub", "http://a:99999", "http://me:pw@a"]
        {
            assert_eq!(Address::parse(written), Err(Error::BadAddress(written.into())));
        }
    }
}
