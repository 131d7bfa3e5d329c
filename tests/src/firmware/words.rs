//! G-code as a board reads it.

use super::Point;

/// The letters and numbers of one line.
pub(super) struct Words(pub Vec<(char, f32)>);

impl Words {
    /// None if a letter has no number, or a number no letter.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.replace(' ', "");
        let (mut words, mut rest) = (vec![], line.as_str());
        while let Some(letter) = rest.chars().next() {
            rest = rest.strip_prefix(|letter: char| letter.is_ascii_uppercase())?;
            let (number, next) =
                rest.split_at(rest.find(|c| !"0123456789.+-".contains(c)).unwrap_or(rest.len()));
            words.push((letter, number.parse().ok()?));
            rest = next;
        }
        Some(Self(words))
    }

    pub(super) fn get(&self, letter: char) -> Option<f32> {
        self.0.iter().find(|word| word.0 == letter).map(|word| word.1)
    }

    pub(super) fn has(&self, letter: char, number: u16) -> bool {
        self.0.contains(&(letter, number.into()))
    }

    pub(super) fn axes(&self) -> [Option<f32>; 3] {
        ['X', 'Y', 'Z'].map(|letter| self.get(letter))
    }
}

/// What stays in force from line to line.
#[derive(Clone, Copy, Default)]
pub(super) struct Modes {
    pub inches: bool,
    pub relative: bool,
    pub mm_per_s: Option<f32>,
    /// From the program's coordinates to the machine's.
    pub offset: Point,
}

impl Modes {
    pub(super) fn note(&mut self, words: &Words) {
        self.inches = (self.inches || words.has('G', 20)) && !words.has('G', 21);
        self.relative = (self.relative || words.has('G', 91)) && !words.has('G', 90);
        self.mm_per_s = words.get('F').map(|feed| self.mm(feed) / 60.0).or(self.mm_per_s);
    }

    fn mm(&self, units: f32) -> f32 {
        if self.inches { units * 25.4 } else { units }
    }

    /// In the machine's coordinates, as `from` is.
    pub(super) fn target(&self, words: &Words, from: Point) -> Point {
        std::array::from_fn(|axis| match words.axes()[axis].map(|units| self.mm(units)) {
            None => from[axis],
            Some(mm) if words.has('G', 53) => mm,
            Some(mm) if self.relative => from[axis] + mm,
            Some(mm) => mm + self.offset[axis],
        })
    }

    /// G92, which gives the place `at` the coordinates in `words`.
    pub(super) fn rename(&mut self, words: &Words, at: Point) {
        let named = |axis: usize| words.axes()[axis].map(|units| at[axis] - self.mm(units));
        self.offset = std::array::from_fn(|axis| named(axis).unwrap_or(self.offset[axis]));
    }
}
