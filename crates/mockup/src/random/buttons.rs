//! Buttons, chips and segmented controls.

use screen::Class;

use super::colours::{legible, mixed, vivid};
use super::look::Platform;
use super::pictures::Thumbnail;
use super::{Designer, cells, inset, shadow};
use crate::shapes::{Area, rounded};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Face {
    Filled,
    Branded,
    Shaded,
    Tonal,
    Grey,
    Outlined,
    Disabled,
}

impl Designer<'_> {
    pub(super) fn any_face(&self) -> Face {
        use Face::*;
        self.dice.weighted(&[
            (8, Filled),
            (3, Branded),
            (1, Shaded),
            (2, Tonal),
            (2, Grey),
            (4, Outlined),
            (1, Disabled),
        ])
    }

    pub(super) fn button(&mut self, area: Area, radius: f32, face: Face, has_icon: bool) {
        let (colours, brand) = (self.colours, vivid(self.dice));
        let (paper, ink) = match face {
            Face::Filled | Face::Shaded => (colours.accent, legible(colours.accent)),
            Face::Branded => (brand, legible(brand)),
            Face::Tonal => (colours.tonal(), colours.on(colours.tonal()).accent),
            Face::Grey => (colours.tint(0.13), colours.ink),
            Face::Outlined => (colours.paper, self.dice.pick(&[colours.accent, colours.ink])),
            Face::Disabled => (colours.tint(0.13), colours.tint(0.45)),
        };
        if face == Face::Outlined {
            self.ui.outline(
                area,
                radius,
                self.dice.between(0.8, 1.6),
                self.dice.pick(&[ink, colours.tint(0.3)]),
            );
        } else if face == Face::Shaded {
            self.ui.shade(rounded(area, radius), [paper, mixed(paper, brand, 0.4)]);
        } else {
            if !self.look.is_flat {
                shadow(&mut self.ui, area, radius);
            }
            self.ui.fill(area, radius, paper);
        }
        self.ui.label(Class::BUTTON, area, "");
        let scale = if area.height() < 36.0 { 0.82 } else { self.dice.between(0.88, 1.1) };
        let style =
            if self.dice.chance(0.7) { self.strong(scale, ink) } else { self.plain(scale, ink) }.centred();
        let (side, [x, y]) = ((self.dice.between(0.35, 0.6) * area.height()).min(24.0), area.centre().into());
        let is_apart = has_icon && area.width() > 220.0 && self.dice.chance(0.5);
        let lead = if is_apart {
            80.0
        } else if has_icon {
            side + 6.0
        } else {
            0.0
        };
        let text = self.command(4, area.width() - lead - 16.0, style);
        // The icon is on the left, or on the right as an arrow is.
        let way = if face != Face::Branded && self.dice.chance(0.35) { 1.0 } else { -1.0 };
        let words = self.text(&text, [if is_apart { x } else { x - way * lead / 2.0 }, y], style);
        if let Some(words) = words.filter(|_| has_icon) {
            let (beside, reach) = if is_apart { (area, -26.0) } else { (words, 7.0 + side / 2.0) };
            let at = [beside.centre().x + way * (beside.width() / 2.0 + reach), y];
            if face == Face::Branded {
                self.thumbnail(Thumbnail::AppIcon, Area::around(at.into(), side, side));
            } else {
                self.some_icon(at, side, ink);
            }
        }
    }

    pub(super) fn buttons(&mut self) {
        let (columns, height) = (self.dice.pick(&[1, 1, 1, 1, 2, 2, 3]), self.dice.between(34.0, 58.0));
        let narrowing =
            if columns == 1 && self.dice.chance(0.4) { self.dice.between(0.03, 0.32) } else { 0.0 };
        let has_icons = columns < 3 && self.dice.chance(0.35);
        self.repeat(if columns == 1 { self.dice.count(1, 3) } else { 1 }, |this, _| {
            let row = this.row(height + 14.0);
            for cell in cells(inset(row, narrowing * row.width() - 5.0, 7.0), columns) {
                this.button(inset(cell, 5.0, 0.0), this.look.radius, this.any_face(), has_icons);
            }
        });
    }

    /// Words that act but have no face, and so are only text.
    pub(super) fn links(&mut self) {
        let (row, count) = (self.row(self.dice.between(34.0, 50.0)), self.dice.pick(&[1, 1, 2]));
        let mut style = self.any_weight(
            self.dice.between(0.75, 1.0),
            self.dice.pick(&[self.colours.accent, self.colours.muted]),
        );
        for (index, cell) in cells(row, count).enumerate() {
            style.align = if count == 1 { self.dice.pick(&[0.0, 0.5, 0.5, 1.0]) } else { index as f32 };
            let ink = self.say(
                5,
                cell.width() - 24.0,
                [cell.x0 + style.align * cell.width(), cell.centre().y],
                style,
            );
            if let Some(ink) = ink.filter(|_| self.dice.chance(0.15)) {
                self.ui.fill(Area::new(ink.x0, ink.y1, ink.x1, ink.y1 + 1.0), 0.0, style.colour);
            }
        }
    }

    pub(super) fn chips(&mut self) {
        let (height, radius) = (self.dice.between(26.0, 38.0), self.dice.pick(&[8.0, 20.0, 20.0]));
        let (face, icon_chance) = (
            self.dice.pick(&[Face::Grey, Face::Outlined, Face::Tonal]),
            self.dice.pick(&[0.0, 0.0, 0.3, 1.0]),
        );
        self.repeat(self.dice.pick(&[1, 1, 3]), |this, _| {
            let row = inset(this.row(height + 10.0), 0.0, 5.0);
            let mut x = row.x0;
            for _ in 0..this.dice.count(2, 7) {
                let has_icon = this.dice.chance(icon_chance);
                let chip = Area::new(
                    x,
                    row.y0,
                    x + this.dice.between(56.0, 105.0) + if has_icon { 20.0 } else { 0.0 },
                    row.y1,
                );
                if chip.x1 < this.column.x1 {
                    this.button(
                        chip,
                        radius,
                        if this.dice.chance(0.15) { Face::Filled } else { face },
                        has_icon,
                    );
                }
                x = chip.x1 + 8.0;
            }
        });
    }

    pub(super) fn segments(&mut self) {
        let row = inset(self.row(self.dice.between(46.0, 56.0)), 0.0, 8.0);
        let count = self.dice.count(2, 4);
        let colours = self.colours;
        let (chosen, is_modern) = (self.dice.count(0, count - 1), self.look.platform == Platform::Material3);
        let (radius, is_sunken) = (if is_modern { 20.0 } else { 7.0 }, !is_modern && self.dice.chance(0.6));
        let lit = if is_sunken {
            colours.on(colours.tint(0.12)).raised()
        } else if is_modern {
            colours.tonal()
        } else {
            colours.accent
        };
        if is_sunken {
            self.ui.fill(row, radius, colours.tint(0.12));
        } else {
            self.ui.outline(row, radius, 1.0, colours.accent);
        }
        for (index, cell) in cells(row, count).enumerate() {
            if index == chosen {
                self.ui.fill(cell.grown(if is_sunken { -2.0 } else { -1.0 }), radius, lit);
            }
            if index > 0 {
                self.ui.fill(Area::new(cell.x0, cell.y0, cell.x0 + 0.8, cell.y1), 0.0, colours.tint(0.25));
            }
            self.ui.label(Class::BUTTON, cell, "");
            let style = self.strong(0.82, if index == chosen { legible(lit) } else { colours.ink });
            self.say(2, cell.width() - 16.0, cell.centre().into(), style.centred());
        }
    }
}
