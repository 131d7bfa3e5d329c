//! Marlin 2 and the DexArm's branch of it, after `e_parser.h`, `Planner::quick_stop` and `dexarm.cpp`.

use std::collections::VecDeque;

use super::Point;
use super::machine::{Board, Machine};
use super::words::{Modes, Words};

/// A printer homes down to its bed.
const HOME: Point = [85.0, 85.0, 2.0];
const DEXARM_HOME: Point = [85.0, 115.0, 20.0];
const LINE_BUFFER: usize = 96;
const QUEUED_COMMANDS: usize = 4;
const PLANNER_BLOCKS: usize = 15;
/// After a quick stop, new moves are dropped for this long.
const CLEANING_SECONDS: f32 = 1.0;
const BUSY_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(super) struct Marlin {
    dexarm: bool,
    homed: bool,
    /// The line that the emergency parser has seen so far.
    urgent: Vec<u8>,
    ring: VecDeque<u8>,
    line: Vec<u8>,
    last_number: u32,
    commands: VecDeque<String>,
    modes: Modes,
    wait: Option<Wait>,
    cleaning_until: f32,
    busy_at: f32,
}

/// What a command waits for before its `ok`.
#[derive(Clone, Copy)]
enum Wait {
    /// The end of all motion, and then this many seconds.
    Motion(f32),
    Until(f32),
}

impl Marlin {
    pub(super) fn boot(machine: &mut Machine, dexarm: bool) -> Self {
        machine.say("start\r\necho:Marlin 2.1.2\r\necho:SD init fail");
        let left = machine.quirks.leftover_modes;
        let modes = Modes { inches: left, relative: left, mm_per_s: Some(25.0), ..Modes::default() };
        Self { dexarm, modes, ..Self::default() }
    }

    /// It empties the planner, but ends no dwell and keeps the commands that are queued.
    fn quick_stop(&mut self, machine: &mut Machine) {
        machine.abort();
        self.cleaning_until = machine.tool.clock + CLEANING_SECONDS;
        // A DexArm waits for that inside the USB interrupt, which keeps out the timer that would end the wait.
        machine.dead |= self.dexarm;
    }

    /// Checks a line's number and checksum, and leaves its command.
    fn admit<'a>(&mut self, line: &'a str) -> Result<&'a str, &'static str> {
        let Some(numbered) = line.strip_prefix('N') else { return Ok(line) };
        let number =
            numbered.split(|letter: char| !letter.is_ascii_digit()).next().and_then(|text| text.parse().ok());
        if number != Some(self.last_number + 1) && !line.contains("M110") {
            return Err("Line Number is not Last Line Number+1");
        }
        let (text, sum) = line.rsplit_once('*').ok_or("No Checksum with line number")?;
        if sum.parse() != Ok(text.bytes().reduce(|sum, byte| sum ^ byte).unwrap()) {
            return Err("checksum mismatch");
        }
        self.last_number = number.unwrap_or(0);
        Ok(text.split_once(' ').map_or("", |(_, command)| command))
    }

    fn end_line(&mut self, machine: &mut Machine) {
        let whole = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
        if whole.len() >= LINE_BUFFER {
            machine.complain(format!("{whole:?} is too long"));
        }
        match self.admit(whole.split(';').next().unwrap().trim()) {
            Ok("") => {}
            Ok(command) => self.commands.push_back(command.into()),
            Err(why) => {
                let last = self.last_number;
                self.ring.clear();
                machine.say(&format!("Error:{why}, Last Line: {last}\r\nResend: {}\r\nok", last + 1));
                machine.complain(format!("{why} in {whole:?}"));
            }
        }
    }

    fn execute(&mut self, command: &str, machine: &mut Machine) {
        let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
        let words = Words::parse(command).unwrap_or(Words(vec![]));
        let from = machine.believed(machine.tool.destination());
        self.modes.note(&words);
        match (name, self.dexarm) {
            ("G20" | "G21" | "G90" | "G91" | "M84" | "M110" | "M220", _) => {}
            ("G1", _) => self.go(machine.truly(self.modes.target(&words, from)), machine),
            ("G4", _) => self.wait = Some(Wait::Motion(words.get('P').unwrap_or(0.0) / 1000.0)),
            ("G28", false) | ("M1112", true) => {
                if machine.tool.clock < self.cleaning_until {
                    return self.alarm(machine);
                }
                machine.plan_homing(if self.dexarm { DEXARM_HOME } else { HOME });
                (machine.zero, self.modes.offset, self.homed) = ([0.0; 3], [0.0; 3], true);
                self.wait = Some(Wait::Motion(0.0));
            }
            ("G92", _) => self.modes.rename(&words, from),
            ("M114", _) => {
                let [x, y, z] = std::array::from_fn(|axis| from[axis] - self.modes.offset[axis]);
                machine.say(&format!("X:{x:.2} Y:{y:.2} Z:{z:.2} E:0.00 Count X:8000 Y:8000 Z:400"));
            }
            ("M115", _) => {
                machine
                    .say("FIRMWARE_NAME:Marlin 2.1.2 PROTOCOL_VERSION:1.0 EXTRUDER_COUNT:1\r\nCap:EEPROM:1");
                machine.say(&format!("Cap:EMERGENCY_PARSER:{}", u8::from(!machine.quirks.cannot_stop)));
            }
            ("M118", _) => machine.say(rest),
            ("M400", _) => self.wait = Some(Wait::Motion(0.0)),
            ("M410", _) => {
                if machine.quirks.cannot_stop {
                    self.quick_stop(machine);
                }
                self.wait = Some(Wait::Motion(0.0));
            }
            ("M2010", true) => machine.say("Firmware V2.2.2"),
            _ => {
                machine.say(&format!("echo:Unknown command: \"{command}\""));
                // Asking is the only way to tell a DexArm from any other Marlin.
                if name != "M2010" {
                    machine.complain(format!("{command:?} is unknown"));
                }
            }
        }
    }

    fn go(&mut self, mut to: Point, machine: &mut Machine) {
        if self.dexarm && !self.homed {
            return machine.say("Send M1112 or click HOME to initialize DexArm first before any motion.");
        }
        if !machine.reaches(to) {
            if self.dexarm {
                return machine.say("XY beyond limit.....");
            }
            // Soft endstops hold an axis back without a word.
            let [x, y, _] = machine.tool.destination();
            to = [x, y, to[2]];
        }
        if machine.tool.clock >= self.cleaning_until {
            machine.plan(to, self.modes.mm_per_s.unwrap());
        }
    }
}

impl Board for Marlin {
    fn receive(&mut self, byte: u8, machine: &mut Machine) {
        if machine.dead {
            return;
        }
        machine.buffer(byte, &mut self.ring);
        if !b"\r\n".contains(&byte) {
            return self.urgent.push(byte);
        }
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.urgent)).into_owned();
        let command =
            line.trim_start_matches(|letter: char| "N -".contains(letter) || letter.is_ascii_digit());
        if !machine.quirks.cannot_stop && (command.starts_with("M410") || command.starts_with("M112")) {
            machine.note_stop();
            if command.starts_with("M410") { self.quick_stop(machine) } else { self.alarm(machine) }
        }
    }

    fn run(&mut self, machine: &mut Machine) {
        let now = machine.tool.clock;
        while !machine.dead {
            while self.commands.len() < QUEUED_COMMANDS {
                match self.ring.pop_front() {
                    Some(b'\n' | b'\r') => self.end_line(machine),
                    Some(byte) => self.line.push(byte),
                    None => break,
                }
            }
            match self.wait {
                Some(Wait::Motion(seconds)) if machine.tool.is_idle() && now >= self.cleaning_until => {
                    self.wait = Some(Wait::Until(now + seconds));
                }
                Some(Wait::Until(end)) if now >= end => {
                    self.wait = None;
                    machine.say("ok");
                }
                None if self.commands.is_empty() => return,
                None if machine.tool.planned.len() < PLANNER_BLOCKS => {
                    let command = self.commands.pop_front().unwrap();
                    self.busy_at = now + BUSY_SECONDS;
                    self.execute(&command, machine);
                    if self.wait.is_none() && !machine.dead {
                        machine.say("ok");
                    }
                }
                _ if now >= self.busy_at => {
                    self.busy_at = now + BUSY_SECONDS;
                    machine.say("echo:busy: processing");
                }
                _ => return,
            }
        }
    }

    fn alarm(&mut self, machine: &mut Machine) {
        machine.abort();
        machine.say("Error:Printer halted. kill() called!");
        machine.dead = true;
    }
}
