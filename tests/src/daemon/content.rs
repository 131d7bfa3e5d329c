//! What the stand-in shows: the demo app, or a recorded trace of a real one.

use mockup::{DEMO_APP, Demo, Event, Key, Theme};
use screen::{Class, Frame, Label, Point, Rect, Size};

use super::{Trace, dump};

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

    #[track_caller]
    pub fn trace(&self) -> &Trace {
        let Self::Trace(trace) = self else { panic!("this phone shows the demo app") };
        trace
    }

    pub(super) fn size(&self) -> Size {
        match self {
            Self::Demo(demo) => demo.size(),
            Self::Trace(trace) => trace.frame().size(),
        }
    }

    pub(super) fn frame(&self) -> Frame {
        match self {
            Self::Demo(demo) => demo.frame(),
            Self::Trace(trace) => trace.frame().clone(),
        }
    }

    pub(super) fn dump(&self, quarter_turns: u8) -> String {
        match self {
            Self::Demo(demo) => dump::of_demo(demo, quarter_turns),
            Self::Trace(trace) => trace.dump().into(),
        }
    }

    pub(super) fn keyboard(&self) -> Option<Rect> {
        match self {
            Self::Demo(demo) => demo.keyboard(),
            Self::Trace(trace) => dump::keyboard(trace.dump()),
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
            Self::Trace(trace) => trace.tap(point),
        }
    }

    pub fn swipe(&mut self, from: Point, to: Point, milliseconds: u32) {
        match self {
            Self::Trace(trace) if from != to => trace.swipe(from),
            Self::Trace(trace) if milliseconds >= LONG_PRESS => trace.long_press(from),
            Self::Demo(demo) if from != to => demo.drag(to.y - from.y),
            // A view with no long press of its own takes one as a tap.
            _ => self.tap(from),
        }
    }

    pub fn press(&mut self, key: Key) {
        match self {
            Self::Demo(demo) => demo.press(key),
            Self::Trace(trace) => trace.press(key),
        }
    }

    pub fn type_text(&mut self, text: &str) {
        match self {
            Self::Demo(demo) => demo.type_text(text),
            Self::Trace(trace) => trace.edit(|typed| *typed += text),
        }
    }

    pub(super) fn clear_text(&mut self) {
        match self {
            Self::Demo(demo) => demo.clear_text(),
            Self::Trace(trace) => trace.edit(String::clear),
        }
    }

    pub(super) fn app(&self) -> &str {
        match self {
            Self::Demo(_) => DEMO_APP,
            Self::Trace(trace) => &trace.app,
        }
    }

    pub(super) fn is_in_front(&self) -> bool {
        !matches!(self, Self::Demo(demo) if !demo.is_in_front())
    }

    /// Does this to the demo app. A trace has no state but its place, and starts again.
    pub(super) fn reset(&mut self, how: fn(&mut Demo)) {
        match self {
            Self::Demo(demo) => how(demo),
            Self::Trace(trace) => trace.restart(),
        }
    }

    pub(super) fn open_link(&mut self, url: &str) -> bool {
        if let Self::Demo(demo) = self { demo.open_link(url) } else { false }
    }

    pub(super) fn events(&self) -> &[Event] {
        if let Self::Demo(demo) = self { demo.events() } else { &[] }
    }
}
