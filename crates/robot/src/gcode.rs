//! Moves as G-code: the lines that drivers send, and whole files for other senders.

use std::time::Duration;

use crate::route::{self, PARKING_MM_PER_S, PEN_DOWN, PEN_UP};
use crate::{Connection, Error, Firmware, Limits, Move, Position, Servo};

/// With its `; ` and line end, a comment fits the shortest line buffer, which has 80 bytes.
const MAX_COMMENT_CHARS: usize = 72;

/// What firmwares disagree on.
pub(crate) struct Dialect {
    /// Lifts the lock that a board starts in.
    pub unlock: Option<&'static str>,
    /// Millimetres, absolute coordinates, and whatever else another program may have left changed.
    pub modes: &'static [&'static str],
    pub home: &'static str,
    /// A straight move in the coordinates that homing gives.
    pub homed_move: &'static str,
    pub dwell: fn(Duration) -> String,
    /// Is acknowledged only when all motion has ended.
    pub finish: &'static str,
    pub lifts_pen: bool,
}

/// Turns moves into lines.
pub(crate) struct Script {
    dialect: &'static Dialect,
    verb: &'static str,
    pub servo: Option<Servo>,
    /// Where the lines so far leave the pen, once they have moved it.
    pub pen_z: Option<f32>,
    pub lines: Vec<String>,
}

impl Script {
    pub(crate) fn new(dialect: &'static Dialect, connection: &Connection) -> Result<Self, Error> {
        let servo = dialect.lifts_pen.then(|| connection.servo.checked()).transpose()?;
        Ok(Self { dialect, verb: dialect.homed_move, servo, pen_z: None, lines: Vec::new() })
    }

    /// How long the pen takes to swing, if there is one.
    pub(crate) fn swing(&self) -> Option<Duration> {
        self.servo.map(|servo| Duration::from_millis(servo.milliseconds.into()))
    }

    /// A pen's moves must be those of [`route::for_pen`]: each a swing or a travel, never both.
    pub(crate) fn push(&mut self, step: &Move) {
        match (*step, self.servo) {
            (Move::Dwell(time), _) => self.lines.push((self.dialect.dwell)(time)),
            (Move::To { to, .. }, Some(servo)) if self.pen_z != Some(to.z) => {
                self.pen_z = Some(to.z);
                let value = if to.z == PEN_DOWN { servo.down } else { servo.up };
                // S0 would stop the pulses, and leave the servo where it is.
                self.lines.push(format!("M3 S{}", value.max(1)));
                self.lines.extend(self.swing().map(self.dialect.dwell));
            }
            (Move::To { to, mm_per_s }, _) => self.push_move(&self.axes(to), mm_per_s),
        }
    }

    fn push_move(&mut self, axes: &str, mm_per_s: f32) {
        self.lines.push(format!("{} {axes} F{:.0}", self.verb, mm_per_s * 60.0));
    }

    fn axes(&self, Position { x, y, z }: Position) -> String {
        if self.servo.is_some() { format!("X{x:.3} Y{y:.3}") } else { format!("X{x:.3} Y{y:.3} Z{z:.3}") }
    }

    fn push_words(&mut self, lines: &[&str]) {
        self.lines.extend(lines.iter().map(|&line| line.into()));
    }

    /// Returns where the moves end.
    fn push_route(&mut self, from: Position, moves: &[Move]) -> Position {
        let moves = if self.servo.is_some() { route::for_pen(from, moves) } else { moves.to_vec() };
        moves.iter().for_each(|step| self.push(step));
        moves.iter().rev().find_map(Move::target).unwrap_or(from)
    }

    /// Does what `Arm::start` does, and returns where that ends.
    fn push_start(&mut self, homes: bool, limits: &Limits) -> Position {
        let dialect = self.dialect;
        let park = if dialect.lifts_pen { Position { z: PEN_UP, ..limits.park } } else { limits.park };
        if dialect.lifts_pen || !homes {
            self.push_words(dialect.unlock.as_slice());
        }
        if dialect.lifts_pen {
            self.push(&Move::To { to: park, mm_per_s: PARKING_MM_PER_S });
        }
        if !homes {
            self.verb = "G1";
            self.push_words(dialect.modes);
            self.lines.push(format!("G92 {}", self.axes(park)));
            return park;
        }
        self.push_words(&[dialect.home]);
        self.push_words(dialect.modes);
        // A file cannot know where home is, so its first move names only the height.
        if !dialect.lifts_pen {
            self.push_move(&format!("Z{:.3}", limits.most.z), PARKING_MM_PER_S);
        }
        let [_, across, down] = route::to_park(park, limits, dialect.lifts_pen);
        self.push(&across);
        self.push_route(park, &[down])
    }
}

/// A file that any sender can play on the arm. It starts as [`Arm::start`](crate::Arm::start) does,
/// and ends parked. Each block's text becomes a comment above its moves.
pub fn gcode(
    connection: &Connection,
    limits: &Limits,
    blocks: &[(String, Vec<Move>)],
) -> Result<String, Error> {
    let firmware = Firmware::named(&connection.firmware)?;
    let dialect = firmware.dialect.ok_or(Error::NoGcode(firmware.name))?;
    limits.check(&[])?;
    blocks.iter().try_for_each(|(_, moves)| limits.check(moves))?;

    let mut script = Script::new(dialect, connection)?;
    script.lines.push(comment(&format!("Written by Tapsight for {}", firmware.name)));
    if !connection.homes {
        script.lines.push(comment("Put the arm at its parking place before playing this"));
    }
    let park = script.push_start(connection.homes, limits);
    let mut here = park;
    for (text, moves) in blocks {
        script.lines.push(comment(text));
        here = script.push_route(here, moves);
    }
    script.lines.push(comment("End"));
    if here != park {
        script.push_route(here, &route::to_park(here, limits, dialect.lifts_pen));
    }
    // Not M2, which turns the spindle off and so lets go of a pen.
    script.push_words(&[dialect.finish]);
    Ok(script.lines.join("\n") + "\n")
}

/// Firmwares and senders act on some characters and M words even inside a comment, so only plain
/// ones are kept. Other letters are spelt in ASCII, and other signs in words or not at all.
fn comment(text: &str) -> String {
    let plain = |letter: char| letter.is_ascii_alphanumeric() || " .,:-+=/'\"".contains(letter);
    let mut kept = String::new();
    let spelt = deunicode::deunicode(text).replace('%', " percent").replace('&', "and").replace('@', " at ");
    for letter in spelt.chars().filter(|letter| !"{}!?".contains(*letter)) {
        if letter.is_ascii_digit() && kept.ends_with(['M', 'm']) {
            kept.push('_');
        }
        kept.push(if plain(letter) || letter == '_' { letter } else { ' ' });
    }
    let mut kept = Vec::from_iter(kept.split_whitespace()).join(" ");
    kept.truncate(MAX_COMMENT_CHARS);
    format!("; {kept}").trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_keeps_only_what_is_harmless() {
        for (text, line) in [
            ("Tap \"Sign in\"", "; Tap \"Sign in\""),
            ("Buy! (50%) ~ok? *@$", "; Buy 50 percent ok at"),
            ("Type “Café” into ${first_name}", "; Type \"Cafe\" into first_name"),
            ("a\nM112\rm410", "; a M_112 m_410"),
            ("é\u{18}\u{85}", "; e"),
            ("", ";"),
        ] {
            assert_eq!(comment(text), line);
        }
        assert_eq!(comment(&"é".repeat(500)).len(), MAX_COMMENT_CHARS + 2);
    }
}
