//! The demo app as a phone runs it: frames out, touches and keys in.

use screen::{Frame, Point, Rect, Size};

use crate::action::{Action, Cover, Page};
use crate::app::{App, Laid};
use crate::{Event, Fault, Key, Theme, Widget};

/// The strip in which a swipe is the system's, in fractions of the shorter side.
const EDGE: f32 = 0.05;

/// What a swipe does that the app never sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SystemSwipe {
    Key(Key),
    CloseApp,
}

/// Differs between any two pages, and between a page with and without a dialog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene((Page, Option<Cover>));

pub struct Demo {
    app: App,
    size: Size,
}

impl Demo {
    pub fn new(size: Size, theme: Theme) -> Self {
        Self::with_fault(size, theme, None)
    }

    pub fn with_fault(size: Size, theme: Theme, fault: Option<Fault>) -> Self {
        Self { app: App::new(theme, fault), size }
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

    pub fn scene(&self) -> Scene {
        Scene(self.app.scene())
    }

    pub fn keyboard(&self) -> Option<Rect> {
        let canvas = self.app.has_keyboard().then(|| self.laid().canvas)?;
        Some(canvas.screen_from_dp().rect(&canvas.keyboard_area()))
    }

    /// The bounds of what a tap here would press.
    pub fn target_at(&self, point: Point) -> Option<Rect> {
        self.laid().canvas.target_at(point).map(|(bounds, _)| bounds)
    }

    pub fn tap(&mut self, point: Point) {
        if let Some((_, action)) = self.laid().canvas.target_at(point) {
            self.app.apply(action);
        }
    }

    /// In from the left edge is Back. Up from the bottom edge is Home, or past the middle Recents, where a
    /// swipe up closes the app.
    pub fn system_swipe(&self, from: Point, to: Point) -> Option<SystemSwipe> {
        let (width, height) = (self.size.width as f32, self.size.height as f32);
        let (edge, is_up) = (EDGE * width.min(height), from.y - to.y > (from.x - to.x).abs());
        if is_up && from.y > height - edge {
            Some(SystemSwipe::Key(if to.y < height / 2.0 { Key::Recents } else { Key::Home }))
        } else if from.x < edge && to.x > 3.0 * edge {
            Some(SystemSwipe::Key(Key::Back))
        } else {
            (is_up && self.app.scene().1 == Some(Cover::Recents)).then_some(SystemSwipe::CloseApp)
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

    pub fn clear_text(&mut self) {
        self.app.apply(Action::ClearField);
    }

    /// Starts the app afresh, in the theme that it first had. It remembers its orders.
    pub fn launch(&mut self) {
        self.app.launch();
    }

    pub fn stop(&mut self) {
        self.app.stop();
    }

    /// Stops the app, and forgets its orders too.
    pub fn clear_data(&mut self) {
        self.app.clear_data();
    }

    /// Returns whether the app knows the link.
    pub fn open_link(&mut self, url: &str) -> bool {
        self.app.open_link(url)
    }

    pub fn is_in_front(&self) -> bool {
        self.app.is_in_front()
    }

    /// All that has happened since the phone was made.
    pub fn events(&self) -> &[Event] {
        &self.app.events
    }

    fn laid(&self) -> Laid {
        self.app.lay_out(self.size)
    }
}
