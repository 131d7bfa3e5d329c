//! Programs that tests start.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command};

/// A child that ends with the test, whether or not that passed.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let name = command.get_program().to_owned();
        Self(
            command.spawn().unwrap_or_else(|error| {
                panic!("cannot start {name:?}: {error}. `cargo xtask test` installs it")
            }),
        )
    }

    /// Starts the server that `command` makes for a free loopback port, and waits until it listens.
    pub fn serve(command: impl Fn(u16) -> Command) -> (Self, u16) {
        let port = free_port();
        let server = Self::start(&mut command(port));
        crate::until("a server to listen", || TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok());
        (server, port)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn free_port() -> u16 {
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
    // A child that another test is just starting holds the listener open until its program loads.
    crate::until("a port to close", || TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err());
    port
}

/// Finds no server, and can start none.
pub fn no_adb() -> android::Adb {
    android::Adb::new(free_port(), crate::server::NO_PROGRAM, android::Timings::default())
}

/// The same for a program of ours, which then finds no iPhone either.
pub fn no_adb_variables() -> [(&'static str, String); 3] {
    let nowhere = || crate::server::NO_PROGRAM.into();
    [
        ("ANDROID_ADB_SERVER_PORT", free_port().to_string()),
        ("ADB", nowhere()),
        ("USBMUXD_SOCKET_ADDRESS", nowhere()),
    ]
}

/// One of the workspace's programs, from the same build as the caller.
pub fn program(name: &str) -> PathBuf {
    let caller = std::env::current_exe().unwrap();
    let found =
        caller.ancestors().skip(1).take(2).map(|folder| folder.join(name)).find(|path| path.is_file());
    found.unwrap_or_else(|| panic!("{name} is not built. Run the tests with `cargo xtask test`"))
}

/// The Python that `cargo xtask` has given the peers' packages.
pub fn python() -> Command {
    Command::new(
        std::env::var_os("TAPSIGHT_PYTHON").expect("run this through `cargo xtask`, which sets up Python"),
    )
}
