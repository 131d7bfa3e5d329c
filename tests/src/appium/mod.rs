//! A stand-in for an Appium server with the UiAutomator2 driver and the demo app, on loopback. It
//! complains of every request, argument and XPath that it does not know.

mod commands;
mod xpath;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

use mockup::Demo;
use serde_json::{Value, json};

use crate::Running;

pub struct Appium {
    pub url: String,
    state: Arc<Mutex<State>>,
    server: Option<Running>,
}

struct State {
    demo: Demo,
    is_open: bool,
    actions: Vec<(String, Value)>,
    complaints: Vec<String>,
}

impl Appium {
    pub fn start(demo: Demo) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new(State { demo, is_open: false, actions: vec![], complaints: vec![] }));
        let serving = state.clone();
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|socket| _ = answer(&socket, &serving))
        });
        Self { url, state, server: None }
    }

    /// Behind Appium's own server, which checks each request, and the arguments of each `mobile:` command.
    pub fn behind_the_real_server(mut self) -> Self {
        let home =
            std::env::var("TAPSIGHT_APPIUM").expect("run this through `cargo xtask`, which installs Appium");
        let (server, port) = Running::serve(|port| {
            let mut node = Command::new("node");
            node.arg(format!("{home}/node_modules/appium/index.js"));
            node.args(["--address", "127.0.0.1", "--port", &port.to_string(), "--use-drivers", "stub"]);
            node.args(["--log-level", "error"]).envs([("APPIUM_HOME", &home), ("STAND_IN", &self.url)]);
            node
        });
        (self.url, self.server) = (format!("http://127.0.0.1:{port}"), Some(server));
        self
    }

    /// The arguments of each `mobile:` command of this name so far.
    pub fn calls(&self, command: &str) -> Vec<Value> {
        let state = self.state.lock().unwrap();
        state
            .actions
            .iter()
            .filter(|(name, _)| name == command)
            .map(|(_, arguments)| arguments.clone())
            .collect()
    }

    pub fn shows(&self, name: &str) -> bool {
        self.state.lock().unwrap().demo.widgets().iter().any(|widget| widget.name == name)
    }
}

impl Drop for Appium {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let state = self.state.lock().unwrap();
            assert!(state.complaints.is_empty(), "Appium was misused: {:?}", state.complaints);
            assert!(!state.is_open, "the session was left open");
        }
    }
}

/// One request to a connection.
fn answer(mut socket: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(socket);
    let head: Vec<_> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let (request, body) =
        (head.first().map_or("", String::as_str), serde_json::from_slice(&body).unwrap_or_default());

    let mut state = state.lock().unwrap();
    let (status, value) = match commands::run(request, &body, &mut state) {
        Some(value) => (if value.get("error").is_some() { 404 } else { 200 }, value),
        None => {
            state.complaints.push(format!("{request} {body}"));
            (400, json!({ "error": "invalid argument", "message": "The stand-in does not know this" }))
        }
    };
    let reply = json!({ "value": value }).to_string();
    let head =
        format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", reply.len());
    socket.write_all(format!("HTTP/1.1 {status} -\r\n{head}\r\n\r\n{reply}").as_bytes())
}
