//! GRBL 1.1, after `protocol.c`, `system.c` and its interface documents.

use std::collections::VecDeque;

use super::Point;
use super::machine::{Board, Machine};
use super::tool::PEN_UP;
use super::words::{Modes, Words};

const HOME: Point = [85.0, 85.0, 30.0];
const WORK_OFFSET: Point = [31.0, -17.0, 9.0];
const LINE_BUFFER: usize = 80;
const PLANNER_BLOCKS: usize = 15;
const REPORTS_PER_OFFSET: u32 = 10;
/// The pen is down beyond this share of the servo's turn.
const PEN_THRESHOLD: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Ready,
    Homing,
    Locked,
    /// After a limit alarm, nothing but a reset is heard.
    Critical,
}

#[derive(Default)]
pub(super) struct Grbl {
    state: State,
    ring: VecDeque<u8>,
    line: Vec<u8>,
    modes: Modes,
    /// A line is answered when the motion has ended, and may then move the pen.
    syncing: Option<Option<f32>>,
    reports: u32,
}

impl Grbl {
    pub(super) fn boot(machine: &mut Machine) -> Self {
        Self::restart(!machine.quirks.no_homing, machine)
    }

    fn restart(locked: bool, machine: &mut Machine) -> Self {
        let mut grbl = Self { state: if locked { State::Locked } else { State::Ready }, ..Self::default() };
        grbl.modes.offset = if machine.quirks.work_offset { WORK_OFFSET } else { [0.0; 3] };
        if !machine.quirks.never_greets {
            machine.say("\r\nGrbl 1.1h ['$' for help]");
        }
        if locked {
            machine.say("[MSG:'$H'|'$X' to unlock]")
        } else {
            grbl.run_startup_line(machine)
        }
        grbl
    }

    fn run_startup_line(&mut self, machine: &mut Machine) {
        if machine.quirks.leftover_modes {
            (self.modes.inches, self.modes.relative) = (true, true);
            machine.say(">G20G91:ok");
        }
    }

    fn reset(&mut self, machine: &mut Machine) {
        let moving = !machine.tool.is_idle() && !machine.tool.held;
        if moving {
            machine.note_stop();
            machine.say(if self.state == State::Homing { "ALARM:6" } else { "ALARM:3" });
        }
        machine.abort();
        *self = Self::restart(moving || self.state != State::Ready, machine);
    }

    fn trip(&mut self, alarm: &str, machine: &mut Machine) {
        machine.abort();
        machine.say(alarm);
        machine.say("[MSG:Reset to continue]");
        self.state = State::Critical;
    }

    fn report(&mut self, machine: &mut Machine) {
        let state = match self.state {
            State::Homing | State::Critical => return,
            State::Locked => "Alarm",
            State::Ready if machine.tool.held => "Hold:0",
            State::Ready if machine.tool.is_idle() => "Idle",
            State::Ready => "Run",
        };
        let text = |place: Point| match machine.quirks.inches {
            true => place.map(|mm| format!("{:.4}", mm / 25.4)).join(","),
            false => place.map(|mm| format!("{mm:.3}")).join(","),
        };
        let (at, offset) = (machine.believed(machine.tool.at), self.modes.offset);
        let place = match machine.quirks.work_offset {
            true => format!("WPos:{}", text(std::array::from_fn(|axis| at[axis] - offset[axis]))),
            false => format!("MPos:{}", text(at)),
        };
        let due = self.reports.is_multiple_of(REPORTS_PER_OFFSET);
        let offset = if due { format!("|WCO:{}", text(offset)) } else { String::new() };
        self.reports += 1;
        machine.say(&format!("<{state}|{place}|FS:0,0{offset}>"));
    }

    /// Fails with the number of the error.
    fn execute(&mut self, line: &str, machine: &mut Machine) -> Result<(), u8> {
        let quirks = machine.quirks;
        match line {
            "" => {}
            "$$" | "$H" if !machine.tool.is_idle() => return Err(8),
            "$$" => [
                (0, 10),
                (13, quirks.inches.into()),
                (22, (!quirks.no_homing).into()),
                (32, quirks.laser.into()),
                (30, full_speed(machine)),
                (130, 1),
            ]
            .iter()
            .for_each(|(setting, value): &(u8, u16)| machine.say(&format!("${setting}={value}"))),
            "$X" if quirks.must_home && self.state == State::Locked => return Err(46),
            "$X" => self.state = State::Ready,
            "$H" if quirks.no_homing => return Err(5),
            "$H" => {
                machine.plan_homing(HOME);
                (self.state, self.syncing) = (State::Homing, Some(None));
            }
            _ if line.starts_with('$') => return Err(3),
            _ if self.state == State::Locked => return Err(9),
            _ => return self.execute_gcode(&Words::parse(line).ok_or(2)?, machine),
        }
        Ok(())
    }

    fn execute_gcode(&mut self, words: &Words, machine: &mut Machine) -> Result<(), u8> {
        let known = |&(letter, number): &(char, f32)| match letter {
            'G' => [1.0, 4.0, 20.0, 21.0, 53.0, 90.0, 91.0, 92.0, 94.0].contains(&number),
            'M' => number == 3.0,
            'Z' => machine.tool.pen.is_none(),
            _ => "XYFPS".contains(letter),
        };
        if !words.0.iter().all(known) {
            return Err(20);
        }
        self.modes.note(words);
        let from = machine.believed(machine.tool.destination());
        if words.has('M', 3) {
            // S0 stops the pulses.
            let turn =
                Some(words.get('S').ok_or(28)? / f32::from(full_speed(machine))).filter(|&turn| turn > 0.0);
            self.syncing = Some(turn.map(|turn| if turn > PEN_THRESHOLD { 0.0 } else { PEN_UP }));
        } else if words.has('G', 4) {
            machine.pause(words.get('P').ok_or(28)?);
            self.syncing = Some(None);
        } else if words.has('G', 92) {
            self.modes.rename(words, from);
            self.reports = 0;
        } else if words.has('G', 1) {
            let speed = self.modes.mm_per_s.filter(|&speed| speed > 0.0).ok_or(22)?;
            let to = machine.truly(self.modes.target(words, from));
            if machine.reaches(to) { machine.plan(to, speed) } else { self.trip("ALARM:2", machine) }
        } else if words.axes() != [None; 3] {
            return Err(31);
        }
        Ok(())
    }

    fn end_line(&mut self, machine: &mut Machine) {
        let whole = String::from_utf8(std::mem::take(&mut self.line)).unwrap();
        let line = whole.split(';').next().unwrap().replace(|letter| letter <= ' ', "").to_uppercase();
        // GRBL leaves comments out of the count, but senders do not.
        match if whole.len() < LINE_BUFFER { self.execute(&line, machine) } else { Err(11) } {
            Ok(()) if self.syncing.is_some() || self.state == State::Critical => {}
            Ok(()) => machine.say("ok"),
            Err(number) => {
                machine.say(&format!("error:{number}"));
                machine.complain(format!("error {number} for {whole:?}"));
            }
        }
    }
}

fn full_speed(machine: &Machine) -> u16 {
    if machine.quirks.wide_servo { 1000 } else { 180 }
}

impl Board for Grbl {
    fn receive(&mut self, byte: u8, machine: &mut Machine) {
        match byte {
            b'?' => self.report(machine),
            b'!' if self.state == State::Ready => {
                machine.note_stop();
                machine.tool.hold();
            }
            b'!' => {}
            b'~' => machine.tool.held = false,
            0x18 => self.reset(machine),
            0x80.. => machine.complain(format!("the real-time command {byte:#x}")),
            _ => machine.buffer(byte, &mut self.ring),
        }
    }

    fn run(&mut self, machine: &mut Machine) {
        while self.state != State::Critical
            && !machine.tool.held
            && machine.tool.planned.len() < PLANNER_BLOCKS
        {
            if let Some(pen) = self.syncing {
                if !machine.tool.is_idle() {
                    return;
                }
                self.syncing = None;
                machine.tool.pen = machine.tool.pen.map(|now| pen.unwrap_or(now));
                if self.state == State::Homing {
                    (self.state, machine.zero) = (State::Ready, [0.0; 3]);
                    self.run_startup_line(machine);
                }
                machine.say("ok");
            }
            match self.ring.pop_front() {
                Some(b'\n' | b'\r') => self.end_line(machine),
                Some(byte) => self.line.push(byte),
                None => return,
            }
        }
    }

    fn alarm(&mut self, machine: &mut Machine) {
        self.trip("ALARM:1", machine);
    }
}
