//! What a made-up page asks: buttons, fields and toggles.

use rand::Rng;
use screen::{Class, Point};

use super::{Designer, mixed, photo};
use crate::canvas::Area;
use crate::glyphs::icon;
use crate::shapes::square;

const RADIO_BUTTON: [char; 2] = ['\u{e836}', '\u{e837}'];
const CHECK_BOX: [char; 2] = ['\u{e835}', '\u{e834}'];

impl<R: Rng> Designer<'_, R> {
    pub(super) fn buttons(&mut self) {
        let (columns, height) = (if self.chance(0.65) { 1u8 } else { 2 }, self.between(34.0, 58.0));
        let (inset, colours) = (if columns == 1 { self.between(0.0, 80.0) } else { 5.0 }, self.ui.palette);
        for _ in 0..self.rng.random_range(1..=3 / columns) {
            let row = self.ui.row(height + 14.0);
            let width = row.width() / f32::from(columns);
            for x in (0..columns).map(|column| row.x0 + (f32::from(column) + 0.5) * width) {
                let area = Area::around(Point::new(x, row.centre().y), width - 2.0 * inset, height);
                let (face, ink) = match self.rng.random_range(0..6) {
                    0 => (None, colours.accent),
                    1 => (Some(mixed(colours.raised, colours.ink, 0.15)), colours.ink),
                    2 => (Some(photo::vivid(self.rng)), 0xFFFFFF),
                    _ => (Some(colours.accent), 0xFFFFFF),
                };
                match face {
                    Some(face) => self.ui.fill(area, self.radius, face),
                    None => self.ui.outline(area, self.radius, 1.3, ink),
                }
                self.ui.label(Class::BUTTON, area, "");
                if columns == 1 && self.chance(0.25) {
                    self.icon([area.x0 + 24.0, area.centre().y], 24.0, ink);
                }
                let style = self.style(1.0, ink).centred();
                self.say(3, area.width() - 84.0, area.centre().into(), style);
            }
        }
    }

    pub(super) fn fields(&mut self) {
        let (look, has_icons, colours) = (self.rng.random_range(0..4), self.chance(0.3), self.ui.palette);
        let (height, hint) = (self.between(38.0, 54.0), self.style(1.0, colours.muted));
        for _ in 0..self.rng.random_range(1..5) {
            self.ui.gap(14.0);
            let row = self.ui.row(height);
            match look {
                0 => self.ui.outline(row, self.radius, 1.0, colours.muted),
                1 => self.ui.fill(row, self.radius, mixed(colours.raised, colours.ink, 0.06)),
                _ => self.ui.fill(Area::new(row.x0, row.y1 - 1.3, row.x1, row.y1), 0.0, colours.muted),
            }
            self.ui.label(Class::OTHERS, row, "");
            let x = row.x0 + if look < 2 { 14.0 } else { 2.0 };
            if has_icons {
                self.icon([x + 11.0, row.centre().y], 22.0, colours.muted);
            }
            self.say(3, 240.0, [x + if has_icons { 36.0 } else { 0.0 }, row.centre().y], hint);
        }
    }

    pub(super) fn toggles(&mut self) {
        let (kind, colours, height) =
            (self.rng.random_range(0..6), self.ui.palette, self.between(40.0, 76.0));
        let (is_leading, side) = (kind > 1 && self.chance(0.5), self.between(20.0, 29.0));
        let [title, detail] = [self.style(1.0, colours.ink), self.style(0.82, colours.muted)];
        for _ in 0..self.rng.random_range(1..6) {
            let (row, on) = (self.ui.row(height), self.chance(0.4));
            let (y, colour) = (row.centre().y, if on { colours.accent } else { colours.muted });
            let mark = square(if is_leading { row.x0 + 12.0 } else { row.x1 - 20.0 }, y, side);
            let (class, bounds) = match kind {
                0 | 1 => (Class::SWITCH, Some(self.switch(mark, kind == 0, on))),
                2 | 3 => (Class::RADIO_BUTTON, self.ui.glyph(RADIO_BUTTON[usize::from(on)], mark, colour)),
                4 if on => (Class::CHECK_BOX, self.ui.glyph(icon::DONE, mark, colour)),
                _ => (Class::CHECK_BOX, self.ui.glyph(CHECK_BOX[usize::from(on)], mark, colour)),
            };
            bounds.into_iter().for_each(|bounds| self.ui.label(class.clone(), bounds, ""));
            let x = row.x0 + if is_leading { 42.0 } else { 0.0 };
            self.say(5, 260.0, [x, if height > 62.0 { y - 11.0 } else { y }], title);
            if height > 62.0 {
                self.say(7, 260.0, [x, y + 13.0], detail);
            }
        }
    }

    /// Android's has a thumb that is wider than its track, and the iPhone's has it inside.
    fn switch(&mut self, mark: Area, is_androids: bool, on: bool) -> Area {
        let (colours, side) = (self.ui.palette, mark.height());
        let colour = if on { colours.accent } else { mixed(colours.muted, 0xFFFFFF, 0.5) };
        let whole = Area::around(mark.centre(), 1.8 * side, side);
        let thumb = square(mark.centre().x + side * if on { 0.4 } else { -0.4 }, mark.centre().y, side);
        if is_androids {
            self.ui.fill(whole.grown(-0.16 * side), side, mixed(colour, 0x999999, 0.55));
            self.ui.fill(thumb, side, colour);
        } else {
            self.ui.fill(whole, side, colour);
            self.ui.fill(thumb.grown(-2.0), side, 0xFFFFFF);
        }
        whole
    }
}
