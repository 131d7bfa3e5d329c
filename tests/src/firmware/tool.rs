//! The stylus as it truly moves. It keeps to each move's speed, with no acceleration.

use std::collections::VecDeque;

/// X, Y and Z in millimetres.
pub type Point = [f32; 3];

pub(super) const PEN_UP: f32 = 5.0;
const PEN_MM_PER_S: f32 = 50.0;

pub fn distance(from: Point, to: Point) -> f32 {
    (0..3).map(|axis| (to[axis] - from[axis]).powi(2)).sum::<f32>().sqrt()
}

fn between(from: Point, to: Point, share: f32) -> Point {
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// One touch of the glass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub down: Point,
    /// Where it left the glass, or is now.
    pub up: Point,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Block {
    Line { to: Point, mm_per_s: f32 },
    Pause { seconds: f32 },
}

#[derive(Clone, Debug)]
pub struct Tool {
    pub at: Point,
    /// Where each move ended or was cut short. The tool went straight from each to the next.
    pub path: Vec<Point>,
    pub presses: Vec<Press>,
    pub(super) planned: VecDeque<Block>,
    pub(super) held: bool,
    /// The height that a pen servo is heading for. It swings whatever the motors do.
    pub(super) pen: Option<f32>,
    /// In seconds.
    pub(super) clock: f32,
}

impl Tool {
    pub(super) fn new([x, y, z]: Point, has_pen: bool) -> Self {
        let pen = has_pen.then_some(PEN_UP);
        let at = [x, y, pen.unwrap_or(z)];
        Self { at, path: vec![at], presses: vec![], planned: VecDeque::new(), held: false, pen, clock: 0.0 }
    }

    pub fn is_moving(&self) -> bool {
        (!self.held && !self.planned.is_empty()) || self.pen.is_some_and(|z| z != self.at[2])
    }

    pub(super) fn is_idle(&self) -> bool {
        self.planned.is_empty()
    }

    /// Where it will be when all that is planned is done.
    pub(super) fn destination(&self) -> Point {
        let end = |block: &Block| if let Block::Line { to, .. } = *block { Some(to) } else { None };
        self.planned.iter().rev().find_map(end).unwrap_or(self.at)
    }

    pub(super) fn hold(&mut self) {
        self.held = true;
        self.mark();
    }

    pub(super) fn abort(&mut self) {
        self.planned.clear();
        self.held = false;
        self.mark();
    }

    pub(super) fn advance(&mut self, mut seconds: f32) {
        self.clock += seconds;
        if let Some(z) = self.pen.filter(|&z| z != self.at[2]) {
            let [x, y, now] = self.at;
            self.go([x, y, z.clamp(now - PEN_MM_PER_S * seconds, now + PEN_MM_PER_S * seconds)], 0.0);
        }
        while let (false, Some(&block)) = (self.held, self.planned.front()) {
            let (to, needed) = match block {
                Block::Line { to: [x, y, z], mm_per_s } => {
                    let to = [x, y, if self.pen.is_some() { self.at[2] } else { z }];
                    (to, distance(self.at, to) / mm_per_s)
                }
                Block::Pause { seconds } => (self.at, seconds),
            };
            if needed > seconds {
                if let Block::Pause { seconds: left } = &mut self.planned[0] {
                    *left -= seconds;
                }
                return self.go(between(self.at, to, seconds / needed), seconds);
            }
            self.go(to, needed);
            self.planned.pop_front();
            self.mark();
            seconds -= needed;
        }
        self.go(self.at, seconds);
    }

    fn go(&mut self, to: Point, seconds: f32) {
        let from = std::mem::replace(&mut self.at, to);
        let crossing = || between(from, to, from[2] / (from[2] - to[2]));
        match (from[2] <= 0.0, to[2] <= 0.0, self.presses.last_mut()) {
            (false, true, _) => self.presses.push(Press { down: crossing(), up: to, seconds: 0.0 }),
            (true, true, Some(press)) => (press.up, press.seconds) = (to, press.seconds + seconds),
            (true, false, Some(press)) => press.up = crossing(),
            _ => {}
        }
    }

    pub(super) fn mark(&mut self) {
        if self.path.last() != Some(&self.at) {
            self.path.push(self.at);
        }
    }
}
