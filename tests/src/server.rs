//! A real adb server of a test's own.

use std::process::{Command, Stdio};

use android::{Adb, Timings};
use tempfile::TempDir;

use crate::Running;

/// Given to the product as its `adb`, so that it never starts a server that outlives the test.
pub(crate) const NO_PROGRAM: &str = "no-such-adb";

pub struct Server {
    pub port: u16,
    _process: Running,
    _home: TempDir,
}

impl Server {
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let (process, port) = Running::serve(|port| {
            let mut adb = Command::new("adb");
            adb.args(["-P", &port.to_string(), "nodaemon", "server"]).env("HOME", home.path());
            // It is to find no phone by itself: not by cable, on the network or among emulators.
            adb.envs([("ADB_USB", "0"), ("ADB_MDNS", "0"), ("ADB_EMU", "0")])
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            adb
        });
        Self { port, _process: process, _home: home }
    }

    pub fn client(&self, timings: Timings) -> Adb {
        Adb::new(self.port, NO_PROGRAM, timings)
    }

    /// What makes a program of ours use this server.
    pub fn variables(&self) -> [(&'static str, String); 2] {
        [("ANDROID_ADB_SERVER_PORT", self.port.to_string()), ("ADB", NO_PROGRAM.into())]
    }
}
