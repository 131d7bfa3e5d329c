//! Lines of text and glyphs, from their edges. Tighter than the detector's boxes, and there where it misses.

use screen::{Class, Element, Rect};

use super::Grey;
use super::blobs::{Blob, blobs};
use super::lines::lines;
use crate::layout::{holds, is_glyph, padded, rounded};

/// The least step in lightness that is an edge. Compression noise stays below it.
const EDGE: u8 = 26;
/// In shorter sides of the screen.
const TALLEST: f32 = 0.2;
const LARGEST_GLYPH: f32 = 0.085;
const LARGEST_DOT: f32 = 0.025;
const SMALLEST: f32 = 0.006;
/// A bound on the work for a screen of noise.
const MAX_BLOBS: usize = 6000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub ink: Rect,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// What lies in the box of an icon or a toggle, or is a swatch.
    Glyph,
    /// What stands side by side like letters.
    Line,
    /// The same, in a picture.
    Detail,
}

/// From top to bottom. `elements` keep an icon or a picture apart from its label, and add text that lies on a photo.
pub(crate) fn marks(grey: &Grey, elements: &[Element]) -> Vec<Mark> {
    let side = grey.side();
    let mut blobs = blobs(&edges(grey), grey.width);
    if blobs.len() > MAX_BLOBS {
        blobs.retain(|blob| blob.bounds.height() > 2.0 * SMALLEST * side);
        blobs.truncate(MAX_BLOBS);
    }
    let of_class = |class: Class| elements.iter().filter(move |element| element.class == class);
    let texts: Vec<_> = of_class(Class::TEXT).map(|text| text.bounds).collect();
    let mut loose: Vec<_> =
        blobs.iter().filter(|blob| !is_border(blob, &blobs, &texts, side)).map(|blob| blob.bounds).collect();
    let mut marks = Vec::new();
    for glyph in elements.iter().filter(|element| is_glyph(&element.class)) {
        if !of_class(Class::TEXT).any(|text| text.score > glyph.score && holds(&text.bounds, &glyph.bounds)) {
            let room = glyph.bounds.grown(0.1 * glyph.bounds.height());
            let ink = loose.extract_if(.., |part| holds(&room, part)).reduce(|a, b| a.union(&b));
            // A pale track has no edges, and is part of its switch all the same.
            let is_whole = |ink: &Rect| !glyph.class.has_state() || ink.area() > 0.6 * glyph.bounds.area();
            let ink = ink.map(|ink| if is_whole(&ink) { ink } else { glyph.bounds });
            marks.extend(ink.map(|ink| Mark { ink, origin: Origin::Glyph }));
        }
    }

    let is_detail = |part: &Rect| {
        let is_in = |image: &&Element| image.bounds.intersection(part).area() > 0.55 * part.area();
        let Some(image) = of_class(Class::IMAGE).find(is_in) else { return false };
        let is_text = texts.iter().any(|text| holds(&padded(text, 2.0 * part.height(), 2.0), part));
        // A button on a photo has a plain ground of its own.
        let is_button = || {
            (0.025 * side..0.2 * image.bounds.width()).contains(&part.width().max(part.height()))
                && grey.stands_alone(part)
        };
        !is_text && !is_button()
    };
    let is_swatch = |part: &mut Rect| {
        !is_detail(part) && !texts.iter().any(|text| holds(text, part)) && is_solid(grey, part)
    };
    marks.extend(loose.extract_if(.., is_swatch).map(|ink| Mark { ink, origin: Origin::Glyph }));
    let (details, letters) = loose.into_iter().partition(is_detail);
    for (parts, origin) in [(letters, Origin::Line), (details, Origin::Detail)] {
        marks.extend(lines(parts, &texts, LARGEST_DOT * side).into_iter().map(|ink| Mark { ink, origin }));
    }
    // An edge reaches a pixel beyond its ink.
    marks.iter_mut().for_each(|mark| mark.ink = mark.ink.grown(-1.0));
    marks
        .retain(|Mark { ink, .. }| ink.area() > 0.0 && ink.width().max(ink.height()) > 1.5 * SMALLEST * side);
    for text in &texts {
        let is_its = |mark: &&Mark| mark.ink.height() < 1.6 * text.height();
        let covered: f32 = marks.iter().filter(is_its).map(|mark| mark.ink.intersection(text).area()).sum();
        if covered < 0.2 * text.area() {
            marks.push(Mark { ink: rounded(text), origin: Origin::Line });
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

/// A disc or a square of one colour. Those in a row are no word.
fn is_solid(grey: &Grey, ink: &Rect) -> bool {
    let (centre, height) = (ink.centre(), ink.height());
    let level = |x: f32| grey.row(centre.y as usize)[x as usize];
    height > 1.5 * LARGEST_DOT * grey.side()
        && (0.8..1.25).contains(&(ink.width() / height))
        && grey.is_blank(&Rect::around(centre, 0.6 * height, 0.6 * height))
        && level(centre.x).abs_diff(level(ink.x0 - 1.0)) >= EDGE
}

/// A rule, a photo, or the outline of a button, a field or a card.
fn is_border(blob: &Blob, all: &[Blob], texts: &[Rect], side: f32) -> bool {
    let (width, height) = (blob.bounds.width(), blob.bounds.height());
    let large = width.max(height) > LARGEST_GLYPH * side;
    // Letters that touch are as wide and as hollow, but have no long straight edge.
    let is_straight = blob.longest as f32 > 0.4 * width;
    let is_thin = width.min(height) < 2.0 * SMALLEST * side;
    let is_bar =
        is_straight && width > 8.0 * height && (blob.density() > 0.6 || height <= LARGEST_DOT * side);
    let is_rule = width.max(height) > 2.0 * LARGEST_GLYPH * side && (is_thin || is_bar);
    let is_ring = || large && !texts.iter().any(|text| holds(text, &blob.bounds));
    let is_hollow = blob.density() < 0.35
        && height > LARGEST_DOT * side
        && if width > 1.5 * height { is_straight } else { is_ring() };
    let inside = blob.bounds.grown(-0.06 * height);
    let is_content = |other: &Blob| {
        inside.intersection(&other.bounds) == other.bounds
            && (0.1..0.7).contains(&(other.bounds.height() / height))
    };
    let surrounds = |text: &Rect| holds(&blob.bounds, text) && height > 1.5 * text.height();
    height > TALLEST * side
        || large && texts.iter().any(surrounds)
        || is_rule
        || is_hollow && (width > 3.0 * height || all.iter().any(is_content))
}
