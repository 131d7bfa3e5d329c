//! From the recogniser's output to letters, checked against the pixels of their line.

use screen::Rect;

use crate::pixels::{Blob, blobs};

/// A letter of less probability may be another.
const SURE: f32 = 0.9;
/// In heights of the line's picture. A wider gap after a letter is a space.
const WORD_GAP: f32 = 0.17;
/// An O is at least so much wider than the widest digit, and so wide for its height.
const O_OVER_DIGIT: f32 = 1.2;
const O_SHAPE: f32 = 0.72;
/// In pixels of the screen. In smaller type, the flag of a 1 may not show.
const MIN_FLAGGED_HEIGHT: f32 = 16.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub text: String,
    /// The mean probability of its characters.
    pub confidence: f32,
    /// With a space wherever the pixels have one, even if the recogniser left it out.
    pub letters: Vec<Letter>,
    /// Of each letter, across.
    pub centres: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Letter {
    pub sign: char,
    pub is_sure: bool,
}

/// A character as the recogniser gave it.
pub(super) struct Pick {
    pub sign: char,
    pub probability: f32,
    /// In pixels of the line's picture.
    pub x: f32,
}

impl Letter {
    pub(crate) const SPACE: Self = Self { sign: ' ', is_sure: true };

    /// Whether it makes one word with such a letter beside it. Chinese has no spaces, so its letters do not.
    pub(crate) fn joins_words(&self) -> bool {
        self.sign.is_alphanumeric() && self.sign < '\u{2E80}'
    }
}

impl Reading {
    /// `pixels` are the line's picture, black on white, at `zoom` times its size on the screen.
    pub(super) fn new(mut picks: Vec<Pick>, pixels: &[u8], height: usize, zoom: f32) -> Self {
        let confidence = picks.iter().map(|pick| pick.probability).sum::<f32>() / picks.len().max(1) as f32;
        // A bar at either end is a field's caret.
        let is_padding = |pick: &Pick| [' ', '|'].contains(&pick.sign);
        picks.drain(..picks.iter().take_while(|pick| is_padding(pick)).count());
        while picks.pop_if(|pick| is_padding(pick)).is_some() {}

        let ink: Vec<_> = pixels.iter().map(|&value| value < 128).collect();
        let shapes = blobs(&ink, pixels.len() / height);
        correct_digits(&mut picks, &shapes, zoom);
        let gaps = gaps(&shapes, WORD_GAP * height as f32);
        let (mut letters, mut centres) = (vec![], vec![]);
        for (index, pick) in picks.iter().enumerate() {
            letters.push(Letter { sign: pick.sign, is_sure: pick.probability >= SURE || pick.sign == ' ' });
            centres.push(pick.x);
            // Digits stand far apart in some fonts.
            let is_spaced = |next: &Pick| gaps.iter().any(|gap| (pick.x..next.x).contains(gap));
            if pick.sign.is_alphabetic() && picks.get(index + 1).is_some_and(is_spaced) {
                letters.push(Letter::SPACE);
                centres.push(pick.x);
            }
        }
        Self { text: picks.iter().map(|pick| pick.sign).collect(), confidence, letters, centres }
    }

    /// The recogniser reads from the left. Numbers and Latin words within such a line do run that way.
    pub(super) fn right_to_left(self) -> Self {
        let runs_right = |sign: char| sign.is_numeric() || sign.is_ascii_graphic();
        let placed = Vec::from_iter(self.letters.into_iter().zip(self.centres));
        let stretches = placed.chunk_by(|a, b| runs_right(a.0.sign) && runs_right(b.0.sign));
        let (letters, centres): (Vec<Letter>, _) = stretches.rev().flatten().copied().unzip();
        Self { text: letters.iter().map(|letter| letter.sign).collect(), letters, centres, ..self }
    }
}

/// The middle of each gap of more than `width`. `shapes` go from left to right.
fn gaps(shapes: &[Blob], width: f32) -> Vec<f32> {
    let (mut end, mut gaps) = (f32::NAN, vec![]);
    for Blob { bounds, .. } in shapes {
        gaps.extend((bounds.x0 - end > width).then_some(end.midpoint(bounds.x0)));
        end = end.max(bounds.x1);
    }
    gaps
}

/// The recogniser goes by context, and so reads "1O5" as "105". The shapes know better.
fn correct_digits(picks: &mut [Pick], shapes: &[Blob], zoom: f32) {
    // Not one of letters that touch.
    let own_shape = |pick: &Pick| {
        let covers = |shape: &Blob, x: f32| (shape.bounds.x0 - 3.0..shape.bounds.x1 + 3.0).contains(&x);
        let mut under = shapes.iter().filter(|shape| covers(shape, pick.x));
        let only = under.next().filter(|_| under.next().is_none());
        only.filter(|shape| shape.bounds.width() < 1.2 * shape.bounds.height()).copied()
    };
    let own: Vec<_> = picks.iter().map(own_shape).collect();
    let digits = picks.iter().zip(&own).filter(|(pick, _)| ('2'..='9').contains(&pick.sign));
    let digits: Vec<Rect> = digits.filter_map(|(_, shape)| Some(shape.as_ref()?.bounds)).collect();
    for (pick, shape) in picks.iter_mut().zip(own) {
        let Some(shape @ Blob { bounds, .. }) = shape else { continue };
        let level = digits.iter().filter(|digit| (digit.height() / bounds.height() - 1.0).abs() < 0.1);
        let is_wide = level
            .map(Rect::width)
            .reduce(f32::max)
            .is_some_and(|widest| bounds.width() > (O_OVER_DIGIT * widest).max(O_SHAPE * bounds.height()));
        let is_bar = shape.density() > 0.85 && bounds.height() > MIN_FLAGGED_HEIGHT * zoom;
        match pick.sign {
            '0' if is_wide => (pick.sign, pick.probability) = ('O', 0.0),
            // In a few fonts a 1 is a bar, and there the recogniser is sure of it.
            '1' if is_bar && pick.probability < SURE => pick.sign = 'l',
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arabic_line_is_turned_round_but_its_numbers_are_not() {
        let from_the_left = ['1', '2', '.', '5', ' ', 'ع', 'ف', 'د'];
        let letters = from_the_left.map(|sign| Letter { sign, is_sure: true }).into();
        let reading = Reading { letters, centres: (0..8u8).map(f32::from).collect(), ..Reading::default() };
        let turned = reading.right_to_left();
        assert_eq!(
            (turned.text.as_str(), &turned.centres[3..]),
            ("دفع 12.5", &[4.0, 0.0, 1.0, 2.0, 3.0][..])
        );
    }
}
