//! Compares texts from a screen, allowing for OCR errors.

use std::ops::Range;

/// The words of `text` in lower case without accents. I, l and 1 are merged, as are O and 0. In Chinese and Japanese
/// each character is a word.
pub(crate) fn words(text: &str) -> Vec<String> {
    let fold = |letter: &char| match letter {
        'i' | '1' | '|' => 'l',
        '0' => 'o',
        other => *other,
    };
    // Through upper case, so that ß becomes ss.
    let letters: Vec<_> = perception::unaccented(&text.to_uppercase().to_lowercase()).collect();
    let is_spaced = |letter: &char| letter.is_alphanumeric() && !is_unspaced(*letter);
    let words = letters.chunk_by(|a, b| is_spaced(a) && is_spaced(b));
    let spelt = |word: &[char]| match word.iter().all(|letter| letter.is_numeric()) {
        true => word.iter().collect(),
        false => word.iter().map(fold).collect(),
    };
    words.filter(|word| word[0].is_alphanumeric()).map(spelt).collect()
}

/// Chinese and Japanese.
pub(crate) fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3005}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}')
}

/// Words to look for, however they are spaced: `Logout` says `log out`, and `Payment` not `pay`.
pub(crate) struct Phrase {
    letters: String,
    /// Whether it has a leading and a trailing `*`, which match the rest of a word.
    open_ends: [bool; 2],
}

impl Phrase {
    pub(crate) fn new(text: &str) -> Self {
        let text = text.trim();
        Self { letters: words(text).concat(), open_ends: [text.starts_with('*'), text.ends_with('*')] }
    }

    pub(crate) fn find(&self, words: &[String]) -> Option<Range<usize>> {
        let letters = Some(self.letters.as_str()).filter(|letters| !letters.is_empty())?;
        let from = |start: usize| {
            let is_part = match self.open_ends {
                [true, true] => words[start].contains(letters),
                [true, false] => words[start].ends_with(letters),
                [false, true] => words[start].starts_with(letters),
                [false, false] => false,
            };
            let mut rest = letters;
            for (end, word) in (start + 1..).zip(&words[start..]) {
                rest = if is_part {
                    ""
                } else {
                    rest.strip_prefix(word.as_str()).filter(|_| !word.is_empty())?
                };
                if rest.is_empty() {
                    return Some(start..end);
                }
            }
            None
        };
        (0..words.len()).find_map(from)
    }

    /// Leaves an empty word in each place, so that its neighbours do not join.
    pub(crate) fn take_from(&self, words: &mut Vec<String>) {
        while let Some(span) = self.find(words) {
            words.splice(span, [String::new()]);
        }
    }
}

/// The text with its numbers masked: `Cart (2)` equals `Cart (15)`, but not `Cart`.
pub(crate) fn without_numbers(text: &str) -> String {
    let small = text.to_lowercase().replace('i', "l");
    let kept = small.chars().filter(|letter| letter.is_alphanumeric());
    let mut letters: Vec<_> = kept.map(|letter| if letter.is_numeric() { '#' } else { letter }).collect();
    letters.dedup_by(|a, b| [*a, *b] == ['#'; 2]);
    letters.into_iter().collect()
}

/// Whether it has a word, and so is more than a value.
pub(crate) fn has_word(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|&letter| is(letter)).count();
    count(char::is_alphabetic) > count(char::is_numeric).max(1)
}

pub(crate) fn says(text: &str, phrase: &str) -> bool {
    Phrase::new(phrase).find(&words(text)).is_some()
}

/// One short line without control characters.
pub(crate) fn shortened(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let line = text.replace(char::is_control, " ");
    match line.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}
