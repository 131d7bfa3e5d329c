//! What every board is wired to: the tool, the serial output, and the record of what it was sent.

use std::collections::VecDeque;
use std::time::Instant;

use super::tool::Block;
use super::{Point, Quirks, Tool};

const REACH: [Point; 2] = [[-1.0, -1.0, -10.0], [300.0, 320.0, 80.0]];
const HOMING_MM_PER_S: f32 = 500.0;
const SLUGGISH_MM_PER_S: f32 = 10.0;

pub(super) trait Board: Send {
    /// The receive interrupt.
    fn receive(&mut self, byte: u8, machine: &mut Machine);
    /// The main loop, for as long as it has something to do.
    fn run(&mut self, machine: &mut Machine);
    fn alarm(&mut self, machine: &mut Machine);
}

pub(super) struct Machine {
    pub tool: Tool,
    pub quirks: Quirks,
    /// The true place of what a board without encoders takes for zero.
    pub zero: Point,
    /// Only switching it off and on will help.
    pub dead: bool,
    pub output: Vec<u8>,
    pub complaints: Vec<String>,
    pub stops: Vec<Instant>,
    pub received: usize,
    obstacle: Obstacle,
}

#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    None,
    AtNextTravel,
    At([f32; 2]),
}

impl Machine {
    pub(super) fn new(tool: Tool, quirks: Quirks) -> Self {
        let (output, complaints, stops) = Default::default();
        Self {
            zero: tool.at,
            tool,
            quirks,
            dead: false,
            output,
            complaints,
            stops,
            received: 0,
            obstacle: Obstacle::None,
        }
    }

    pub(super) fn say(&mut self, line: &str) {
        self.output.extend(line.bytes().chain(*b"\r\n"));
    }

    pub(super) fn complain(&mut self, what: impl Into<String>) {
        self.complaints.push(what.into());
    }

    pub(super) fn note_stop(&mut self) {
        self.stops.push(Instant::now());
    }

    /// Into a ring of 128 bytes, of which one is always empty.
    pub(super) fn buffer(&mut self, byte: u8, ring: &mut VecDeque<u8>) {
        if ring.len() < 127 { ring.push_back(byte) } else { self.complain("the receive buffer overflowed") }
    }

    /// Where a board without encoders believes `place` to be.
    pub(super) fn believed(&self, place: Point) -> Point {
        std::array::from_fn(|axis| place[axis] - self.zero[axis])
    }

    pub(super) fn truly(&self, believed: Point) -> Point {
        std::array::from_fn(|axis| believed[axis] + self.zero[axis])
    }

    pub(super) fn reaches(&mut self, to: Point) -> bool {
        let over = |[x, y]: [f32; 2]| (x - to[0]).hypot(y - to[1]) < 1.0;
        let [x, y, _] = self.tool.destination();
        if self.obstacle == Obstacle::AtNextTravel && !over([x, y]) {
            self.obstacle = Obstacle::At([to[0], to[1]]);
        }
        (0..3).all(|axis| (REACH[0][axis]..=REACH[1][axis]).contains(&to[axis]))
            && !matches!(self.obstacle, Obstacle::At(place) if over(place))
    }

    pub(super) fn plan(&mut self, to: Point, mm_per_s: f32) {
        let mm_per_s = if self.quirks.sluggish { mm_per_s.min(SLUGGISH_MM_PER_S) } else { mm_per_s };
        self.tool.planned.push_back(Block::Line { to, mm_per_s });
    }

    pub(super) fn pause(&mut self, seconds: f32) {
        self.tool.planned.push_back(Block::Pause { seconds });
    }

    /// Clear of the table first, and then to `home`.
    pub(super) fn plan_homing(&mut self, home: Point) {
        let ([x, y, _], top) = (self.tool.destination(), REACH[1][2] / 2.0);
        let way = [[x, y, top], [home[0], home[1], top], home];
        self.tool.planned.extend(way.map(|to| Block::Line { to, mm_per_s: HOMING_MM_PER_S }));
    }

    /// As on any reset: the motors stop. A servo loses its pulses, and so does not lift the pen.
    pub(super) fn abort(&mut self) {
        self.tool.abort();
    }

    pub(super) fn cut_power(&mut self) {
        self.abort();
        (self.zero, self.dead) = (self.tool.at, false);
    }

    pub(super) fn refuse_next_travel(&mut self) {
        self.obstacle = Obstacle::AtNextTravel;
    }

    /// Returns whether the board needs restarting too.
    pub(super) fn fix(&mut self) -> bool {
        self.obstacle = Obstacle::None;
        self.dead
    }

    pub(super) fn carry_to(&mut self, [x, y, z]: Point) {
        let believed = self.believed(self.tool.at);
        self.tool.at = [x, y, if self.tool.pen.is_some() { self.tool.at[2] } else { z }];
        self.tool.mark();
        self.zero = std::array::from_fn(|axis| self.tool.at[axis] - believed[axis]);
    }
}
