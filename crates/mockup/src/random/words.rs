//! Text that looks like language.

use rand::Rng;
use rand::seq::IndexedRandom;

const ONSETS: [&str; 24] = [
    "", "", "b", "c", "d", "f", "g", "h", "j", "l", "m", "n", "p", "r", "s", "t", "v", "w", "y", "th", "st",
    "ch", "pr", "qu",
];
const RHYMES: [&str; 18] = [
    "a", "e", "i", "o", "u", "ou", "er", "in", "an", "ing", "ed", "es", "all", "it", "ay", "ex", "ok", "ion",
];

/// Of one to `most` words.
pub(super) fn phrase(most: usize, rng: &mut impl Rng) -> String {
    let text = Vec::from_iter((0..rng.random_range(1..=most)).map(|_| word(rng))).join(" ");
    if most < 8 && rng.random_bool(0.2) { text.to_uppercase() } else { text[..1].to_uppercase() + &text[1..] }
}

fn word(rng: &mut impl Rng) -> String {
    if rng.random_bool(0.07) {
        return rng.random_range(1..2000).to_string();
    }
    let syllables = 0..rng.random_range(1..=2);
    syllables.flat_map(|_| [ONSETS.choose(rng), RHYMES.choose(rng)]).flatten().copied().collect()
}
