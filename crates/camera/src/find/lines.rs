//! Straight runs of edges, each with its bright side inside.

use std::f32::consts::TAU;

use super::edges::Edge;
use super::plane::{Line, Vector};

/// Half a degree each, so that a long side still falls in a cell or two.
const DIRECTIONS: usize = 720;
/// An edge also votes for this many directions on each side, since its own is inexact.
const VOTING_SPREAD: usize = 8;
/// Directions either side of a line's from which it takes edges.
const JOINING_SPREAD: usize = 24;
/// Pixels from a line within which an edge belongs to it. A lens bends sides by about this much.
const TOLERANCE: f32 = 1.75;
/// Pixels of clear edge. A shorter side is of a display too small to read.
const MIN_VOTES: f32 = 16.0;
/// The rows of text on a busy page must not crowd out a side.
const MAX_LINES: usize = 160;
const MAX_PEAKS: usize = 1500;

pub(super) struct Run {
    pub(super) line: Line,
    pub(super) edges: Vec<Edge>,
}

/// The strongest runs, by a Hough transform. No edge belongs to two.
pub(super) fn runs(edges: &[Edge], size: Vector) -> Vec<Run> {
    let mut free = vec![Vec::new(); DIRECTIONS];
    for edge in edges {
        let turns = edge.rising.y.atan2(edge.rising.x) / TAU + 1.0;
        free[(turns * DIRECTIONS as f32).round() as usize % DIRECTIONS].push(*edge);
    }
    let mut runs = Vec::new();
    for (votes, direction, mut line) in peaks(&free, size) {
        let is_on = |line: &Line, edge: &Edge| line.depth(edge.point).abs() < TOLERANCE;
        let members = |line: Line| {
            around(direction, JOINING_SPREAD).flat_map(|n| &free[n]).filter(move |edge| is_on(&line, edge))
        };
        // Most of this peak's votes came from edges that a stronger run has taken.
        if members(line).map(Edge::clarity).sum::<f32>() < 0.6 * votes {
            continue;
        }
        for _ in 0..3 {
            line = line.fitted(&members(line).map(|edge| edge.point).collect::<Vec<_>>());
        }
        runs.push(Run { line, edges: members(line).copied().collect() });
        around(direction, JOINING_SPREAD).for_each(|n| free[n].retain(|edge| !is_on(&line, edge)));
        if runs.len() == MAX_LINES {
            break;
        }
    }
    runs
}

/// The votes, direction and line of each peak, the highest first.
fn peaks(edges_by_direction: &[Vec<Edge>], size: Vector) -> Vec<(f32, usize, Line)> {
    let radius = size.length() / 2.0;
    let farthest = |direction: usize| {
        let (sine, cosine) = (direction as f32 * TAU / DIRECTIONS as f32).sin_cos();
        Line { origin: size * 0.5 - Vector::new(cosine, sine) * radius, along: Vector::new(sine, -cosine) }
    };
    let mut votes = vec![vec![0.0; 2 * radius as usize + 4]; DIRECTIONS];
    let starts: Vec<_> = (0..DIRECTIONS).map(farthest).collect();
    for (own, edges) in edges_by_direction.iter().enumerate() {
        for edge in edges {
            let clarity = edge.clarity();
            for direction in around(own, VOTING_SPREAD) {
                let cell = starts[direction].depth(edge.point) as usize;
                votes[direction][cell..cell + 2].iter_mut().for_each(|vote| *vote += clarity);
            }
        }
    }
    let mut peaks = Vec::new();
    for (direction, (row, start)) in votes.iter().zip(starts).enumerate() {
        for (cell, &count) in row.iter().enumerate().skip(1).filter(|(_, count)| **count >= MIN_VOTES) {
            let mut neighbours = around(direction, 1).flat_map(|n| votes[n][cell - 1..].iter().take(3));
            if neighbours.all(|&other| other <= count) {
                let origin = start.origin + start.inward() * cell as f32;
                peaks.push((count, direction, Line { origin, ..start }));
            }
        }
    }
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    peaks.truncate(MAX_PEAKS);
    peaks
}

fn around(direction: usize, spread: usize) -> impl Iterator<Item = usize> {
    (direction + DIRECTIONS - spread..=direction + DIRECTIONS + spread).map(|n| n % DIRECTIONS)
}
