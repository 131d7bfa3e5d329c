//! Whether a field shows what was typed into it, however the app groups or spells it out.

use screen::Rect;

use crate::lines::{letters, passages};
use crate::text::Letter;
use crate::text::typography::{plain_text, unaccented};
use crate::text::words::likeness;
use crate::{Error, Screen, TextLine, is_masked};

/// A field that shows this many characters may be full, and have scrolled to the text's end.
const FULL_FIELD: usize = 16;
/// A line that is this much like the text is the text, gone wrong.
const ALIKE: f32 = 0.45;

#[derive(Debug, PartialEq)]
pub enum Echo {
    Text,
    /// The dots of a password.
    Dots,
    /// It may be the text, but the reader is unsure of some of it.
    Doubtful,
    /// Nearly the text, or a part of it.
    Garbled(String),
    /// Something that cannot be read.
    Illegible,
    /// Other words, or none.
    Nothing,
}

impl Screen {
    /// What the rows that `changed` show of a text that was `typed`.
    pub fn echo(&self, typed: &str, changed: &[Rect]) -> Result<Echo, Error> {
        let in_its_script = self.in_script_of(typed);
        let is_readable = self.reader().is_ok_and(|reader| reader.unreadable(typed).is_none());
        echo(if is_readable { &in_its_script } else { self }, typed, changed)
    }
}

fn echo(screen: &Screen, typed: &str, changed: &[Rect]) -> Result<Echo, Error> {
    let area = changed.iter().copied().reduce(|a, b| a.union(&b)).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0));
    let is_in = |line: &TextLine, band: &Rect| {
        line.bounds.intersection(&band.grown(0.2 * line.bounds.height())).area() > 0.0
    };
    let mut lines = screen.lines_in(&area.grown(0.01 * screen.side()))?;
    lines.retain(|line| changed.iter().any(|band| is_in(line, band)));
    let wanted = key(plain_text(typed).chars().map(|sign| Letter { sign, is_sure: true }));
    let fewest_in = |lines: &[TextLine]| {
        let read = |passage: &Vec<TextLine>| key(letters(passage).0.into_iter());
        passages(lines).iter().filter_map(|passage| doubts(&read(passage), &wanted)).min()
    };
    let mut fewest_doubts = fewest_in(&lines);
    if fewest_doubts != Some(0) {
        // Letters that touch the field's border are lost to its line, though not to the band that changed.
        let mut widened = vec![];
        for band in changed {
            let own = lines.iter().filter(|line| line.is_legible() && is_in(line, band));
            let mut rows: Vec<_> = own.map(|line| line.bounds).collect();
            rows.dedup_by(|next, row| next.centre().y < row.y1);
            for row in if rows.len() > 1 { rows } else { vec![*band] } {
                widened.push(screen.line(Rect::new(band.x0, row.y0, band.x1, row.y1))?);
            }
        }
        fewest_doubts = fewest_doubts.into_iter().chain(fewest_in(&widened)).min();
    }
    let is_unread = |band: &Rect| {
        !screen.grey().is_blank(band) && !lines.iter().any(|line| line.is_legible() && is_in(line, band))
    };
    let garbled = lines.iter().find(|line| line.is_legible() && likeness(line.text(), typed) > ALIKE);
    Ok(match (fewest_doubts, garbled) {
        (Some(0), _) => Echo::Text,
        _ if changed.iter().any(|band| is_masked(screen.frame(), band)) => Echo::Dots,
        (Some(_), _) => Echo::Doubtful,
        (None, Some(line)) => Echo::Garbled(line.text().into()),
        _ if changed.iter().any(is_unread) => Echo::Illegible,
        _ => Echo::Nothing,
    })
}

/// Letters and digits as they look, and of the punctuation only a minus and what divides a number, as a point.
fn key(letters: impl Iterator<Item = Letter>) -> Vec<Letter> {
    let plain = |letter: Letter| {
        let signs: Vec<_> = unaccented(&plain_text(&letter.sign.to_string()).to_lowercase()).collect();
        signs.into_iter().map(move |sign| Letter { sign, ..letter })
    };
    let letters: Vec<_> = letters.flat_map(plain).collect();
    let sign_at = |at: usize| letters.get(at).map_or(' ', |letter| letter.sign);
    let folded = |(at, letter): (usize, &Letter)| {
        let [last, next] = [at.wrapping_sub(1), at + 1].map(sign_at);
        let sign = match letter.sign {
            'i' | '1' | '|' => 'l',
            '0' => 'o',
            '-' if last == ' ' && !next.is_alphabetic() && next != ' ' => '-',
            '.' | ',' | '/' | ':' if last.is_numeric() && next.is_numeric() => '.',
            sign => Some(sign).filter(|sign| sign.is_alphanumeric())?,
        };
        Some(Letter { sign, ..*letter })
    };
    letters.iter().enumerate().filter_map(folded).collect()
}

/// How many of the reader's doubts must go the right way for `read` to hold `wanted`. The app may add signs.
fn doubts(read: &[Letter], wanted: &[Letter]) -> Option<usize> {
    // The first letters in a full field may be cut in half.
    let is_full = read.len() >= FULL_FIELD && read.len() < wanted.len();
    let wanted = &wanted[if is_full { wanted.len() + 2 - read.len() } else { 0 }..];
    let from = |start: usize| {
        let (mut rest, mut doubts) = (read[start..].iter().peekable(), 0);
        for letter in wanted {
            rest.next_if(|own| own.sign != letter.sign && !own.sign.is_alphanumeric());
            let own = rest.next().filter(|own| own.sign == letter.sign || !own.is_sure)?;
            doubts += usize::from(own.sign != letter.sign);
        }
        Some(doubts).filter(|doubts| 3 * doubts <= wanted.len())
    };
    (0..read.len()).filter(|_| !wanted.is_empty()).filter_map(from).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_may_format_a_text_and_may_not_lose_any_of_it() {
        let sure = |text: &str| key(text.chars().map(|sign| Letter { sign, is_sure: true }));
        for (read, typed, is_there) in [
            ("Hello ada@exampIe.com", "ada@example.com", true),
            ("ry long address in the north", "a very long address in the north", true),
            ("(202) 555-0123", "202-555-0123", true),
            ("4242 4242 4242", "424242424242", true),
            ("$1,234.50", "1234.5", true),
            ("01/02/2024", "01022024", true),
            ("SW1A 1AA", "sw1a1aa", true),
            ("ada@ecample.com", "ada@example.com", false),
            ("eeds", "Leeds", false),
            ("a very long address in the", "a very long address in the north", false),
            ("1250", "12.50", false),
            ("5", "-5", false),
        ] {
            assert_eq!(doubts(&sure(read), &sure(typed)).is_some(), is_there, "{typed} in {read}");
        }
    }
}
