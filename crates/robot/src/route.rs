//! The shape of a run of moves: where it is checked, how a pen makes it, and the way to park.

use std::time::Duration;

use crate::{Limits, Move, Position};

pub(crate) const PEN_UP: f32 = 5.0;
pub(crate) const PEN_DOWN: f32 = 0.0;
pub(crate) const PARKING_MM_PER_S: f32 = 40.0;
/// A move with more slope than this goes to or from the glass. One with less follows a tilted phone.
const STEEP: f32 = 0.2;
const NEGLIGIBLE_MM: f32 = 0.01;

pub(crate) fn pen_height(z: f32) -> f32 {
    if z > 0.0 { PEN_UP } else { PEN_DOWN }
}

/// Up, across at the top of the work area or above it, and down. A pen stays up.
pub(crate) fn to_park(from: Position, limits: &Limits, lifts_pen: bool) -> [Move; 3] {
    let (top, end) = if lifts_pen { (PEN_UP, PEN_UP) } else { (from.z.max(limits.most.z), limits.park.z) };
    [Position { z: top, ..from }, Position { z: top, ..limits.park }, Position { z: end, ..limits.park }]
        .map(|to| Move::To { to, mm_per_s: PARKING_MM_PER_S })
}

/// The same route for a pen, which swings only while it stands still: up before travel, down after it.
pub(crate) fn for_pen(mut here: Position, moves: &[Move]) -> Vec<Move> {
    let mut route = Vec::new();
    for step in moves {
        let Move::To { to, mm_per_s } = *step else {
            route.push(*step);
            continue;
        };
        let end = Position { z: pen_height(to.z), ..to };
        let corner =
            if end.z > here.z { Position { z: end.z, ..here } } else { Position { z: here.z, ..end } };
        for to in [corner, end] {
            if to != here {
                route.push(Move::To { to, mm_per_s });
                here = to;
            }
        }
    }
    route
}

/// Cuts `moves` where arrival must be confirmed, since a firmware may acknowledge a move that it
/// refuses. A missed travel must not lead to a press, nor a missed lift to a drag. A touch is never cut.
pub(crate) fn legs(mut here: Position, moves: &[Move]) -> Vec<&[Move]> {
    let (mut legs, mut first) = (Vec::new(), 0);
    let (mut travelled, mut lifted) = (false, false);
    for (index, step) in moves.iter().enumerate() {
        let Some(to) = step.target() else { continue };
        let (across, up) = (here.sideways(to), to.z - here.z);
        let steep = up.abs() > STEEP * across + NEGLIGIBLE_MM;
        let travels = across > NEGLIGIBLE_MM;
        let rises = steep && up > 0.0;
        let descends = steep && up < 0.0;
        if (descends && travelled) || (travels && !rises && lifted) {
            legs.push(&moves[first..index]);
            (first, travelled, lifted) = (index, false, false);
        }
        travelled |= travels;
        lifted |= rises;
        here = to;
    }
    legs.push(&moves[first..]);
    legs
}

/// The time that `moves` take at the speeds asked for.
pub(crate) fn duration(mut here: Position, moves: &[Move]) -> Duration {
    let time = |step: &Move| match *step {
        Move::To { to, mm_per_s } => {
            let mm = std::mem::replace(&mut here, to).distance(to);
            Duration::try_from_secs_f32(mm / mm_per_s).unwrap_or_default()
        }
        Move::Dwell(time) => time,
    };
    moves.iter().map(time).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DWELL: Move = Move::Dwell(Duration::from_millis(50));

    fn to(x: f32, z: f32) -> Move {
        Move::To { to: Position::new(x, 0.0, z), mm_per_s: 50.0 }
    }

    #[test]
    fn a_route_is_cut_before_a_press_and_after_a_lift_but_never_in_a_touch() {
        let (over, down) = (to(10.0, 5.0), to(10.0, 0.0));
        let cases: [(&str, &[Move], &[usize]); 4] = [
            ("tap, then away", &[over, down, DWELL, over, to(0.0, 5.0)], &[1, 3, 1]),
            ("double tap", &[over, down, DWELL, over, DWELL, down, DWELL, over], &[1, 7]),
            ("swipe down a tilt", &[over, down, to(30.0, -0.5), to(50.0, -1.0), to(50.0, 4.0)], &[1, 4]),
            ("fling", &[over, down, to(40.0, 0.0), to(45.0, 2.0), to(50.0, 5.0)], &[1, 4]),
        ];
        for (name, moves, lengths) in cases {
            let legs = legs(Position::new(0.0, 0.0, 5.0), moves);
            assert_eq!(legs.iter().map(|leg| leg.len()).collect::<Vec<_>>(), lengths, "{name}");
        }
    }

    #[test]
    fn a_pen_travels_lifted() {
        let route =
            for_pen(Position::new(0.0, 0.0, PEN_UP), &[to(0.0, 9.0), to(10.0, -1.0), DWELL, to(20.0, 0.1)]);
        assert_eq!(route, [to(10.0, 5.0), to(10.0, 0.0), DWELL, to(10.0, 5.0), to(20.0, 5.0)]);
    }
}
