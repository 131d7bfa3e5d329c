//! Runs shell commands on one phone, each with a time-out and an exit status.

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use adb_client::ADBDeviceExt;
use adb_client::server_device::ADBServerDevice;

use crate::Error;
use crate::deadline::Deadlines;
use crate::transcript::Transcript;
use crate::{Adb, DeviceState};

/// `adb_client` reports no exit status, and a phone that vanishes looks like one that finished. So
/// every command ends by printing this and its status.
const SENTINEL: &str = "tapsight-exit:";
/// Above a raw still of any display.
const MAX_OUTPUT: usize = 200_000_000;

/// Permissions that Xiaomi, Oppo and similar phones deny the shell until an extra developer option is on.
const WITHHELD: [&str; 3] = ["INJECT_EVENTS", "GRANT_RUNTIME_PERMISSIONS", "WRITE_SECURE_SETTINGS"];

#[derive(Clone)]
pub(crate) struct Shell {
    pub adb: Adb,
    pub serial: String,
    calls: Deadlines,
    transcript: Option<Transcript>,
}

pub(crate) struct Reply {
    pub out: Vec<u8>,
    pub errors: Vec<u8>,
    pub succeeded: bool,
}

impl Reply {
    /// Standard output and standard error.
    pub(crate) fn words(&self) -> String {
        String::from_utf8_lossy(&[&self.out[..], &self.errors].join(&b'\n')).into()
    }

    pub(crate) fn failure(&self, program: &str) -> Error {
        let server_message =
            self.complaint().trim().lines().next().unwrap_or("it gave no reason").chars().take(200).collect();
        Error::Failed { program: program.into(), server_message }
    }

    /// Older programs print this, and still exit with 0.
    pub(crate) fn is_restricted(&self) -> bool {
        let complaint = self.complaint();
        complaint.contains("SecurityException") && WITHHELD.iter().any(|name| complaint.contains(name))
    }

    fn complaint(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(if self.errors.is_empty() && !self.succeeded {
            &self.out
        } else {
            &self.errors
        })
    }
}

impl Shell {
    pub(crate) fn new(adb: Adb, serial: &str) -> Self {
        Self { adb, serial: serial.into(), calls: Deadlines::default(), transcript: None }
    }

    pub(crate) fn noting(self, transcript: Transcript) -> Self {
        Self { transcript: Some(transcript), ..self }
    }

    /// Calls the phone. `work` is added to the usual time-out.
    fn call<T: Send + 'static>(
        &self,
        work: Duration,
        call: impl FnOnce(ADBServerDevice) -> adb_client::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let device = ADBServerDevice::new(self.serial.clone(), Some(self.adb.address));
        match self.calls.within(self.adb.timings.deadline + work, move || call(device)) {
            Some(answer) => answer.map_err(|_| self.why_not(Error::Gone)),
            None => Err(self.why_not(Error::Frozen)),
        }
    }

    /// Runs `command` to its end, whether or not it succeeds.
    pub(crate) fn attempt(&self, command: &str, work: Duration) -> Result<Reply, Error> {
        let line = format!("{command}; echo {SENTINEL}$?");
        let (mut out, errors) = self.call(work, move |device| {
            let (mut out, mut errors) = (Capped::default(), Capped::default());
            device.shell_command(&line, Some(&mut out), Some(&mut errors)).map(|_| (out.0, errors.0))
        })?;
        let end = out.windows(SENTINEL.len()).rposition(|window| window == SENTINEL.as_bytes());
        let status = out.split_off(end.ok_or_else(|| self.why_not(Error::Gone))?);
        let reply = Reply { out, errors, succeeded: status[SENTINEL.len()..].trim_ascii() == b"0" };
        self.transcript.iter().for_each(|transcript| transcript.note(command, &reply));
        Ok(reply)
    }

    /// The standard output of `command`, which must succeed.
    pub(crate) fn run(&self, command: &str, work: Duration) -> Result<Vec<u8>, Error> {
        let reply = self.attempt(command, work)?;
        if reply.is_restricted() {
            return Err(Error::Restricted);
        }
        if !reply.succeeded {
            return Err(reply.failure(command.split(' ').next().unwrap_or_default()));
        }
        Ok(reply.out)
    }

    pub(crate) fn text(&self, command: &str) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(&self.run(command, Duration::ZERO)?).into())
    }

    /// It is 0 where the phone does not say.
    pub(crate) fn api_level(&self) -> Result<u32, Error> {
        Ok(self.text("getprop ro.build.version.sdk")?.trim().parse().unwrap_or(0))
    }

    /// Asks the server why the phone cannot be reached.
    fn why_not(&self, if_listed_ready: Error) -> Error {
        let state =
            |devices: Vec<super::Device>| devices.into_iter().find(|device| device.serial == self.serial);
        match self.adb.devices().map(state) {
            Err(error) => error,
            Ok(None) => Error::Gone,
            Ok(Some(device)) if device.state == DeviceState::Ready => if_listed_ready,
            Ok(Some(device)) => Error::NotReady(device.state),
        }
    }
}

/// Makes `text` one word for the phone's shell, whatever it holds.
pub(crate) fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub(crate) fn grep(words: &[&str]) -> String {
    words.iter().fold("grep".into(), |command, word| format!("{command} -e {}", quote(word)))
}

#[derive(Default)]
struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() > MAX_OUTPUT {
            Err(std::io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_real_shell_reads_quoted_text_as_it_was() {
        let every: String = (' '..='~').collect();
        for text in [&every, "", "it's", "''", "$HOME `true` $(true)", "a  b\\", "#1 & \"2\"; *", "é\n"] {
            let script = format!("printf '[%s]' {}", quote(text));
            let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
            assert_eq!(String::from_utf8(printed).unwrap(), format!("[{text}]"));
        }
    }
}
