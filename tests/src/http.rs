//! As much of HTTP as the stand-ins need: one request to a connection, and JSON both ways.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use serde_json::Value;

/// On loopback, with a thread for each connection. Returns the port, which is any free one if `port` is 0.
pub(crate) fn serve(
    port: u16,
    answer: impl Fn(&TcpStream) -> io::Result<()> + Clone + Send + 'static,
) -> u16 {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let answer = answer.clone();
            std::thread::spawn(move || answer(&socket));
        }
    });
    port
}

/// The first line, and the body.
pub(crate) fn request(socket: &TcpStream) -> io::Result<(String, Value)> {
    let mut reader = BufReader::new(socket);
    let head: Vec<_> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let line = head.into_iter().next().ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok((line, serde_json::from_slice(&body).unwrap_or_default()))
}

pub(crate) fn respond(mut socket: &TcpStream, status: u16, reply: &Value) -> io::Result<()> {
    let reply = reply.to_string();
    let head =
        format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", reply.len());
    socket.write_all(format!("HTTP/1.1 {status} -\r\n{head}\r\n\r\n{reply}").as_bytes())
}
