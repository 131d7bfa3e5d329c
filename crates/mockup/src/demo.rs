//! The demo app behind the glass: pixels out, coordinates and keys in.

use screen::{Frame, Point, Size};

use crate::app::{Action, App, Laid};
use crate::{Theme, Widget};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Back,
    Home,
    Recents,
    Enter,
    Backspace,
    Tab,
}

pub struct Demo {
    app: App,
    size: Size,
}

impl Demo {
    pub fn new(size: Size, theme: Theme) -> Self {
        Self { app: App::new(theme), size }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Lays the app out again, as a rotation does.
    pub fn resize(&mut self, size: Size) {
        self.size = size;
    }

    pub fn frame(&self) -> Frame {
        self.laid().canvas.paint()
    }

    /// What `frame` shows. For tests and training: the window only ever shows what the detector finds.
    pub fn widgets(&self) -> Vec<Widget> {
        self.laid().canvas.widgets
    }

    pub fn tap(&mut self, point: Point) {
        if let Some(action) = self.laid().canvas.action_at(point) {
            self.app.apply(action);
        }
    }

    /// Moves the page with a finger that goes `pixels` down.
    pub fn drag(&mut self, pixels: f32) {
        let Laid { canvas, scroll, furthest_scroll } = self.laid();
        self.app.scroll_to((scroll - pixels.round() / canvas.density()).clamp(0.0, furthest_scroll));
    }

    pub fn press(&mut self, key: Key) {
        self.app.apply(Action::Press(key));
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.app.apply(Action::Type(letter)));
    }

    fn laid(&self) -> Laid {
        self.app.lay_out(self.size)
    }
}
