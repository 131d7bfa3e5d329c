//! A stand-in for usbmuxd, with one phone that it knows by cable and over Wi-Fi.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};

use serde_json::{Value, json};

use super::UDID;

const CABLE: u64 = 7;
const REFUSED: u64 = 3;
/// Length, version, kind and tag.
const HEADER_BYTES: usize = 16;

/// `ports` are the phone's, each with the one on loopback that stands for it.
pub(super) fn answer(mut socket: &TcpStream, ports: [(u16, u16); 2]) -> io::Result<()> {
    let mut header = [0; HEADER_BYTES];
    socket.read_exact(&mut header)?;
    let mut body = vec![0; u32::from_le_bytes(header.as_chunks().0[0]) as usize - HEADER_BYTES];
    socket.read_exact(&mut body)?;
    let request: Value = plist::from_bytes(&body).unwrap();
    let mut reply = |value: Value| {
        let mut xml = vec![];
        plist::to_writer_xml(&mut xml, &value).unwrap();
        socket.write_all(&[&((HEADER_BYTES + xml.len()) as u32).to_le_bytes(), &header[4..], &xml].concat())
    };
    if request["MessageType"] == "ListDevices" {
        let phone =
            |id, by| json!({ "DeviceID": id, "Properties": { "ConnectionType": by, "SerialNumber": UDID } });
        return reply(json!({ "DeviceList": [phone(CABLE - 1, "Wi-Fi"), phone(CABLE, "USB")] }));
    }
    assert!(request["MessageType"] == "Connect" && request["DeviceID"] == CABLE, "{request}");
    // The port is in the network's byte order.
    let port = ports.iter().find(|(own, _)| request["PortNumber"] == own.to_be());
    let service = port.and_then(|(_, port)| TcpStream::connect((Ipv4Addr::LOCALHOST, *port)).ok());
    reply(json!({ "MessageType": "Result", "Number": if service.is_some() { 0 } else { REFUSED } }))?;
    let Some(service) = &service else { return Ok(()) };
    let pass = |mut from: &TcpStream, mut to: &TcpStream| {
        io::copy(&mut from, &mut to).ok();
        to.shutdown(Shutdown::Both)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| pass(socket, service));
        pass(service, socket)
    })
}
