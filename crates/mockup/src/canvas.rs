//! One screen as it is laid out: what to paint, what each part is, and what a touch on it does.

use screen::{Class, Frame, Label, Point, Rect, Scaling, Screen, Size};
use tiny_skia::{Path, Transform};

use crate::action::Action;
use crate::glyphs::Font;
use crate::paint::{Ink, paint};
use crate::shapes::{Area, Dp, rounded};
use crate::theme::{Colour, Palette};

/// Of the demo app, in dp.
const SHORT_SIDE: f32 = 380.0;
/// A covered element keeps its label while this much of it is visible.
pub(crate) const PLAIN_REMAINDER: f32 = 24.0;

/// A drawn element: its label, and the words on or beside it.
#[derive(Clone, Debug)]
pub struct Widget {
    pub label: Label,
    pub name: String,
    /// It is the field that takes the typing.
    pub focused: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
    /// The share of a line's width that lies left of its anchor.
    pub align: f32,
}

impl Style {
    pub(crate) fn new(size: f32, colour: Colour) -> Self {
        Self { font: Font::Regular, size, colour, align: 0.0 }
    }

    pub(crate) fn medium(self) -> Self {
        Self { font: Font::Medium, ..self }
    }

    pub(crate) fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub(crate) fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }
}

pub(crate) struct Canvas {
    size: Size,
    pub palette: Palette,
    pub whole: Area,
    /// Where the next row goes.
    pub y: f32,
    /// Labels and touches outside this are dropped, as a bar will be painted over them.
    pub visible: Area,
    shapes: Vec<(Path, Ink)>,
    pub widgets: Vec<Widget>,
    targets: Vec<(Area, Action)>,
}

impl Canvas {
    pub(crate) fn new(size: Size, palette: Palette) -> Self {
        Self::with_density(size, palette, size.width.min(size.height) as f32 / SHORT_SIDE)
    }

    /// With `density` pixels to a dp.
    pub(crate) fn with_density(size: Size, palette: Palette, density: f32) -> Self {
        let whole = Area::new(0.0, 0.0, size.width as f32 / density, size.height as f32 / density);
        Self {
            size,
            palette,
            whole,
            y: 0.0,
            visible: whole,
            shapes: vec![],
            widgets: vec![],
            targets: vec![],
        }
    }

    pub(crate) fn density(&self) -> f32 {
        self.size.width as f32 / self.whole.width()
    }

    pub(crate) fn screen_from_dp(&self) -> Scaling<Screen, Dp> {
        Scaling::new(self.size.rect(), self.whole)
    }

    pub(crate) fn label(&mut self, class: Class, area: Area, name: &str) {
        let shown = area.intersection(&self.visible);
        if shown.area() > 0.5 * area.area() {
            let label = Label::new(class, self.screen_from_dp().rect(&shown));
            self.widgets.push(Widget { label, name: name.into(), focused: false });
        }
    }

    /// Labels a switch, a radio button or a check box.
    pub(crate) fn control(&mut self, class: Class, area: Area, name: &str, on: bool) {
        let before = self.widgets.len();
        self.label(class, area, name);
        self.widgets[before..].iter_mut().for_each(|control| control.label.on = Some(on));
    }

    /// Cuts the labels so far down to what a layer over `area` leaves to be seen.
    pub(crate) fn cover(&mut self, area: Area) {
        let (layer, plain) = (self.screen_from_dp().rect(&area), PLAIN_REMAINDER * self.density());
        self.widgets.retain_mut(|Widget { label, .. }| {
            let (whole, hidden) = (label.bounds, label.bounds.intersection(&layer));
            let Rect { x0, y0, x1, y1, .. } = &mut label.bounds;
            if hidden.area() > 0.0 && hidden.width() == whole.width() {
                if hidden.y0 == *y0 {
                    *y0 = hidden.y1
                } else if hidden.y1 == *y1 {
                    *y1 = hidden.y0
                }
            } else if hidden.area() > 0.0 && hidden.height() == whole.height() {
                if hidden.x0 == *x0 {
                    *x0 = hidden.x1
                } else if hidden.x1 == *x1 {
                    *x1 = hidden.x0
                }
            }
            let left = label.bounds;
            hidden.area() < 0.5 * whole.area() || left != whole && left.width().min(left.height()) > plain
        });
    }

    /// How many shapes there are so far.
    pub(crate) fn depth(&self) -> usize {
        self.shapes.len()
    }

    /// Draws under all that came after `depth`, as a card is sized by what it holds.
    pub(crate) fn beneath(&mut self, depth: usize, draw: impl FnOnce(&mut Self)) {
        let above = self.shapes.split_off(depth);
        draw(self);
        self.shapes.extend(above);
    }

    pub(crate) fn on_tap(&mut self, area: Area, action: Action) {
        self.targets.push((area.intersection(&self.visible), action));
    }

    /// What was laid out last is on top.
    pub(crate) fn target_at(&self, point: Point) -> Option<(Rect, Action)> {
        let mut targets =
            self.targets.iter().map(|(area, action)| (self.screen_from_dp().rect(area), *action));
        targets.rfind(|(bounds, _)| bounds.contains(point))
    }

    /// Darkens all so far and takes its labels away, as a dialog does.
    pub(crate) fn dim(&mut self, on_tap: Action) {
        self.ink(rounded(self.whole, 0.0), Ink::Flat(0x000000, 130));
        self.widgets.clear();
        self.on_tap(self.whole, on_tap);
    }

    pub(crate) fn ink(&mut self, path: Option<Path>, ink: Ink) {
        self.shapes.extend(path.map(|path| (path, ink)));
    }

    pub(crate) fn shape(&mut self, path: Option<Path>, colour: Colour) {
        self.ink(path, Ink::Flat(colour, u8::MAX));
    }

    pub(crate) fn shade(&mut self, path: Option<Path>, colours: [Colour; 2]) {
        self.ink(path, Ink::Shaded(colours));
    }

    pub(crate) fn fill(&mut self, area: Area, radius: f32, colour: Colour) {
        self.shape(rounded(area, radius), colour);
    }

    /// A line of `width` just inside `area`.
    pub(crate) fn outline(&mut self, area: Area, radius: f32, width: f32, colour: Colour) {
        let stroke = tiny_skia::Stroke { width, ..Default::default() };
        let path =
            rounded(area.grown(-width / 2.0), radius).and_then(|path| path.stroke(&stroke, self.density()));
        self.shape(path, colour);
    }

    /// Draws one line with the middle of its capitals at `y`, and returns its tight bounds.
    pub(crate) fn write(&mut self, text: &str, x: f32, y: f32, style: Style) -> Option<Area> {
        let (path, width) = style.font.outline(text, style.size);
        let drop = if matches!(style.font, Font::Icons) { 0.5 } else { 0.355 };
        let place = Transform::from_translate(x - width * style.align, y + drop * style.size);
        let slant = if matches!(style.font, Font::Icons) { 0.0 } else { self.palette.slant };
        let path = path?.transform(place.pre_concat(Transform::from_skew(-slant, 0.0)))?;
        let ink = path.bounds();
        self.shape(Some(path), style.colour);
        Some(Area::new(ink.left(), ink.top(), ink.right(), ink.bottom()))
    }

    pub(crate) fn paint(&self) -> Frame {
        paint(self.size, self.palette.background, &self.shapes, self.density())
    }
}
