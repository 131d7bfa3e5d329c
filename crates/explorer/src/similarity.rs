//! Decides whether two frames show the same screen. A different title or dialog means no. Otherwise the title bar,
//! columns and words vote, so that new content in the same layout is the same screen.

use screen::{Class, Rect, Scaling, Shares};

use crate::Structure;
use crate::structure::{Part, TAB_BAR, TITLE_BAR};
use crate::words::{has_word, without_numbers};

/// At this similarity or more, a new sample of a screen adds nothing.
pub(crate) const DUPLICATE_SIMILARITY: f32 = 0.45;
const OTHER: f32 = -1.0;
/// With this many shared texts and a similar title bar, a different title is content, like a town in a weather app.
const MIN_SHARED_TEXTS: usize = 6;
/// A body of so few parts may be an empty list.
const MAX_BARE_PARTS: usize = 4;

/// A part with coordinates relative to the screen size.
struct RelativePart<'a> {
    class: &'a Class,
    bounds: Rect<Shares>,
    /// Empty unless it has words.
    words: String,
}

impl Structure {
    pub fn is_same_screen(&self, other: &Self) -> bool {
        self.similarity(other) >= 0.0
    }

    /// A score of 0 or more means the same screen.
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
        let titles = [self, other].map(|one| one.title().map(|title| without_numbers(&title.text)));
        if let [Some(ours), Some(theirs)] = &titles
            && strsim::normalized_levenshtein(ours, theirs) < 0.85
        {
            let is_shared = |text: &&&RelativePart| {
                text.bounds.y0 < TAB_BAR && texts[1].iter().any(|other| other.words == text.words)
            };
            let shared = std::collections::HashSet::<&str>::from_iter(
                texts[0].iter().filter(is_shared).map(|text| &*text.words),
            );
            // A sheet's first line is only its title until it is scrolled.
            if !(shared.len() >= MIN_SHARED_TEXTS && head > 0.8 || self.panel.is_some() && words > 0.62) {
                return OTHER;
            }
        }

        let differ = |named: fn(&Self) -> Option<&Part>| {
            let [ours, theirs] = [self, other].map(|one| named(one).map(|part| without_numbers(&part.text)));
            ours.zip(theirs)
                .is_some_and(|(ours, theirs)| strsim::normalized_levenshtein(&ours, &theirs) < 0.85)
        };
        // Two items of a shop have their own headings too, but they are laid out alike.
        if differ(Self::heading) && words.max(places) < 0.5 {
            return OTHER;
        }
        if self.texts().chain(other.texts()).next().is_none() {
            // Two pages with nothing on them are alike too.
            let parts = [self, other].map(|one| one.pieces(&(0.0..floor)));
            let is_bare = parts.iter().all(Vec::is_empty);
            return if is_bare { 0.0 } else { agreement(&parts, 1.0, is_in_place) - 0.7 };
        }
        let columns = agreement(&bodies, 2.0, is_in_column);
        // What is typed into a field at the top decides all that is under it.
        let is_search = heads.iter().all(|head| head.iter().any(|piece| *piece.class == Class::TEXT_FIELD));
        if places.max(words).max(columns - 0.2) < 0.2
            && !is_search
            && bodies.iter().all(|body| body.len() > MAX_BARE_PARTS)
        {
            return OTHER;
        }
        let lone_title = f32::from(titles[0].is_some() != titles[1].is_some());
        0.4 * head + 0.3 * columns + 0.2 * words + 0.1 * places - 0.1 * lone_title - 0.3
    }

    /// Whether it shows this text of another frame, in the same place.
    pub(crate) fn has_in_place(&self, text: &Part) -> bool {
        self.texts().any(|own| own.text == text.text && own.holds(text))
    }

    fn pieces(&self, band: &std::ops::Range<f32>) -> Vec<RelativePart<'_>> {
        let shares_from_screen = Scaling::new(Shares::WHOLE, self.size.rect());
        let pieces = self.parts.iter().map(|Part { class, bounds, text, .. }| RelativePart {
            class,
            bounds: shares_from_screen.rect(bounds),
            words: if has_word(text) { without_numbers(text) } else { String::new() },
        });
        pieces.filter(|piece| band.contains(&piece.bounds.centre().y)).collect()
    }
}

/// The fraction of items with a match on the other side, smoothed towards a half by `doubt` imaginary items.
fn agreement<T>([ours, theirs]: &[Vec<T>; 2], doubt: f32, matches: impl Fn(&T, &T) -> bool) -> f32 {
    let matched = |own: &[T], other: &[T]| own.iter().filter(|a| other.iter().any(|b| matches(a, b))).count();
    ((matched(ours, theirs) + matched(theirs, ours)) as f32 + doubt / 2.0)
        / ((ours.len() + theirs.len()) as f32 + doubt)
}

/// Compares position only, ignoring a text's words and length.
fn is_in_place(a: &RelativePart, b: &RelativePart) -> bool {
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

/// Compares horizontal position only, since the page may have scrolled.
fn is_in_column(a: &RelativePart, b: &RelativePart) -> bool {
    let heights = [a, b].map(|piece| piece.bounds.height());
    a.class == b.class
        && (a.bounds.x0 - b.bounds.x0).abs() < 0.015
        && heights[0].min(heights[1]) > 0.75 * heights[0].max(heights[1])
}
