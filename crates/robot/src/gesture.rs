//! Gestures as motion.

use std::time::Duration;

use screen::{Point, Shares};
use serde::{Deserialize, Serialize};

use crate::{Arm, Calibration, Error, Limits, Move, Position};

/// A quicker swipe lifts while it still moves, so that the page flings.
const FLING: Duration = Duration::from_millis(350);
/// How far a fling goes on as it lifts.
const FOLLOW_THROUGH_MM: f32 = 8.0;
/// Before a slower swipe lifts, so that the page stays where it is.
const COME_TO_REST: Duration = Duration::from_millis(120);
/// Between the two taps of a double tap, which must come within 300 ms.
const BOUNCE_MM: f32 = 1.2;
const DRAG_TIME: Duration = Duration::from_secs(1);
/// The share of its speed at which a rig travels until it has proved itself.
const SLOW: f32 = 0.25;

const PARKING_MM_PER_S: f32 = 30.0;

/// One gesture, on a screen of any size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Stroke {
    Tap(Point<Shares>),
    DoubleTap(Point<Shares>),
    LongPress(Point<Shares>),
    Swipe { from: Point<Shares>, to: Point<Shares>, milliseconds: u32 },
    Drag { from: Point<Shares>, to: Point<Shares> },
}

impl Stroke {
    /// Where it comes down, and where it lifts.
    pub fn ends(self) -> [Point<Shares>; 2] {
        match self {
            Self::Tap(at) | Self::DoubleTap(at) | Self::LongPress(at) => [at, at],
            Self::Swipe { from, to, .. } | Self::Drag { from, to } => [from, to],
        }
    }
}

/// How the stylus is handled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct Stylus {
    pub hover_mm: f32,
    pub depth_mm: f32,
    pub dwell_ms: u32,
    pub long_press_ms: u32,
    pub travel_mm_per_s: f32,
    pub press_mm_per_s: f32,
    /// Travel is slow until a run has passed. Presses never are, or each would be a long one.
    pub slow: bool,
}

impl Default for Stylus {
    fn default() -> Self {
        Self {
            hover_mm: 3.0,
            depth_mm: 0.5,
            dwell_ms: 50,
            long_press_ms: 900,
            travel_mm_per_s: 100.0,
            press_mm_per_s: 30.0,
            slow: true,
        }
    }
}

impl Stylus {
    /// The name and the range of a setting that is outside it.
    pub fn fault(&self) -> Option<(&'static str, f32, f32)> {
        let settings = [
            ("hover_mm", self.hover_mm, 1.5, 30.0),
            ("depth_mm", self.depth_mm, 0.1, 3.0),
            ("dwell_ms", self.dwell_ms as f32, 0.0, 400.0),
            ("long_press_ms", self.long_press_ms as f32, 400.0, 10_000.0),
            ("travel_mm_per_s", self.travel_mm_per_s, 5.0, 400.0),
            ("press_mm_per_s", self.press_mm_per_s, 2.0, 200.0),
        ];
        let outside = settings.into_iter().find(|(_, value, least, most)| !(*least..=*most).contains(value));
        outside.map(|(name, _, least, most)| (name, least, most))
    }

    /// From `park`, through `strokes`, and back. A dry run goes the same way, and stays at hover height.
    pub fn moves(
        &self,
        strokes: &[Stroke],
        calibration: &Calibration,
        park: Position,
        dry: bool,
    ) -> Vec<Move> {
        let (Some(first), Some(last)) = (strokes.first(), strokes.last()) else { return vec![] };
        let path = Path { stylus: self, calibration, dry };
        let (first, last) = (path.hover(first.ends()[0]), path.hover(path.lift(*last)));
        let high = |at: Position| path.travel(Position { z: park.z.max(first.z).max(last.z), ..at });
        let touches = strokes.iter().flat_map(|stroke| path.stroke(*stroke));
        let mut moves: Vec<_> = [high(park), high(first)]
            .into_iter()
            .chain(touches)
            .chain([high(last), high(park), path.travel(park)])
            .collect();
        moves.dedup();
        moves
    }
}

impl Limits {
    /// The smallest limits that contain `marks` and `park`, and reach down to `lowest_z`.
    pub fn around(marks: &[Position], park: Position, lowest_z: f32) -> Self {
        let bound = |pick: fn(f32, f32) -> f32| {
            marks.iter().fold(park, |a, b| Position::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)))
        };
        Self { least: Position { z: lowest_z, ..bound(f32::min) }, most: bound(f32::max), park }
    }
}

impl Arm {
    /// From wherever it was left, and straight up first.
    pub fn park(&self, Limits { least, most, park }: &Limits) -> Result<(), Error> {
        let at = self.position().unwrap_or(*park);
        if at.distance(*park) < 0.1 {
            return self.halt().map_or(Ok(()), Err);
        }
        let above = Position::new(at.x.max(least.x).min(most.x), at.y.max(least.y).min(most.y), park.z);
        self.perform(&[above, *park].map(|to| Move::To { to, mm_per_s: PARKING_MM_PER_S }))
    }
}

struct Path<'a> {
    stylus: &'a Stylus,
    calibration: &'a Calibration,
    dry: bool,
}

impl Path<'_> {
    fn stroke(&self, stroke: Stroke) -> Vec<Move> {
        let ([from, to], stylus) = (stroke.ends(), self.stylus);
        let dwell = |milliseconds: u32| Move::Dwell(Duration::from_millis(milliseconds.into()));
        let press = |height| Move::To { to: self.over(from, height), mm_per_s: stylus.press_mm_per_s };
        let speed = |time: Duration| {
            (self.length(from, to) / time.as_secs_f32()).max(2.0).min(stylus.travel_mm_per_s)
        };
        let slide = |time| Move::To { to: self.over(to, -stylus.depth_mm), mm_per_s: speed(time) };
        let mut lift_speed = stylus.press_mm_per_s;
        let on_glass = match stroke {
            Stroke::Tap(_) => vec![dwell(stylus.dwell_ms)],
            Stroke::DoubleTap(_) => {
                vec![
                    dwell(stylus.dwell_ms),
                    press(BOUNCE_MM),
                    press(-stylus.depth_mm),
                    dwell(stylus.dwell_ms),
                ]
            }
            Stroke::LongPress(_) => vec![dwell(stylus.long_press_ms)],
            Stroke::Drag { .. } => {
                vec![dwell(stylus.long_press_ms), slide(DRAG_TIME), Move::Dwell(COME_TO_REST)]
            }
            Stroke::Swipe { milliseconds, .. } => match Duration::from_millis(milliseconds.into()) {
                time if time < FLING => {
                    lift_speed = speed(time);
                    vec![slide(time)]
                }
                time => vec![slide(time), Move::Dwell(COME_TO_REST)],
            },
        };
        let lift = Move::To { to: self.hover(self.lift(stroke)), mm_per_s: lift_speed };
        [vec![self.travel(self.hover(from)), press(-stylus.depth_mm)], on_glass, vec![lift]].concat()
    }

    /// Where the stylus is back at hover height, which is always over the screen.
    fn lift(&self, stroke: Stroke) -> Point<Shares> {
        match stroke {
            Stroke::Swipe { from, to, milliseconds } if u128::from(milliseconds) < FLING.as_millis() => {
                let beyond = from.towards(to, 1.0 + FOLLOW_THROUGH_MM / self.length(from, to).max(1.0));
                Point::new(beyond.x.clamp(0.0, 1.0), beyond.y.clamp(0.0, 1.0))
            }
            _ => stroke.ends()[1],
        }
    }

    fn length(&self, from: Point<Shares>, to: Point<Shares>) -> f32 {
        self.hover(from).distance(self.hover(to))
    }

    fn hover(&self, at: Point<Shares>) -> Position {
        self.over(at, self.stylus.hover_mm)
    }

    fn over(&self, at: Point<Shares>, height_mm: f32) -> Position {
        let glass = self.calibration.robot_from_screen(at);
        Position { z: glass.z + if self.dry { self.stylus.hover_mm } else { height_mm }, ..glass }
    }

    fn travel(&self, to: Position) -> Move {
        Move::To { to, mm_per_s: self.stylus.travel_mm_per_s * if self.stylus.slow { SLOW } else { 1.0 } }
    }
}
