//! Evens out the light: what white and black look like, across the display.
//!
//! It is measured once. Following each photo would brighten the page behind a dialog, and make a still screen flicker.

use screen::{Frame, Point, Rect, Scaling, Shares, least_squares};
use serde::{Deserialize, Serialize};

use crate::pixels::{lightness, percentile};

const CELLS: usize = 10;
/// A cell that is this much under the white of its place shows something darker than the page.
const OFF_WHITE: f32 = 6.0;
/// A page that is darker, or more coloured, says nothing of white.
const MIN_WHITE: f32 = 110.0;
const MAX_COLOUR_CAST: f32 = 0.65;
/// Text is seldom black and a lens blurs it, so black is estimated as half the darkest text's level.
const MAX_TEXT_BRIGHTNESS: f32 = 60.0;
/// Keeps the fit flat where there is no page to measure.
const STIFFNESS: f64 = 0.15;

type Surface = [f32; 6];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Light {
    /// For red, green and blue, the weights of `terms`.
    white: [Surface; 3],
    black: f32,
}

impl Light {
    pub(crate) const AS_IT_IS: Self = Self { white: [[255.0, 0.0, 0.0, 0.0, 0.0, 0.0]; 3], black: 0.0 };

    /// From a straightened picture of a light page.
    pub(crate) fn of(picture: &Frame) -> Self {
        let colours = |frame: &Frame| -> Vec<[f32; 3]> {
            frame.rgb().as_chunks().0.iter().step_by(5).map(|rgb| rgb.map(f32::from)).collect()
        };
        let cell = |index: usize| {
            let middle = |step: usize| (step as f32 + 0.5) / CELLS as f32;
            let (at, side) = (Point::new(middle(index % CELLS), middle(index / CELLS)), 0.8 / CELLS as f32);
            let area = Scaling::new(picture.size().rect(), Shares::WHOLE).rect(&Rect::around(at, side, side));
            let colours = colours(&picture.cropped(&area));
            (at, [0, 1, 2].map(|channel| percentile(colours.iter().map(|colour| colour[channel]), 0.75)))
        };
        let is_white = |(_, colour): &(_, [f32; 3])| {
            lightness(*colour) > MIN_WHITE
                && colour.iter().all(|&value| value > MAX_COLOUR_CAST * lightness(*colour))
        };
        let mut cells: Vec<_> = (0..CELLS * CELLS).map(cell).filter(is_white).collect();
        for _ in 0..4 {
            let white = fit(&cells, lightness);
            cells.retain(|(at, colour)| lightness(*colour) > height(&white, *at) - OFF_WHITE);
        }
        if cells.len() < CELLS * CELLS / 5 {
            return Self::AS_IT_IS;
        }
        let black =
            percentile(colours(picture).into_iter().map(lightness), 0.003).min(MAX_TEXT_BRIGHTNESS) / 2.0;
        Self { white: [0, 1, 2].map(|channel| fit(&cells, |colour| colour[channel])), black: black.round() }
    }

    /// The black level to subtract at this place, and the gain for each channel.
    pub(crate) fn correction(&self, at: Point<Shares>) -> (f32, [f32; 3]) {
        let gain = |white: Surface| 255.0 / (height(&white, at).clamp(MIN_WHITE, 255.0) - self.black);
        (self.black, self.white.map(gain))
    }
}

fn terms(at: Point<Shares>) -> Surface {
    let (x, y) = (2.0 * at.x - 1.0, 2.0 * at.y - 1.0);
    [1.0, x, y, x * x, x * y, y * y]
}

fn height(surface: &Surface, at: Point<Shares>) -> f32 {
    surface.iter().zip(terms(at)).map(|(weight, term)| weight * term).sum()
}

fn fit(cells: &[(Point<Shares>, [f32; 3])], value: impl Fn([f32; 3]) -> f32) -> Surface {
    let measured = cells.iter().map(|(at, colour)| (terms(*at).map(f64::from), f64::from(value(*colour))));
    let flat = (1..6).map(|term| (std::array::from_fn(|at| if at == term { STIFFNESS } else { 0.0 }), 0.0));
    least_squares(measured.chain(flat))
        .unwrap_or_default()
        .map(|weight| (weight as f32 * 10.0).round() / 10.0)
}
