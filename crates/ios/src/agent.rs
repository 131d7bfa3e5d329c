//! WebDriverAgent's commands, and the one session that it has at a time.

use std::time::Duration;

use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::{Method, Request};

use crate::Error;
use crate::address::{Address, Service};
use crate::transport::{ORIGIN, client};

/// It does one command at a time, and a launch may take most of a minute.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_REPLY_BYTES: u64 = 100_000_000;

pub(crate) struct Agent {
    pub address: Address,
    http: ureq::Agent,
    session: Mutex<Option<String>>,
}

#[derive(Deserialize)]
struct Reply {
    value: Value,
    /// Of the session that is open, whoever has opened it.
    #[serde(rename = "sessionId")]
    session: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DeviceInfo {
    pub name: String,
    pub model: String,
    pub is_simulator: bool,
}

impl Agent {
    pub(crate) fn new(address: Address) -> Self {
        Self::with_patience(address, PATIENCE)
    }

    pub(crate) fn with_patience(address: Address, patience: Duration) -> Self {
        Self { http: client(&address, Service::Commands, patience), address, session: Mutex::default() }
    }

    /// For what needs no session.
    pub(crate) fn ask<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        parse(self.exchange(Method::GET, path, None)?.value)
    }

    pub(crate) fn tell(&self, path: &str, body: Value) -> Result<(), Error> {
        self.exchange(Method::POST, path, Some(&body)).map(drop)
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Error> {
        self.in_session(Method::GET, path, None)
    }

    pub(crate) fn post<T: DeserializeOwned>(&self, path: &str, body: Value) -> Result<T, Error> {
        self.in_session(Method::POST, path, Some(&body))
    }

    /// As `post`, with no use for the answer.
    pub(crate) fn send(&self, path: &str, body: Value) -> Result<(), Error> {
        self.post::<Value>(path, body).map(drop)
    }

    pub(crate) fn delete(&self, path: &str) -> Result<(), Error> {
        self.in_session::<Value>(Method::DELETE, path, None).map(drop)
    }

    /// Simulators share this computer's ports, so the one that answers may be another.
    pub(crate) fn info(&self) -> Result<DeviceInfo, Error> {
        let info: DeviceInfo = self.ask("/wda/device/info")?;
        match &self.address {
            Address::Simulator { name, .. } if !info.is_simulator || *name != info.name => {
                Err(Error::OtherSimulator)
            }
            _ => Ok(info),
        }
    }

    /// A request for a session that has ended was not carried out, so it is safe to repeat.
    fn in_session<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, Error> {
        let attempt = || self.exchange(method.clone(), &format!("/session/{}{path}", self.session()?), body);
        let reply = match attempt() {
            Err(error) if error.is("invalid session id") => {
                *self.session.lock() = None;
                attempt()
            }
            reply => reply,
        };
        parse(reply?.value)
    }

    /// Opening one would end that of another Tapsight, so one that is open is joined.
    fn session(&self) -> Result<String, Error> {
        let mut known = self.session.lock();
        if let Some(id) = known.clone() {
            return Ok(id);
        }
        let open = || {
            self.info()?;
            let session = match self.exchange(Method::GET, "/status", None)?.session {
                None => {
                    let wishes = json!({ "capabilities": { "alwaysMatch": {}, "firstMatch": [{}] } });
                    self.exchange(Method::POST, "/session", Some(&wishes))?.session
                }
                open => open,
            };
            let id = session.ok_or_else(|| Error::Garbled("it opened no session".into()))?;
            self.tell(&format!("/session/{id}/appium/settings"), json!({ "settings": settings() }))
                .map(|()| id)
        };
        Ok(known.insert(open().map_err(Error::before_any_input)?).clone())
    }

    fn exchange(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Reply, Error> {
        let is_question = method == Method::GET;
        let request = Request::builder().method(method).uri(format!("{ORIGIN}{path}"));
        let exchange = || {
            let mut response = match body {
                Some(body) => {
                    self.http.run(request.header("Content-Type", "application/json").body(body.to_string())?)
                }
                None => self.http.run(request.body(())?),
            }?;
            response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()
        };
        let bytes = exchange().map_err(Error::from);
        let bytes = bytes.map_err(|error| if is_question { error.before_any_input() } else { error })?;
        let reply: Reply =
            serde_json::from_slice(&bytes).map_err(|cause| Error::Garbled(cause.to_string()))?;
        match reply.value["error"].as_str() {
            Some(kind) => {
                let message =
                    reply.value["message"].as_str().and_then(|words| words.lines().next()).unwrap_or(kind);
                Err(Error::Refused { kind: kind.into(), message: message.into() })
            }
            None => Ok(reply),
        }
    }
}

impl Error {
    /// Where nothing can have been done to the phone, a lost answer is only an outage.
    pub(crate) fn before_any_input(self) -> Self {
        if let Self::NoAnswer(cause) = self { Self::Unreachable(cause) } else { self }
    }
}

fn parse<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    serde_json::from_value(value).map_err(|cause| Error::Garbled(cause.to_string()))
}

fn settings() -> Value {
    json!({
        // PNG. The default is a lossy HEIC.
        "screenshotQuality": 0,
        "mjpegServerFramerate": 15,
        "mjpegServerScreenshotQuality": 70,
        "mjpegScalingFactor": 100,
        "mjpegFixOrientation": true,
        // We wait on pixels. Its own waits last ten seconds in an app that is never idle.
        "waitForIdleTimeout": 0,
        "animationCoolOffTimeout": 0,
        // An alert is answered by the test, and by nothing else.
        "respectSystemAlerts": true,
        "defaultAlertAction": "",
    })
}
