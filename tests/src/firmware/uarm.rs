//! The uArm Swift Pro's firmware 4, after `uarm_protocol.c`, `serial.c` and `motion_control.c`.

use std::collections::VecDeque;

use super::machine::{Board, Machine};
use super::words::Words;
use super::{Point, distance};

const COMMAND_BUFFER: usize = 50;
const QUEUED_COMMANDS: usize = 20;
const MAX_FEED: f32 = 100.0;
/// The planner's "millimetre", in which the feed is.
const STEPS_PER_UNIT: f32 = 6400.0;
const STEPS_PER_DEGREE: f32 = 32.0 / 1.8 * 4.5;
/// A move is planned in small pieces, and nothing is read until the last of them fit the planner.
const PLANNED_AHEAD_MM: f32 = 5.0;
const ENCODER_ERROR: Point = [0.4, -0.5, 0.3];

#[derive(Default)]
pub(super) struct Uarm {
    ring: VecDeque<u8>,
    line: Vec<u8>,
    /// Each with the start of its answer. A soft reset does not empty this.
    commands: VecDeque<(String, String)>,
    /// They are held back until the arm is idle.
    answers: Vec<String>,
    locked: bool,
}

impl Uarm {
    pub(super) fn boot(machine: &mut Machine) -> Self {
        machine.say("device name : SwiftPro\r\n@1\r\n@5 V1");
        Self::default()
    }

    fn reset(&mut self, machine: &mut Machine) {
        machine.note_stop();
        if !machine.tool.is_idle() {
            self.locked = true;
            machine.say("ALARM: Abort during cycle\r\n['$H'|'$X' to unlock]");
        }
        machine.abort();
        self.ring.clear();
        self.line.clear();
    }

    fn end_line(&mut self, machine: &mut Machine) {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).replace(' ', "");
        let command =
            line.strip_prefix('#').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        let (tag, command) = match command {
            Some(command) => (format!("${} ", &line[1..line.len() - command.len()]), command),
            None if line == "$X" => {
                self.locked = false;
                return machine.say("ok");
            }
            None if line.starts_with(['G', 'M', 'P', 'S']) => (String::new(), line.as_str()),
            None => return,
        };
        if command.len() >= COMMAND_BUFFER {
            machine.complain(format!("{line:?} is too long"));
        } else if command.starts_with(['P', 'S']) {
            let answer = self.execute(command, machine);
            machine.say(&(tag + &answer));
        } else if self.commands.len() < QUEUED_COMMANDS {
            self.commands.push_back((tag, command.into()));
        } else {
            machine.say("E23 buffer full");
            machine.complain("the queue overflowed");
        }
    }

    fn execute(&mut self, command: &str, machine: &mut Machine) -> String {
        let words = Words::parse(command).filter(|words| words.0.iter().all(|word| "GXYZF".contains(word.0)));
        match (command, words) {
            ("P2203", _) => format!("ok V{}", if machine.quirks.cannot_stop { "3.2.0" } else { "4.9.0" }),
            ("P2220", _) => {
                let [x, y, z] = std::array::from_fn(|axis| machine.tool.at[axis] + ENCODER_ERROR[axis]);
                format!("ok X{x:.4} Y{y:.4} Z{z:.4}")
            }
            ("P2234", _) => format!("ok V{}", u8::from(!machine.dead)),
            ("M17", _) => "ok".into(),
            (_, Some(words)) if words.has('G', 1) => {
                let ([Some(x), Some(y), Some(z)], Some(feed @ 0.01..)) = (words.axes(), words.get('F'))
                else {
                    machine.complain(format!("{command:?} is incomplete"));
                    return "E21".into();
                };
                if !machine.reaches([x, y, z]) {
                    return "E22".into();
                }
                if !machine.dead && !self.locked {
                    let (from, to) = (machine.tool.destination(), [x, y, z]);
                    let minutes =
                        distance(steps(from), steps(to)) / STEPS_PER_UNIT / feed.clamp(1.0, MAX_FEED);
                    machine.plan(to, (distance(from, to) / (60.0 * minutes)).max(1.0));
                }
                "ok".into()
            }
            _ => {
                machine.complain(format!("{command:?} is unknown"));
                "E20".into()
            }
        }
    }
}

/// Of the three motors. The elbow is where the circles around the shoulder and the wrist meet.
fn steps([x, y, z]: Point) -> Point {
    let (lower, upper) = (142.07f32, 158.81f32);
    let wrist = [x.hypot(y) - 56.65 - 13.2, z + 74.55 - 107.4];
    let span = wrist[0].hypot(wrist[1]);
    let along = (lower * lower - upper * upper + span * span) / (2.0 * span);
    let across = (lower * lower - along * along).max(0.0).sqrt();
    let elbow =
        [along * wrist[0] - across * wrist[1], along * wrist[1] + across * wrist[0]].map(|mm| mm / span);
    let angles = [elbow[1].atan2(elbow[0]), (elbow[1] - wrist[1]).atan2(wrist[0] - elbow[0]), y.atan2(x)];
    angles.map(|angle| angle.to_degrees() * STEPS_PER_DEGREE)
}

impl Board for Uarm {
    fn receive(&mut self, byte: u8, machine: &mut Machine) {
        match byte {
            0x18 => self.reset(machine),
            b'?' => machine.say("<Idle,MPos:0.000,0.000,0.000,WPos:0.000,0.000,0.000>"),
            b'!' | b'~' | b'@' => machine.complain(format!("the real-time command {}", byte as char)),
            _ => machine.buffer(byte, &mut self.ring),
        }
    }

    fn run(&mut self, machine: &mut Machine) {
        while distance(machine.tool.at, machine.tool.destination()) <= PLANNED_AHEAD_MM {
            if let Some((tag, command)) = self.commands.pop_front() {
                let answer = self.execute(&command, machine);
                self.answers.push(tag + &answer);
                continue;
            }
            if machine.tool.is_idle() && !self.locked {
                self.answers.drain(..).for_each(|answer| machine.say(&answer));
            }
            match self.ring.pop_front() {
                Some(b'\n' | b'\r') => self.end_line(machine),
                Some(byte) => self.line.push(byte),
                None => return,
            }
        }
    }

    /// The motors' supply fails, while the board lives on from USB.
    fn alarm(&mut self, machine: &mut Machine) {
        machine.abort();
        machine.say("@5 V0");
        machine.dead = true;
    }
}
