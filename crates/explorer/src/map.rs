//! The map of an app, and its file. Each control's effects are derived from the recorded walks.

use std::collections::{BTreeSet, HashMap};
use std::iter::successors;
use std::path::{Path, PathBuf};

use flow::write_in;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::controls::{Control, Kind, VisibleControl};
use crate::{Error, Flaw, RunRules, Structure};

const VERSION: u64 = 2;
const FILE: &str = "map.json";
const MAX_MEGABYTES: u64 = 100;
/// The Back key is every screen's first control.
pub(crate) const BACK: usize = 0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Map {
    version: u64,
    pub(crate) app: Option<String>,
    pub(crate) seed: u64,
    #[serde(default)]
    pub(crate) rules: RunRules,
    pub(crate) actions: usize,
    pub(crate) screens: Vec<Screen>,
    pub(crate) walks: Vec<Walk>,
    pub(crate) findings: Vec<Finding>,
    /// Screen and control of each suspected dead control that turned out to work.
    pub(crate) cleared: BTreeSet<(usize, usize)>,
    pub(crate) tests: Vec<Test>,
    /// Transitions that no test could be made for.
    pub(crate) untestable: BTreeSet<Interaction>,
    /// An earlier exploration's tests in the same folder. They are deleted when the new ones are saved.
    pub(crate) outdated: Vec<Saved>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Screen {
    pub name: String,
    /// A JPEG, as a data URL.
    pub picture: String,
    /// The first view of the screen, and later views that differed a lot.
    #[serde(rename = "sights")]
    pub samples: Vec<Structure>,
    pub controls: Vec<KnownControl>,
    /// The texts that were present at every visit.
    pub constants: Vec<String>,
    pub visits: usize,
    /// It was scrolled to its end, or has no more to show.
    pub is_surveyed: bool,
    pub is_fenced: bool,
    /// Whether its rows change by themselves, so that they are matched by position and not by text.
    pub is_feed: bool,
    /// What looks wrong in its picture.
    #[serde(default)]
    pub flaws: Vec<Flaw>,
    /// When it was first seen.
    pub since: WalkPosition,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct KnownControl {
    #[serde(flatten)]
    pub control: Control,
    pub since: WalkPosition,
    /// It was first seen after scrolling.
    pub is_below: bool,
    /// Whether the rules forbid it.
    pub is_barred: bool,
    /// Whether the explorer failed to find it again in order to try it.
    pub is_lost: bool,
}

/// A walk, and a number of interactions into it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct WalkPosition {
    pub walk: usize,
    #[serde(rename = "strides")]
    pub interactions: usize,
}

/// The interactions between two starts of the app.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub start: usize,
    #[serde(rename = "strides")]
    pub interactions: Vec<Interaction>,
    /// Whether it began where a replay ended, and not at the app's start.
    pub is_aside: bool,
}

/// One use of a control on a screen, and its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Interaction {
    pub from: usize,
    pub by: usize,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Nothing,
    /// Something changed on the same screen.
    InPlace,
    To(usize),
    /// The app is no longer in front.
    Left,
    Crash,
    Freeze,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Crash,
    Freeze,
    Blank,
    Dead,
    RawText,
    FaintText,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub kind: FindingKind,
    #[serde(rename = "stride")]
    pub interaction: Interaction,
    /// What the phone's log said.
    pub reason: Option<String>,
    /// Whether the explorer has tried to reproduce it.
    pub is_checked: bool,
    /// The test that reproduced it.
    pub flow: Option<Saved>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Test {
    #[serde(flatten)]
    pub saved: Saved,
    pub covers: Vec<Interaction>,
    /// Whether it was written from a walk, and has not been replayed since.
    #[serde(default)]
    pub is_unproven: bool,
}

/// A test that the explorer wrote.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub name: String,
    /// Relative to the map's folder.
    pub folder: String,
    /// Of its file, to detect later edits.
    pub checksum: u32,
}

/// The effects that each control of each screen has had, the latest last.
pub(crate) type Effects = HashMap<(usize, usize), Vec<Effect>>;

impl Interaction {
    /// The screen that it ends on.
    pub(crate) fn end(self) -> Option<usize> {
        match self.effect {
            Effect::Nothing | Effect::InPlace => Some(self.from),
            Effect::To(screen) => Some(screen),
            Effect::Left | Effect::Crash | Effect::Freeze => None,
        }
    }

    pub(crate) fn is_in_place(&self) -> bool {
        self.effect == Effect::InPlace
    }

    pub(crate) fn is_transition(&self) -> bool {
        matches!(self.effect, Effect::To(_))
    }
}

impl FindingKind {
    pub(crate) fn sentence(self, place: &str) -> String {
        let words = match self {
            Self::Crash => "Crash after",
            Self::Freeze => "Freeze after",
            Self::Blank => "Blank screen after",
            Self::Dead => "No effect of",
            Self::RawText => "Raw text",
            Self::FaintText => "Faint text",
        };
        format!("{words} {place}")
    }
}

impl Map {
    /// An empty map that replaces `earlier` in its folder.
    pub fn new(seed: u64, earlier: Option<Self>) -> Self {
        let saved = |map: Self| {
            let (tests, flows) = (map.tests.into_iter(), map.findings.into_iter());
            tests
                .map(|test| test.saved)
                .chain(flows.filter_map(|finding| finding.flow))
                .chain(map.outdated)
                .collect()
        };
        Self { version: VERSION, seed, outdated: earlier.map(saved).unwrap_or_default(), ..Self::default() }
    }

    /// The rules apply whenever this map is explored further.
    pub fn add_rules(&mut self, rules: RunRules) {
        self.rules.update(rules);
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// From its folder, or from a file in that.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let is_json = path.extension().is_some_and(|extension| extension == "json");
        let path: PathBuf = match path.is_file() {
            true if is_json => path.into(),
            true => path.with_file_name(FILE),
            false => path.join(FILE),
        };
        let refused = |cause: String| Error::Map { path: path.clone(), cause };
        let unread = |cause| refused(format!("{cause}. Name the folder that `tapsight explore` wrote"));
        if path.metadata().map_err(unread)?.len() > MAX_MEGABYTES * 1_000_000 {
            return Err(refused(format!(
                "it is over the limit of {MAX_MEGABYTES} MB. Explore anew, in another folder"
            )));
        }
        let text = std::fs::read_to_string(&path).map_err(unread)?;
        Self::from_json(text.trim_start_matches('\u{feff}')).map_err(refused)
    }

    fn from_json(json: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let damaged =
            |cause: &dyn std::fmt::Display| format!("the map is damaged ({cause}). Restore it, or delete it");
        if serde_json::from_str::<Head>(json).map_err(|cause| damaged(&cause))?.version > VERSION {
            return Err("the map is from a newer Tapsight. Update Tapsight".into());
        }
        let map: Self = serde_json::from_str(json).map_err(|cause| damaged(&cause))?;
        if map.is_consistent() {
            Ok(Self { version: VERSION, ..map })
        } else {
            Err(damaged(&"its parts do not fit together"))
        }
    }

    pub(crate) fn save(&self, folder: &Path) -> Result<(), Error> {
        let json = serde_json::to_vec(self).map_err(|cause| Error::Explore(cause.to_string()))?;
        Ok(write_in(&folder.join(FILE), &json)?)
    }

    fn is_consistent(&self) -> bool {
        let has = |screen: usize| screen < self.screens.len();
        let fits = |interaction: Interaction| {
            self.screens.get(interaction.from).is_some_and(|screen| interaction.by < screen.controls.len())
                && interaction.end().is_none_or(has)
        };
        let was = |at: &WalkPosition| {
            self.walks.get(at.walk).is_some_and(|walk| at.interactions <= walk.interactions.len())
        };
        let is_whole = |screen: &Screen| {
            screen.picture.starts_with("data:image/jpeg;base64,")
                && !screen.samples.is_empty()
                && !screen.controls.is_empty()
                && screen.controls.iter().map(|known| &known.since).chain([&screen.since]).all(was)
        };
        // These folders get deleted by name, so a name must not be a path.
        let is_plain = |saved: &Saved| {
            !saved.folder.is_empty()
                && saved.folder.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
        };
        let flows = self.findings.iter().flat_map(|finding| &finding.flow);
        self.interactions().chain(self.findings.iter().map(|finding| finding.interaction)).all(fits)
            && self.walks.iter().all(|walk| has(walk.start))
            && self.screens.iter().all(is_whole)
            && self.tests.iter().map(|test| &test.saved).chain(flows).chain(&self.outdated).all(is_plain)
    }

    pub(crate) fn interactions(&self) -> impl DoubleEndedIterator<Item = Interaction> {
        self.walks.iter().flat_map(|walk| &walk.interactions).copied()
    }

    pub(crate) fn effects(&self) -> Effects {
        let mut all = Effects::new();
        for Interaction { from, by, effect } in self.interactions() {
            let effects = all.entry((from, by)).or_default();
            effects.retain(|&earlier| earlier != effect);
            effects.push(effect);
        }
        all
    }

    pub(crate) fn control(&self, interaction: Interaction) -> &Control {
        &self.screens[interaction.from].controls[interaction.by].control
    }

    pub(crate) fn sentence(&self, kind: FindingKind, interaction: Interaction) -> String {
        let place =
            format!("{} on {}", self.control(interaction).name(), self.screens[interaction.from].name);
        kind.sentence(&place)
    }

    /// The interaction that came just before this position.
    pub(crate) fn before(&self, at: WalkPosition) -> Option<Interaction> {
        self.walks.get(at.walk)?.interactions.get(at.interactions.checked_sub(1)?).copied()
    }

    /// The control that made this one appear on its screen, as a section's header does.
    pub(crate) fn opener(&self, screen: usize, control: usize) -> Option<usize> {
        let known = &self.screens[screen].controls[control];
        let cause = self.before(known.since).filter(|cause| cause.from == screen && cause.is_in_place())?;
        (!known.is_below && cause.by < control && cause.by != BACK).then_some(cause.by)
    }

    /// Controls are numbered down the page, but those of a section belong right under its header.
    pub(crate) fn is_above(&self, screen: usize, control: usize, other: usize) -> bool {
        let outline = |control: usize| {
            let mut path = Vec::from_iter(successors(Some(control), |&inner| self.opener(screen, inner)));
            path.reverse();
            path
        };
        outline(control) < outline(other)
    }

    /// Where the app last started.
    pub(crate) fn start(&self) -> Option<usize> {
        self.walks.iter().rfind(|walk| !walk.is_aside).map(|walk| walk.start)
    }

    pub(crate) fn now(&self) -> WalkPosition {
        let interactions = self.walks.last().map_or(0, |walk| walk.interactions.len());
        WalkPosition { walk: self.walks.len().saturating_sub(1), interactions }
    }

    pub(crate) fn recognise(&self, structure: &Structure) -> Option<usize> {
        let scored = self.screens.iter().map(|screen| screen.similarity(structure)).enumerate();
        scored
            .filter(|(_, similarity)| *similarity >= 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}

impl Screen {
    pub(crate) fn similarity(&self, structure: &Structure) -> f32 {
        self.samples.iter().map(|snapshot| snapshot.similarity(structure)).fold(f32::MIN, f32::max)
    }

    /// Which known control this is. "Step 2" may be what "Step 1" has become, unless both are `shown` at once.
    pub(crate) fn number_of(&self, control: &Control, shown: &[VisibleControl]) -> Option<usize> {
        let alike = || {
            self.controls
                .iter()
                .map(|known| &known.control)
                .enumerate()
                .filter(|(_, known)| known.is(control))
        };
        let is_gone = |known: &Control| {
            control.kind == Kind::Field || shown.iter().all(|one| one.control.label != known.label)
        };
        let same = alike().find(|(_, known)| known.label == control.label);
        same.or_else(|| alike().find(|(_, known)| is_gone(known))).map(|(number, _)| number)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.samples[0].is_blank
    }

    /// Whether the control could send off a form, whose fields are then filled first.
    pub(crate) fn may_submit(&self, by: usize) -> bool {
        let control = &self.controls[by].control;
        let could = match control.kind {
            Kind::Button => true,
            Kind::Text => !control.is_segment && self.siblings(by).count() < 3,
            Kind::Icon => matches!(control.icon.as_deref(), None | Some("check" | "forward")),
            _ => false,
        };
        could && !control.is_pictured && !control.dismisses()
    }

    /// The controls that could be rows of the same list, including this one.
    pub(crate) fn siblings(&self, control: usize) -> impl Iterator<Item = usize> + Clone {
        let own = &self.controls[control].control;
        (0..self.controls.len()).filter(move |&other| own.is_sibling(&self.controls[other].control))
    }
}
