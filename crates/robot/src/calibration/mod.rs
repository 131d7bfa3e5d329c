//! Where the screen lies for the arm: a tilted plane, fitted to points that the stylus has touched.

mod probe;

use screen::{Point, Shares, least_squares};
use serde::{Deserialize, Serialize};

pub use self::probe::probe;
use crate::{Error, Position};

const MIN_POINTS: usize = 5;
/// A key is about 6 mm wide.
const WORST_MM: f32 = 1.5;
const WORST_HEIGHT_MM: f32 = 0.8;
/// Of the screen, across the line that the points lie nearest to.
const MIN_SPREAD: f32 = 0.08;
const SIDES_MM: std::ops::RangeInclusive<f32> = 20.0..=600.0;
/// As sines: 3 and 6 degrees.
const MAX_SKEW: f32 = 0.052;
const MAX_TILT: f32 = 0.105;

/// A point of the screen, and where the arm was when the stylus touched it.
pub type Contact = (Point<Shares>, Position);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    top_left: Position,
    top_right: Position,
    bottom_left: Position,
    /// How far each point was from a fit to the others alone: at worst, and on average.
    pub worst_mm: f32,
    pub mean_mm: f32,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CalibrationError {
    #[error(transparent)]
    Arm(#[from] Error),
    #[error(
        "a fit takes {MIN_POINTS} points, so that each can be checked against the others. Touch the rest"
    )]
    TooFew,
    #[error(
        "the points lie in a line, which does not tell where the rest of the screen is. Take points near all four corners"
    )]
    InALine,
    #[error(
        "a point is {0:.1} mm from where the others put it, and {WORST_MM} mm is the most. Fasten the phone and the stylus, and calibrate again"
    )]
    Scattered(f32),
    #[error(
        "a point is {0:.1} mm above or below the plane of the others. Bring the stylus down until it only just touches, and calibrate again"
    )]
    Uneven(f32),
    #[error(
        "these points do not make a level, square screen of a phone's size. Lay the phone flat, check the display's corners and the arm's steps per millimetre, and calibrate again"
    )]
    NoScreen,
    #[error(
        "the phone felt nothing down to the lowest Z. Wake it, check that the stylus is conductive and grounded, and teach the surface again"
    )]
    NothingFelt,
    #[error(
        "the phone felt a touch before the stylus came down. Keep hands off it, lay it level, and teach the surface again"
    )]
    FeltTooSoon,
}

impl Calibration {
    /// Refuses a fit that would not hit a key.
    pub fn fit(contacts: &[Contact]) -> Result<Self, CalibrationError> {
        if contacts.len() < MIN_POINTS {
            return Err(CalibrationError::TooFew);
        }
        let (mut misses, mut height_miss) = (vec![], 0.0_f32);
        for (left_out, (point, touched)) in contacts.iter().enumerate() {
            let others = [&contacts[..left_out], &contacts[left_out + 1..]].concat();
            let expected = Self::through(&others).filter(|_| spread(&others) > MIN_SPREAD);
            let expected = expected.ok_or(CalibrationError::InALine)?.robot_from_screen(*point);
            misses.push((expected.x - touched.x).hypot(expected.y - touched.y));
            height_miss = height_miss.max((expected.z - touched.z).abs());
        }
        let (worst_mm, mean_mm) =
            (misses.iter().copied().fold(0.0, f32::max), misses.iter().sum::<f32>() / misses.len() as f32);
        match Self::through(contacts).ok_or(CalibrationError::InALine)? {
            _ if worst_mm > WORST_MM => Err(CalibrationError::Scattered(worst_mm)),
            _ if height_miss > WORST_HEIGHT_MM => Err(CalibrationError::Uneven(height_miss)),
            fitted => fitted.check().map(|()| Self { worst_mm, mean_mm, ..fitted }),
        }
    }

    /// Refuses a calibration whose size, skew or tilt no screen has.
    pub fn check(&self) -> Result<(), CalibrationError> {
        let ([width, height], origin) = (self.sides_mm(), self.top_left);
        let along = |end: Position, side: f32| {
            [end.x - origin.x, end.y - origin.y, end.z - origin.z].map(|mm| mm / side)
        };
        let (across, down) = (along(self.top_right, width), along(self.bottom_left, height));
        let is_screen = SIDES_MM.contains(&width)
            && SIDES_MM.contains(&height)
            && (across[0] * down[0] + across[1] * down[1]).abs() < MAX_SKEW
            && across[2].hypot(down[2]) < MAX_TILT;
        is_screen.then_some(()).ok_or(CalibrationError::NoScreen)
    }

    /// Where the stylus just touches that point.
    pub fn robot_from_screen(&self, at: Point<Shares>) -> Position {
        let along = |axis: fn(Position) -> f32| {
            let origin = axis(self.top_left);
            origin + at.x * (axis(self.top_right) - origin) + at.y * (axis(self.bottom_left) - origin)
        };
        Position::new(along(|at| at.x), along(|at| at.y), along(|at| at.z))
    }

    /// The screen's width and height.
    pub fn sides_mm(&self) -> [f32; 2] {
        [self.top_right, self.bottom_left].map(|end| end.distance(self.top_left))
    }

    /// The least-squares plane, however poor the fit.
    fn through(contacts: &[Contact]) -> Option<Self> {
        let fit = |axis: fn(Position) -> f32| {
            least_squares(
                contacts.iter().map(|(at, arm)| ([1.0, at.x.into(), at.y.into()], axis(*arm).into())),
            )
        };
        let axes = [fit(|arm| arm.x)?, fit(|arm| arm.y)?, fit(|arm| arm.z)?];
        let corner = |x: f64, y: f64| {
            let [x, y, z] = axes.map(|[origin, across, down]| (origin + x * across + y * down) as f32);
            Position::new(x, y, z)
        };
        let top_left = corner(0.0, 0.0);
        let top_right = corner(1.0, 0.0);
        let bottom_left = corner(0.0, 1.0);
        Some(Self { top_left, top_right, bottom_left, worst_mm: 0.0, mean_mm: 0.0 })
    }
}

/// The points' deviation in the direction in which it is least.
fn spread(contacts: &[Contact]) -> f32 {
    let mean = |of: &dyn Fn(Point<Shares>) -> f32| {
        contacts.iter().map(|(at, _)| of(*at)).sum::<f32>() / contacts.len() as f32
    };
    let (x, y) = (mean(&|at| at.x), mean(&|at| at.y));
    let (xx, yy) = (mean(&|at| (at.x - x).powi(2)), mean(&|at| (at.y - y).powi(2)));
    let xy = mean(&|at| (at.x - x) * (at.y - y));
    (xx.midpoint(yy) - ((xx - yy) / 2.0).hypot(xy)).max(0.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKS: [[f32; 2]; 5] = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9], [0.5, 0.5]];

    /// On a screen of 70 by 150 mm that lies at an angle, and is a little higher at its foot.
    fn touched([x, y]: [f32; 2]) -> Contact {
        (
            Point::new(x, y),
            Position::new(40.0 + 56.0 * x + 90.0 * y, 200.0 + 42.0 * x - 120.0 * y, 8.0 + 2.0 * y),
        )
    }

    #[test]
    fn a_tilted_screen_is_found_and_a_slip_is_measured() {
        let mut contacts = MARKS.map(touched);
        let fitted = Calibration::fit(&contacts).unwrap();
        let (point, expected) = touched([0.3, 1.0]);
        assert!(fitted.robot_from_screen(point).distance(expected) < 0.001 && fitted.worst_mm < 0.001);
        contacts[4].1.x += 0.7;
        assert!((Calibration::fit(&contacts).unwrap().worst_mm - 0.7).abs() < 0.01);
    }

    #[test]
    fn bad_fits_are_refused() {
        let changed = |change: fn(usize, &mut Position)| {
            let mut contacts = MARKS.map(touched);
            contacts.iter_mut().enumerate().for_each(|(index, (_, arm))| change(index, arm));
            Calibration::fit(&contacts).unwrap_err()
        };
        assert!(matches!(
            changed(|index, arm| arm.y += [0.0, 3.0, 0.0, 0.0, 0.0][index]),
            CalibrationError::Scattered(_)
        ));
        assert!(matches!(
            changed(|index, arm| arm.z += [0.0, 0.0, 2.0, 0.0, 0.0][index]),
            CalibrationError::Uneven(_)
        ));
        assert_eq!(changed(|_, arm| arm.x *= 1.5), CalibrationError::NoScreen);
        assert_eq!(changed(|_, arm| *arm = Position::new(1.0, 2.0, 3.0)), CalibrationError::NoScreen);
        let line = [0.1, 0.3, 0.5, 0.7, 0.9].map(|along| touched([along, along + 0.05 * along * along]));
        assert_eq!(Calibration::fit(&line), Err(CalibrationError::InALine));
        assert_eq!(Calibration::fit(&MARKS.map(touched)[..4]), Err(CalibrationError::TooFew));
    }
}
