//! The parts that screens are built of. Each draws itself, labels itself and takes its touches.

use screen::{Class, Point};

use crate::action::Action;
use crate::canvas::{Canvas, Style};
use crate::glyphs::{Font, icon};
use crate::shapes::{Area, square};
use crate::theme::Colour;

const MARGIN: f32 = 20.0;
const MAX_ROW_WIDTH: f32 = 520.0;
/// The least width and height of what takes a touch.
const FINGER: f32 = 44.0;

impl Canvas {
    /// Takes the next `height` of the page's column.
    pub(crate) fn row(&mut self, height: f32) -> Area {
        let margin = MARGIN.max((self.whole.width() - MAX_ROW_WIDTH) / 2.0);
        self.y += height;
        Area::new(margin, self.y - height, self.whole.x1 - margin, self.y)
    }

    pub(crate) fn gap(&mut self, height: f32) {
        self.y += height;
    }

    pub(crate) fn body(&self) -> Style {
        Style::new(16.0, self.palette.ink)
    }

    pub(crate) fn caption(&self) -> Style {
        Style::new(14.0, self.palette.muted)
    }

    pub(crate) fn text(&mut self, text: &str, x: f32, y: f32, style: Style) {
        if let Some(ink) = self.write(text, x, y, style) {
            self.label(Class::TEXT, ink, text);
        }
    }

    /// Wraps `text` over as many rows as it needs, as one element.
    pub(crate) fn paragraph(&mut self, text: &str, style: Style) {
        let (width, mut lines) = (self.row(0.0).width(), Vec::<String>::new());
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if style.font.width(&format!("{line} {word}"), style.size) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        let write = |line: &String| {
            let row = self.row(1.4 * style.size);
            self.write(line, row.x0 + style.align * width, row.centre().y, style)
        };
        if let Some(ink) = lines.iter().filter_map(write).reduce(|a, b| a.union(&b)) {
            self.label(Class::TEXT, ink, text);
        }
    }

    pub(crate) fn heading(&mut self, text: &str) {
        let row = self.row(48.0);
        self.text(text, row.x0, row.y1 - 16.0, Style::new(14.0, self.palette.accent).medium());
    }

    pub(crate) fn divider(&mut self) {
        let row = self.row(1.0);
        self.fill(row, 0.0, self.palette.line);
    }

    /// Draws an icon in the square `area`, with no label.
    pub(crate) fn glyph(&mut self, glyph: char, area: Area, colour: Colour) -> Option<Area> {
        let style = Style { font: Font::Icons, size: area.height(), colour, align: 0.5 };
        self.write(&glyph.to_string(), area.centre().x, area.centre().y, style)
    }

    pub(crate) fn icon(&mut self, glyph: char, name: &str, area: Area, colour: Colour) {
        if self.palette.is_game {
            let medal = area.grown(4.0);
            self.medal(medal);
            self.glyph(glyph, area.grown(-0.15 * area.height()), colour);
            self.label(Class::ICON, medal, name);
        } else if let Some(ink) = self.glyph(glyph, area, colour) {
            self.label(Class::ICON, ink, name);
        }
    }

    pub(crate) fn icon_button(&mut self, glyph: char, name: &str, x: f32, y: f32, action: Action) {
        self.icon(glyph, name, square(x, y, 24.0), self.palette.ink);
        self.on_tap(square(x, y, FINGER), action);
    }

    pub(crate) fn button(&mut self, text: &str, area: Area, filled: bool, action: Action) {
        let (accent, on_accent) = (self.palette.accent, self.palette.on_accent);
        if self.palette.is_game {
            self.banner(area, filled);
        } else if filled {
            self.fill(area, 10.0, accent);
        } else {
            self.outline(area, 10.0, 1.5, accent);
        }
        self.label(Class::BUTTON, area, text);
        let style = Style::new(
            if area.height() < FINGER { 14.0 } else { 16.0 },
            if filled { on_accent } else { accent },
        );
        self.text(text, area.centre().x, area.centre().y, style.medium().centred());
        self.on_tap(area, action);
    }

    pub(crate) fn wide_button(&mut self, text: &str, filled: bool, action: Action) {
        self.gap(14.0);
        let row = self.row(48.0);
        self.button(text, row, filled, action);
    }

    pub(crate) fn field(&mut self, name: &str, shown: &str, focused: bool, action: Action) {
        self.gap(14.0);
        let row = self.row(52.0);
        let x = row.x0 + 14.0;
        let y = row.centre().y;
        let style = self.body();
        let (width, colour) = if focused { (2.0, self.palette.accent) } else { (1.0, self.palette.muted) };
        if self.palette.is_game {
            self.plank(row, focused);
        } else {
            self.outline(row, 8.0, width, colour);
        }
        let before = self.widgets.len();
        self.label(Class::TEXT_FIELD, row, name);
        self.widgets[before..].iter_mut().for_each(|field| field.focused = focused);
        // Like a real field, it shows the end of what does not fit.
        let mut tails = shown.char_indices().map(|(start, _)| &shown[start..]);
        let tail = tails.find(|tail| style.font.width(tail, style.size) <= row.width() - 30.0);
        match tail {
            Some(tail) => self.text(tail, x, y, style),
            None => self.text(name, x + 3.0, y, Style { colour: self.palette.muted, ..style }),
        }
        if focused {
            let caret = x + style.font.width(tail.unwrap_or_default(), style.size);
            self.fill(Area::new(caret, y - 10.0, caret + 1.5, y + 10.0), 0.0, colour);
        }
        self.on_tap(row, action);
    }

    /// A row that leads to another page.
    pub(crate) fn link(&mut self, glyph: char, text: &str, action: Action) {
        let row = self.row(58.0);
        let y = row.centre().y;
        self.icon(glyph, text, square(row.x0 + 12.0, y, 24.0), self.palette.muted);
        self.text(text, row.x0 + 44.0, y, self.body());
        self.icon(icon::CHEVRON, text, square(row.x1 - 8.0, y, 24.0), self.palette.muted);
        self.on_tap(row, action);
        self.divider();
    }

    /// A name on the left and its value on the right.
    pub(crate) fn pair(&mut self, name: &str, value: &str, style: Style) {
        let row = self.row(34.0);
        self.text(name, row.x0, row.centre().y, style);
        self.text(value, row.x1, row.centre().y, style.right());
    }

    pub(crate) fn switch(&mut self, text: &str, on: bool, action: Action) {
        let row = self.row(54.0);
        let (x, y) = (row.x1 - 23.0, row.centre().y);
        let track = Area::around(Point::new(x, y), 46.0, 26.0);
        self.text(text, row.x0, y, self.body());
        if self.palette.is_game {
            self.lever(track, on);
        } else {
            self.fill(track, 13.0, if on { self.palette.accent } else { 0xA9B3AB });
            self.fill(square(x + if on { 10.0 } else { -10.0 }, y, 21.0), 11.0, 0xFFFFFF);
        }
        self.control(Class::SWITCH, track, text, on);
        self.on_tap(row, action);
    }

    pub(crate) fn radio_button(&mut self, text: &str, on: bool, action: Action) {
        let (mark, colour) = self.choice(Class::RADIO_BUTTON, text, on, action);
        if self.palette.is_game {
            return self.gem(mark, on);
        }
        self.outline(mark, 10.0, 2.0, colour);
        if on {
            self.fill(mark.grown(-5.0), 5.0, colour);
        }
    }

    pub(crate) fn check_box(&mut self, text: &str, on: bool, action: Action) {
        let (mark, colour) = self.choice(Class::CHECK_BOX, text, on, action);
        if self.palette.is_game {
            self.shield(mark, on);
        } else if on {
            self.fill(mark, 2.5, colour);
            self.glyph(icon::CHECK, mark, self.palette.on_accent);
        } else {
            self.outline(mark, 1.5, 2.0, colour);
        }
    }

    /// The row of a radio button or a check box. Returns the mark's place and colour.
    fn choice(&mut self, class: Class, text: &str, on: bool, action: Action) -> (Area, Colour) {
        let row = self.row(46.0);
        let mark = square(row.x0 + 10.0, row.centre().y, if self.palette.is_game { 26.0 } else { 20.0 });
        self.control(class, mark, text, on);
        self.text(text, row.x0 + 38.0, row.centre().y, self.body());
        self.on_tap(row, action);
        (mark, if on { self.palette.accent } else { self.palette.muted })
    }
}
