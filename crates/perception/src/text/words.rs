//! When two texts are the same.

use std::sync::LazyLock;

use regex::Regex;

use super::typography::{plain_text, table, unaccented};

/// What the reader cannot tell apart in a sans-serif font. No group has a digit, or two small letters.
const LOOKALIKES: [&str; 12] =
    ["Il|", "OoОоΟο", "·•", "x×Хх", "AaАа", "BВ", "CcСс", "EeЕе", "HН", "MМ", "PpРр", "TТ"];
/// Specks that the reader drops or adds. They count only as part of a number.
const SPECKS: &str = ".,:;'·•-_。、";
/// Fewer are the start of too many texts.
const MIN_LETTERS: usize = 12;

/// A day by its name, a month with a number, a time, a price, or a count before its noun.
static PASSING: LazyLock<Regex> = LazyLock::new(|| {
    let days = r"today|tomorrow|yesterday|just now|(mon|tues|wednes|thurs|fri|satur|sun)day";
    let month = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?";
    table(&format!(
        r"(?i)^({days})$|\b{month} ?\d|\d ?{month}\b|\d[:/.,%]|\p{{Sc}}|(^|\s)\d+ ?\p{{L}}|\(\d+\)|[今昨明]天"
    ))
});

/// Equal but for case, spacing and typography.
pub fn exact(a: &str, b: &str) -> bool {
    folded(a) == folded(b)
}

/// Equal but for the reader's slips too. Another digit, letter or word is never a slip.
pub fn same(a: &str, b: &str) -> bool {
    let (left, right) = (skeleton(a), skeleton(b));
    let alike = |(a, b): (&char, &char)| {
        a.to_lowercase().eq(b.to_lowercase())
            || LOOKALIKES.iter().any(|group| group.contains(*a) && group.contains(*b))
    };
    exact(a, b) || !left.is_empty() && left.len() == right.len() && left.iter().zip(&right).all(alike)
}

/// Whether the shorter ends in an ellipsis, and says much the same as the longer up to there.
pub fn same_until_cut(a: &str, b: &str) -> bool {
    let cut = |short: &str, long: &str| {
        let start = skeleton(short);
        let is_cut = short.ends_with('…') || short.ends_with("..");
        let long: String = skeleton(long).into_iter().take(start.len()).collect();
        is_cut && start.len() >= MIN_LETTERS && same(&String::from_iter(start), &long)
    };
    cut(a, b) || cut(b, a)
}

/// Whether `read` is the start of `whole`, up to an edge that halves a letter. A caret may hide either's first.
/// Digits always count, so a text that has any must be whole.
pub fn is_clipped(read: &str, whole: &str) -> bool {
    let (read, whole) = (skeleton(read), skeleton(whole));
    let begins_alike = |(own, other): (usize, usize)| {
        let start = read.get(own..read.len().saturating_sub(1)).filter(|start| start.len() >= MIN_LETTERS)?;
        let (wanted, rest) = whole.get(other..)?.split_at_checked(start.len())?;
        Some(rest.len() > 1 && same(&String::from_iter(start), &String::from_iter(wanted)))
    };
    !whole.iter().any(char::is_ascii_digit)
        && [(0, 0), (1, 0), (0, 1)].into_iter().filter_map(begins_alike).any(|alike| alike)
}

/// From 0 to 1. Only for choosing what to read next, and which misses to show.
pub fn likeness(a: &str, b: &str) -> f32 {
    strsim::normalized_levenshtein(&folded(a), &folded(b)) as f32
}

/// Whether it has a word, and so is more than a value.
pub fn is_name(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|&letter| is(letter)).count();
    count(char::is_alphabetic) > count(char::is_numeric).max(1)
}

/// Whether it is a name that is likely to be the same tomorrow, unlike a date, a count or a price.
pub fn is_steady(text: &str) -> bool {
    is_name(text) && !PASSING.is_match(&plain_text(text))
}

/// The name in "Standard $4.50" or "Inbox (3)".
pub fn before_amount(text: &str) -> Option<&str> {
    let (name, amount) = text.split_once(['$', '£', '¥', '€', '₩', '₹', '('])?;
    let is_amount = amount.contains(char::is_numeric) && !amount.contains(char::is_alphabetic);
    (is_amount && is_name(name)).then(|| name.trim())
}

/// Whether `text` could go on to say `whole`.
pub fn begins(whole: &str, text: &str) -> bool {
    let (whole, text) = (folded(whole), folded(text));
    likeness(&whole.chars().take(text.chars().count()).collect::<String>(), &text) > 0.6
}

/// Whether a line of this width over height could say `text`, in any usual font.
pub fn could_fill(text: &str, shape: f32) -> bool {
    let width = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | '\'' | '!' | 'i' | 'l' | 'I' | 'j' | '1' => 0.35,
        '\u{2E80}'.. => 1.1,
        _ => 0.7,
    };
    let usual: f32 = plain_text(text).trim().chars().map(width).sum();
    (0.5 * usual - 0.3..1.8 * usual + 1.0).contains(&shape)
}

fn folded(text: &str) -> String {
    // By way of capitals, so that ß is SS.
    plain_text(text).chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_uppercase).collect()
}

fn skeleton(text: &str) -> Vec<char> {
    let letters: Vec<_> = unaccented(&plain_text(text)).collect();
    let has_digit = letters.iter().any(char::is_ascii_digit);
    let counts = |&(at, letter): &(usize, &char)| {
        let [last, next] = [at.wrapping_sub(1), at + 1].map(|at| letters.get(at).copied().unwrap_or(' '));
        // A minus may stand well before its digits, as in "-R$ 5", or after them.
        let is_minus = *letter == '-' && has_digit && !(last.is_alphabetic() && next.is_alphabetic());
        !letter.is_whitespace() && (!SPECKS.contains(*letter) || next.is_ascii_digit() || is_minus)
    };
    letters.iter().enumerate().filter(counts).map(|(_, &letter)| letter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_may_lose_its_end_to_the_edge_and_its_start_to_the_caret() {
        let hint = "e.g. Bank, Savings, Credit Card, Cash";
        assert!(is_clipped("e.g. Bank, Savings, Credit Card, Ca:", hint));
        assert!(is_clipped("e.g. Bank, Savings, Credit Card, Ca", &hint[1..]));
        assert!(!is_clipped("e.g. Bank, Savings, Debit Card, Ca", hint) && !is_clipped("e.g. Bank", hint));
        assert!(!is_clipped("Move to the folder A", "Move to the folder B"));
        assert!(!is_clipped("Account number 12", "Account number 1234"));
    }

    #[test]
    fn dates_counts_and_prices_are_not_steady() {
        let passing = [
            "Yesterday",
            "Mar 12",
            "12 March",
            "Seen 3 days ago",
            "24 reviews",
            "From $5",
            "At 9:41",
            "Inbox (3)",
        ];
        assert_eq!(passing.map(is_steady), [false; 8]);
        assert_eq!(["Coffee", "Order 1042", "Market", "Wi-Fi", "May I come"].map(is_steady), [true; 5]);
    }

    #[test]
    fn slips_are_forgiven_and_other_words_are_not() {
        for (a, b, expected) in [
            ("Sign in", " SIGN  IN", true),
            ("Caf\u{E9}", "cafe\u{301}", true),
            ("Straße", "STRASSE", true),
            ("All", "AII", true),
            ("−3.2%", "-3.2%", true),
            ("“Wi‑Fi 6”\u{200B}", "\"WiFi 6\"", true),
            ("Order placed 🎉", "Order placed", true),
            ("Order 10", "Order 1O", false),
            ("Item 1", "Item l", false),
            ("$5.00", "-$5.00", false),
            ("R$ 5", "− R$ 5", false),
            ("5.00", "5.00-", false),
            ("$5.00", "+$5.00", false),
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
