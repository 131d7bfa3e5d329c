//! Text without its typography, by Unicode's own tables.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

pub(super) fn table(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is fixed")
}

static EMOJI: LazyLock<Regex> = LazyLock::new(|| table(r"[\p{Emoji}\u{20E3}--\p{ASCII}]"));
static CURRENCY: LazyLock<Regex> = LazyLock::new(|| table(r"\p{Currency_Symbol}"));
static PLAIN_FORMS: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    [
        (r"\p{Default_Ignorable_Code_Point}", ""),
        (r"\p{Dash}", "-"),
        ("[‘’‚‛‹›ʼ′`]", "'"),
        (r"[\p{Quotation_Mark}--']|''", "\""),
        (r"\.{2,}", "..."),
    ]
    .map(|(pattern, plain)| (table(pattern), plain))
});

/// With one kind of dash, quote and space, and nothing invisible. Emoji go too, since the reader skips them,
/// unless there is nothing else.
pub fn plain_text(text: &str) -> String {
    let replace = |text: String, (form, plain): &(Regex, &str)| form.replace_all(&text, *plain).into();
    let text = PLAIN_FORMS.iter().fold(text.nfkc().collect(), replace);
    let words = EMOJI.replace_all(&text, "").into_owned();
    if words.trim().is_empty() { text } else { words }
}

/// A regular expression with its typography made as plain as that of the texts that it is matched against.
pub fn plain_pattern(pattern: &str) -> String {
    let plain = |sign: char| match plain_text(&sign.to_string()) {
        plain if sign.is_ascii() || plain.is_empty() => sign.to_string(),
        plain => regex::escape(&plain),
    };
    pattern.chars().map(plain).collect()
}

pub fn has_emoji(text: &str) -> bool {
    EMOJI.is_match(text)
}

pub fn is_currency(sign: char) -> bool {
    CURRENCY.is_match(sign.encode_utf8(&mut [0; 4]))
}

/// Without accents, but with the marks that are vowels in other scripts.
pub fn unaccented(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(|letter| !('\u{300}'..='\u{36F}').contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typography_goes_and_meaning_stays() {
        for (text, plain) in [
            ("−3.2%", "-3.2%"),
            ("9–5 ‑ ok", "9-5 - ok"),
            ("“Don’t” „so“ «oui»", "\"Don't\" \"so\" \"oui\""),
            ("5′ 11″", "5' 11\""),
            ("Pass\u{AD}word\u{200B}\u{200E}\u{2069}", "Password"),
            ("1\u{202F}000\u{A0}€", "1 000 €"),
            ("ﬁle…", "file..."),
            ("Paid👍🏽❤️🇩🇪", "Paid"),
            ("#1 ★★", "#1 ★★"),
            ("😢", "😢"),
        ] {
            assert_eq!(plain_text(text), plain);
        }
    }
}
