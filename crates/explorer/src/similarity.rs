//! Whether two frames show the same screen. A title or a dialog decides against; else the title bar, the columns
//! and the words do together, so that other content in the same frame is no other screen.

use screen::{Class, Rect, Scaling, Shares};

use crate::Structure;
use crate::structure::{Part, TAB_BAR, TITLE_BAR};
use crate::words::{gist, is_wording};

/// From this likeness up, a second sight of a screen tells nothing new.
pub(crate) const PLAIN: f32 = 0.45;
const OTHER: f32 = -1.0;
/// So many shared texts, under a like bar, show that a title is content, as a town's name is in a weather app.
const OUTWEIGHING: usize = 6;
/// A body of so few parts may be an empty list.
const BARE: usize = 4;

/// A part, in a form that compares across screens' sizes.
struct Piece<'a> {
    class: &'a Class,
    bounds: Rect<Shares>,
    /// Empty unless it has words.
    words: String,
}

impl Structure {
    pub fn is_same_screen(&self, other: &Self) -> bool {
        self.similarity(other) >= 0.0
    }

    /// From 0 up, they are the same screen.
    pub(crate) fn similarity(&self, other: &Self) -> f32 {
        if self.panel.is_some() != other.panel.is_some() {
            return OTHER;
        }
        let floor = (self.floor / self.height()).min(other.floor / other.height());
        let [heads, bodies] =
            [0.0..TITLE_BAR, TITLE_BAR..floor].map(|band| [self, other].map(|one| one.pieces(&band)));
        let texts =
            bodies.each_ref().map(|body| Vec::from_iter(body.iter().filter(|piece| !piece.words.is_empty())));
        let words = agreement(&texts, 1.0, |a, b| a.words == b.words);
        let (head, places) = (agreement(&heads, 1.0, is_in_place), agreement(&bodies, 2.0, is_in_place));
        let titles = [self, other].map(|one| one.title().map(|title| gist(&title.text)));
        if let [Some(ours), Some(theirs)] = &titles
            && strsim::normalized_levenshtein(ours, theirs) < 0.85
        {
            let is_shared = |text: &&&Piece| {
                text.bounds.y0 < TAB_BAR && texts[1].iter().any(|other| other.words == text.words)
            };
            let shared = std::collections::HashSet::<&str>::from_iter(
                texts[0].iter().filter(is_shared).map(|text| &*text.words),
            );
            // A sheet's first line is only its title until it is scrolled.
            if !(shared.len() >= OUTWEIGHING && head > 0.8 || self.panel.is_some() && words > 0.62) {
                return OTHER;
            }
        }

        if self.texts().chain(other.texts()).next().is_none() {
            return head.min(places) - 0.6;
        }
        let columns = agreement(&bodies, 2.0, is_in_column);
        // What is typed into a field at the top decides all that is under it.
        let is_search = heads.iter().all(|head| head.iter().any(|piece| *piece.class == Class::TEXT_FIELD));
        if places.max(words).max(columns - 0.2) < 0.2
            && !is_search
            && bodies.iter().all(|body| body.len() > BARE)
        {
            return OTHER;
        }
        let lone_title = f32::from(titles[0].is_some() != titles[1].is_some());
        0.4 * head + 0.3 * columns + 0.2 * words + 0.1 * places - 0.1 * lone_title - 0.3
    }

    fn pieces(&self, band: &std::ops::Range<f32>) -> Vec<Piece<'_>> {
        let shares_from_screen = Scaling::new(Shares::WHOLE, self.size.rect());
        let pieces = self.parts.iter().map(|Part { class, bounds, text, .. }| Piece {
            class,
            bounds: shares_from_screen.rect(bounds),
            words: if is_wording(text) { gist(text) } else { String::new() },
        });
        pieces.filter(|piece| band.contains(&piece.bounds.centre().y)).collect()
    }
}

/// The share of both sides' items that have a match on the other. With few items it tends to a half, as if there
/// were `doubt` more.
fn agreement<T>([ours, theirs]: &[Vec<T>; 2], doubt: f32, matches: impl Fn(&T, &T) -> bool) -> f32 {
    let matched = |own: &[T], other: &[T]| own.iter().filter(|a| other.iter().any(|b| matches(a, b))).count();
    ((matched(ours, theirs) + matched(theirs, ours)) as f32 + doubt / 2.0)
        / ((ours.len() + theirs.len()) as f32 + doubt)
}

/// Whatever a text says, and so however long it is.
fn is_in_place(a: &Piece, b: &Piece) -> bool {
    let (ours, theirs) = (a.bounds, b.bounds);
    match [a, b].map(|piece| *piece.class == Class::TEXT) {
        [true, true] => {
            let is_aligned =
                (ours.x0 - theirs.x0).abs() < 0.02 || (ours.centre().x - theirs.centre().x).abs() < 0.02;
            is_aligned && (ours.centre().y - theirs.centre().y).abs() < 0.012
        }
        [false, false] => ours.iou(&theirs) > 0.5,
        _ => false,
    }
}

/// Wherever it has scrolled to.
fn is_in_column(a: &Piece, b: &Piece) -> bool {
    let heights = [a, b].map(|piece| piece.bounds.height());
    a.class == b.class
        && (a.bounds.x0 - b.bounds.x0).abs() < 0.015
        && heights[0].min(heights[1]) > 0.75 * heights[0].max(heights[1])
}
