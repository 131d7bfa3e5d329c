//! Text fields, search bars and sliders.

use screen::Class;

use super::colours::WHITE;
use super::{Designer, cells, icons, inset, shadow, underline};
use crate::shapes::{Area, square};
use crate::theme::Colour;

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Underlined,
    Outlined,
    Filled,
    FilledAndUnderlined,
}

impl Designer<'_> {
    pub(super) fn fields(&mut self) {
        let edge = self.dice.weighted(&[
            (4, Edge::Underlined),
            (4, Edge::Outlined),
            (3, Edge::Filled),
            (1, Edge::FilledAndUnderlined),
        ]);
        let (has_icons, has_captions) = (self.dice.chance(0.3), self.dice.chance(0.35));
        let height = if edge == Edge::Underlined {
            self.dice.between(28.0, 40.0)
        } else {
            self.dice.between(38.0, 56.0)
        };
        let gap = self.dice.between(10.0, 26.0);
        self.repeat(4, |this, _| {
            if has_captions {
                let row = this.row(22.0);
                this.say(3, 0.5 * row.width(), [row.x0, row.y0 + 9.0], this.plain(0.78, this.colours.muted));
            }
            let row = this.row(height);
            for cell in cells(inset(row, -6.0, 0.0), if this.dice.chance(0.12) { 2 } else { 1 }) {
                this.field(inset(cell, 6.0, 0.0), edge, has_icons, has_captions);
            }
            this.ui.gap(gap);
        });
    }

    fn field(&mut self, area: Area, edge: Edge, has_icon: bool, has_caption: bool) {
        let colours = self.colours;
        let is_focused = self.dice.chance(0.2);
        let y = area.centre().y;
        let (width, line) = if is_focused { (2.0, colours.accent) } else { (1.0, colours.tint(0.4)) };
        match edge {
            Edge::Outlined => self.ui.outline(area, self.look.radius, width, line),
            Edge::Filled if colours.paper != WHITE => self.ui.fill(area, self.look.radius, colours.raised()),
            Edge::Filled => self.ui.fill(area, self.look.radius, colours.tint(0.07)),
            Edge::FilledAndUnderlined => self.ui.fill(area, 3.0, colours.tint(0.09)),
            Edge::Underlined => {}
        }
        if matches!(edge, Edge::Underlined | Edge::FilledAndUnderlined) {
            self.ui.fill(underline(area, width), 0.0, line);
        }
        if edge == Edge::Outlined && self.look.radius < 12.0 && self.dice.chance(0.3) {
            self.notch(area, if is_focused { line } else { colours.muted });
        }
        let (start, first) =
            (area.x0 + if edge == Edge::Underlined { 2.0 } else { 14.0 }, self.ui.widgets.len());
        let x = start + if has_icon { 34.0 } else { 0.0 };
        if has_icon {
            self.some_icon([start + 11.0, y], 21.0, colours.muted);
        }
        if self.dice.chance(0.2) {
            let icon = self.dice.pick(&[icons::EYE, icons::CLOSE, icons::DROP_DOWN]);
            self.icon(icon, [area.x1 - 22.0, y], 21.0, colours.muted);
        }
        let (room, typed) = (area.x1 - x - 44.0, self.plain(1.0, colours.ink));
        // A bare line is a divider, unless a caption or a caret tells otherwise.
        let may_be_empty = edge != Edge::Underlined || has_caption || is_focused;
        let words = match self.dice.count(0, 11) {
            0 => self.text(&"•".repeat(self.dice.count(5, 10)), [x, y], typed),
            1 if room > 220.0 => {
                self.text(&format!("{}@mail.com", self.phrase(1, 100.0, typed).to_lowercase()), [x, y], typed)
            }
            2 | 5 | 6 if may_be_empty => None,
            3 | 4 => self.say(3, room, [x, y], typed),
            _ => self.say(3, room, [x, y], self.plain(1.0, colours.muted)),
        };
        if is_focused {
            let caret = words.map_or(x, |words| self.dice.pick(&[x - 2.0, words.x1 + 1.0]));
            self.ui.fill(Area::new(caret, y - 10.0, caret + 1.5, y + 10.0), 0.0, line);
        }
        // With only a line under it, a field reaches just over what it holds.
        let holds_much = has_icon || self.ui.widgets.len() > first + 1;
        let top = if edge == Edge::Underlined {
            y - if holds_much { 10.0 } else { 0.5 * typed.size }
        } else {
            area.y0
        };
        self.ui.label(Class::TEXT_FIELD, Area::new(area.x0, top, area.x1, area.y1), "");
    }

    /// A caption set into the top of a field's outline.
    fn notch(&mut self, field: Area, colour: Colour) {
        let (depth, paper) = (self.ui.depth(), self.colours.paper);
        let caption = self.say(2, field.width() / 2.0, [field.x0 + 15.0, field.y0], self.plain(0.74, colour));
        if let Some(caption) = caption {
            self.ui.beneath(depth, |ui| ui.fill(inset(caption, -4.0, 0.0), 0.0, paper));
        }
    }

    pub(super) fn search_field(&mut self, area: Area) {
        let is_white = self.colours.paper != WHITE && self.dice.chance(0.5);
        let colours = self.colours.on(if is_white { self.colours.raised() } else { self.colours.tint(0.1) });
        let (radius, y) = (self.dice.pick(&[self.look.radius, 10.0, 30.0]), area.centre().y);
        if is_white {
            shadow(&mut self.ui, area, radius);
        }
        self.ui.fill(area, radius, colours.paper);
        self.ui.label(Class::TEXT_FIELD, area, "");
        let has_lens = self.dice.chance(0.8);
        if has_lens {
            self.icon(icons::SEARCH, [area.x0 + 21.0, y], self.dice.between(17.0, 24.0), colours.muted);
        }
        self.say(
            4,
            area.width() - 90.0,
            [area.x0 + if has_lens { 41.0 } else { 15.0 }, y],
            self.plain(1.0, colours.muted),
        );
        if self.dice.chance(0.45) {
            let icon = self.dice.pick(&[icons::MICROPHONE, icons::CLOSE, self.any_icon()]);
            self.icon(icon, [area.x1 - 22.0, y], 21.0, colours.muted);
        }
    }

    pub(super) fn search_bar(&mut self) {
        let row = self.row(self.dice.between(50.0, 68.0));
        self.search_field(inset(row, 0.0, 8.0));
    }

    /// A slider or a progress bar. Neither has a class, and neither must be taken for a switch.
    pub(super) fn slider(&mut self) {
        let (caption, colours) = (self.row(28.0), self.colours);
        self.say(3, caption.width() - 110.0, [caption.x0, caption.centre().y], self.plain(0.95, colours.ink));
        self.figure([caption.x1, caption.centre().y], self.plain(0.85, colours.muted).right());
        let (row, thickness) = (self.row(32.0), self.dice.pick(&[2.0, 4.0, 4.0, 8.0, 12.0]));
        let (track, x) =
            (Area::around(row.centre(), row.width(), thickness), self.dice.between(row.x0 + 8.0, row.x1));
        self.ui.fill(track, thickness, colours.tint(0.2));
        self.ui.fill(Area::new(track.x0, track.y0, x, track.y1), thickness, colours.accent);
        if self.dice.chance(0.6) {
            let thumb = square(
                x,
                row.centre().y,
                if self.look.is_ios() { 27.0 } else { self.dice.between(13.0, 21.0) },
            );
            shadow(&mut self.ui, thumb, 20.0);
            self.ui.fill(thumb, 20.0, if self.look.is_ios() { WHITE } else { colours.accent });
        }
    }
}
