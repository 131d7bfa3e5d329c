//! A stand-in for an Appium server with the UiAutomator2 driver and the demo app, on loopback. It
//! complains of every request, argument and XPath that it does not know.

mod commands;
mod xpath;

use std::io;
use std::net::TcpStream;
use std::process::Command;
use std::sync::{Arc, Mutex};

use mockup::Demo;
use serde_json::{Value, json};

use crate::{Running, http};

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
        let state = Arc::new(Mutex::new(State { demo, is_open: false, actions: vec![], complaints: vec![] }));
        let serving = state.clone();
        let port = http::serve(0, move |socket| answer(socket, &serving));
        Self { url: format!("http://127.0.0.1:{port}"), state, server: None }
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

fn answer(socket: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let (request, body) = http::request(socket)?;
    let mut state = state.lock().unwrap();
    let (status, value) = match commands::run(&request, &body, &mut state) {
        Some(value) => (if value.get("error").is_some() { 404 } else { 200 }, value),
        None => {
            state.complaints.push(format!("{request} {body}"));
            (400, json!({ "error": "invalid argument", "message": "The stand-in does not know this" }))
        }
    };
    http::respond(socket, status, &json!({ "value": value }))
}
