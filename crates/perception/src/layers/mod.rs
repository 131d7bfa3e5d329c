//! What lies in front of what.

mod drawer;
mod popup;
mod scrim;
mod system;

use screen::{Point, Rect};
use serde::Serialize;

use crate::Screen;
use crate::layout::{distance, gaps, holds};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Page,
    /// The page, while a dialog keeps touches from it.
    Dimmed,
    /// A dialog, a drawer or a sheet.
    Dialog,
    /// A menu with no scrim. The page beside it can still be touched.
    Menu,
    Keyboard,
    /// The phone's status and navigation bars.
    System,
}

#[derive(Clone, Debug, Serialize)]
pub struct Layers {
    pub dialog: Option<Rect>,
    pub menu: Option<Rect>,
    pub keyboard: Option<Rect>,
    /// What is between the phone's own bars.
    pub app: Rect,
}

impl Screen {
    /// Whether `button` lies over the page's text. It then keeps its place while the page scrolls.
    pub fn floats(&self, button: &Rect) -> bool {
        let close = self
            .line_boxes()
            .filter(|line| !holds(button, line) && distance(button, line) < 0.02 * self.side());
        let runs_past = |line: &Rect| line.width() > 3.0 * button.width() && gaps(button, line).0 == 0.0;
        close.clone().any(runs_past)
            && close.clone().any(|line| gaps(button, line).1 == 0.0 && !runs_past(line))
    }
}

impl Layers {
    pub(crate) fn of(screen: &Screen) -> Self {
        let app = system::between_bars(screen);
        let scrimmed = scrim::dialog(screen, &app).or_else(|| drawer::find(screen));
        let popup = scrimmed.is_none().then(|| popup::find(screen)).flatten();
        let is_modal = |popup: &Rect| popup::is_dialog(screen, popup);
        Self {
            dialog: scrimmed.or(popup.filter(is_modal)),
            menu: popup.filter(|popup| !is_modal(popup)),
            keyboard: system::keyboard(screen),
            app,
        }
    }

    /// The dialog or the menu.
    pub fn overlay(&self) -> Option<Rect> {
        self.dialog.or(self.menu)
    }

    pub fn is_dimmed(&self, point: Point) -> bool {
        self.dialog.is_some_and(|dialog| !dialog.contains(point))
    }

    pub(crate) fn at(&self, point: Point) -> Layer {
        let is_on = |layer: Option<Rect>| layer.is_some_and(|layer| layer.contains(point));
        match () {
            () if !self.app.contains(point) => Layer::System,
            () if is_on(self.keyboard) => Layer::Keyboard,
            () if is_on(self.dialog) => Layer::Dialog,
            () if is_on(self.menu) => Layer::Menu,
            () if self.dialog.is_some() => Layer::Dimmed,
            () => Layer::Page,
        }
    }
}
