//! A frame's lightness, to be sampled at any place and scale.

use std::ops::Range;

use screen::{Frame, Rect};

use super::Plane;

pub struct Grey {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl Grey {
    pub fn of(frame: &Frame) -> Self {
        let luma =
            |&[r, g, b]: &[u8; 3]| ((77 * u16::from(r) + 150 * u16::from(g) + 29 * u16::from(b)) >> 8) as u8;
        let (size, values) = (frame.size(), frame.rgb().as_chunks().0.iter().map(luma).collect());
        Self { width: size.width as usize, height: size.height as usize, values }
    }

    pub fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f32, self.height as f32)
    }

    /// The shorter one.
    pub fn side(&self) -> f32 {
        self.width.min(self.height) as f32
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.values[y * self.width..][..self.width]
    }

    /// `area`, smoothed and scaled by about `zoom`. Beyond the frame, its edge goes on.
    pub(crate) fn zoomed(&self, area: &Rect, zoom: f32) -> Plane {
        let side = |length: f32| ((length * zoom).round() as usize).max(1);
        self.sample(area, side(area.width()), side(area.height()))
    }

    pub fn sample(&self, area: &Rect, width: usize, height: usize) -> Plane {
        let across = Taps::new(area.x0, area.x1, width, self.width);
        let down = Taps::new(area.y0, area.y1, height, self.height);
        let columns = across.reach();
        let (mut line, mut values) = (vec![0.0; columns.len()], Vec::with_capacity(width * height));
        for (first, weights) in down.iter() {
            line.fill(0.0);
            for (y, weight) in (first..).zip(weights) {
                let row = &self.row(y)[columns.clone()];
                line.iter_mut().zip(row).for_each(|(sum, &value)| *sum += weight * f32::from(value));
            }
            values.extend(across.iter().map(|(first, weights)| {
                line[first - columns.start..]
                    .iter()
                    .zip(weights)
                    .map(|(value, weight)| value * weight)
                    .sum::<f32>()
            }));
        }
        Plane { width, height, values }
    }

    /// How far the ink in `area` is from its paper.
    pub fn contrast(&self, area: &Rect) -> f32 {
        let (paper, ink) = self.thumbnail(&area.grown(2.0)).tones();
        (paper - ink).abs()
    }

    /// The height of a line of text down to its baseline, which tells the size of its type.
    pub(crate) fn ascent(&self, line: &Rect) -> f32 {
        let (width, inked) = self.inked(line);
        let counts: Vec<_> =
            inked.chunks_exact(width).map(|row| row.iter().filter(|&&set| set).count()).collect();
        let most = counts.iter().max().copied().unwrap_or(0);
        counts.iter().rposition(|&count| 3 * count >= most).unwrap_or(0) as f32 + 1.0
    }

    /// The words of a line of text, by the gaps between them.
    pub fn word_boxes(&self, line: &Rect) -> Vec<Rect> {
        self.split(line, |_, gap| gap > 0.2 * line.height() + 0.5)
    }

    /// Pieces that are about as wide as they are high.
    pub(crate) fn glyph_boxes(&self, line: &Rect) -> Vec<Rect> {
        self.split(line, |width, _| width > 0.75 * line.height())
    }

    /// `ends` is told the width of a piece so far, and of the gap that follows it.
    fn split(&self, line: &Rect, ends: impl Fn(f32, f32) -> bool) -> Vec<Rect> {
        let (width, inked) = self.inked(line);
        // An underline would join them all.
        let is_rule = |row: &[bool]| {
            row.chunk_by(|a, b| a == b).any(|run| run[0] && run.len() as f32 > 1.5 * line.height())
        };
        let rows = Vec::from_iter(inked.chunks_exact(width));
        let rows = Vec::from_iter(
            rows.iter().enumerate().filter(|(y, row)| 3 * y < 2 * rows.len() || !is_rule(row)),
        );
        let mut pieces = Vec::<Rect>::new();
        for x in (0..width).filter(|&x| rows.iter().any(|(_, row)| row[x])).map(|x| line.x0 + x as f32) {
            match pieces.last_mut().filter(|piece| x - piece.x1 < 0.5 || !ends(piece.width(), x - piece.x1)) {
                Some(piece) => piece.x1 = x + 1.0,
                None => pieces.push(Rect::new(x, line.y0, x + 1.0, line.y1)),
            }
        }
        pieces
    }

    /// The width of `area`, and which of its pixels are ink.
    fn inked(&self, area: &Rect) -> (usize, Vec<bool>) {
        let ((paper, ink), plane) = (self.thumbnail(&area.grown(2.0)).tones(), self.zoomed(area, 1.0));
        (plane.width, plane.values.iter().map(|value| (value - ink).abs() < (value - paper).abs()).collect())
    }

    /// Whether `area` shows no more than paper and noise.
    pub fn is_blank(&self, area: &Rect) -> bool {
        self.thumbnail(area).deviation() < 4.0
    }

    /// Whether `area` is blank, or has only rules and edges that run right through it, which fit anywhere along them.
    pub fn is_plain(&self, area: &Rect) -> bool {
        let Plane { width, values, .. } = self.thumbnail(area);
        let steps = |stride: usize| {
            let is_step = |&at: &usize| at % width > 0 && (values[at] - values[at - stride]).abs() > 10.0;
            (width..values.len()).filter(is_step).count()
        };
        steps(1).min(steps(width)) < values.len() / 25
    }

    /// Whether there is one even tone all around `ink`.
    pub(crate) fn stands_alone(&self, ink: &Rect) -> bool {
        let Plane { width, height, values } = self.sample(&ink.grown(0.2 * ink.height() + 3.0), 16, 16);
        let on_rim =
            |at: &usize| [0, width - 1].contains(&(at % width)) || [0, height - 1].contains(&(at / width));
        let rim: Vec<_> = (0..values.len()).filter(on_rim).map(|at| values[at]).collect();
        Plane { width: rim.len(), height: 1, values: rim }.deviation() < 0.1 * self.contrast(ink)
    }

    fn thumbnail(&self, area: &Rect) -> Plane {
        self.zoomed(area, (32.0 / area.height().min(area.width()).max(1.0)).min(1.0))
    }
}

/// A tent filter along one axis: for each output, its first input and the weights from there on.
struct Taps {
    firsts: Vec<usize>,
    weights: Vec<f32>,
    each: usize,
}

impl Taps {
    fn new(start: f32, end: f32, outputs: usize, inputs: usize) -> Self {
        let step = (end - start).max(0.0) / outputs as f32;
        let radius = step.max(1.0);
        let each = ((2.0 * radius).ceil() as usize).clamp(1, inputs);
        let (mut firsts, mut weights) = (Vec::with_capacity(outputs), Vec::with_capacity(outputs * each));
        for output in 0..outputs {
            let centre = (start + (output as f32 + 0.5) * step - 0.5).clamp(0.0, (inputs - 1) as f32);
            let first = ((centre - radius + 1.0) as usize).min(inputs - each);
            let tent = (first..first + each).map(|input| (radius - (input as f32 - centre).abs()).max(0.0));
            let share = tent.clone().sum::<f32>().recip();
            weights.extend(tent.map(|weight| weight * share));
            firsts.push(first);
        }
        Self { firsts, weights, each }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.each))
    }

    fn reach(&self) -> Range<usize> {
        self.firsts[0]..self.firsts[self.firsts.len() - 1] + self.each
    }
}
