//! A board between its cable and its arm, and the faults that befall the three.

use std::time::Duration;

use super::cable::Cable;
use super::machine::{Board, Machine};
use super::{Fault, Model, Quirks, START, Tool, dobot, grbl, marlin, uarm};

/// How long a board is deaf after the power comes on.
const BOOT_SECONDS: f32 = 0.3;
const NOISE: &[u8] = b"\xfe\x80o\x03\xf8\n";

pub(super) struct Bench {
    model: Model,
    pub machine: Machine,
    /// None while it boots.
    pub board: Option<Box<dyn Board>>,
    boots_at: f32,
    /// The fault that lies on the cable.
    line_fault: Option<Fault>,
    pub quiet_ticks: u64,
    pub ended: bool,
}

impl Bench {
    pub(super) fn new(model: Model, quirks: Quirks) -> Self {
        let machine = Machine::new(Tool::new(START, model == Model::GrblServo), quirks);
        Self {
            model,
            machine,
            board: None,
            boots_at: BOOT_SECONDS,
            line_fault: None,
            quiet_ticks: 0,
            ended: false,
        }
    }

    pub(super) fn inject(&mut self, fault: Fault) {
        match (fault, &mut self.board) {
            (Fault::Alarm, Some(board)) => board.alarm(&mut self.machine),
            (Fault::Alarm, None) => {}
            (Fault::Reset, _) => self.restart(),
            (Fault::Garbage, _) => self.machine.output.extend(NOISE),
            (Fault::Refuse, _) => self.machine.refuse_next_travel(),
            (Fault::Corrupt | Fault::Lose | Fault::Silence | Fault::Unplug, _) => {
                self.line_fault = Some(fault)
            }
        }
    }

    pub(super) fn fix(&mut self) {
        self.line_fault = None;
        if self.machine.fix() {
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.machine.cut_power();
        (self.board, self.boots_at) = (None, self.machine.tool.clock + BOOT_SECONDS);
    }

    pub(super) fn tick(&mut self, elapsed: Duration, mut bytes: Vec<u8>, cable: &mut Cable) {
        let machine = &mut self.machine;
        machine.tool.advance(elapsed.as_secs_f32());
        machine.received += bytes.len();
        self.quiet_ticks += u64::from(bytes.is_empty());
        // Anything shorter is no command, only a request for a report.
        match (self.line_fault, bytes.len()) {
            (Some(Fault::Lose), 4..) => (bytes, self.line_fault) = (vec![], None),
            (Some(Fault::Corrupt), length @ 4..) => (bytes[length / 2], self.line_fault) = (b'Q', None),
            _ => {}
        }
        if self.board.is_none() && machine.tool.clock >= self.boots_at {
            (self.board, bytes) = (Some(boot(self.model, machine)), vec![]);
        }
        if let Some(board) = &mut self.board {
            // A board works through what it has while the next byte is still on its way.
            board.run(machine);
            for byte in bytes {
                board.receive(byte, machine);
                board.run(machine);
            }
        }
        let output = std::mem::take(&mut machine.output);
        cable.plug(self.line_fault != Some(Fault::Unplug));
        if self.line_fault != Some(Fault::Silence) {
            cable.write(&output);
        }
    }
}

fn boot(model: Model, machine: &mut Machine) -> Box<dyn Board> {
    match model {
        Model::Grbl | Model::GrblServo => Box::new(grbl::Grbl::boot(machine)),
        Model::Marlin | Model::Dexarm => Box::new(marlin::Marlin::boot(machine, model == Model::Dexarm)),
        Model::Uarm => Box::new(uarm::Uarm::boot(machine)),
        Model::Dobot => Box::new(dobot::Dobot::boot(machine)),
    }
}
