//! Finds a secret in a text, ignoring case, grouping and line breaks.

use std::ops::Range;

/// A shorter secret counts only as a word of its own. A longer one may also start within a word.
const MIN_INSIDE_A_WORD: usize = 4;
const MIN_REGROUPED: usize = 8;
/// The shortest part of a secret that counts, as when it is cut off.
const MIN_PART: usize = 6;
const MIN_PART_ANYWHERE: usize = 12;
/// One character in this many may be misread. A long secret is found by its parts.
const CHARACTERS_PER_MISREAD: usize = 5;
const MAX_WITH_MISREADS: usize = 32;

/// How loosely a secret is matched.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Only the whole secret. For text that a person wrote.
    Whole,
    /// Also misread or partial matches, except ordinary words: "Password1" must not blank the label "Password".
    Likely,
    /// Also ordinary words.
    Possible,
}

/// A letter or digit with look-alikes merged, and its byte range in the text.
type Glyph = (char, Range<usize>);

fn glyphs(text: &str) -> Vec<Glyph> {
    let fold = |sign: char| match sign {
        'i' | '1' | '|' => 'l',
        '0' => 'o',
        sign => sign,
    };
    let of = |(at, sign): (usize, char)| {
        let small: Vec<_> =
            perception::unaccented(&sign.to_uppercase().collect::<String>().to_lowercase()).collect();
        small.into_iter().map(move |small| (fold(small), at..at + sign.len_utf8()))
    };
    text.char_indices().flat_map(of).filter(|(sign, _)| sign.is_alphanumeric()).collect()
}

/// The byte ranges of all matches. They may overlap.
pub(super) fn repeats(text: &str, secrets: &[String], strictness: Strictness) -> Vec<Range<usize>> {
    let read = glyphs(text);
    let is_edge = |at: usize| at == 0 || at == read.len() || read[at - 1].1.end < read[at].1.start;
    let bytes = |span: &Range<usize>| read[span.start].1.start..read[span.end - 1].1.end;
    let may_be_a_part = |span: &Range<usize>| match strictness {
        Strictness::Whole => false,
        Strictness::Likely => !text[bytes(span)].chars().all(char::is_alphabetic),
        Strictness::Possible => true,
    };
    let mut found = vec![];
    for secret in secrets {
        let wanted: Vec<_> = glyphs(secret).into_iter().map(|(sign, _)| sign).collect();
        let length = wanted.len();
        if length != secret.chars().count() || length >= MIN_INSIDE_A_WORD {
            found.extend(text.match_indices(secret).map(|(at, own)| at..at + own.len()));
        }
        for span in shared_runs(&read, &wanted) {
            let is_word = is_edge(span.start) && is_edge(span.end);
            let is_unbroken = length >= MIN_INSIDE_A_WORD && !(span.start + 1..span.end).any(is_edge);
            let counts = match span.len() {
                all if all == length && (is_word || is_unbroken) => true,
                all if all == length && length >= MIN_REGROUPED && is_edge(span.end) => true,
                all if all == length => length >= MIN_PART_ANYWHERE,
                MIN_PART_ANYWHERE.. => strictness != Strictness::Whole,
                part => part >= MIN_PART && is_word && may_be_a_part(&span),
            };
            found.extend(counts.then(|| bytes(&span)));
        }
        let slips = if length > MAX_WITH_MISREADS || strictness == Strictness::Whole {
            0
        } else {
            length / CHARACTERS_PER_MISREAD
        };
        for start in (0..read.len()).filter(|&start| slips > 0 && is_edge(start)) {
            for end in
                (start + length - slips..=read.len().min(start + length + slips)).filter(|&end| is_edge(end))
            {
                let said: Vec<_> = read[start..end].iter().map(|(sign, _)| *sign).collect();
                let is_misread = end - start >= length || may_be_a_part(&(start..end));
                if is_misread && strsim::generic_levenshtein(&said, &wanted) <= slips {
                    found.push(bytes(&(start..end)));
                }
            }
        }
    }
    found
}

/// The stretches of `read` that are in `wanted` too, each as long as it can be.
fn shared_runs(read: &[Glyph], wanted: &[char]) -> Vec<Range<usize>> {
    let agree = |at: usize, own: usize| read.get(at).is_some_and(|(sign, _)| wanted.get(own) == Some(sign));
    let pairs = (0..read.len()).flat_map(|at| (0..wanted.len()).map(move |own| (at, own)));
    let starts = pairs.filter(|&(at, own)| agree(at, own) && !agree(at.wrapping_sub(1), own.wrapping_sub(1)));
    starts.map(|(at, own)| at..at + (0..).take_while(|step| agree(at + step, own + step)).count()).collect()
}
