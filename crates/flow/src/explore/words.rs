//! Texts from a screen, as far as the reader's slips let them be compared.

/// In small letters. The reader takes I, l and 1 for each other, and O for 0.
pub(super) fn words(text: &str) -> Vec<String> {
    let fold = |letter: char| match letter {
        'i' | '1' | '|' => 'l',
        '0' => 'o',
        other => other,
    };
    let small = text.to_lowercase();
    let words = small.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.chars().map(fold).collect()).collect()
}

/// What stays of a text when its numbers change: `Cart (2)` is `Cart (15)`, and neither is `Cart`.
pub(super) fn gist(text: &str) -> String {
    let small = text.to_lowercase().replace('i', "l");
    let kept = small.chars().filter(|letter| letter.is_alphanumeric());
    let mut letters: Vec<_> = kept.map(|letter| if letter.is_numeric() { '#' } else { letter }).collect();
    letters.dedup_by(|a, b| [*a, *b] == ['#'; 2]);
    letters.into_iter().collect()
}

/// Whether it has a word, and so is more than a value.
pub(super) fn is_wording(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|&letter| is(letter)).count();
    count(char::is_alphabetic) > count(char::is_numeric).max(1)
}

/// Which of `words` say `phrase`, however they are spaced: `Logout` says `log out`, and `Payment` not `pay`.
pub(super) fn find(words: &[String], phrase: &str) -> Option<std::ops::Range<usize>> {
    const LONGEST_PHRASE: usize = 8;
    let wanted = self::words(phrase).concat();
    // Some scripts put no spaces between words.
    let is_unspaced = wanted.chars().any(|letter| letter >= '\u{2E80}');
    let mut spans = (1..=LONGEST_PHRASE)
        .flat_map(|length| (length..=words.len()).map(move |end| end - length..end))
        .filter(|_| !wanted.is_empty());
    spans.find(|span| {
        let said = words[span.clone()].concat();
        said == wanted || is_unspaced && said.contains(&wanted)
    })
}

pub(super) fn says(text: &str, phrase: &str) -> bool {
    find(&words(text), phrase).is_some()
}

/// One short line, with nothing that a terminal would obey.
pub(super) fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    let line = text.replace(char::is_control, " ");
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}
