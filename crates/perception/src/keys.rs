//! Proposes the layout of an on-screen keyboard: three rows of keys, and the row of the space bar.

use std::collections::HashSet;

use screen::{Point, Rect};
use unicode_normalization::UnicodeNormalization;

use crate::layout::gaps;
use crate::pixels::{Grey, ink_blobs};
use crate::{Error, Reader};

/// In fractions of the screen's shorter side.
const TALLEST_GLYPH: f32 = 0.13;
const PARTS_APART: (f32, f32) = (0.014, 0.022);
const ROW_SLACK: f32 = 0.03;
/// A row that is closer to the next holds the small hints on its keys.
const ROWS_APART: f32 = 0.07;
const FEWEST_KEYS: usize = 7;
/// Stands for a key that could not be read.
const UNREAD: &str = "□";

/// Keys at even steps, with spaces between their names.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyLine {
    pub keys: String,
    pub first: Point,
    pub last: Point,
}

/// `None` if no keyboard is up. Keys that are no character are named by where keyboards have them.
pub(crate) fn propose(grey: &Grey, reader: &Reader) -> Result<Vec<KeyLine>, Error> {
    let (whole, side) = (grey.whole(), grey.side());
    let mut glyphs = glyphs(grey, side);
    glyphs.sort_by(|a, b| a.centre().y.total_cmp(&b.centre().y));
    let level = |a: &Rect, b: &Rect| b.centre().y - a.centre().y < 0.6 * ROW_SLACK * side;
    let mut rows: Vec<_> = glyphs.chunk_by(level).map(from_the_left).collect();
    rows.retain(|row| row.len() >= FEWEST_KEYS && row[row.len() - 1].x1 - row[0].x0 > 0.7 * whole.x1);
    rows.reverse();
    rows.dedup_by(|upper, lower| height(lower) - height(upper) < ROWS_APART * side);
    let [third, second, first, ..] = &rows[..] else { return Ok(vec![]) };
    if !is_even(first) || !is_even(second) {
        return Ok(vec![]);
    }

    let line = |keys: &str, glyphs: &[Rect], y: f32| {
        let [first, last] =
            [glyphs[0], glyphs[glyphs.len() - 1]].map(|glyph| Point::new(glyph.centre().x, y));
        KeyLine { keys: keys.into(), first, last }
    };
    let mut lines = vec![];
    for row in [&first[..], &second[..], &third[1..third.len() - 1]] {
        lines.push(line(&read(grey, reader, row)?.join(" "), row, height(row)));
    }
    let (y, pitch) = (height(third), (height(third) - height(first)) / 2.0);
    lines.extend([line("shift", &third[..1], y), line("backspace", &third[third.len() - 1..], y)]);

    glyphs.retain(|glyph| (glyph.centre().y - y - pitch).abs() < 0.4 * pitch);
    if let [symbols, between @ .., enter] = &from_the_left(&glyphs)[..] {
        lines.extend(
            [("symbols", *symbols), ("space", whole), ("enter", *enter)]
                .map(|(key, at)| line(key, &[at], y + pitch)),
        );
        let is_beside_space =
            |glyph: &&Rect| (glyph.centre().x / whole.x1 - 0.5).abs() > 0.22 && glyph.width() < 0.06 * side;
        for glyph in between.iter().filter(is_beside_space) {
            let key = lone_sign(grey, reader, glyph, side)?;
            lines.extend(key.map(|key| line(&key, &[*glyph], y + pitch)));
        }
    }
    blank_repeats(&mut lines);
    Ok(lines)
}

/// A page has each key once, so a repeat was misread. Keys that stand alone, and upper rows, are read best.
fn blank_repeats(lines: &mut [KeyLine]) {
    let (rows, alone) = lines.split_at_mut(3);
    let mut seen: HashSet<_> = alone.iter().map(|line| line.keys.clone()).collect();
    for row in rows {
        let keys: Vec<_> =
            row.keys.split(' ').map(|key| if seen.insert(key.into()) { key } else { UNREAD }).collect();
        row.keys = keys.join(" ");
    }
}

/// The ink in the lower part of the screen, with the parts of one sign or word joined.
fn glyphs(grey: &Grey, side: f32) -> Vec<Rect> {
    let whole = grey.whole();
    let lower = |share: f32| {
        Rect::new(0.01 * side, (1.0 - share) * whole.y1, whole.x1 - 0.01 * side, whole.y1 - 0.01 * side)
    };
    let mut glyphs = Vec::<Rect>::new();
    for mut blob in ink_blobs(grey, &lower(0.6), &lower(0.3)) {
        if blob.height() < TALLEST_GLYPH * side
            && blob.width() < 2.0 * TALLEST_GLYPH * side
            && blob.area() > 2.0
        {
            let is_part = |(across, down): (f32, f32)| {
                across < PARTS_APART.0 * side && down < PARTS_APART.1 * side && across.min(down) == 0.0
            };
            while let Some(part) = glyphs.iter().position(|glyph| is_part(gaps(glyph, &blob))) {
                blob = blob.union(&glyphs.swap_remove(part));
            }
            glyphs.push(blob);
        }
    }
    glyphs
}

fn from_the_left(row: &[Rect]) -> Vec<Rect> {
    let mut row = row.to_vec();
    row.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    row
}

fn is_even(row: &[Rect]) -> bool {
    let steps = || row.windows(2).map(|pair| pair[1].centre().x - pair[0].centre().x);
    steps().fold(0.0, f32::max) < 1.5 * steps().fold(f32::MAX, f32::min)
}

fn height(row: &[Rect]) -> f32 {
    row.iter().map(|glyph| glyph.centre().y).sum::<f32>() / row.len() as f32
}

/// A row is read as one word, with its glyphs pushed together: alone, an o is also an O and a 0.
fn read(grey: &Grey, reader: &Reader, row: &[Rect]) -> Result<Vec<String>, Error> {
    let band = row.iter().fold(row[0], |band, glyph| band.union(glyph));
    let say = |glyphs: &[Rect]| {
        let margin = 0.2 * band.height();
        let cut =
            |glyph: &Rect| grey.zoomed(&Rect::new(glyph.x0, band.y0, glyph.x1, band.y1).grown(margin), 1.0);
        let planes: Vec<_> = glyphs.iter().map(cut).collect();
        let (width, height) = (planes.iter().map(|plane| plane.width).sum(), planes[0].height);
        let rows = (0..height).flat_map(|y| {
            planes.iter().flat_map(move |plane| &plane.values[y * plane.width..][..plane.width])
        });
        let word = Grey { width, height, values: rows.map(|&value| value as u8).collect() };
        let text = reader.line(&word, &word.whole().grown(-margin), None)?.text;
        Ok::<Vec<String>, Error>(
            text.nfkc().filter(|letter| !letter.is_whitespace()).map(String::from).collect(),
        )
    };
    match say(row)? {
        keys if keys.len() == row.len() => Ok(keys),
        _ => row.iter().map(|glyph| Ok(say(&[*glyph])?.pop().unwrap_or(UNREAD.into()))).collect(),
    }
}

/// The reader makes nothing of a speck, so a point and a comma go by their shape.
fn lone_sign(grey: &Grey, reader: &Reader, glyph: &Rect, side: f32) -> Result<Option<String>, Error> {
    if glyph.width() < 0.018 * side && glyph.height() < 0.025 * side {
        return Ok(Some(if glyph.height() > 1.45 * glyph.width() { "," } else { "." }.into()));
    }
    Ok(read(grey, reader, &[*glyph])?.pop().filter(|key| ["@", "/"].contains(&key.as_str())))
}
