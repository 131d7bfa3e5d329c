//! The firmwares that are driven, one file each.

mod deadline;
mod dobot;
mod grbl;
mod link;
mod marlin;
mod port;
mod uarm;

use crate::gcode::Dialect;
use crate::{Connection, Driver, Error, Position};

pub const FIRMWARES: &[Firmware] =
    &[grbl::GRBL, grbl::GRBL_SERVO, marlin::MARLIN, marlin::DEXARM, uarm::UARM, dobot::DOBOT];

/// Opens the port and verifies the firmware, moving nothing.
type Connect = fn(&'static Firmware, &Connection) -> Result<Box<dyn Driver>, Error>;

pub struct Firmware {
    /// What a rig's file calls it.
    pub id: &'static str,
    pub name: &'static str,
    /// Its usual rate.
    pub baud: u32,
    /// Its G-code, if it can play a file.
    pub(crate) dialect: Option<&'static Dialect>,
    connect: Connect,
}

impl Firmware {
    pub(crate) fn named(id: &str) -> Result<&'static Self, Error> {
        FIRMWARES.iter().find(|firmware| firmware.id == id).ok_or_else(|| Error::UnknownFirmware(id.into()))
    }

    pub(crate) fn connect(&'static self, connection: &Connection) -> Result<Box<dyn Driver>, Error> {
        (self.connect)(self, connection)
    }
}

/// The position in the first three of `numbers`.
fn parse_position<'a>(numbers: impl IntoIterator<Item = &'a str>) -> Option<Position> {
    let mut numbers = numbers.into_iter().map(|text| text.parse().ok().filter(|mm: &f32| mm.is_finite()));
    Some(Position::new(numbers.next()??, numbers.next()??, numbers.next()??))
}

/// The position in a report such as `X:1.0 Y:2.0 Z:3.0` or `X1.0 Y2.0 Z3.0`.
fn parse_axes(report: &str) -> Option<Position> {
    let numbers =
        report.split_whitespace().zip(['X', 'Y', 'Z']).map_while(|(word, axis)| word.strip_prefix(axis));
    parse_position(numbers.map(|number| number.trim_start_matches(':')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_read_whole_or_not_at_all() {
        let place = Some(Position::new(1.0, -2.5, 3.0));
        assert_eq!(parse_axes("X:1.00 Y:-2.50 Z:3.00 E:0.00 Count X:80 Y:-200 Z:1200"), place);
        assert_eq!(parse_axes("X1.0000 Y-2.5000 Z3.0000"), place);
        for report in ["", "X:1.00 Y:2.00", "X1 Z2 Y3", "Xnan Y0 Z0", "X1 Y2 Z3.0.0", "echo: X1 Y2 Z3"] {
            assert_eq!(parse_axes(report), None, "{report}");
        }
    }

    #[test]
    fn fuzz_a_reported_position_is_a_place() {
        mangle::texts(5000, &["X:1.00 Y:-2.50 Z:3.00 E:0.00 Count X:80", "X1.0 Y-2.5 Z3.0"], |report| {
            assert!(parse_axes(report).is_none_or(|at| [at.x, at.y, at.z].iter().all(|mm| mm.is_finite())));
        });
    }
}
