//! An MJPEG stream over HTTP, as network cameras and phones' webcam apps serve it.

use std::io::{self, BufRead, BufReader, Read};
use std::time::{Duration, Instant};

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::{Error, Shutter};

const ANSWER_TIME: Duration = Duration::from_secs(4);
/// A read has no time limit of its own, so a whole connection has one, and is renewed before that.
const CONNECTION_TIME: Duration = Duration::from_secs(600);
/// For a camera to notice that its last client has gone.
const HANG_UP_TIME: Duration = Duration::from_millis(200);
const MAX_BYTES: u64 = 30_000_000;

pub(super) fn open(url: &str) -> Result<Shutter, Error> {
    open_renewing(url, CONNECTION_TIME - 2 * ANSWER_TIME)
}

fn open_renewing(url: &str, after: Duration) -> Result<Shutter, Error> {
    let url = if url.contains("://") { url.trim().into() } else { format!("http://{}", url.trim()) };
    let (mut stream, mut began) = (connect(&url)?, Instant::now());
    Ok(Box::new(move || {
        if began.elapsed() > after {
            // Some cameras, such as DroidCam, serve one client at a time.
            stream = Box::new(io::empty());
            (stream, began) = (reconnect(&url)?, Instant::now());
        }
        let bytes = next_jpeg(&mut (&mut stream).take(MAX_BYTES));
        Ok(Some(super::jpeg(bytes.map_err(|_| Error::Unreachable("the stream broke off".into()))?)))
    }))
}

fn reconnect(url: &str) -> Result<Box<dyn BufRead>, Error> {
    let began = Instant::now();
    loop {
        match connect(url) {
            Err(_) if began.elapsed() < ANSWER_TIME / 2 => std::thread::sleep(HANG_UP_TIME),
            connected => return connected,
        }
    }
}

fn connect(url: &str) -> Result<Box<dyn BufRead>, Error> {
    #[allow(deprecated, reason = "adb_client needs ring, and one crypto library is enough")]
    let ring = rustls::crypto::ring::default_provider().into();
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(ring).root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(None)
        .timeout_connect(Some(ANSWER_TIME))
        .timeout_recv_response(Some(ANSWER_TIME))
        .timeout_recv_body(Some(CONNECTION_TIME));
    let reply = config.build().new_agent().get(url).call();
    let without_password = |cause: ureq::Error| cause.to_string().replace(url, &super::password::masked(url));
    let body = reply.map_err(|cause| Error::Unreachable(without_password(cause)))?.into_body();
    match body.mime_type().unwrap_or("something unnamed") {
        kind if kind.to_lowercase().starts_with("multipart/") => {
            Ok(Box::new(BufReader::new(body.into_reader())))
        }
        kind => Err(Error::NotMjpeg(kind.into())),
    }
}

/// Goes by the JPEG's own markers, since cameras get their boundaries and lengths wrong.
pub fn next_jpeg(stream: &mut impl BufRead) -> io::Result<Vec<u8>> {
    const START: u8 = 0xD8;
    const END: u8 = 0xD9;
    let mut jpeg = vec![];
    loop {
        stream.read_until(0xFF, &mut jpeg)?;
        let marker = *stream.fill_buf()?.first().ok_or(io::ErrorKind::UnexpectedEof)?;
        match marker {
            START => jpeg = vec![0xFF],
            END if jpeg.starts_with(&[0xFF, START]) => return Ok([jpeg, vec![END]].concat()),
            // A segment with a length may hold anything, even a thumbnail with markers of its own.
            0xC0..=0xCF | 0xDA..=0xFE => {
                let mut head = [0; 3];
                stream.read_exact(&mut head)?;
                jpeg.extend(head);
                let length = u16::from_be_bytes([head[1], head[2]]).saturating_sub(2);
                stream.take(length.into()).read_to_end(&mut jpeg)?;
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use screen::{Frame, Size};

    use super::*;

    #[test]
    fn photos_are_cut_out_whatever_lies_between_or_within() {
        let jpeg = |grey| Frame::filled(Size::new(40, 24), [grey; 3]).to_jpeg(Size::new(40, 24), 90);
        let (plain, thumbnail) = (jpeg(200), jpeg(10));
        let length = (thumbnail.len() as u16 + 2).to_be_bytes();
        let with_thumbnail = [&plain[..2], &[0xFF, 0xE1], &length, &thumbnail, &plain[2..]].concat();
        let between = b"\r\n--wrong\r\nContent-Length: 7\r\n\r\n";
        let cut_short = &plain[..plain.len() - 4];
        let stream = [between, &with_thumbnail[..], between, cut_short, between, &plain, cut_short].concat();
        let mut stream = BufReader::with_capacity(7, &stream[..]);
        assert_eq!(next_jpeg(&mut stream).unwrap(), with_thumbnail);
        assert_eq!(next_jpeg(&mut stream).unwrap(), plain);
        assert!(next_jpeg(&mut stream).is_err());
    }

    #[test]
    fn a_camera_that_serves_one_client_is_followed_through_renewals() {
        use std::io::Write;
        use std::sync::Arc;

        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let (url, watching) = (listener.local_addr().unwrap().to_string(), Arc::new(()));
        std::thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
                let (is_busy, turn) = (Arc::strong_count(&watching) > 1, watching.clone());
                let kind = if is_busy { "text/html" } else { "multipart/x-mixed-replace" };
                write!(client, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n").unwrap();
                std::thread::spawn(move || {
                    while !is_busy && client.write_all(b"\xFF\xD8\xFF\xD9").is_ok() {
                        std::thread::sleep(Duration::from_millis(10));
                    }
                    drop(turn);
                });
            }
        });
        let mut shutter = open_renewing(&url, Duration::ZERO).unwrap();
        (0..3).for_each(|_| assert!(shutter().unwrap().is_some()));
    }

    #[test]
    fn fuzz_a_photo_has_both_its_ends() {
        let part = b"--cut\r\n\r\n\xFF\xD8\xFF\xE1\x00\x06\xFF\xD9ab\xFF\xDA\x00\x02c\xFF\x00d\xFF\xD9\r\n";
        mangle::bytes(5000, &[part.repeat(3)], |mut stream| {
            while let Ok(jpeg) = next_jpeg(&mut stream) {
                assert!(jpeg.starts_with(b"\xFF\xD8") && jpeg.ends_with(b"\xFF\xD9"));
            }
        });
    }
}
