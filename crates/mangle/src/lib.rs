//! Damaged copies of good input, for the tests named `fuzz_…`. They are seeded, and `TAPSIGHT_FUZZ` multiplies
//! their number.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Fragments that break parsers: syntax characters, wide characters, and numbers at their limits.
const FRAGMENTS: &str = "\n|\r\n|\0|\t| |  |- |: |#|,|\"|'|[|]|{|}|<|>|&|&#|;|*|!|%|\\|${|/|..|.|-|é|日|🙂|\u{feff}|0|-1|\
    0.0|1e39|1e-45|NaN|inf|255|65536|2147483648|4294967295|18446744073709551615|null";

/// Gives `parse` this many damaged copies of the `samples`. If it panics, the copy is shown.
pub fn bytes(rounds: usize, samples: &[impl AsRef<[u8]>], mut parse: impl FnMut(&[u8])) {
    let times = std::env::var("TAPSIGHT_FUZZ").map_or(1, |times| times.parse().expect("a whole number"));
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for sample in samples.iter().cycle().take(rounds * times) {
        let mut input = sample.as_ref().to_vec();
        (0..rng.random_range(1..=4)).for_each(|_| damage(&mut input, &mut rng));
        let survived = catch_unwind(AssertUnwindSafe(|| parse(&input))).is_ok();
        assert!(survived, "the input was b\"{}\"", input.escape_ascii());
    }
}

/// The same, as text.
pub fn texts(rounds: usize, samples: &[impl AsRef<[u8]>], mut parse: impl FnMut(&str)) {
    bytes(rounds, samples, |input| parse(&String::from_utf8_lossy(input)));
}

fn damage(input: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let splinter = Vec::from_iter(FRAGMENTS.split('|')).choose(rng).map_or(&[][..], |text| text.as_bytes());
    let [here, elsewhere] = [(); 2].map(|()| {
        let start = rng.random_range(0..=input.len());
        start..input.len().min(start + rng.random_range(1..=24))
    });
    let (at, other) = (here.start, input[elsewhere].to_vec());
    let next_number = || {
        let start = at + input[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
        start..start + input[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
    };
    let (gone, put) = match rng.random_range(0..8) {
        0 => (at..input.len(), vec![]),
        1 => (here, vec![]),
        2 => (here, other),
        3 => (at..at, other.repeat(rng.random_range(1..=40))),
        4 => (at..input.len().min(at + 1), vec![rng.random()]),
        5 => (at..at, splinter.into()),
        _ => (next_number(), splinter.into()),
    };
    input.splice(gone, put);
}
