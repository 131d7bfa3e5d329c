//! The Dobot Magician, after the maker's `ProtocolID.h` and its list of alarms.

use std::collections::VecDeque;

use super::Point;
use super::machine::{Board, Machine};

const HOME: Point = [115.0, 85.0, 30.0];
const WRIST_DEGREES: f32 = 12.5;
const QUEUED_COMMANDS: usize = 32;

const ALARM_RESET: u128 = 1;
const ALARM_PLAN_LIMIT: u128 = 1 << 0x12;
const ALARM_JOINT_LIMIT: u128 = 1 << 0x40;

#[derive(Default)]
pub(super) struct Dobot {
    input: Vec<u8>,
    /// Each is an index, an id and parameters.
    queue: VecDeque<(u64, u8, Vec<u8>)>,
    running: bool,
    given: u64,
    begun: u64,
    done: u64,
    alarms: u128,
    mm_per_s: f32,
    percent: f32,
}

impl Dobot {
    pub(super) fn boot(_: &mut Machine) -> Self {
        Self { running: true, alarms: ALARM_RESET, mm_per_s: 200.0, percent: 50.0, ..Self::default() }
    }

    /// The parameters of the answer, or None for a frame that it does not know.
    fn answer(&mut self, id: u8, control: u8, parameters: &[u8], machine: &mut Machine) -> Option<Vec<u8>> {
        match (id, control, parameters.len()) {
            (10, 0, 0) => {
                let [x, y, z] = machine.tool.at;
                return Some([x, y, z, WRIST_DEGREES, 0.0, 45.0, 45.0, 0.0].map(f32::to_le_bytes).concat());
            }
            (20, 0, 0) => return Some(self.alarms.to_le_bytes().into()),
            (246, 0, 0) => return Some(self.done.to_le_bytes().into()),
            (31, 3, 4) | (81, 3, 16) | (83, 3, 8) | (84, 3, 17) | (110, 3, 4) => {
                if self.queue.len() == QUEUED_COMMANDS {
                    return None;
                }
                self.given += 1;
                self.queue.push_back((self.given, id, parameters.into()));
                return Some(self.given.to_le_bytes().into());
            }
            (20, 1, 0) => self.alarms = 0,
            (240, 1, 0) => self.running = true,
            (242, 1, 0) => {
                machine.note_stop();
                machine.abort();
                self.running = false;
            }
            (245, 1, 0) => self.queue.clear(),
            _ => return None,
        }
        Some(vec![])
    }

    fn begin(&mut self, id: u8, parameters: &[u8], machine: &mut Machine) {
        let float = |at: usize| f32::from_le_bytes(parameters[at..at + 4].try_into().unwrap());
        match id {
            81 => self.mm_per_s = float(0),
            83 => self.percent = float(0),
            110 => machine.pause(u32::from_le_bytes(parameters.try_into().unwrap()) as f32 / 1000.0),
            // While an alarm is set, a move counts as done and is not made.
            _ if self.alarms != 0 => {}
            31 => machine.plan_homing(HOME),
            _ if parameters[0] != 2 => machine.complain("a move that is not a straight line"),
            _ if float(13) != WRIST_DEGREES => machine.complain("a move that turns the wrist"),
            _ => match [float(1), float(5), float(9)] {
                to if machine.reaches(to) => machine.plan(to, self.mm_per_s * self.percent / 100.0),
                _ => self.alarms |= ALARM_PLAN_LIMIT,
            },
        }
    }
}

impl Board for Dobot {
    fn receive(&mut self, byte: u8, machine: &mut Machine) {
        if self.input.len() < 2 && byte != 0xAA {
            self.input.clear();
            return machine.complain("a byte outside any frame");
        }
        self.input.push(byte);
        if self.input.get(2).is_none_or(|&length| self.input.len() < usize::from(length) + 4) {
            return;
        }
        let frame = std::mem::take(&mut self.input);
        let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 256;
        let ([id, control, parameters @ .., _], 0) = (&frame[3..], sum(&frame[3..])) else {
            return machine.complain(format!("the damaged frame {frame:x?}"));
        };
        let Some(answer) = self.answer(*id, *control, parameters, machine) else {
            return machine.complain(format!("the frame {frame:x?} is unknown, or the queue is full"));
        };
        let payload = [vec![*id, *control], answer].concat();
        machine.output.extend([0xAA, 0xAA, payload.len() as u8].iter().chain(&payload));
        machine.output.push((256 - sum(&payload)) as u8);
    }

    fn run(&mut self, machine: &mut Machine) {
        while self.running && machine.tool.is_idle() {
            self.done = self.begun;
            let Some((index, id, parameters)) = self.queue.pop_front() else { return };
            self.begun = index;
            self.begin(id, &parameters, machine);
        }
    }

    fn alarm(&mut self, machine: &mut Machine) {
        machine.abort();
        self.alarms |= ALARM_JOINT_LIMIT;
    }
}
