//! Places, moves, and the box that they must stay in.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Error;

const SPEEDS_MM_PER_S: RangeInclusive<f32> = 0.1..=1000.0;
const MAX_DWELL: Duration = Duration::from_secs(60);
/// Beyond any desk, and short enough for every firmware's line.
const MAX_DISTANCE_MM: f32 = 9999.0;

/// Where the stylus is, in the arm's millimetres. Z is up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 3]", into = "[f32; 3]")]
pub struct Position {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Position {
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    pub fn distance(self, other: Self) -> f32 {
        self.sideways(other).hypot(self.z - other.z)
    }

    /// The distance as seen from above.
    pub(crate) fn sideways(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    pub(crate) fn shifted(self, [x, y, z]: [f32; 3]) -> Self {
        Self::new(self.x + x, self.y + y, self.z + z)
    }

    fn is_between(self, least: Self, most: Self) -> bool {
        (least.x..=most.x).contains(&self.x)
            && (least.y..=most.y).contains(&self.y)
            && (least.z..=most.z).contains(&self.z)
    }
}

impl From<[f32; 3]> for Position {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Position> for [f32; 3] {
    fn from(Position { x, y, z }: Position) -> Self {
        [x, y, z]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "X {:.1} Y {:.1} Z {:.1}", self.x, self.y, self.z)
    }
}

/// `To` goes in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    To { to: Position, mm_per_s: f32 },
    Dwell(Duration),
}

impl Move {
    pub(crate) fn target(&self) -> Option<Position> {
        match *self {
            Self::To { to, .. } => Some(to),
            Self::Dwell(_) => None,
        }
    }
}

/// The work area. It is a box, so a straight line between two places in it never leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// Its `z` is the lowest that the stylus may go.
    pub least: Position,
    pub most: Position,
    /// Where the arm waits, out of the camera's view.
    pub park: Position,
}

impl Limits {
    pub fn check(&self, moves: &[Move]) -> Result<(), Error> {
        let near = |corner: Position| <[f32; 3]>::from(corner).iter().all(|mm| mm.abs() <= MAX_DISTANCE_MM);
        if !(near(self.least) && near(self.most) && self.park.is_between(self.least, self.most)) {
            return Err(Error::BadLimits);
        }
        moves.iter().try_for_each(|step| match *step {
            Move::To { to, .. } if !to.is_between(self.least, self.most) => Err(Error::OutOfReach(to)),
            Move::To { mm_per_s, .. } if !SPEEDS_MM_PER_S.contains(&mm_per_s) => {
                Err(Error::BadSpeed(mm_per_s))
            }
            Move::Dwell(time) if time > MAX_DWELL => Err(Error::LongDwell),
            _ => Ok(()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits {
        least: Position::new(0.0, 0.0, -2.0),
        most: Position::new(100.0, 50.0, 20.0),
        park: Position::new(0.0, 0.0, 20.0),
    };

    #[test]
    fn only_sensible_moves_inside_the_box_pass() {
        let check = |to: [f32; 3], mm_per_s| LIMITS.check(&[Move::To { to: to.into(), mm_per_s }]);
        assert_eq!(check([100.0, 50.0, -2.0], 50.0), Ok(()));
        for to in [[100.1, 0.0, 0.0], [0.0, -0.1, 0.0], [0.0, 0.0, -2.01], [f32::NAN, 0.0, 0.0]] {
            assert!(matches!(check(to, 50.0), Err(Error::OutOfReach(_))), "{to:?}");
        }
        for speed in [0.0, -5.0, 1e6, f32::NAN] {
            assert!(matches!(check([0.0; 3], speed), Err(Error::BadSpeed(_))), "{speed}");
        }
        assert_eq!(LIMITS.check(&[Move::Dwell(Duration::MAX)]), Err(Error::LongDwell));
    }

    #[test]
    fn unsound_limits_pass_nothing() {
        for limits in [
            Limits { least: LIMITS.most, most: LIMITS.least, ..LIMITS },
            Limits { park: Position::new(0.0, 0.0, 21.0), ..LIMITS },
            Limits { least: Position::new(0.0, 0.0, f32::NEG_INFINITY), ..LIMITS },
            Limits { most: Position::new(f32::NAN, 50.0, 20.0), ..LIMITS },
        ] {
            assert_eq!(limits.check(&[]), Err(Error::BadLimits), "{limits:?}");
        }
    }
}
