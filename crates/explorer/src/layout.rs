//! Where the chart's screens and arrows go: in bands from left to right, by their distance from the start.

use std::collections::{BTreeMap, BTreeSet};

use crate::chart::{Chart, ChartLink, ChartTransition};

/// Around a thumbnail, for arrows and for its name.
const GAP: [f32; 2] = [100.0, 60.0];
/// The chart's width over its height. A band wraps into several columns to come near it.
const SHAPE: f32 = 1.2;

impl Chart {
    pub(crate) fn lay_out(&mut self) {
        let mut pairs = BTreeMap::new();
        for ChartTransition { from, to, difference, .. } in &self.transitions {
            let all: &mut Option<_> = pairs.entry((*from, *to)).or_default();
            *all = all.or(*difference);
        }
        let (bands, main) = breadth_first(self.screens.len(), &pairs.keys().copied().collect());
        let cell = [0, 1].map(|axis| self.thumbnail[axis] + GAP[axis]);
        let columns = |rows: usize| bands.iter().map(|band| band.len().div_ceil(rows)).sum::<usize>();
        let longest = bands.iter().map(Vec::len).max().unwrap_or(1);
        let fits = |&rows: &usize| columns(rows) as f32 * cell[0] <= SHAPE * rows as f32 * cell[1];
        let rows = (1..longest).find(fits).unwrap_or(longest);
        self.size = [columns(rows) as f32 * cell[0], rows as f32 * cell[1]];

        let (mut left, mut entrances) = (0.0, vec![0.0; self.screens.len()]);
        for band in &bands {
            let (entrance, top) = (left, rows.saturating_sub(band.len()) as f32 / 2.0);
            for column in band.chunks(rows) {
                for (row, &screen) in column.iter().enumerate() {
                    let at = [left + GAP[0] / 2.0, (top + row as f32) * cell[1] + GAP[1] / 3.0];
                    (self.screens[screen].at, entrances[screen]) = (at.map(f32::round), entrance);
                }
                left += cell[0];
            }
        }
        let link = |((from, to), difference): ((usize, usize), _)| {
            let (is_main, [start, end]) =
                (main.contains(&(from, to)), [from, to].map(|one| self.screens[one].at));
            let path = match is_main && end[0] - start[0] > 1.5 * cell[0] {
                true => between_rows(start, end, entrances[to], self.thumbnail),
                false => curve(start, end, self.thumbnail),
            };
            ChartLink { from, to, path, is_main, difference }
        };
        self.links = pairs.into_iter().map(link).collect();
    }
}

/// The screens by their distance from the first, and the links that first reach each.
fn breadth_first(
    screens: usize,
    pairs: &BTreeSet<(usize, usize)>,
) -> (Vec<Vec<usize>>, BTreeSet<(usize, usize)>) {
    let (mut order, mut tree) = (Vec::<(usize, usize)>::new(), BTreeSet::new());
    let mut bands = Vec::<Vec<usize>>::new();
    let mut is_met = vec![false; screens];
    for next in 0..screens {
        if next == order.len() {
            order.extend(is_met.iter().position(|is_met| !is_met).map(|root| (root, 0)));
        }
        let (screen, distance) = order[next];
        is_met[screen] = true;
        bands.resize(bands.len().max(distance + 1), vec![]);
        bands[distance].push(screen);
        for &(from, to) in pairs.range((screen, 0)..(screen + 1, 0)) {
            if !std::mem::replace(&mut is_met[to], true) {
                order.push((to, distance + 1));
                tree.insert((from, to));
            }
        }
    }
    (bands, tree)
}

/// An SVG path between two thumbnails. A backward arrow runs lower, and one within a column curves out.
fn curve([x0, y0]: [f32; 2], [x1, y1]: [f32; 2], [width, height]: [f32; 2]) -> String {
    let bend = GAP[0] / 2.0;
    let (start, end, out, into, down) = match () {
        _ if x1 > x0 => (x0 + width, x1, bend, -bend, 0.45),
        _ if x1 < x0 => (x0, x1 + width, -bend, bend, 0.65),
        _ => (x0 + width, x1 + width, bend, bend, if y1 > y0 { 0.8 } else { 0.2 }),
    };
    let [y0, y1] = [y0, y1].map(|top| (top + down * height).round());
    format!("M{start} {y0}C{} {y0} {} {y1} {end} {y1}", start + out, end + into)
}

/// A path that keeps to the gaps. It changes rows at `entrance`, where the band of its end begins.
fn between_rows([x0, y0]: [f32; 2], [x1, y1]: [f32; 2], entrance: f32, [width, height]: [f32; 2]) -> String {
    let (over, middle) = (GAP[1] / 4.0, (0.45 * height).round());
    let (exit, turn) = (x0 + width + GAP[0] / 4.0, x1 - GAP[0] / 3.0);
    format!(
        "M{} {}H{exit}V{}H{entrance}V{}H{turn}V{}H{x1}",
        x0 + width,
        y0 + middle,
        y0 - over,
        y1 - over,
        y1 + middle
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ChartScreen;

    #[test]
    fn a_menu_of_sixty_pages_is_about_as_wide_as_it_is_high() {
        let transition =
            |to| ChartTransition { from: 0, to, control: String::new(), is_tested: false, difference: None };
        let mut chart = Chart {
            thumbnail: [90.0, 200.0],
            screens: vec![ChartScreen::default(); 61],
            transitions: (1..61).map(transition).collect(),
            ..Chart::default()
        };
        chart.lay_out();
        assert!((0.8..=SHAPE).contains(&(chart.size[0] / chart.size[1])), "{:?}", chart.size);
        let places =
            BTreeSet::from_iter(chart.screens.iter().map(|screen| screen.at.map(|side| side as u32)));
        assert!(places.len() == 61 && chart.links.iter().all(|link| link.is_main));
    }
}
