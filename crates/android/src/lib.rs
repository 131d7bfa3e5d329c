//! Android phones over USB, Wi-Fi and emulators, through the adb server. Other tools share that server, so it is never
//! killed.

mod annex_b;
mod apps;
mod capabilities;
mod capture;
mod checkup;
mod colours;
mod deadline;
mod devices;
mod error;
mod getevent;
mod hierarchy;
mod input;
mod install;
mod link;
mod logcat;
mod permissions;
mod program;
mod recording;
mod screencap;
mod settings;
mod shell;
mod status;
mod stream;
mod transcript;
mod typing;
mod windows;

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use adb_client::RustADBError;
use adb_client::server::ADBServer;
use device::{LeaseKey, Phone};

use self::deadline::Deadlines;

pub use self::checkup::Checkup;
pub use self::devices::{Device, DeviceState};
pub use self::error::Error;
pub use self::getevent::TouchEvents;
pub use self::transcript::Exchange;

const DEFAULT_PORT: u16 = 5037;
const PORT_VARIABLE: &str = "ANDROID_ADB_SERVER_PORT";

/// How long things may take, and how often they are done.
#[derive(Clone, Copy, Debug)]
pub struct Timings {
    /// Time-out of a command, on top of the time that its work is known to take.
    pub deadline: Duration,
    /// Interval between checks of the phone's rotation, sleep and lock.
    pub poll: Duration,
    /// Interval between keep-awake key presses. Android's shortest screen time-out is 15 seconds.
    pub keep_awake: Duration,
    /// Age at which a recording is replaced. `screenrecord` ends itself after 180 seconds.
    pub renew_recording: Duration,
}

impl Default for Timings {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self {
            deadline: seconds(8),
            poll: seconds(1),
            keep_awake: seconds(10),
            renew_recording: seconds(170),
        }
    }
}

#[derive(Clone)]
pub struct Adb {
    address: SocketAddrV4,
    program: String,
    timings: Timings,
    calls: Deadlines,
    /// Whoever stops a server means to start their own, so its port is not taken again unasked.
    may_start_server: Arc<AtomicBool>,
}

impl Adb {
    /// Where the `adb` command itself would look: `ANDROID_ADB_SERVER_PORT`, or 5037. It is started by
    /// the program that `ADB` names, or else one on the path or in the Android SDK.
    pub fn from_environment() -> Self {
        let port =
            std::env::var(PORT_VARIABLE).ok().and_then(|port| port.parse().ok()).unwrap_or(DEFAULT_PORT);
        Self::new(port, &program::find(|name| std::env::var_os(name)), Timings::default())
    }

    pub fn new(port: u16, program: &str, timings: Timings) -> Self {
        Self {
            address: SocketAddrV4::new(Ipv4Addr::LOCALHOST, port),
            program: program.into(),
            timings,
            calls: Deadlines::default(),
            may_start_server: Arc::new(AtomicBool::new(true)),
        }
    }

    pub fn devices(&self) -> Result<Vec<Device>, Error> {
        self.with_server(|adb| devices::list(adb.address, adb.timings.deadline))
    }

    /// Connects a phone over Wi-Fi, and returns its serial. The port may be left out for 5555.
    pub fn connect(&self, address: &str) -> Result<String, Error> {
        let address = parse_address(address)
            .or_else(|error| parse_address(&format!("{}:5555", address.trim())).or(Err(error)))?;
        self.may_start_server.store(true, Ordering::Relaxed);
        self.connect_to(address).map(|()| address.to_string())
    }

    fn connect_to(&self, address: SocketAddrV4) -> Result<(), Error> {
        let refused = |error| Error::CannotConnect(server_message(error));
        self.with_server(move |adb| ADBServer::new(adb.address).connect_device(address).map_err(refused))
    }

    /// The server itself tries a lost address only every ten seconds, and gives up after a while.
    fn reconnect(&self, address: SocketAddrV4) -> Result<(), Error> {
        self.with_server(move |adb| Ok(ADBServer::new(adb.address).disconnect_device(address).is_ok()))?;
        self.connect_to(address)
    }

    /// Makes a phone trust this computer over Wi-Fi, by the code that it shows.
    pub fn pair(&self, address: &str, code: &str) -> Result<(), Error> {
        let (address, code) = (parse_address(address)?, code.split_whitespace().collect::<String>());
        if code.len() != 6 || !code.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(Error::CannotPair("the code is not six digits".into()));
        }
        self.may_start_server.store(true, Ordering::Relaxed);
        self.with_server(move |adb| {
            ADBServer::new(adb.address)
                .pair(address, code)
                .map_err(|error| Error::CannotPair(server_message(error)))
        })
    }

    /// Follows the phone with this serial for as long as the result is kept, whether or not it is
    /// there now.
    pub fn phone(&self, serial: &str) -> Phone {
        let phone = Arc::new(link::AdbPhone::follow(self.clone(), serial));
        let key =
            LeaseKey { id: format!("adb {} {serial}", self.address.port()), name: format!("adb:{serial}") };
        Phone {
            log: Some(phone.clone()),
            hierarchy: Some(phone.clone()),
            lease_key: Some(key),
            ..Phone::interactive(phone)
        }
    }

    /// Tries all that is assumed of this phone, and changes nothing on it.
    pub fn check_up(&self, serial: &str) -> Checkup {
        checkup::run(self, serial)
    }

    /// Starts reading the touchscreen's events.
    pub fn touch_events(&self, serial: &str) -> Result<TouchEvents, Error> {
        getevent::listen(&shell::Shell::new(self.clone(), serial))
    }

    fn with_server<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Self) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        // Starting a server, and its own attempt to reach an address, each take up to ten seconds.
        let (adb, limit) = (self.clone(), 3 * self.timings.deadline);
        let answer = self.calls.within(limit, move || adb.start_server().and_then(|()| call(&adb)));
        answer.unwrap_or(Err(Error::Server("it ran out of time".into())))
    }

    fn start_server(&self) -> Result<(), Error> {
        if !ADBServer::new(self.address).should_start_server() {
            self.may_start_server.store(false, Ordering::Relaxed);
            return Ok(());
        }
        if !self.may_start_server.load(Ordering::Relaxed) {
            return Err(Error::ServerStopped);
        }
        let variables = HashMap::from([(PORT_VARIABLE.into(), self.address.port().to_string())]);
        ADBServer::start(&variables, Some(&self.program)).map_err(|error| match error {
            RustADBError::CannotStartServer { source, .. } if source.kind() == ErrorKind::NotFound => {
                Error::NoAdb
            }
            error => Error::Server(error.to_string()),
        })
    }
}

fn parse_address(address: &str) -> Result<SocketAddrV4, Error> {
    address.trim().parse().map_err(|_| Error::BadAddress(address.into()))
}

/// The server's error message, if it gave one.
fn server_message(error: RustADBError) -> String {
    match error {
        RustADBError::ADBRequestFailed(words) => words.trim().trim_end_matches('.').into(),
        error => error.to_string(),
    }
}
