//! One screen as it is laid out: what to paint, what each part is, and what a touch on it does.

use screen::{Class, Frame, Label, Point, Rect, Scaling, Screen, Size};
use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use crate::app::Action;
use crate::glyphs::Font;
use crate::theme::{Colour, Palette};

/// Density-independent pixels. The shorter side of every screen is `SHORT_SIDE` of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dp;
pub(crate) type Area = Rect<Dp>;

const SHORT_SIDE: f32 = 380.0;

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
    shapes: Vec<(Path, Colour, u8)>,
    pub widgets: Vec<Widget>,
    targets: Vec<(Area, Action)>,
}

impl Canvas {
    pub(crate) fn new(size: Size, palette: Palette) -> Self {
        let density = size.width.min(size.height) as f32 / SHORT_SIDE;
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
            let label = Label { class, bounds: self.screen_from_dp().rect(&shown) };
            self.widgets.push(Widget { label, name: name.into(), focused: false });
        }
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
        self.shapes.extend(rounded(self.whole, 0.0).map(|path| (path, 0x000000, 130)));
        self.widgets.clear();
        self.on_tap(self.whole, on_tap);
    }

    pub(crate) fn shape(&mut self, path: Option<Path>, colour: Colour) {
        self.shapes.extend(path.map(|path| (path, colour, u8::MAX)));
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

    /// Draws one line with the middle of its capitals at `y`, and returns the box of its ink.
    pub(crate) fn write(&mut self, text: &str, x: f32, y: f32, style: Style) -> Option<Area> {
        let (path, width) = style.font.outline(text, style.size);
        let drop = if matches!(style.font, Font::Icons) { 0.5 } else { 0.355 };
        let path =
            path?.transform(Transform::from_translate(x - width * style.align, y + drop * style.size))?;
        let ink = path.bounds();
        self.shape(Some(path), style.colour);
        Some(Area::new(ink.left(), ink.top(), ink.right(), ink.bottom()))
    }

    pub(crate) fn paint(&self) -> Frame {
        let colour = |colour: Colour, alpha: u8| {
            let [_, red, green, blue] = colour.to_be_bytes();
            Color::from_rgba8(red, green, blue, alpha)
        };
        let mut pixmap = Pixmap::new(self.size.width, self.size.height).expect("a screen has pixels");
        pixmap.fill(colour(self.palette.background, u8::MAX));
        let (mut paint, scale) = (Paint::default(), Transform::from_scale(self.density(), self.density()));
        for (path, rgb, alpha) in &self.shapes {
            paint.set_color(colour(*rgb, *alpha));
            pixmap.fill_path(path, &paint, FillRule::Winding, scale, None);
        }
        let rgb: Vec<_> =
            pixmap.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        Frame::new(self.size, rgb.into_flattened())
    }
}

fn rounded(area: Area, radius: f32) -> Option<Path> {
    /// Where a cubic's control points go for a quarter circle.
    const ARC: f32 = 0.5523;
    let (radius, [x0, y0, x1, y1]) = (radius.min(area.width().min(area.height()) / 2.0), area.corners());
    let inset = radius * (1.0 - ARC);
    let mut path = PathBuilder::new();
    path.move_to(x0 + radius, y0);
    path.line_to(x1 - radius, y0);
    path.cubic_to(x1 - inset, y0, x1, y0 + inset, x1, y0 + radius);
    path.line_to(x1, y1 - radius);
    path.cubic_to(x1, y1 - inset, x1 - inset, y1, x1 - radius, y1);
    path.line_to(x0 + radius, y1);
    path.cubic_to(x0 + inset, y1, x0, y1 - inset, x0, y1 - radius);
    path.line_to(x0, y0 + radius);
    path.cubic_to(x0, y0 + inset, x0 + inset, y0, x0 + radius, y0);
    path.close();
    path.finish()
}
