//! Lines and paragraphs of synthetic words.

use screen::Class;
use tiny_skia::{Path, Transform};

use super::{Designer, words};
use crate::canvas::{PLAIN_REMAINDER, Style};
use crate::shapes::Area;
use crate::theme::Colour;

/// Smaller text, as a share of the screen's longer side, is a smear to the network.
const MIN_SIZE: f32 = 6.0 / 640.0;

impl Designer<'_> {
    pub(super) const TITLE_STYLES: [fn(&Self, f32, u32) -> Style; 3] =
        [Self::strong, Self::strong, Self::plain];

    pub(super) fn plain(&self, scale: f32, colour: Colour) -> Style {
        let least = MIN_SIZE * self.ui.whole.x1.max(self.ui.whole.y1);
        Style { font: self.look.plain, ..Style::new(least.max(scale * self.look.text_size), colour) }
    }

    pub(super) fn strong(&self, scale: f32, colour: Colour) -> Style {
        Style { font: self.look.strong, ..self.plain(scale, colour) }
    }

    pub(super) fn any_weight(&self, scale: f32, colour: Colour) -> Style {
        if self.dice.chance(0.4) { self.strong(scale, colour) } else { self.plain(scale, colour) }
    }

    /// As many as fit in `room` of `count` words.
    fn words(&self, count: usize, room: f32, style: Style, case: fn(&str) -> String) -> String {
        let (script, mut text) = (self.look.script, String::new());
        for _ in 0..count {
            let word = if count > 2 && self.dice.chance(0.04) {
                words::figure(self.dice)
            } else {
                script.word(style.font, self.dice)
            };
            let gap = if text.is_empty() || !script.has_spaces() {
                ""
            } else if self.dice.chance(0.05) {
                ", "
            } else {
                " "
            };
            let longer = case(&format!("{text}{gap}{word}"));
            if style.font.width(&longer, style.size) > room && !text.is_empty() {
                break;
            }
            text = longer;
        }
        while style.font.width(&text, style.size) > room && text.pop().is_some() {}
        text
    }

    /// Of one to `most` words.
    pub(super) fn phrase(&self, most: usize, room: f32, style: Style) -> String {
        self.words(self.dice.count(1, most), room, style, words::capitalised)
    }

    /// What a button or a tab says.
    pub(super) fn command(&self, most: usize, room: f32, style: Style) -> String {
        let case = if self.look.is_upper_case { str::to_uppercase } else { words::capitalised };
        self.words(self.dice.count(1, most), room, style, case)
    }

    /// Draws an outline, and returns the box of its ink.
    pub(super) fn stamp(&mut self, outline: Option<Path>, [x, y]: [f32; 2], colour: Colour) -> Option<Area> {
        let path = outline?.transform(Transform::from_translate(x, y))?;
        let ink = path.compute_tight_bounds()?;
        self.ui.shape(Some(path), colour);
        Some(Area::new(ink.left(), ink.top(), ink.right(), ink.bottom()))
    }

    /// One line with no label, the middle of its capitals at `y`.
    pub(super) fn write(&mut self, text: &str, [x, y]: [f32; 2], style: Style) -> Option<Area> {
        let (outline, width) = style.font.outline(text, style.size);
        self.stamp(outline, [x - width * style.align, y + 0.355 * style.size], style.colour)
    }

    pub(super) fn label(&mut self, class: Class, ink: Option<Area>) -> Option<Area> {
        ink.inspect(|&ink| {
            let shown = ink.intersection(&self.ui.whole);
            let is_plain = shown.width().min(shown.height()) > PLAIN_REMAINDER;
            self.ui.label(class, if is_plain { shown } else { ink }, "");
        })
    }

    pub(super) fn text(&mut self, text: &str, at: [f32; 2], style: Style) -> Option<Area> {
        let ink = self.write(text, at, style);
        self.label(Class::TEXT, ink)
    }

    pub(super) fn say(&mut self, most: usize, room: f32, at: [f32; 2], style: Style) -> Option<Area> {
        self.text(&self.phrase(most, room, style), at, style)
    }

    pub(super) fn figure(&mut self, at: [f32; 2], style: Style) -> Option<Area> {
        self.text(&words::figure(self.dice), at, style)
    }

    /// One element of so many `lines`, from the top of `area`. Returns where it ends.
    pub(super) fn lines(&mut self, lines: usize, area: Area, style: Style) -> f32 {
        let (pitch, x) = (style.size * self.dice.between(1.15, 1.5), area.x0 + style.align * area.width());
        let write = |line: usize| {
            let is_last = line + 1 == lines;
            let room = area.width() * if is_last { self.dice.between(0.3, 0.95) } else { 1.0 };
            let mut text =
                self.words(30, room, style, if line == 0 { words::capitalised } else { str::to_owned });
            if is_last && lines > 1 && !text.is_empty() {
                text += self.dice.pick(&["", ".", ".", "…", "?", "!"]);
            }
            self.write(&text, [x, area.y0 + pitch * (line as f32 + 0.5)], style)
        };
        let ink = (0..lines).filter_map(write).reduce(|a, b| a.union(&b));
        self.label(Class::TEXT, ink);
        area.y0 + pitch * lines as f32
    }

    /// Takes up to `most` lines of the column, and a gap.
    pub(super) fn paragraph(&mut self, most: usize, style: Style) {
        let row = self.row(0.0);
        let fitting = ((self.column.y1 - row.y0) / (1.5 * style.size)) as usize;
        self.ui.y =
            self.lines(self.dice.count(1, most).min(fitting + 1), row, style) + self.dice.between(8.0, 18.0);
    }
}
