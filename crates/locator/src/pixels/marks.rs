//! Lines of text and glyphs, from their edges. Tighter than the detector's boxes, and there where it misses.

use screen::{Class, Element, Rect};

use super::Grey;
use super::blobs::{Blob, blobs};
use crate::layout::{gaps, holds, is_glyph, is_toggle};

/// The least step in lightness that is an edge. Compression noise stays below it.
const EDGE: u8 = 26;
/// In shorter sides of the screen.
const TALLEST: f32 = 0.2;
const LARGEST_GLYPH: f32 = 0.085;
const SMALLEST: f32 = 0.006;
/// A bound on the work for a screen of noise.
const MOST_BLOBS: usize = 6000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub ink: Rect,
    /// Whether it may be a line of text.
    pub wordy: bool,
}

/// From top to bottom. `elements` keep an icon apart from its label, and add text that lies on a photo.
pub(crate) fn marks(grey: &Grey, elements: &[Element]) -> Vec<Mark> {
    let side = grey.width.min(grey.height) as f32;
    let mut blobs = blobs(&edges(grey), grey.width);
    if blobs.len() > MOST_BLOBS {
        blobs.retain(|blob| blob.bounds.height() > 2.0 * SMALLEST * side);
        blobs.truncate(MOST_BLOBS);
    }
    let mut loose: Vec<_> =
        blobs.iter().filter(|blob| !is_border(blob, &blobs, side)).map(|blob| blob.bounds).collect();
    let texts: Vec<_> = elements.iter().filter(|element| element.class == Class::TEXT).collect();
    let mut marks = Vec::new();
    for glyph in elements.iter().filter(|element| is_glyph(&element.class)) {
        if !texts.iter().any(|text| text.score > glyph.score && holds(&text.bounds, &glyph.bounds)) {
            let room = glyph.bounds.grown(0.1 * glyph.bounds.height());
            let ink = loose.extract_if(.., |part| holds(&room, part)).reduce(|a, b| a.union(&b));
            // A pale track has no edges, and is part of its switch all the same.
            let is_whole = |ink: &Rect| !is_toggle(&glyph.class) || ink.area() > 0.6 * glyph.bounds.area();
            let ink = ink.map(|ink| if is_whole(&ink) { ink } else { glyph.bounds });
            marks.extend(ink.map(|ink| Mark { ink, wordy: false }));
        }
    }
    // A second pass picks up the dots and accents that came before their line was tall enough.
    marks.extend(lines(lines(loose)).into_iter().map(|ink| Mark { ink, wordy: true }));
    // An edge reaches a pixel beyond its ink.
    marks.iter_mut().for_each(|mark| mark.ink = mark.ink.grown(-1.0));
    marks
        .retain(|Mark { ink, .. }| ink.area() > 0.0 && ink.width().max(ink.height()) > 2.0 * SMALLEST * side);
    for text in texts {
        let covered: f32 = marks.iter().map(|mark| mark.ink.intersection(&text.bounds).area()).sum();
        if covered < 0.2 * text.bounds.area() {
            let [x0, y0, x1, y1] = text.bounds.corners();
            marks.push(Mark { ink: Rect::new(x0.floor(), y0.floor(), x1.ceil(), y1.ceil()), wordy: true });
        }
    }
    marks.sort_by(|a, b| a.ink.y0.total_cmp(&b.ink.y0));
    marks
}

fn edges(grey: &Grey) -> Vec<bool> {
    let mut mask = vec![false; grey.values.len()];
    for (y, edges) in mask.chunks_exact_mut(grey.width).enumerate().take(grey.height - 1).skip(1) {
        let (above, row, below) = (grey.row(y - 1), grey.row(y), grey.row(y + 1));
        let across = row.iter().zip(row.get(2..).unwrap_or_default());
        for ((edge, (left, right)), (up, down)) in
            edges[1..].iter_mut().zip(across).zip(above[1..].iter().zip(&below[1..]))
        {
            *edge = left.abs_diff(*right).max(up.abs_diff(*down)) >= EDGE;
        }
    }
    mask
}

/// A rule, a photo, or the outline of a button, a field or a card.
fn is_border(blob: &Blob, all: &[Blob], side: f32) -> bool {
    let (width, height) = (blob.bounds.width(), blob.bounds.height());
    let large = width.max(height) > LARGEST_GLYPH * side;
    let is_rule = large && width.min(height) < 2.0 * SMALLEST * side && blob.density() > 0.9;
    let is_hollow = (large || width > 1.5 * height) && blob.density() < 0.35;
    let inside = blob.bounds.grown(-0.12 * height);
    let is_content = |other: &Blob| {
        inside.intersection(&other.bounds) == other.bounds
            && (0.15..0.7).contains(&(other.bounds.height() / height))
    };
    height > TALLEST * side
        || is_rule
        || is_hollow && (width > 3.0 * height && blob.density() < 0.2 || all.iter().any(is_content))
}

/// Joins what stands side by side like letters. `parts` go from left to right, and so do the lines.
fn lines(parts: Vec<Rect>) -> Vec<Rect> {
    let mut lines = Vec::<Rect>::new();
    for part in parts {
        match lines.iter_mut().rev().find(|line| belong_together(line, &part)) {
            Some(line) => *line = line.union(&part),
            None => lines.push(part),
        }
    }
    lines
}

fn belong_together(a: &Rect, b: &Rect) -> bool {
    let (small, tall) = if a.height() < b.height() { (a, b) } else { (b, a) };
    let (across, down) = gaps(a, b);
    let level = a.intersection(b).height() > 0.5 * small.height();
    if small.height() > 0.45 * tall.height() {
        level && across < (0.8 * small.height()).max(0.5 * tall.height())
    } else if small.width() < 0.8 * tall.height() {
        // Punctuation, or the dot of an i.
        down < 0.15 * tall.height() && across < if down > 0.0 { 1.0 } else { 0.45 * tall.height() }
    } else {
        holds(tall, small)
    }
}
