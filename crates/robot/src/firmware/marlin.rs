//! Marlin, and the Rotrics DexArm's branch of it.

use std::sync::Arc;
use std::time::Duration;

use super::deadline::{Deadline, HOMING};
use super::link::{SerialLink, excerpt, mentions};
use super::{Firmware, parse_axes};
use crate::gcode::{Dialect, Script};
use crate::{Connection, Driver, Error, Move, Position};

pub(super) const MARLIN: Firmware =
    Firmware { id: "marlin", name: "Marlin", baud: 115_200, dialect: Some(&PLAIN), connect };
pub(super) const DEXARM: Firmware =
    Firmware { id: "dexarm", name: "Rotrics DexArm", dialect: Some(&ROTRICS), ..MARLIN };

const PLAIN: Dialect = Dialect {
    unlock: None,
    // M84 S0 keeps idle motors on, which would otherwise let go of their place.
    modes: &["G21", "G90", "M220 S100", "M84 S0"],
    home: "G28",
    homed_move: "G1",
    dwell: |time| format!("G4 P{}", time.as_millis()),
    finish: "M400",
    lifts_pen: false,
};
/// The tool is left as it is: choosing one with M888 writes to the EEPROM, and moves the arm.
const ROTRICS: Dialect = Dialect { home: "M1112", ..PLAIN };

const QUICK_STOP: &[u8] = b"M410\n";
const KILL: &[u8] = b"M112\n";
/// A stop does not end a dwell, and Marlin answers nothing until it is over.
const MAX_DWELL: Duration = Duration::from_secs(1);
/// What only a DexArm says to M2010.
const DEXARM_VERSION: &str = "Firmware V";
/// Each of these comes with an `ok`. Some DexArms spell it "beyound limit".
const REFUSALS: [&str; 5] = ["Unknown command", "beyond limit", "beyound limit", "Send M1112", "echo:Home "];

struct Marlin {
    link: SerialLink,
    dialect: &'static Dialect,
    script: Script,
    line_number: u32,
    recoveries: u32,
}

fn connect(firmware: &'static Firmware, connection: &Connection) -> Result<Box<dyn Driver>, Error> {
    let dialect = firmware.dialect.unwrap_or(&PLAIN);
    let script = Script::new(dialect, connection)?;
    let link = SerialLink::open(firmware, connection, stop_at_rest(dialect))?;
    let mut marlin = Marlin { link, dialect, script, line_number: 0, recoveries: 0 };
    marlin.identify()?;
    Ok(Box::new(marlin))
}

/// A DexArm hangs on a quick stop until it is switched off, so it gets one only while it moves.
fn stop_at_rest(dialect: &Dialect) -> &'static [u8] {
    if dialect.home == ROTRICS.home { b"" } else { QUICK_STOP }
}

impl Marlin {
    fn identify(&mut self) -> Result<(), Error> {
        if self.dialect.home == ROTRICS.home {
            return self
                .link
                .identify(&[b"\nM2010\n"], |received| mentions(received, DEXARM_VERSION))
                .map(drop);
        }
        // The answer to M2010 comes last, so all the capabilities are in by then.
        let received = self.link.identify(&[b"\nM115\nM2010\n"], |received| {
            mentions(received, DEXARM_VERSION)
                || (mentions(received, "NAME:Marlin") && mentions(received, "M2010"))
        })?;
        if let Some(said) = received.lines().find(|line| line.starts_with(DEXARM_VERSION)) {
            return Err(self.link.wrong_firmware(&format!("DexArm {said}")));
        }
        if !received.contains("Cap:EMERGENCY_PARSER:1") {
            return Err(Error::Unsuitable(
                "this Marlin could not be stopped in mid-move. Build it with EMERGENCY_PARSER and EXTENDED_CAPABILITIES_REPORT",
            ));
        }
        Ok(())
    }

    /// Skips the answers to whatever was sent before, by waiting for an echo.
    fn catch_up(&mut self) -> Result<(), Error> {
        self.recoveries += 1;
        let (echo, mut echoed) = (format!("tapsight {}.", self.recoveries), false);
        self.link.send_line(&format!("M118 {echo}"))?;
        let deadline = Deadline::for_answer();
        loop {
            deadline.check()?;
            let line = self.link.line()?;
            echoed |= line.contains(&echo);
            if echoed && line.starts_with("ok") {
                return Ok(());
            }
        }
    }

    /// One line at a time: a quick stop empties the planner, but a move that waited behind a dwell
    /// would still run. Moves are answered once they are planned, so they join without a gap.
    /// Returns the position, if the answer holds one.
    fn command(&mut self, command: &str, deadline: &mut Deadline) -> Result<Option<Position>, Error> {
        while self.link.has_input() {
            deadline.check()?;
            harmless(&self.link.line()?)?;
        }
        // With a number and a checksum, a line that is damaged or follows a restart is not obeyed.
        let numbered = format!("N{} {command}", self.line_number);
        self.line_number += 1;
        self.link.send_line(&format!("{numbered}*{}", numbered.bytes().fold(0, |sum, byte| sum ^ byte)))?;
        let mut position = None;
        loop {
            deadline.check()?;
            let line = self.link.line()?;
            if line == "ok" || line.starts_with("ok ") {
                deadline.renew();
                return Ok(position);
            }
            if line.contains("busy: processing") {
                deadline.renew();
            }
            // A Marlin that has no inches may not know G21.
            if !(command == "G21" && line.contains(REFUSALS[0])) {
                harmless(&line)?;
            }
            position = parse_axes(&line).or(position);
        }
    }

    fn run(&mut self, commands: &[impl AsRef<str>], mut deadline: Deadline) -> Result<(), Error> {
        commands.iter().try_for_each(|command| self.command(command.as_ref(), &mut deadline).map(drop))
    }
}

impl Driver for Marlin {
    fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
        self.link.port.brake()
    }

    fn recover(&mut self) -> Result<(), Error> {
        self.link.resume()?;
        self.link.port.stop_with(stop_at_rest(self.dialect));
        self.script.lines.clear();
        self.identify()?;
        self.catch_up()?;
        self.line_number = 0;
        // Moves are dropped for a second after a quick stop, and M400 waits that out.
        self.run(&[&["M110 N0", PLAIN.finish], self.dialect.modes].concat(), Deadline::for_answer())
    }

    fn home(&mut self) -> Result<(), Error> {
        // After a quick stop, homing would go on with its next move.
        self.link.port.stop_with(KILL);
        self.run(&[self.dialect.home, PLAIN.finish], Deadline::for_work(HOMING))?;
        self.link.port.stop_with(stop_at_rest(self.dialect));
        Ok(())
    }

    fn queue(&mut self, step: &Move) -> Result<(), Error> {
        let Move::Dwell(mut left) = *step else {
            self.script.push(step);
            return Ok(());
        };
        while !left.is_zero() {
            self.script.push(&Move::Dwell(left.min(MAX_DWELL)));
            left = left.saturating_sub(MAX_DWELL);
        }
        Ok(())
    }

    fn wait(&mut self, expected: Duration) -> Result<(), Error> {
        let mut lines = std::mem::take(&mut self.script.lines);
        lines.push(PLAIN.finish.into());
        self.link.port.stop_with(QUICK_STOP);
        self.run(&lines, Deadline::for_work(expected))?;
        self.link.port.stop_with(stop_at_rest(self.dialect));
        Ok(())
    }

    fn position(&mut self) -> Result<Position, Error> {
        self.command("M114", &mut Deadline::for_answer())?.ok_or(Error::Garbled)
    }
}

/// Marlin chatters about much else, so any text that is not known to be bad passes.
fn harmless(line: &str) -> Result<(), Error> {
    match line {
        "start" => Err(Error::Reset),
        _ if line.starts_with("Resend") || line.contains("Last Line") => Err(Error::Garbled),
        _ if line.starts_with("Error:") || line.contains("endstops hit") => Err(Error::Alarm(excerpt(line))),
        _ if REFUSALS.iter().any(|words| line.contains(words)) => Err(Error::Refused(excerpt(line))),
        _ => Ok(()),
    }
}
