//! What the stand-in shows: the demo app, or a recorded trace of a real one.

use std::path::{Path, PathBuf};

use mockup::{Demo, Key, Theme};
use screen::{Class, Frame, Label, Point, Rect, Size};
use serde::Deserialize;

/// Android's default, in milliseconds.
const LONG_PRESS: u32 = 400;

pub enum Content {
    Demo(Box<Demo>),
    Trace(Trace),
}

impl Default for Content {
    fn default() -> Self {
        Self::demo(Size::new(544, 1152))
    }
}

impl Content {
    pub fn demo(size: Size) -> Self {
        Self::Demo(Box::new(Demo::new(size, Theme::Light)))
    }

    /// The demo app's own label of something that it shows.
    pub fn label(&self, class: &Class, name: &str) -> Option<Label> {
        let Self::Demo(demo) = self else { return None };
        demo.widgets()
            .into_iter()
            .find(|widget| widget.label.class == *class && widget.name == name)
            .map(|widget| widget.label)
    }

    pub(super) fn size(&self) -> Size {
        match self {
            Self::Demo(demo) => demo.size(),
            Self::Trace(trace) => trace.frame.size(),
        }
    }

    pub(super) fn frame(&self) -> Frame {
        match self {
            Self::Demo(demo) => demo.frame(),
            Self::Trace(trace) => trace.frame.clone(),
        }
    }

    pub(super) fn turn(&mut self) {
        match self {
            Self::Demo(demo) => demo.resize(demo.size().turned()),
            Self::Trace(_) => panic!("a trace's screens cannot be laid out again"),
        }
    }

    pub fn tap(&mut self, point: Point) {
        match self {
            Self::Demo(demo) => demo.tap(point),
            Self::Trace(trace) => trace.advance_if(|step| step.action == "tap" && step.holds(point)),
        }
    }

    pub(super) fn swipe(&mut self, from: Point, to: Point, milliseconds: u32) {
        match self {
            _ if from == to && milliseconds < LONG_PRESS => self.tap(from),
            Self::Demo(demo) => demo.drag(to.y - from.y),
            Self::Trace(trace) => {
                trace.advance_if(|step| step.action == "swipe" && from != to && step.holds(from))
            }
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        match self {
            Self::Demo(demo) => demo.press(key),
            Self::Trace(trace) => {
                trace.advance_if(|step| step.action.eq_ignore_ascii_case(&format!("{key:?}")))
            }
        }
    }

    pub(super) fn type_text(&mut self, text: &str) {
        match self {
            Self::Demo(demo) => demo.type_text(text),
            Self::Trace(trace) => {
                trace.typed += text;
                let typed = trace.typed.clone();
                trace.advance_if(|step| step.text.as_ref() == Some(&typed));
            }
        }
    }
}

/// A phone that moves on only when the recorded thing is done.
pub struct Trace {
    folder: PathBuf,
    pub steps: Vec<Step>,
    pub position: usize,
    frame: Frame,
    typed: String,
}

#[derive(Clone, Deserialize)]
pub struct Step {
    screen: PathBuf,
    pub action: String,
    pub target: Option<[f32; 4]>,
    pub text: Option<String>,
}

impl Step {
    fn holds(&self, point: Point) -> bool {
        self.target.is_none_or(|[x0, y0, x1, y1]| Rect::new(x0, y0, x1, y1).contains(point))
    }
}

impl Trace {
    /// The task of this `name` in `folder/traces.jsonl`.
    pub fn open(folder: &Path, name: &str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Task {
            name: String,
            steps: Vec<Step>,
        }
        let text = std::fs::read_to_string(folder.join("traces.jsonl"))?;
        let tasks = text.lines().map(serde_json::from_str).collect::<Result<Vec<Task>, _>>()?;
        let Some(Task { steps, .. }) = tasks.into_iter().find(|task| task.name == name) else {
            anyhow::bail!("no task is named {name}")
        };
        Ok(Self {
            frame: Frame::open(&folder.join(&steps[0].screen))?,
            folder: folder.into(),
            steps,
            position: 0,
            typed: String::new(),
        })
    }

    fn advance_if(&mut self, is_right: impl Fn(&Step) -> bool) {
        if self.position + 1 < self.steps.len() && is_right(&self.steps[self.position]) {
            self.position += 1;
            self.typed.clear();
            self.frame = Frame::open(&self.folder.join(&self.steps[self.position].screen)).unwrap();
        }
    }
}
