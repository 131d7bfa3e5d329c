//! Whole words within a longer text, whatever punctuation stands around or between them.

use std::ops::Range;

use super::reading::Letter;
use super::typography::{is_currency, plain_text, unaccented};

/// What it costs to take a letter for another where the reader was unsure. A phrase may spend its length.
const DOUBT: usize = 3;
/// Where the reader was sure, one letter may still be wrong, in a word and a phrase at least this long.
const MIN_SLIP_WORD: usize = 5;
const MIN_SLIP_PHRASE: usize = 8;
const NEVER: usize = usize::MAX / 4;
/// What the reader makes of a tick or a cross.
const TICKS: &str = "vVxX";

/// A letter, a digit, or a sign that is part of a number.
#[derive(Clone, Copy)]
struct Unit {
    /// In lower case, and without accents.
    sign: char,
    /// A capital I, which looks like an l.
    is_bar: bool,
    is_sure: bool,
    starts_word: bool,
    /// Its index among the letters.
    source: usize,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Occurrence {
    pub letters: Range<usize>,
    /// Otherwise it is a near miss, which may be the phrase misread or cut short.
    pub is_exact: bool,
}

pub(crate) struct Phrase {
    units: Vec<Unit>,
    /// For each unit, what it costs to misread it though the reader was sure.
    slips: Vec<usize>,
    /// It may start and end within a word, though never within a number.
    cuts_words: bool,
}

impl Phrase {
    pub(crate) fn new(text: &str, cuts_words: bool) -> Self {
        let units =
            units(&Vec::from_iter(plain_text(text).chars().map(|sign| Letter { sign, is_sure: true })));
        let slip = MIN_SLIP_PHRASE.max(units.len() / 2 + 1);
        let of_word = |word: &[Unit]| {
            let may_slip = word.len() >= MIN_SLIP_WORD && word[0].sign.is_alphabetic();
            vec![if may_slip { slip } else { NEVER }; word.len()]
        };
        Self {
            slips: units.chunk_by(|_, next| !next.starts_word).flat_map(of_word).collect(),
            units,
            cuts_words,
        }
    }

    /// Every place, some of which may overlap.
    pub(crate) fn find(&self, letters: &[Letter]) -> Vec<Occurrence> {
        let (read, length) = (units(letters), self.units.len());
        let is_edge = |at: usize| {
            read.get(at).is_none_or(|unit| unit.starts_word || self.cuts_words && unit.sign.is_alphabetic())
        };
        // For each start of the phrase, the least cost of ending here, and where that began.
        let (mut costs, mut found) = (vec![(NEVER, 0); length + 1], vec![]);
        for at in 0..=read.len() {
            let (earlier, last) = (costs.clone(), at.checked_sub(1).map(|last| read[last]));
            let is_hazy = last.iter().chain(read.get(at)).any(|unit| !unit.is_sure);
            costs.fill((NEVER, at));
            costs[0].0 = if is_edge(at) { 0 } else { NEVER };
            for done in 0..=length {
                let plus = |(cost, start): (usize, usize), more: usize| (NEVER.min(cost + more), start);
                // A letter more or less at a word's end makes another word.
                let inner_slip = |edges: Range<usize>| {
                    let is_inner =
                        edges.clone().all(|at| self.units.get(at).is_some_and(|unit| !unit.starts_word));
                    if is_inner { self.slips[edges.start] } else { NEVER }
                };
                if let Some(last) = last {
                    let added = if last.is_sure { inner_slip(done..done + 1) } else { DOUBT };
                    costs[done] = costs[done].min(plus(earlier[done], added));
                }
                if let Some(before) = done.checked_sub(1) {
                    let lost = if is_hazy { DOUBT } else { inner_slip(before..done + 1) };
                    let taken = last.map_or(NEVER, |last| self.cost_of_taking(last, before));
                    costs[done] =
                        costs[done].min(plus(costs[before], lost)).min(plus(earlier[before], taken));
                }
            }
            let Some(last) = last.filter(|_| is_edge(at) && length > 0) else { continue };
            let span = |start: usize| read[start.min(at - 1)].source..last.source + 1;
            let after =
                String::from_iter(letters[last.source + 1..].iter().take(3).map(|letter| letter.sign));
            let is_cut_short = after.trim_start().starts_with('…') || after.trim_start().starts_with("..");
            let most_of_it = costs[length / 2 + 1..].iter().find(|(cost, _)| *cost == 0 && is_cut_short);
            if let (cost, start) = costs[length]
                && cost <= length
                && (cost < DOUBT || length > DOUBT)
            {
                found.push(Occurrence { letters: span(start), is_exact: cost == 0 });
            } else if let Some(&(_, start)) = most_of_it {
                found.push(Occurrence { letters: span(start), is_exact: false });
            }
        }
        found
    }

    fn cost_of_taking(&self, read: Unit, index: usize) -> usize {
        let wanted = self.units[index];
        let are_bars =
            (read.is_bar || wanted.is_bar) && [read, wanted].iter().all(|unit| "il".contains(unit.sign));
        match (read.sign, wanted.sign) {
            (a, b) if a == b || are_bars => 0,
            // In many fonts no pixel tells these apart.
            ('o', '0') | ('0', 'o') => 1,
            _ if !read.is_sure => DOUBT,
            _ if read.sign.is_alphabetic() => self.slips[index],
            _ => NEVER,
        }
    }
}

fn units(letters: &[Letter]) -> Vec<Unit> {
    let mut signs = vec![];
    for (source, letter) in letters.iter().enumerate() {
        match letter.sign {
            sign if sign.is_ascii() => signs.push((sign, source)),
            sign => signs.extend(unaccented(&plain_text(&sign.to_string())).map(|sign| (sign, source))),
        }
    }
    let sign_at = |at: usize| signs.get(at).map_or(' ', |(sign, _)| *sign);
    let (mut units, mut is_joined) = (vec![], false);
    for (at, &(sign, source)) in signs.iter().enumerate() {
        let [second_last, last, next] = [at.wrapping_sub(2), at.wrapping_sub(1), at + 1].map(sign_at);
        let is_minus = sign == '-' && !last.is_alphanumeric() && (next.is_numeric() || is_currency(next));
        let is_point = ".,".contains(sign) && last.is_numeric() && next.is_numeric();
        let goes_on_a_word = is_spaced_letter(last)
            && is_spaced_letter(sign)
            && !(sign.is_uppercase() && (last.is_lowercase() || next.is_lowercase()))
            && !(TICKS.contains(last) && second_last == ' ');
        let starts_word =
            !(is_joined || is_point || goes_on_a_word || last.is_numeric() && sign.is_numeric());
        is_joined = is_minus || is_point;
        if sign.is_alphanumeric() || is_joined || sign == '%' || is_currency(sign) {
            let (is_bar, is_sure) = (sign == 'I', letters[source].is_sure);
            // By way of capitals, so that ß is ss.
            let small = sign.to_uppercase().flat_map(char::to_lowercase);
            units.extend(small.map(|sign| Unit { sign, is_bar, is_sure, starts_word, source }));
        }
    }
    units
}

/// Of a script that puts spaces between its words.
fn is_spaced_letter(sign: char) -> bool {
    sign.is_alphabetic() && sign < '\u{2E80}'
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reader was unsure of the letter after each `~`.
    fn verdict(read: &str, wanted: &str) -> &'static str {
        let signs: Vec<_> = read.chars().collect();
        let letter = |at: usize| Letter { sign: signs[at], is_sure: at == 0 || signs[at - 1] != '~' };
        let letters: Vec<_> = (0..signs.len()).filter(|&at| signs[at] != '~').map(letter).collect();
        match Phrase::new(wanted, false).find(&letters).iter().map(|found| found.is_exact).max() {
            Some(true) => "found",
            Some(false) => "unsure",
            None => "absent",
        }
    }

    #[test]
    fn whole_words_are_found_anywhere_and_near_misses_are_unsure() {
        for (read, wanted, expected) in [
            ("Something went wrong!", "Something went wrong", "found"),
            ("Wrong password.Try again.", "wrong password", "found"),
            ("Error: 404 (not found)", "Error 404", "found"),
            ("√Saved", "Saved", "found"),
            ("Xerror", "Error", "found"),
            ("iPayment failed", "Payment failed 😢", "found"),
            ("We couldn't pay", "couldn’t pay", "found"),
            ("FAlLED", "FAILED", "found"),
            ("Größe", "GROSSE", "found"),
            ("订单支付失败了", "支付失败", "found"),
            ("Coffee - $5.00", "$5.00", "found"),
            ("Refund −$5.00", "-$5.00", "found"),
            ("Payment faiied", "Payment failed", "unsure"),
            ("Paymnt failed", "Payment failed", "unsure"),
            ("Er~nor", "Error", "unsure"),
            ("~Jsaved", "Saved", "unsure"),
            ("Item ~7", "Item 1", "unsure"),
            ("Code 1O5", "105", "unsure"),
            ("Your payment was decl…", "payment was declined", "unsure"),
            ("Added", "Add", "absent"),
            ("No errors", "Error", "absent"),
            ("Successfully unsubscribed", "Successfully subscribed", "absent"),
            ("Sign up", "Sign in", "absent"),
            ("Mall", "Mail", "absent"),
            ("Order number 1042", "Order number 1041", "absent"),
            ("Item 10", "Item 1", "absent"),
            ("Item 1.5", "Item 1", "absent"),
            ("Item l", "Item 1", "absent"),
            ("Refund -$5.00", "$5.00", "absent"),
            ("Refund $5.00", "-$5.00", "absent"),
            ("€5.00", "$5.00", "absent"),
            ("", "Error", "absent"),
        ] {
            assert_eq!(verdict(read, wanted), expected, "{wanted} in {read}");
        }
    }
}
