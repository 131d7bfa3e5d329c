//! Recorded screens of a real app, as a phone that moves on only when the recorded thing is done.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mockup::Key;
use screen::{Frame, Point, Rect, Scaling, Screen, Size};
use serde::Deserialize;

use super::dump;

const BANNER_COLOUR: [u8; 3] = [0xF5, 0xC2, 0x42];

/// A line of `traces.jsonl`.
#[derive(Clone, Deserialize)]
pub struct Task {
    pub name: String,
    steps: Vec<Step>,
}

#[derive(Clone, Deserialize)]
struct Step {
    screen: PathBuf,
    #[serde(flatten)]
    action: Action,
}

#[derive(Clone, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
enum Action {
    Tap { target: Rect },
    LongPress { target: Rect },
    Type { target: Rect, text: String },
    Swipe { target: Rect },
    Enter,
    Back,
    Stop,
}

/// What a tester does on one screen, in pixels of the phone.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Tap(Point),
    LongPress(Point),
    /// A tap, and then the text.
    Type(Point, String),
    Swipe {
        from: Point,
        to: Point,
    },
    Press(Key),
}

/// How the screens differ from the recorded ones. The display grows to hold them whole.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub scale: f32,
    /// The height of a plain band above the scaled screen, in pixels.
    pub banner: u32,
}

impl Style {
    pub const RECORDED: Self = Self { scale: 1.0, banner: 0 };
}

impl Task {
    /// All of `folder/traces.jsonl`.
    pub fn all(folder: &Path) -> anyhow::Result<Vec<Self>> {
        let file = folder.join("traces.jsonl");
        let text =
            std::fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let task = |line| {
            let mut task: Self = serde_json::from_str(line)?;
            let ends = task.steps.last().is_some_and(|step| matches!(step.action, Action::Stop));
            ensure!(ends, "{} does not end with stop", task.name);
            task.steps.iter_mut().for_each(|step| step.screen = folder.join(&step.screen));
            Ok(task)
        };
        text.lines().map(task).collect()
    }

    pub fn named(folder: &Path, name: &str) -> anyhow::Result<Self> {
        let found = Self::all(folder)?.into_iter().find(|task| task.name == name);
        found.with_context(|| format!("no task is named {name}"))
    }
}

pub struct Trace {
    /// The package on the first screen. Launching it starts the trace again.
    pub app: String,
    /// The number of moves that have been made.
    pub position: usize,
    /// Taps and long presses other than the one that was due.
    pub wrong_taps: u32,
    pub wrong_swipes: u32,
    screens: Vec<Shown>,
    shown_from_recorded: Scaling<Screen, Screen>,
    /// Since the tap on the field, if there has been one.
    typed: Option<String>,
}

struct Shown {
    frame: Frame,
    dump: String,
    action: Action,
}

impl Trace {
    pub fn open(task: &Task, style: Style) -> anyhow::Result<Self> {
        ensure!((0.1..=2.5).contains(&style.scale), "the scale must be from 0.1 to 2.5");
        // H.264 needs even sides.
        let even = |length: f32| 2 * (length / 2.0).round() as u32;
        let recorded = Frame::open(&task.steps[0].screen)?.size();
        let [width, height] = [recorded.width, recorded.height].map(|side| even(side as f32 * style.scale));
        let banner = even(style.banner as f32);
        let place = Rect::new(0.0, banner as f32, width as f32, (banner + height) as f32);
        let shown_from_recorded = Scaling::new(place, recorded.rect());
        let show = |step: &Step| {
            let scaled = Frame::open(&step.screen)?.resized(Size::new(width, height));
            let rgb = [&BANNER_COLOUR.repeat((width * banner) as usize), scaled.rgb()].concat();
            let dump = std::fs::read_to_string(step.screen.with_extension("xml"))?;
            Ok(Shown {
                frame: Frame::new(Size::new(width, banner + height), rgb),
                dump: dump::moved(&dump, shown_from_recorded),
                action: step.action.clone(),
            })
        };
        let screens = task.steps.iter().map(show).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Self {
            app: screens.iter().find_map(|screen| dump::app(&screen.dump)).context("no app is shown")?.into(),
            position: 0,
            wrong_taps: 0,
            wrong_swipes: 0,
            screens,
            shown_from_recorded,
            typed: None,
        })
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.screens[self.position].action, Action::Stop)
    }

    /// One for each screen but the last. Touches go to the middle of their targets.
    pub fn moves(&self) -> Vec<Move> {
        let middle = |target: &Rect| self.shown_from_recorded.point(target.centre());
        let act = |screen: &Shown| match &screen.action {
            Action::Tap { target } => Some(Move::Tap(middle(target))),
            Action::LongPress { target } => Some(Move::LongPress(middle(target))),
            Action::Type { target, text } => Some(Move::Type(middle(target), text.clone())),
            // A trace has no directions. A row goes left, and anything else up.
            Action::Swipe { target } => {
                let (from, is_row) = (middle(target), target.width() > 2.0 * target.height());
                let to =
                    if is_row { Point::new(from.x / 3.0, from.y) } else { Point::new(from.x, from.y / 3.0) };
                Some(Move::Swipe { from, to })
            }
            Action::Enter => Some(Move::Press(Key::Enter)),
            Action::Back => Some(Move::Press(Key::Back)),
            Action::Stop => None,
        };
        self.screens.iter().map_while(act).collect()
    }

    pub fn frame(&self) -> &Frame {
        &self.screens[self.position].frame
    }

    pub(super) fn dump(&self) -> &str {
        &self.screens[self.position].dump
    }

    /// Wrong touches stay counted.
    pub(super) fn restart(&mut self) {
        (self.position, self.typed) = (0, None);
    }

    pub(super) fn tap(&mut self, point: Point) {
        match self.due() {
            Action::Tap { target } if self.holds(target, point) => self.advance(),
            Action::Type { target, .. } if self.holds(target, point) => {
                _ = self.typed.get_or_insert_default()
            }
            _ => self.wrong_taps += 1,
        }
    }

    pub(super) fn long_press(&mut self, point: Point) {
        match self.due() {
            Action::LongPress { target } if self.holds(target, point) => self.advance(),
            _ => self.wrong_taps += 1,
        }
    }

    pub(super) fn swipe(&mut self, from: Point) {
        match self.due() {
            Action::Swipe { target } if self.holds(target, from) => self.advance(),
            _ => self.wrong_swipes += 1,
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        match (self.due(), key) {
            (Action::Enter, Key::Enter) | (Action::Back, Key::Back) => self.advance(),
            (_, Key::Backspace) => self.edit(|typed| _ = typed.pop()),
            _ => {}
        }
    }

    /// Changes the text of the field, if that has been tapped.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut String)) {
        self.typed.as_mut().map(change);
        if matches!(self.due(), Action::Type { text, .. } if Some(text) == self.typed.as_ref()) {
            self.advance();
        }
    }

    fn due(&self) -> &Action {
        &self.screens[self.position].action
    }

    fn holds(&self, target: &Rect, point: Point) -> bool {
        self.shown_from_recorded.rect(target).contains(point)
    }

    fn advance(&mut self) {
        (self.position, self.typed) = (self.position + 1, None);
    }
}
