//! A frame's lightness, to be sampled at any place and scale.

use std::ops::Range;

use screen::{Frame, Rect};

use super::Plane;

pub(crate) struct Grey {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl Grey {
    pub(crate) fn of(frame: &Frame) -> Self {
        let luma =
            |&[r, g, b]: &[u8; 3]| ((77 * u16::from(r) + 150 * u16::from(g) + 29 * u16::from(b)) >> 8) as u8;
        let (size, values) = (frame.size(), frame.rgb().as_chunks().0.iter().map(luma).collect());
        Self { width: size.width as usize, height: size.height as usize, values }
    }

    pub(crate) fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f32, self.height as f32)
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.values[y * self.width..][..self.width]
    }

    /// `area`, smoothed and scaled by about `zoom`. Beyond the frame, its edge goes on.
    pub(crate) fn zoomed(&self, area: &Rect, zoom: f32) -> Plane {
        let side = |length: f32| ((length * zoom).round() as usize).max(1);
        self.sample(area, side(area.width()), side(area.height()))
    }

    pub(crate) fn sample(&self, area: &Rect, width: usize, height: usize) -> Plane {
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
    pub(crate) fn contrast(&self, area: &Rect) -> f32 {
        let (paper, ink) = self.glimpse(&area.grown(2.0)).tones();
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

    /// How thick the strokes in a line of text are, which tells its weight.
    pub(crate) fn stroke(&self, line: &Rect) -> f32 {
        let (_, inked) = self.inked(line);
        let mut runs: Vec<_> = inked.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[_]>::len).collect();
        runs.sort_unstable();
        // The longer ones lie along a stroke, and not across it.
        let across = &runs[..runs.len() * 2 / 3];
        across.iter().sum::<usize>() as f32 / across.len().max(1) as f32
    }

    /// Whether a line or an edge, however pale, runs right across `area`.
    pub(crate) fn has_rule(&self, area: &Rect) -> bool {
        let plane = self.sample(area, 32, (area.height() as usize).max(1));
        let rows: Vec<_> = plane.values.chunks_exact(plane.width).collect();
        rows.windows(3).any(|rows| rows[0].iter().zip(rows[2]).all(|(a, b)| (a - b).abs() > 4.0))
    }

    /// Where each word of a line of text ends, but for the last.
    pub(crate) fn word_ends(&self, line: &Rect) -> Vec<f32> {
        let (width, inked) = self.inked(line);
        let columns: Vec<_> =
            (0..width).filter(|&x| inked[x..].iter().step_by(width).any(|&set| set)).collect();
        let spaces = columns.windows(2).filter(|pair| (pair[1] - pair[0]) as f32 > 0.2 * line.height() + 1.0);
        spaces.map(|pair| line.x0 + pair[0] as f32 + 1.0).collect()
    }

    /// The width of `area`, and which of its pixels are ink.
    fn inked(&self, area: &Rect) -> (usize, Vec<bool>) {
        let ((paper, ink), plane) = (self.glimpse(&area.grown(2.0)).tones(), self.zoomed(area, 1.0));
        (plane.width, plane.values.iter().map(|value| (value - ink).abs() < (value - paper).abs()).collect())
    }

    /// Whether `area` shows no more than paper and noise.
    pub(crate) fn is_blank(&self, area: &Rect) -> bool {
        self.glimpse(area).deviation() < 4.0
    }

    /// Whether `area` is blank, or has only rules and edges that run right through it, which fit anywhere along them.
    pub(crate) fn is_plain(&self, area: &Rect) -> bool {
        let Plane { width, values, .. } = self.glimpse(area);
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

    fn glimpse(&self, area: &Rect) -> Plane {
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
