//! A stand-in for WebDriverAgent on loopback, in front of any other phone. It complains of every request and argument
//! that the real one would not take, and can show the faults that its users report most.

mod actions;
mod commands;
mod usbmuxd;

use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use device::Phone;
use screen::Size;
use serde_json::{Map, Value, json};

use crate::http;

pub const UDID: &str = "00008110-001A2B3C4D5E6F70";

pub struct Iphone {
    pub port: u16,
    video_port: u16,
    state: Arc<Mutex<State>>,
}

pub struct State {
    pub phone: Phone,
    /// Pixels in a point.
    pub scale: f32,
    /// Clear it, and the session has expired.
    pub session: Option<String>,
    pub is_simulator: bool,
    pub is_locked: bool,
    /// It hangs up on every request, as while WebDriverAgent restarts.
    pub is_down: bool,
    /// It carries out the next touch, and hangs up before it answers.
    pub loses_an_answer: bool,
    pub has_video: bool,
    /// The app is turned, but the pictures do not show that yet.
    pub is_turning: bool,
    pub has_done_key: bool,
    /// The buttons of a system alert, if one is open.
    pub alert: Vec<&'static str>,
    /// The app's children in the hierarchy.
    pub views: Vec<Value>,
    /// Each bundle identifier, with the package that it is on the phone behind.
    pub apps: Vec<(String, String)>,
    /// The path and the body of each request that changes something.
    pub calls: Vec<(String, Value)>,
    pub sessions_opened: usize,
    settings: Map<String, Value>,
    complaints: Vec<String>,
}

impl Iphone {
    /// With a `port`, its video is 1000 higher.
    pub fn start(phone: Phone, apps: &[(&str, &str)], port: Option<u16>) -> Self {
        let state = Arc::new(Mutex::new(State {
            phone,
            scale: 3.0,
            session: None,
            is_simulator: false,
            is_locked: false,
            is_down: false,
            loses_an_answer: false,
            has_video: true,
            is_turning: false,
            has_done_key: true,
            alert: vec![],
            views: vec![],
            apps: apps.iter().map(|&(bundle, package)| (bundle.into(), package.into())).collect(),
            calls: vec![],
            sessions_opened: 0,
            settings: Map::new(),
            complaints: vec![],
        }));
        let (commanded, watched) = (state.clone(), state.clone());
        Self {
            port: http::serve(port.unwrap_or(0), move |socket| answer(socket, &commanded)),
            video_port: http::serve(port.map_or(0, |port| port + 1000), move |socket| {
                stream(socket, &watched)
            }),
            state,
        }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}?mjpeg={}", self.port, self.video_port)
    }

    /// Behind a stand-in for usbmuxd, as `UDID`. Returns the value for `USBMUXD_SOCKET_ADDRESS`.
    pub fn on_a_cable(&self) -> String {
        let ports = [(8100, self.port), (9100, self.video_port)];
        format!("127.0.0.1:{}", http::serve(0, move |socket| usbmuxd::answer(socket, ports)))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// The body of each request to `path` so far.
    pub fn calls(&self, path: &str) -> Vec<Value> {
        self.state().calls.iter().filter(|(own, _)| own == path).map(|(_, body)| body.clone()).collect()
    }
}

impl Drop for Iphone {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let complaints = std::mem::take(&mut self.state().complaints);
            assert!(complaints.is_empty(), "WebDriverAgent was misused: {complaints:?}");
        }
    }
}

/// It does one command at a time, as the real one does.
fn answer(socket: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let (line, body) = http::request(socket)?;
    let mut state = state.lock().unwrap();
    if state.is_down {
        return Ok(());
    }
    let (status, value) = match commands::run(&line, &body, &mut state) {
        Some(_) if line.contains("/actions") && std::mem::take(&mut state.loses_an_answer) => return Ok(()),
        Some(Ok(value)) => (200, value),
        Some(Err((status, code))) => {
            (status, json!({ "error": code, "message": format!("Error: {code}"), "traceback": "" }))
        }
        None => {
            eprintln!("WebDriverAgent's stand-in does not take {line} {body}");
            state.complaints.push(format!("{line} {body}"));
            (404, json!({ "error": "unknown command", "message": "Unhandled endpoint", "traceback": "" }))
        }
    };
    http::respond(socket, status, &json!({ "value": value, "sessionId": state.session }))
}

fn stream(mut socket: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    http::request(socket)?;
    let kind = "multipart/x-mixed-replace; boundary=--BoundaryString";
    write!(socket, "HTTP/1.0 200 OK\r\nConnection: close\r\nContent-Type: {kind}\r\n\r\n")?;
    let (feed, mut last) = (state.lock().unwrap().phone.frames.feed(), None);
    let mut jpeg = vec![];
    while state.lock().is_ok_and(|state| state.has_video && !state.is_down) {
        let frame = feed.borrow().picture.as_ref().map(|picture| picture.frame.clone());
        if let Some(frame) = frame.filter(|frame| last.as_ref() != Some(frame)) {
            jpeg = last.insert(frame).to_jpeg(Size::new(u32::MAX, u32::MAX), 70);
        }
        let head =
            format!("--BoundaryString\r\nContent-type: image/jpeg\r\nContent-Length: {}\r\n\r\n", jpeg.len());
        socket.write_all(&[head.as_bytes(), &jpeg, b"\r\n\r\n"].concat())?;
        std::thread::sleep(Duration::from_millis(66));
    }
    Ok(())
}
