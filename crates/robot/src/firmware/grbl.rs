//! GRBL 1.1 and its forks, with a Z axis or a pen servo. All is in machine coordinates, so other programs' work offsets
//! do not matter.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deadline::{Deadline, HOMING};
use super::link::{SerialLink, excerpt, mentions};
use super::{Firmware, parse_position};
use crate::gcode::{Dialect, Script};
use crate::{Connection, Driver, Error, Move, Position};

pub(super) const GRBL: Firmware =
    Firmware { id: "grbl", name: "GRBL 1.1", baud: 115_200, dialect: Some(&WITH_Z), connect };
pub(super) const GRBL_SERVO: Firmware =
    Firmware { id: "grbl-servo", name: "GRBL 1.1 with a pen servo", dialect: Some(&WITH_PEN), ..GRBL };

const UNLOCK: &str = "$X";
const WITH_Z: Dialect = Dialect {
    unlock: Some(UNLOCK),
    modes: &["G21 G90 G94"],
    home: "$H",
    // Each move names its unit, since a board that never greets may have restarted unnoticed.
    homed_move: "G21 G53 G1",
    dwell: |time| format!("G4 P{:.3}", time.as_secs_f32()),
    finish: "G4 P0.01",
    lifts_pen: false,
};
const WITH_PEN: Dialect = Dialect { lifts_pen: true, ..WITH_Z };

const HOLD: &[u8] = b"!";
const RESET: &[u8] = b"\x18";
const REPORT: &[u8] = b"?";
/// After a limit alarm only a reset is heard. The line feed draws an answer from other firmwares.
const PROBES: &[&[u8]] = &[REPORT, REPORT, REPORT, REPORT, REPORT, REPORT, RESET, b"?\n"];
const RECEIVE_BUFFER: usize = 127;
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);
const MM_PER_INCH: f32 = 25.4;

struct Grbl {
    link: SerialLink,
    script: Script,
    homes: bool,
    /// The size of each line that has no answer yet.
    unanswered: VecDeque<usize>,
    mm_per_unit: f32,
    /// Only some reports carry it, among them the first after it changes.
    work_offset: Option<Position>,
    reported: Option<Position>,
}

fn connect(firmware: &'static Firmware, connection: &Connection) -> Result<Box<dyn Driver>, Error> {
    let script = Script::new(firmware.dialect.unwrap_or(&WITH_Z), connection)?;
    let link = SerialLink::open(firmware, connection, HOLD)?;
    let mut grbl = Grbl {
        link,
        script,
        homes: connection.homes,
        unanswered: VecDeque::new(),
        mm_per_unit: 1.0,
        work_offset: None,
        reported: None,
    };
    grbl.identify()?;
    Ok(Box::new(grbl))
}

impl Grbl {
    /// By a status report, since some boards never greet and one on hold answers nothing else.
    fn identify(&mut self) -> Result<(), Error> {
        let received = self
            .link
            .identify(PROBES, |received| mentions(received, "|MPos:") || mentions(received, "|WPos:"))?;
        self.work_offset = received.lines().rev().find_map(|report| field(report, "|WCO:"));
        Ok(())
    }

    fn read_settings(&mut self) -> Result<(), Error> {
        self.link.send_line("$$")?;
        let (deadline, mut settings) = (Deadline::for_answer(), Vec::new());
        // Until the first setting, whatever comes is left over from the reset.
        loop {
            deadline.check()?;
            match self.link.line()? {
                line if line.starts_with('$') => settings.push(line),
                line if line == "ok" && !settings.is_empty() => break,
                _ => {}
            }
        }
        let setting = |name: &str| settings.iter().find_map(|line| line.strip_prefix(name)?.parse().ok());
        self.mm_per_unit = if setting("$13=") == Some(1.0) { MM_PER_INCH } else { 1.0 };
        let Some(servo) = self.script.servo else { return Ok(()) };
        if setting("$32=") == Some(1.0) {
            return Err(Error::Unsuitable("GRBL is in laser mode, which would let go of the pen. Set $32=0"));
        }
        // $30 is the S value of the servo's full turn. It comes as 1000, and users think in degrees.
        if setting("$30=").is_some_and(|full_turn| f64::from(servo.up.max(servo.down)) < full_turn / 10.0) {
            return Err(Error::Unsuitable(
                "the pen would hardly move, since the servo's values are far below GRBL's $30. Set $30=180, so that they are degrees",
            ));
        }
        Ok(())
    }

    /// A move is answered once it is planned, so waiting for that leaves no gap, and nothing follows
    /// one that was refused. Other lines go ahead, so that a dwell ends on the board's clock.
    fn stream(&mut self, lines: &[impl AsRef<str>], mut deadline: Deadline) -> Result<(), Error> {
        for line in lines.iter().map(AsRef::as_ref) {
            let moves = line.starts_with(WITH_Z.homed_move);
            // A pen must be known to have swung before it travels.
            let room = if moves && self.lifts_pen() { RECEIVE_BUFFER } else { line.len() + 1 };
            self.make_room(room, &mut deadline)?;
            self.link.send_line(line)?;
            self.unanswered.push_back(line.len() + 1);
            if moves {
                self.make_room(RECEIVE_BUFFER, &mut deadline)?;
            }
        }
        self.make_room(RECEIVE_BUFFER, &mut deadline)
    }

    fn make_room(&mut self, bytes: usize, deadline: &mut Deadline) -> Result<(), Error> {
        let mut asked = Instant::now();
        while self.link.has_input() || self.unanswered.iter().sum::<usize>() + bytes > RECEIVE_BUFFER {
            deadline.check()?;
            if asked.elapsed() > BETWEEN_REPORTS {
                self.link.port.write(REPORT)?;
                asked = Instant::now();
            }
            let before = (self.unanswered.len(), self.reported);
            self.hear()?;
            if before != (self.unanswered.len(), self.reported) {
                deadline.renew();
            }
        }
        Ok(())
    }

    fn hear(&mut self) -> Result<(), Error> {
        let line = self.link.line()?;
        match line.as_str() {
            "ok" => self.unanswered.pop_front().map(drop).ok_or(Error::Garbled),
            "error:5" => {
                Err(Error::Unsuitable("homing is off in GRBL. Set $22=1, or say that the arm does not home"))
            }
            "error:9" => Err(Error::Alarm("it is locked".into())),
            "error:46" if self.homes => Err(Error::Unsuitable(
                "grblHAL must home before all else, which it would do with the pen down. Take 4 from $22",
            )),
            "error:46" => Err(Error::Unsuitable(
                "grblHAL must home before all else. Say that the arm homes, or take 4 from $22",
            )),
            _ if line.starts_with("error:") => Err(Error::Refused(excerpt(&line))),
            _ if line.starts_with("ALARM:") => {
                Err(Error::Alarm(format!("{}, {}", excerpt(&line), cause(&line))))
            }
            _ if line.starts_with("Grbl") => Err(Error::Reset),
            _ if line.starts_with('<') => self.note(&line),
            _ if line.is_empty() || line.starts_with(['[', '>']) => Ok(()),
            _ => Err(Error::Garbled),
        }
    }

    fn note(&mut self, report: &str) -> Result<(), Error> {
        let state = report[1..].split(['|', ':']).next().unwrap_or_default();
        if !["Idle", "Run", "Home"].contains(&state) {
            return Err(Error::Alarm(format!("its state is {}", excerpt(state))));
        }
        self.work_offset = field(report, "|WCO:").or(self.work_offset);
        let from_work = || Some(field(report, "|WPos:")?.shifted(self.work_offset?.into()));
        self.reported = field(report, "|MPos:").or_else(from_work);
        Ok(())
    }
}

impl Driver for Grbl {
    fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
        self.link.port.brake()
    }

    fn recover(&mut self) -> Result<(), Error> {
        self.link.resume()?;
        self.link.port.stop_with(HOLD);
        // The reset drops the moves that a hold has kept.
        self.link.port.write(RESET)?;
        self.link.settle()?;
        self.unanswered.clear();
        self.script.lines.clear();
        self.script.pen_z = None;
        self.identify()?;
        self.read_settings()?;
        // Homing unlocks a board too, and grblHAL can be set to take no other way.
        if self.homes && !self.lifts_pen() {
            return Ok(());
        }
        self.stream(&[&[UNLOCK], WITH_Z.modes].concat(), Deadline::for_answer())
    }

    fn home(&mut self) -> Result<(), Error> {
        // Homing ignores a hold.
        self.link.port.stop_with(RESET);
        self.stream(&[WITH_Z.home], Deadline::for_work(HOMING))?;
        self.link.port.stop_with(HOLD);
        // The board's start-up lines have run, and may have changed the modes.
        self.stream(WITH_Z.modes, Deadline::for_answer())
    }

    fn queue(&mut self, step: &Move) -> Result<(), Error> {
        self.script.push(step);
        Ok(())
    }

    fn wait(&mut self, expected: Duration) -> Result<(), Error> {
        let mut lines = std::mem::take(&mut self.script.lines);
        lines.push(WITH_Z.finish.into());
        self.stream(&lines, Deadline::for_work(expected + self.script.swing().unwrap_or_default()))
    }

    fn position(&mut self) -> Result<Position, Error> {
        let (mut deadline, mut asked) = (Deadline::for_answer(), None::<Instant>);
        self.make_room(0, &mut deadline)?;
        self.reported = None;
        loop {
            if let Some(reported) = self.reported {
                let [x, y, z] = <[f32; 3]>::from(reported).map(|units| units * self.mm_per_unit);
                return Ok(Position::new(x, y, self.script.pen_z.unwrap_or(z)));
            }
            deadline.check()?;
            if asked.is_none_or(|asked| asked.elapsed() > BETWEEN_REPORTS) {
                self.link.port.write(REPORT)?;
                asked = Some(Instant::now());
            }
            self.hear()?;
        }
    }

    fn lifts_pen(&self) -> bool {
        self.script.swing().is_some()
    }
}

fn field(report: &str, name: &str) -> Option<Position> {
    parse_position(report.split_once(name)?.1.split([',', '|', '>']))
}

fn cause(alarm: &str) -> &'static str {
    match alarm.trim_start_matches("ALARM:").parse() {
        Ok(1) => "a limit switch was hit",
        Ok(2) => "the move is beyond its soft limits",
        Ok(3) => "it was reset while moving",
        Ok(6..=10) => "homing failed",
        _ => "see the board's manual",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fuzz_a_status_gives_a_place_or_none() {
        mangle::texts(5000, &["<Idle|MPos:1.000,-2.500,3.000|FS:0,0|WCO:0.000,0.000,0.000>"], |report| {
            assert!(
                field(report, "MPos:").is_none_or(|at| [at.x, at.y, at.z].iter().all(|mm| mm.is_finite()))
            );
        });
    }
}
