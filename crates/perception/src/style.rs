//! How a text or a glyph is drawn: its colours, size and weight.

use screen::{Frame, Rect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Colour(pub [u8; 3]);

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub ink: Colour,
    pub paper: Colour,
    /// In pixels, from its top down to its baseline.
    pub ascent: f32,
    /// The width of its strokes, in pixels.
    pub stroke: f32,
    pub is_underlined: bool,
}

impl Colour {
    /// The one that covers most of `area`, if one does.
    pub fn of(frame: &Frame, area: &Rect) -> Self {
        Self::median(frame.cropped(area).rgb().as_chunks().0.to_vec())
    }

    /// The largest difference in any channel, from 0 to 255.
    pub fn distance(self, other: Self) -> f32 {
        self.0.into_iter().zip(other.0).map(|(own, other)| own.abs_diff(other)).max().unwrap_or(0).into()
    }

    /// 0 for a grey, and 255 for a pure colour.
    pub fn chroma(self) -> f32 {
        let [red, green, blue] = self.0;
        (red.max(green).max(blue) - red.min(green).min(blue)).into()
    }

    /// WCAG's contrast ratio, from 1 to 21.
    pub fn contrast_ratio(self, other: Self) -> f32 {
        let [own, other] = [self, other].map(|colour| colour.luminance() + 0.05);
        own.max(other) / own.min(other)
    }

    fn luminance(self) -> f32 {
        let linear =
            |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue] = self.0.map(|channel| linear(f32::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn median(mut pixels: Vec<[u8; 3]>) -> Self {
        let middle = pixels.len() / 2;
        Self(
            [0, 1, 2]
                .map(|channel| pixels.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel]),
        )
    }
}

impl Style {
    pub(crate) fn of(frame: &Frame, ink: &Rect) -> Self {
        let picture = frame.cropped(&ink.grown(2.0));
        let (pixels, width) = (picture.rgb().as_chunks().0, picture.size().width as usize);
        let rim = pixels[..width].iter().chain(&pixels[pixels.len() - width..]);
        let paper = Colour::median(rim.copied().collect());
        let distances = Vec::from_iter(pixels.iter().map(|&pixel| paper.distance(Colour(pixel))));
        let full = *distances.clone().select_nth_unstable_by(pixels.len() * 49 / 50, f32::total_cmp).1;
        let solid = pixels.iter().zip(&distances).filter(|(_, distance)| **distance >= 0.9 * full);
        let ink = Colour::median(solid.map(|(pixel, _)| *pixel).collect());

        let coverage = Vec::from_iter(distances.iter().map(|distance| (distance / full.max(1.0)).min(1.0)));
        let rows = Vec::from_iter(coverage.chunks_exact(width));
        let is_rule = |row: &&[f32]| 10 * row.iter().filter(|&&share| share > 0.35).count() > 8 * width;
        let low = rows.len() * 7 / 10;
        let underline = rows[low..].iter().position(is_rule).filter(|_| 2 * width > 3 * rows.len());
        let rows = &rows[..underline.map_or(rows.len(), |row| (low + row).max(1))];
        Self { ink, paper, ascent: ascent(rows), stroke: stroke(rows), is_underlined: underline.is_some() }
    }

    pub fn contrast(&self) -> f32 {
        self.ink.distance(self.paper)
    }

    pub fn has_colour_of(&self, other: &Self) -> bool {
        // Thin strokes never reach their full lightness, but they keep their hue.
        let steps = [0, 1, 2].map(|channel| f32::from(self.ink.0[channel]) - f32::from(other.ink.0[channel]));
        let hue_step =
            steps.into_iter().fold(f32::MIN, f32::max) - steps.into_iter().fold(f32::MAX, f32::min);
        self.ink.distance(other.ink).max(1.8 * hue_step) < 0.27 * self.contrast().max(other.contrast())
    }

    pub fn has_weight_of(&self, other: &Self) -> bool {
        self.stroke.max(other.stroke) < 1.2 * self.stroke.min(other.stroke)
    }

    /// Whether two texts are set in the same type.
    pub fn is_like(&self, other: &Self) -> bool {
        let has_size = self.ascent.max(other.ascent) < 1.15 * self.ascent.min(other.ascent) + 1.0;
        has_size && self.has_colour_of(other) && self.has_weight_of(other)
    }
}

fn ascent(rows: &[&[f32]]) -> f32 {
    let sums = Vec::from_iter(rows.iter().map(|row| row.iter().sum::<f32>()));
    let most = sums.iter().copied().fold(0.0, f32::max);
    let top = sums.iter().position(|&sum| sum >= 0.03 * most).unwrap_or(0);
    (sums.iter().rposition(|&sum| sum >= most / 3.0).unwrap_or(top) + 1 - top) as f32
}

/// Twice the ink's area over the length of its outline. That is finer than a pixel, and alike for all letters.
fn stroke(rows: &[&[f32]]) -> f32 {
    let (mut area, mut outline) = (0.0, 0.0);
    for pair in rows.windows(2) {
        for (own, below) in pair[0].windows(2).zip(pair[1].windows(2)) {
            let (across, down) =
                (own[1] - own[0] + below[1] - below[0], below[0] - own[0] + below[1] - own[1]);
            (area, outline) = (area + own[0], outline + (across * across + down * down).sqrt() / 2.0);
        }
    }
    2.0 * area / f32::max(outline, 1.0)
}

#[cfg(test)]
mod tests {
    use screen::Size;

    use super::*;

    fn bars(paper: [u8; 3], ink: [u8; 3], width: f32) -> Style {
        let mut frame = Frame::filled(Size::new(100, 40), paper);
        (0..6u8)
            .map(|bar| 10.0 + 12.0 * f32::from(bar))
            .for_each(|x| frame.fill(&Rect::new(x, 10.0, x + width, 30.0), ink));
        Style::of(&frame, &Rect::new(10.0, 10.0, 70.0 + width, 30.0))
    }

    #[test]
    fn colours_size_and_weight_are_told_apart() {
        let (white, black, blue) = ([255; 3], [20; 3], [26, 98, 214]);
        let plain = bars(white, black, 2.0);
        assert_eq!((plain.ink, plain.paper, plain.ascent), (Colour(black), Colour(white), 20.0));
        assert!((Colour([118; 3]).contrast_ratio(Colour(white)) - 4.54).abs() < 0.01);
        assert!(plain.is_like(&bars(white, [40; 3], 2.0)));
        assert!(
            !plain.has_colour_of(&bars(white, blue, 2.0)) && plain.has_weight_of(&bars(black, white, 2.0))
        );
        assert!(!plain.has_weight_of(&bars(white, black, 3.0)));
    }
}
