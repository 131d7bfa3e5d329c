//! Calibrating by the touches that the phone reports.

use screen::{Point, Shares};

use super::{Calibration, CalibrationError, Contact};
use crate::{Arm, Limits, Move, Position};

/// The first three points are this close to the taught one, so that they are on any screen however it lies.
const FIRST_STEP_MM: f32 = 12.0;
/// Clear of the edges, where a touch is the system's.
const GRID: [f32; 3] = [0.12, 0.5, 0.88];
const POINTS: usize = 3 + GRID.len() * GRID.len();
/// Above where the glass is expected.
const CLEARANCE_MM: f32 = 2.5;
const STEP_MM: f32 = 0.15;
const TRAVEL_MM_PER_S: f32 = 40.0;
const DOWN_MM_PER_S: f32 = 5.0;

/// Brings the stylus down in small steps at twelve points, starting from `surface` in the middle of the screen.
/// `events` waits a moment, and tells where the phone has felt a new touch. `progress` gets the share done.
pub fn probe(
    arm: &Arm,
    limits: &Limits,
    surface: Position,
    mut events: impl FnMut() -> Option<Point<Shares>>,
    mut progress: impl FnMut(f32),
) -> Result<Calibration, CalibrationError> {
    let travel = |to| Move::To { to, mm_per_s: TRAVEL_MM_PER_S };
    let high = |at| travel(Position { z: limits.park.z, ..at });
    arm.park(limits)?;
    let mut at = limits.park;
    let mut touch = |expected: Position| {
        let from = at;
        at = Position { z: (expected.z + CLEARANCE_MM).min(limits.most.z), ..expected };
        arm.perform(&[high(from), high(at), travel(at)])?;
        if events().is_some() {
            return Err(CalibrationError::FeltTooSoon);
        }
        while at.z - STEP_MM >= limits.least.z {
            at.z -= STEP_MM;
            arm.perform(&[Move::To { to: at, mm_per_s: DOWN_MM_PER_S }])?;
            if let Some(point) = events() {
                return Ok((point, Position { z: at.z + STEP_MM / 2.0, ..at }));
            }
        }
        Err(CalibrationError::NothingFelt)
    };
    let mut contacts = Vec::<Contact>::new();
    let probed = (0..POINTS).try_for_each(|index| {
        let expected = match index {
            0 => surface,
            1 => Position { x: surface.x + FIRST_STEP_MM, ..surface },
            2 => Position { y: surface.y + FIRST_STEP_MM, ..surface },
            _ => {
                let so_far = Calibration::through(&contacts).ok_or(CalibrationError::InALine)?;
                so_far.robot_from_screen(Point::new(GRID[index % 3], GRID[index / 3 - 1]))
            }
        };
        contacts.push(touch(expected)?);
        progress((index + 1) as f32 / POINTS as f32);
        Ok::<_, CalibrationError>(())
    });
    // Also after a failure, so that the stylus does not rest on the glass. An arm that was halted stays where it is.
    probed.and(arm.park(limits).map_err(Into::into))?;
    Calibration::fit(&contacts)
}
