//! A map laid out for display in the window, the HTML page and the command line.

use std::collections::HashSet;

use flow::FINDING_FILE;
use serde::Serialize;
use ts_rs::TS;

use crate::compare::{Comparison, Difference};
use crate::frontier::Frontier;
use crate::map::{FindingKind, Interaction, Map, Screen};

/// The longer side of a thumbnail.
const THUMBNAIL: f32 = 200.0;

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
    /// How many of them have not been replayed.
    pub unproven: usize,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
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
    /// For what is wrong with a text: its corners, in fractions of the screen's picture.
    pub area: Option<[f32; 4]>,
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
            area: None,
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
            findings: self.findings.iter().map(finding).chain(self.flaws()).collect(),
            unproven: self.tests.iter().filter(|test| test.is_unproven).count(),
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

    /// A text that is on several screens is listed once.
    fn flaws(&self) -> Vec<ChartFinding> {
        let (mut all, mut listed) = (vec![], HashSet::new());
        for (screen, own) in self.screens.iter().enumerate() {
            all.extend(own.flaws.iter().filter(|flaw| listed.insert(&flaw.text)).map(|flaw| ChartFinding {
                kind: flaw.kind,
                screen,
                sentence: flaw.kind.sentence(&format!("“{}” on {}", flaw.text, own.name)),
                reason: None,
                flow: None,
                area: Some(flaw.area),
            }));
        }
        all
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
        is_fenced: screen.is_fenced,
        barred: barred.map(|known| known.control.name()).collect(),
        ..ChartScreen::default()
    }
}
