//! Quadrilaterals of four runs, scored by how much of their outline is light beside black.

use super::lines::Run;
use super::picture::Picture;
use super::plane::{Line, Quad};

/// The sine of the angle by which perspective may take a corner off square.
const MAX_SKEW: f32 = 0.35;
/// Black bars can leave the lit part of a display square; no phone is longer than this.
const MAX_ASPECT: f32 = 2.6;
/// Pixels of the reduced picture.
const MIN_SIDE: f32 = 40.0;
/// The share of white below which a page may hide its edge, or an arm cover it.
const BLACK: f32 = 0.3;
/// What a pixel of side without an edge costs, where it is black and where it is not.
const HIDDEN_COST: f32 = 0.1;
const MISSING_COST: f32 = 0.7;
/// The share of a side's length, at each end, that a rounded corner may take.
const ROUNDING: f32 = 0.04;
/// Pixels past a corner in which to look for more of an edge.
const OVERRUN: f32 = 12.0;
/// Black pages show little of a side, but never of all four.
const MIN_SIDE_SUPPORT: f32 = 0.1;
const MIN_SUPPORT: f32 = 0.3;
const MAX_OUTLINES: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) quad: Quad,
    /// Pixels of clear edge, less the cost of the gaps.
    pub(super) evidence: f32,
    pub(super) sides: [Side; 4],
}

#[derive(Clone, Copy)]
pub(super) struct Side {
    length: f32,
    /// The evidence for each pixel, at most 1.
    pub(super) support: f32,
    /// Whether the edge goes on past the corner.
    pub(super) overruns_start: bool,
    pub(super) overruns_end: bool,
}

/// The best supported first.
pub(super) fn outlines(picture: &Picture, runs: &[Run]) -> Vec<Outline> {
    let tracks: Vec<_> = runs.iter().map(|run| Track::new(picture, run)).collect();
    let turns = |from: &Track, to: &Track| {
        from.line.inward().dot(to.line.along) > 0.0 && from.line.along.dot(to.line.along).abs() < MAX_SKEW
    };
    let next: Vec<Vec<_>> = tracks
        .iter()
        .map(|from| (0..tracks.len()).filter(|&to| turns(from, &tracks[to])).collect())
        .collect();
    let crossings: Vec<Vec<_>> =
        tracks.iter().map(|a| tracks.iter().map(|b| a.line.crossing(&b.line)).collect()).collect();
    let side = |before: usize, own: usize, after: usize| {
        tracks[own].side(crossings[own][before], crossings[own][after])
    };

    let mut outlines = Vec::new();
    for a in 0..tracks.len() {
        // Each outline is met once, from its strongest run.
        let weaker = |from: usize| next[from].iter().copied().filter(move |&to| to > a);
        for (b, c) in weaker(a).flat_map(|b| weaker(b).map(move |c| (b, c))) {
            let Some(second) = side(a, b, c) else { continue };
            let closed = |d: usize| {
                let sides = [side(d, a, b)?, second, side(b, c, d)?, side(c, d, a)?];
                outline([a, b, c, d].map(|n| tracks[n].line), sides)
            };
            outlines.extend(weaker(c).filter(|&d| turns(&tracks[d], &tracks[a])).filter_map(closed));
        }
    }
    outlines.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    outlines.truncate(MAX_OUTLINES);
    outlines
}

fn outline(lines: [Line; 4], sides: [Side; 4]) -> Option<Outline> {
    let evidence: f32 = sides.iter().map(|side| side.length * side.support).sum();
    if evidence < MIN_SUPPORT * sides.iter().map(|side| side.length).sum::<f32>() {
        return None;
    }
    let quad = Quad::within(lines);

    (quad.aspect() < MAX_ASPECT).then_some(Outline { quad, evidence, sides })
}

/// A line with the running total of its evidence, so that any stretch is scored at once.
struct Track {
    line: Line,
    totals: Vec<f32>,
}

impl Track {
    fn new(picture: &Picture, run: &Run) -> Self {
        let diagonal = picture.size().length();
        let origin = run.line.at(run.line.position(picture.size() * 0.5) - diagonal / 2.0);
        let line = Line { origin, ..run.line };
        let gap = |position: usize| {
            let outside = line.at(position as f32) - line.inward() * 2.0;
            let is_black = picture.contains(outside) && picture.at(outside) < BLACK * picture.white;
            if is_black { -HIDDEN_COST } else { -MISSING_COST }
        };
        let mut totals: Vec<_> = (0..diagonal as usize).map(gap).collect();
        for edge in &run.edges {
            // On a slanted line, edges lie more than a pixel apart.
            for total in totals.iter_mut().skip(line.position(edge.point) as usize).take(2) {
                *total = total.max(edge.clarity());
            }
        }
        (1..totals.len()).for_each(|n| totals[n] += totals[n - 1]);
        Self { line, totals }
    }

    fn side(&self, start: f32, end: f32) -> Option<Side> {
        let length = end - start;
        if length < MIN_SIDE {
            return None;
        }
        let support = self.support(start + ROUNDING * length, end - ROUNDING * length);
        (support > MIN_SIDE_SUPPORT).then(|| Side {
            length,
            support,
            overruns_start: self.support(start - OVERRUN, start) > MIN_SUPPORT,
            overruns_end: self.support(end, end + OVERRUN) > MIN_SUPPORT,
        })
    }

    fn support(&self, start: f32, end: f32) -> f32 {
        let total = |position: f32| self.totals.get(position as usize).filter(|_| position >= 0.0);
        total(start).zip(total(end)).map_or(-MISSING_COST, |(first, last)| (last - first) / (end - start))
    }
}
