//! The uArm Swift Pro with firmware 4, which is GRBL 0.9 under a protocol of numbered requests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deadline::Deadline;
use super::link::{SerialLink, excerpt, mentions};
use super::{Firmware, parse_axes};
use crate::{Connection, Driver, Error, Move, Position};

pub(super) const UARM: Firmware =
    Firmware { id: "uarm", name: "uArm Swift Pro", baud: 115_200, dialect: None, connect };

/// It acts as it arrives. The documented S1000 and S1100 are not read until a long move is nearly over.
const RESET: &[u8] = b"\x18";
/// The firmware plans in the motors' steps, so a feed of 1 turns the joints by this much a minute.
const DEGREES_PER_FEED: f32 = 80.0;
const MAX_FEED: f32 = 100.0;
/// It speeds up and slows down in every move, and is silent meanwhile.
const SLOWNESS: u32 = 3;
const LOWER_ARM_MM: f32 = 142.07;
const UPPER_ARM_MM: f32 = 158.81;
/// How much further out and higher the tool is than the two arms alone would put it.
const TOOL_OFFSET_MM: [f32; 2] = [69.85, 32.85];

struct Uarm {
    link: SerialLink,
    steps: Vec<Move>,
    number: u16,
    /// Where the next move starts.
    here: Position,
}

fn connect(firmware: &'static Firmware, connection: &Connection) -> Result<Box<dyn Driver>, Error> {
    let link = SerialLink::open(firmware, connection, RESET)?;
    let mut uarm = Uarm { link, steps: Vec::new(), number: 0, here: Position::new(0.0, 0.0, 0.0) };
    uarm.identify()?;
    Ok(Box::new(uarm))
}

impl Uarm {
    fn identify(&mut self) -> Result<(), Error> {
        let received = self.link.identify(&[b"\n#0 P2203\n"], |received| mentions(received, "$0 ok V"))?;
        if !received.contains("$0 ok V4.") {
            return Err(Error::Unsuitable(
                "this uArm could not be stopped in mid-move. Update it to firmware 4",
            ));
        }
        Ok(())
    }

    /// Returns what follows the `ok`, which for a move comes on arrival. Only one request is out at a
    /// time, since the firmware keeps its queue through a reset and carries on after a refusal.
    fn request(&mut self, command: &str, deadline: &Deadline) -> Result<String, Error> {
        while self.link.has_input() {
            deadline.check()?;
            harmless(&self.link.line()?)?;
        }
        self.number = self.number % 9999 + 1;
        self.link.send_line(&format!("#{} {command}", self.number))?;
        let ours = format!("${} ", self.number);
        loop {
            deadline.check()?;
            let line = self.link.line()?;
            match line.strip_prefix(&ours).map(|answer| answer.strip_prefix("ok").ok_or(answer)) {
                Some(Ok(rest)) => return Ok(rest.trim().into()),
                Some(Err("E22")) => return Err(Error::Refused("E22, out of its reach".into())),
                Some(Err(code)) => return Err(Error::Refused(excerpt(code))),
                None => harmless(&line)?,
            }
        }
    }

    /// On our clock, since the firmware's own delay starts before the move ahead of it has ended.
    fn dwell(&mut self, time: Duration) -> Result<(), Error> {
        let began = Instant::now();
        while began.elapsed() < time {
            harmless(&self.link.line()?)?;
        }
        Ok(())
    }
}

impl Driver for Uarm {
    fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
        self.link.port.brake()
    }

    fn recover(&mut self) -> Result<(), Error> {
        self.link.resume()?;
        self.steps.clear();
        self.link.port.write(RESET)?;
        self.link.settle()?;
        self.identify()?;
        // A reset in motion leaves it locked.
        self.link.send_line("$X")?;
        let deadline = Deadline::for_answer();
        if self.request("P2234", &deadline)? == "V0" {
            return Err(power_is_off());
        }
        // M17 powers the motors, and takes their place from the joints' encoders.
        self.request("M17", &deadline).map(drop)
    }

    /// Its encoders are absolute, so it knows its place without moving.
    fn home(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn queue(&mut self, step: &Move) -> Result<(), Error> {
        self.steps.push(*step);
        Ok(())
    }

    fn wait(&mut self, expected: Duration) -> Result<(), Error> {
        for step in std::mem::take(&mut self.steps) {
            match step {
                Move::To { to: to @ Position { x, y, z }, mm_per_s } => {
                    let wanted = feed(self.here, to, mm_per_s);
                    let feed = wanted.min(MAX_FEED);
                    let deadline = Deadline::for_work(expected.mul_f32(wanted / feed) * SLOWNESS);
                    self.request(&format!("G1 X{x:.2} Y{y:.2} Z{z:.2} F{feed:.1}"), &deadline)?;
                    self.here = to;
                }
                Move::Dwell(time) => self.dwell(time)?,
            }
        }
        Ok(())
    }

    fn position(&mut self) -> Result<Position, Error> {
        self.here = parse_axes(&self.request("P2220", &Deadline::for_answer())?).ok_or(Error::Garbled)?;
        Ok(self.here)
    }

    /// The position is worked out from the encoders, which are coarser than the motors.
    fn tolerance_mm(&self) -> f32 {
        3.0
    }
}

/// The feed at which the move takes as long as it would at `mm_per_s`. The firmware takes none below 1.
fn feed(from: Position, to: Position, mm_per_s: f32) -> f32 {
    let turns = joint_degrees(from).into_iter().zip(joint_degrees(to)).map(|(from, to)| to - from);
    let minutes = from.distance(to).max(0.01) / mm_per_s / 60.0;
    (turns.fold(0.0, f32::hypot) / DEGREES_PER_FEED / minutes).max(1.0)
}

/// The base's heading and the slopes of the lower and upper arm, by the law of cosines.
fn joint_degrees(Position { x, y, z }: Position) -> [f32; 3] {
    let out = x.hypot(y) - TOOL_OFFSET_MM[0];
    let up = z - TOOL_OFFSET_MM[1];
    let reach = out.hypot(up);
    let angle_beside = |side: f32, opposite: f32| {
        ((side * side + reach * reach - opposite * opposite) / (2.0 * side * reach)).clamp(-1.0, 1.0).acos()
    };
    let lower = up.atan2(out) + angle_beside(LOWER_ARM_MM, UPPER_ARM_MM);
    let upper = up.atan2(out) - angle_beside(UPPER_ARM_MM, LOWER_ARM_MM);
    [y.atan2(x), lower, upper].map(f32::to_degrees)
}

fn harmless(line: &str) -> Result<(), Error> {
    match line {
        "@1" => Err(Error::Reset),
        "@5 V0" => Err(power_is_off()),
        _ if line.starts_with("ALARM") => Err(Error::Alarm(excerpt(line))),
        _ if line.starts_with("E2") => Err(Error::Refused(excerpt(line))),
        _ => Ok(()),
    }
}

fn power_is_off() -> Error {
    Error::Alarm("its motors have no power".into())
}
