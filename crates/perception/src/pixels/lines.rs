//! Joins what stands side by side like letters.

use screen::Rect;

use crate::layout::{gaps, holds};

#[derive(Clone, Copy)]
struct Line {
    ink: Rect,
    /// Its tallest part. Sizes are compared with that, or a line that grew would take in ever more.
    letter: Rect,
}

/// `parts` go from left to right. Within one of the detector's `texts` they may stand further apart.
/// What is no larger than `dot` may be one of a row of dots.
pub(super) fn lines(parts: Vec<Rect>, texts: &[Rect], dot: f32) -> Vec<Rect> {
    let is_one_text = |a: &Line, b: &Line| {
        let (low, high) = (a.ink.height().min(b.ink.height()), a.ink.height().max(b.ink.height()));
        let has_both = |text: &Rect| {
            [a, b].iter().all(|line| text.intersection(&line.ink).area() > 0.5 * line.ink.area())
        };
        a.ink.intersection(&b.ink).height() > (0.7 * low).max(0.5 * high)
            && gaps(&a.ink, &b.ink).0 < high
            && texts.iter().any(has_both)
    };
    let are_dots = |a: &Line, b: &Line| {
        let size = a.letter.height();
        let is_like = |length: f32| (length - size).abs() <= 1.0 + 0.15 * size;
        size < dot
            && [a.letter.width(), b.letter.width(), b.letter.height(), a.ink.union(&b.ink).height()]
                .into_iter()
                .all(is_like)
            && gaps(&a.ink, &b.ink).0 < 2.5 * size
    };
    let letters = parts.into_iter().map(|ink| Line { ink, letter: ink }).collect();
    // The second pass also picks up the dots and accents that came before their line was tall enough.
    let lines =
        join(join(letters, are_letters), |a, b| are_letters(a, b) || is_one_text(a, b) || are_dots(a, b));
    lines.into_iter().map(|line| line.ink).collect()
}

fn join(parts: Vec<Line>, belong_together: impl Fn(&Line, &Line) -> bool) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    for part in parts {
        let is_close = |line: &Line| {
            part.ink.y0 < line.ink.y1 + line.ink.height() && line.ink.y0 < part.ink.y1 + part.ink.height()
        };
        match lines.iter_mut().rev().find(|line| is_close(line) && belong_together(line, &part)) {
            Some(line) => {
                line.ink = line.ink.union(&part.ink);
                line.letter =
                    if part.letter.height() > line.letter.height() { part.letter } else { line.letter };
            }
            None => lines.push(part),
        }
    }
    lines
}

fn are_letters(a: &Line, b: &Line) -> bool {
    let (small, tall) = if a.letter.height() < b.letter.height() { (a, b) } else { (b, a) };
    let (low, high, (across, down)) = (small.letter.height(), tall.letter.height(), gaps(&a.ink, &b.ink));
    if across > high || a.ink.union(&b.ink).height() > 1.7 * high {
        false
    } else if low > 0.48 * high {
        a.letter.intersection(&b.letter).height() > 0.5 * low && across < (0.8 * low).max(0.55 * high)
    } else if small.ink.width() < 0.9 * high {
        // Punctuation, or the dot of an i.
        down < 0.15 * high && across < if down > 0.0 { 1.0 } else { 0.45 * high }
    } else {
        holds(&tall.ink, &small.ink)
    }
}
