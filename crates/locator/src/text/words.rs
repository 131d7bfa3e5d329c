//! When two texts are the same.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What the reader cannot tell apart in a sans-serif font. No group has two digits, or two small letters.
const LOOKALIKES: [&str; 15] = [
    "Il1|",
    "Oo0ОоΟο",
    "-‐–—−",
    "'‘’`",
    "\"“”„",
    "·•",
    "x×Хх",
    "AaАа",
    "BВ",
    "CcСс",
    "EeЕе",
    "HН",
    "MМ",
    "PpРр",
    "TТ",
];
/// Specks that the reader drops or adds. They count only before a digit.
const SPECKS: &str = ".,:;'‘’`·•-_。、";

/// Equal but for case, spacing and normal form.
pub(crate) fn exact(a: &str, b: &str) -> bool {
    folded(a) == folded(b)
}

/// Equal but for the reader's slips too. Another digit, letter or word is never a slip.
pub(crate) fn same(a: &str, b: &str) -> bool {
    let (left, right) = (skeleton(a), skeleton(b));
    let alike = |(a, b): (&char, &char)| {
        a.to_lowercase().eq(b.to_lowercase())
            || LOOKALIKES.iter().any(|group| group.contains(*a) && group.contains(*b))
    };
    exact(a, b) || !left.is_empty() && left.len() == right.len() && left.iter().zip(&right).all(alike)
}

/// Whether the shorter ends in an ellipsis, and says much the same as the longer up to there.
pub(crate) fn same_until_cut(a: &str, b: &str) -> bool {
    const LEAST_LETTERS: usize = 12;
    let cut = |short: &str, long: &str| {
        let start = skeleton(short);
        let is_cut = short.ends_with('…') || short.ends_with("..");
        let long: String = skeleton(long).into_iter().take(start.len()).collect();
        is_cut && start.len() >= LEAST_LETTERS && same(&String::from_iter(start), &long)
    };
    cut(a, b) || cut(b, a)
}

/// Whether a field that reads `said` has `typed` in it, or as much of its end as there is room for.
pub(crate) fn shows(said: &str, typed: &str) -> bool {
    const FULL_FIELD: usize = 20;
    let (said, typed) = (skeleton(said), skeleton(typed));
    // The first letter in a full field may be cut in half.
    let room = if said.len() > FULL_FIELD { said.len() - 2 } else { usize::MAX };
    let end = &typed[typed.len().saturating_sub(room)..];
    end.is_empty()
        || said.windows(end.len()).any(|part| same(&String::from_iter(part), &String::from_iter(end)))
}

/// From 0 to 1. Only for choosing what to read next, and which misses to show.
pub(crate) fn likeness(a: &str, b: &str) -> f32 {
    strsim::normalized_levenshtein(&folded(a), &folded(b)) as f32
}

/// Whether it has a word, and so is more than a value.
pub(crate) fn is_name(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|&letter| is(letter)).count();
    count(char::is_alphabetic) > count(char::is_numeric).max(1)
}

/// The name in "Name $4.50".
pub(crate) fn before_price(text: &str) -> Option<&str> {
    let (name, amount) = text.split_once(['$', '£', '¥', '€', '₩', '₹'])?;
    let is_amount = amount.contains(char::is_numeric) && !amount.contains(char::is_alphabetic);
    (is_amount && is_name(name)).then(|| name.trim())
}

/// Whether `text` could go on to say `whole`.
pub(crate) fn begins(whole: &str, text: &str) -> bool {
    let (whole, text) = (folded(whole), folded(text));
    likeness(&whole.chars().take(text.chars().count()).collect::<String>(), &text) > 0.6
}

/// Whether a line of this width over height could say `text`, in any usual font.
pub(crate) fn could_fill(text: &str, shape: f32) -> bool {
    let width = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | '\'' | '!' | 'i' | 'l' | 'I' | 'j' | '1' => 0.35,
        '\u{2E80}'.. => 1.1,
        _ => 0.7,
    };
    let usual: f32 = text.trim().nfkc().map(width).sum();
    (0.5 * usual - 0.3..1.8 * usual + 1.0).contains(&shape)
}

fn folded(text: &str) -> String {
    // By way of capitals, so that ß is SS.
    text.nfkc().filter(|letter| !letter.is_whitespace()).flat_map(char::to_uppercase).collect()
}

fn skeleton(text: &str) -> Vec<char> {
    // Accents go, but not the marks that are vowels in other scripts.
    let is_accent = |letter: char| is_combining_mark(letter) && letter <= '\u{36F}';
    let letters: Vec<_> = text.nfkd().filter(|&letter| !is_accent(letter)).collect();
    let counts = |&(at, letter): &(usize, &char)| {
        !letter.is_whitespace()
            && (!SPECKS.contains(*letter) || letters.get(at + 1).is_some_and(char::is_ascii_digit))
    };
    letters.iter().enumerate().filter(counts).map(|(_, &letter)| letter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_shows_what_was_typed_or_its_end() {
        assert!(shows("Hello ada@exampIe.com", "ada@example.com"));
        assert!(shows("ry long address in the north", "a very long address in the north"));
        assert!(!shows("ada@ecample.com", "ada@example.com") && !shows("eeds", "Leeds"));
    }

    #[test]
    fn slips_are_forgiven_and_other_words_are_not() {
        for (a, b, expected) in [
            ("Sign in", " SIGN  IN", true),
            ("Caf\u{E9}", "cafe\u{301}", true),
            ("Straße", "STRASSE", true),
            ("All", "AII", true),
            ("Order 10", "0rder 1O", true),
            ("Don't ask…", "Don’t ask..", true),
            ("Total:", "Total", true),
            ("Add", "Added", false),
            ("Order 1", "Order 2", false),
            ("Sign in", "Sign up", false),
            ("Sign out", "Sign out?", false),
            ("Mail", "Mall", false),
            ("$4.50", "$45.0", false),
            ("-5", "5", false),
            (".", ",", false),
        ] {
            assert_eq!((same(a, b), same(b, a)), (expected, expected), "{a} and {b}");
        }
    }
}
