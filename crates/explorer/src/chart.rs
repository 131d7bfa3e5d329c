//! A map laid out for display in the window, the HTML page and the command line.

use std::collections::{BTreeMap, BTreeSet};

use flow::FINDING_FILE;
use rust_sugiyama::configure::Config;
use serde::Serialize;
use ts_rs::TS;

use crate::compare::{Comparison, Difference};
use crate::frontier::Frontier;
use crate::map::{FindingKind, Interaction, Map, Screen};

/// The longer side of a thumbnail. The gap around it leaves room for arrows and for its name.
const THUMBNAIL: f32 = 200.0;
const GAP: [f32; 2] = [120.0, 44.0];

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Chart {
    pub app: Option<String>,
    pub actions: usize,
    pub is_compared: bool,
    /// The size of the whole chart, and of one thumbnail.
    pub size: [f32; 2],
    pub thumbnail: [f32; 2],
    /// Links and findings refer to a screen by its index here. Removed screens come last.
    pub screens: Vec<ChartScreen>,
    pub transitions: Vec<ChartTransition>,
    pub links: Vec<ChartLink>,
    pub findings: Vec<ChartFinding>,
    /// Each test's name and folder.
    pub tests: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartScreen {
    pub name: String,
    /// A data URL.
    pub picture: String,
    /// Of the picture's top left corner.
    pub at: [f32; 2],
    pub is_fenced: bool,
    /// The controls that the rules forbid.
    pub barred: Vec<String>,
    pub untried: usize,
    pub difference: Option<Difference>,
    pub changes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartTransition {
    pub from: usize,
    pub to: usize,
    pub control: String,
    pub is_tested: bool,
    pub difference: Option<Difference>,
}

/// One arrow for all transitions from a screen to another.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartLink {
    pub from: usize,
    pub to: usize,
    /// SVG path data.
    pub path: String,
    /// Whether it is on a shortest path from the start.
    pub is_main: bool,
    pub difference: Option<Difference>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartFinding {
    pub kind: FindingKind,
    pub screen: usize,
    pub sentence: String,
    pub reason: Option<String>,
    /// The test that reproduces it, relative to the map's folder.
    pub flow: Option<String>,
}

impl Map {
    pub fn chart(&self, earlier: Option<&Self>) -> Chart {
        let (frontier, covered) = (Frontier::of(self), self.covered());
        let comparison = earlier.map(|earlier| Comparison::new(self, earlier));
        let (differing, gone) = comparison.as_ref().map(Comparison::transitions).unwrap_or_default();
        let screen = |(index, screen): (usize, &Screen)| {
            let (difference, changes) =
                comparison.as_ref().map(|with| with.screen(index)).unwrap_or_default();
            ChartScreen { untried: frontier.tasks(index).len(), difference, changes, ..shown(screen) }
        };
        let mut screens: Vec<_> = self.screens.iter().enumerate().map(screen).collect();
        let transition = |interaction: Interaction| ChartTransition {
            is_tested: covered.contains(&interaction),
            difference: differing.get(&interaction).copied(),
            ..self.shown(interaction, |screen| screen)
        };
        let mut transitions: Vec<_> = self.transitions().into_iter().map(transition).collect();
        if let Some(Comparison { earlier, numbers, .. }) = &comparison {
            let difference = Some(Difference::Gone);
            let lost =
                earlier.screens.iter().zip(numbers).filter(|(_, number)| **number >= self.screens.len());
            screens.extend(lost.map(|(screen, _)| ChartScreen {
                difference,
                barred: vec![],
                ..shown(screen)
            }));
            let ended = |interaction| ChartTransition {
                difference,
                ..earlier.shown(interaction, |screen| numbers[screen])
            };
            transitions.extend(gone.into_iter().map(ended));
        }
        let finding = |finding: &super::map::Finding| ChartFinding {
            kind: finding.kind,
            screen: finding.interaction.from,
            sentence: self.sentence(finding.kind, finding.interaction),
            reason: finding.reason.clone(),
            flow: finding.flow.as_ref().map(|saved| format!("{}/{FINDING_FILE}", saved.folder)),
        };
        let shape = self
            .screens
            .first()
            .map_or([1.0, 2.0], |first| [first.samples[0].width(), first.samples[0].height()]);
        let mut chart = Chart {
            app: self.app.clone(),
            actions: self.actions,
            is_compared: comparison.is_some(),
            thumbnail: shape.map(|side| (THUMBNAIL * side / shape[0].max(shape[1])).round()),
            screens,
            transitions,
            findings: self.findings.iter().map(finding).collect(),
            tests: self
                .tests
                .iter()
                .map(|test| (test.saved.name.clone(), test.saved.folder.clone()))
                .collect(),
            ..Chart::default()
        };
        chart.lay_out();
        chart
    }

    fn shown(&self, interaction: Interaction, number: impl Fn(usize) -> usize) -> ChartTransition {
        let (from, to) = (number(interaction.from), number(interaction.end().unwrap_or(interaction.from)));
        ChartTransition {
            from,
            to,
            control: self.control(interaction).name(),
            is_tested: false,
            difference: None,
        }
    }
}

fn shown(screen: &Screen) -> ChartScreen {
    let barred = screen.controls.iter().filter(|known| known.is_barred && !screen.is_fenced);
    ChartScreen {
        name: screen.name.clone(),
        picture: screen.picture.clone(),
        at: [0.0; 2],
        is_fenced: screen.is_fenced,
        barred: barred.map(|known| known.control.name()).collect(),
        untried: 0,
        difference: None,
        changes: vec![],
    }
}

impl Chart {
    /// Places screens from left to right by their distance from the start.
    fn lay_out(&mut self) {
        let mut pairs = BTreeMap::new();
        for ChartTransition { from, to, difference, .. } in &self.transitions {
            let all: &mut Option<Difference> = pairs.entry((*from, *to)).or_default();
            *all = all.or(*difference);
        }
        let (main, [width, height]) =
            (spanning_tree(self.screens.len(), &pairs.keys().copied().collect()), self.thumbnail);
        // The library stacks layers downwards, so its axes are swapped.
        let room = (f64::from(height + GAP[1]), f64::from(width + GAP[0]));
        let vertices: Vec<_> = (0..self.screens.len() as u32).map(|screen| (screen, room)).collect();
        let edges: Vec<_> = main.iter().map(|&(from, to)| (from as u32, to as u32)).collect();
        let config = Config { vertex_spacing: 0.0, ..Config::default() };
        for (places, ..) in rust_sugiyama::from_vertices_and_edges(&vertices, &edges, &config) {
            let top = self.size[1];
            for (screen, (down, across)) in places {
                let at = [across as f32 + GAP[0] / 2.0, top + down as f32 + GAP[1] / 4.0].map(f32::round);
                self.screens[screen].at = at;
                self.size = [
                    self.size[0].max(at[0] + width + GAP[0] / 2.0),
                    self.size[1].max(at[1] + height + GAP[1]),
                ];
            }
        }
        let link = |((from, to), difference)| ChartLink {
            from,
            to,
            path: arrow(self.screens[from].at, self.screens[to].at, self.thumbnail),
            is_main: main.contains(&(from, to)),
            difference,
        };
        self.links = pairs.into_iter().map(link).collect();
    }
}

/// The edges of a breadth-first spanning tree from the first screen.
fn spanning_tree(screens: usize, pairs: &BTreeSet<(usize, usize)>) -> BTreeSet<(usize, usize)> {
    let (mut order, mut tree) = (vec![], BTreeSet::new());
    for next in 0..screens {
        if next == order.len() {
            order.extend((0..screens).find(|screen| !order.contains(screen)));
        }
        for &(from, to) in pairs.range((order[next], 0)..(order[next] + 1, 0)) {
            if !order.contains(&to) {
                order.push(to);
                tree.insert((from, to));
            }
        }
    }
    tree
}

/// An SVG path between two thumbnails. A backward arrow runs lower, and one within a column curves out.
fn arrow([x0, y0]: [f32; 2], [x1, y1]: [f32; 2], [width, height]: [f32; 2]) -> String {
    let bend = GAP[0] / 2.0;
    let (start, end, out, into, down) = match () {
        _ if x1 > x0 => (x0 + width, x1, bend, -bend, 0.45),
        _ if x1 < x0 => (x0, x1 + width, -bend, bend, 0.65),
        _ => (x0 + width, x1 + width, bend, bend, if y1 > y0 { 0.8 } else { 0.2 }),
    };
    let [y0, y1] = [y0, y1].map(|top| (top + down * height).round());
    format!("M{start} {y0}C{} {y0} {} {y1} {end} {y1}", start + out, end + into)
}
