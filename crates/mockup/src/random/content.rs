//! Prose, headings, tables and the small things between them.

use screen::Class;

use super::{Designer, cells, icons, underline};
use crate::canvas::Style;
use crate::shapes::{Area, square};

impl Designer<'_> {
    pub(super) fn prose(&mut self) {
        self.titled_prose(self.dice.pick(&[0.0, 0.0, 0.5]), self.dice.pick(&[2, 3, 3, 7]));
    }

    pub(super) fn titled_prose(&mut self, align: f32, most_lines: usize) {
        let colours = self.colours;
        if self.dice.chance(0.8) {
            let title = self.dice.pick(&Self::TITLE_STYLES)(self, self.dice.between(1.1, 2.0), colours.ink);
            self.paragraph(self.dice.count(1, 2), Style { align, ..title });
        }
        let body = self.plain(self.dice.between(0.72, 1.05), self.dice.pick(&[colours.ink, colours.muted]));
        self.paragraph(most_lines, Style { align, ..body });
    }

    pub(super) fn heading(&mut self) {
        let (row, colours) = (self.row(self.dice.between(34.0, 48.0)), self.colours);
        let styles = [
            self.strong(0.85, colours.accent),
            self.plain(0.78, colours.muted),
            self.strong(1.25, colours.ink),
        ];
        let (style, y) = (self.dice.pick(&styles), row.y1 - 16.0);
        self.text(&self.command(3, row.width() - 100.0, style), [row.x0, y], style);
        match self.dice.count(0, 6) {
            0 => self.say(2, 80.0, [row.x1, y], self.plain(0.85, colours.accent).right()),
            1 => self.icon(icons::RIGHT, [row.x1 - 8.0, y], 22.0, colours.muted),
            _ => None,
        };
    }

    /// Names with their figures, as on a receipt.
    pub(super) fn table(&mut self) {
        let (columns, height) = (self.dice.count(2, 4), self.dice.between(24.0, 38.0));
        let style = self.plain(self.dice.between(0.68, 0.95), self.colours.ink);
        self.repeat(6, |this, _| {
            let row = this.row(height);
            this.say(3, row.width() / columns as f32, [row.x0, row.centre().y], style);
            for cell in cells(row, columns).skip(1) {
                this.figure([cell.x1, row.centre().y], style.right());
            }
        });
    }

    pub(super) fn statistics(&mut self) {
        let (row, scale) = (self.row(70.0), self.dice.between(1.0, 1.5));
        for cell in cells(row, self.dice.count(2, 3)) {
            self.figure([cell.centre().x, row.y0 + 22.0], self.strong(scale, self.colours.ink).centred());
            self.say(
                2,
                cell.width() - 20.0,
                [cell.centre().x, row.y0 + 50.0],
                self.plain(0.75, self.colours.muted).centred(),
            );
        }
    }

    pub(super) fn tabs(&mut self) {
        let row = self.row(46.0);
        let count = self.dice.count(2, 4);
        let colours = self.colours;
        let (chosen, has_icons) = (self.dice.count(0, count - 1), self.dice.chance(0.15));
        for (index, cell) in
            cells(Area::new(self.column.x0, row.y0, self.column.x1, row.y1), count).enumerate()
        {
            let style =
                self.strong(0.86, if index == chosen { colours.accent } else { colours.muted }).centred();
            if has_icons {
                self.some_icon(cell.centre().into(), 24.0, style.colour);
            } else {
                self.text(&self.command(2, cell.width() - 22.0, style), cell.centre().into(), style);
            }
            self.ui.fill(underline(cell, 0.8), 0.0, colours.line);
            if index == chosen {
                self.ui.fill(underline(cell, 2.5), 0.0, colours.accent);
            }
        }
    }

    pub(super) fn toolbar(&mut self) {
        let (side, colour) = (
            self.dice.between(14.0, 26.0),
            self.dice.pick(&[self.colours.ink, self.colours.muted, self.colours.accent]),
        );
        let (row, has_discs) = (self.row(side + 28.0), self.dice.chance(0.25));
        for cell in cells(row, self.dice.count(3, if has_discs { 5 } else { 9 })) {
            if has_discs {
                self.icon_button(
                    self.any_icon(),
                    Area::around(cell.centre(), side + 22.0, side + 22.0),
                    30.0,
                    self.colours.tonal(),
                );
            } else {
                self.some_icon(cell.centre().into(), side, colour);
            }
        }
    }

    pub(super) fn page_indicator(&mut self) {
        let centre = self.row(36.0).centre();
        let count = self.dice.count(3, 6);
        let colours = self.colours;
        let (side, pitch) = (self.dice.between(5.5, 10.5), self.dice.between(1.5, 2.6));
        let all = Area::around(centre, side * (pitch * (count - 1) as f32 + 1.0), side);
        let (chosen, are_rings) = (self.dice.count(0, count - 1), self.dice.chance(0.2));
        for dot in 0..count {
            let place = square(all.x0 + side * (pitch * dot as f32 + 0.5), centre.y, side);
            if are_rings && dot != chosen {
                self.ui.outline(place, side, 1.0, colours.ink);
            } else {
                self.ui.fill(place, side, if dot == chosen { colours.accent } else { colours.tint(0.35) });
            }
        }
        self.ui.label(Class::TEXT_FIELD, all, "");
    }
}
