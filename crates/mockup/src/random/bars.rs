//! An app's own bars, above and below its page.

use super::buttons::Face;
use super::look::Platform;
use super::pictures::Thumbnail;
use super::{Designer, cells, icons, inset, underline};
use crate::shapes::{Area, square};

impl Designer<'_> {
    pub(super) fn title_bar(&mut self, bar: Area) {
        let dice = self.dice;
        let colours = self.colours;
        let y = bar.centre().y;
        let is_ios = self.look.is_ios();
        let ink = if is_ios && dice.chance(0.6) { colours.accent } else { colours.ink };
        let mut left = 16.0;
        let mut right = bar.x1 - 8.0;
        let side = dice.between(21.0, 27.0);
        if is_ios && dice.chance(0.5) {
            self.icon(icons::LEFT, [16.0, y], side + 6.0, ink);
            left = self.say(1, 70.0, [28.0, y], self.plain(1.0, ink)).map_or(36.0, |ink| ink.x1 + 14.0);
        } else if dice.chance(0.8) {
            let icon =
                dice.weighted(&[(5, icons::BACK), (3, icons::MENU), (2, icons::CLOSE), (1, icons::LEFT)]);
            self.icon(icon, [28.0, y], side, ink);
            left = dice.pick(&[56.0, 72.0]);
        }
        if dice.chance(if is_ios { 0.4 } else { 0.1 }) {
            let style = self.any_weight(0.95, ink).right();
            self.text(&self.command(1, 70.0, style), [right - 8.0, y], style);
            right -= 84.0;
        } else {
            for index in 0..dice.pick(&[0, 1, 1, 2, 2, 3]) {
                if index == 0 && dice.chance(0.12) {
                    self.thumbnail(Thumbnail::Avatar, square(right - 22.0, y, 31.0));
                } else {
                    let usual = if index > 0 {
                        icons::SEARCH
                    } else if is_ios {
                        icons::MORE_ACROSS
                    } else {
                        icons::MORE
                    };
                    let icon = self.icon(
                        if index < 2 && dice.chance(0.5) { usual } else { self.any_icon() },
                        [right - 20.0, y],
                        side,
                        ink,
                    );
                    self.badge(icon);
                }
                right -= 44.0;
            }
        }
        let (title, middle) = (self.dice.pick(&Self::TITLE_STYLES), bar.centre().x);
        let middle_room = 2.0 * (middle - left).min(right - middle) - 12.0;
        if dice.chance(0.14) {
            self.search_field(Area::new(left, y - 19.0, right - 6.0, y + 19.0));
        } else if middle_room > 170.0 && dice.chance(0.1) {
            self.logo([middle, y], 22.0);
        } else if is_ios || dice.chance(0.2) {
            self.say(3, middle_room, [middle, y], title(self, 1.1, colours.ink).centred());
        } else if dice.chance(0.12) {
            self.say(3, right - left, [left, y - 10.0], title(self, 1.1, colours.ink));
            self.say(4, right - left, [left, y + 12.0], self.plain(0.76, colours.muted));
        } else {
            self.say(3, right - left, [left, y], title(self, 1.27, colours.ink));
        }
    }

    pub(super) fn tab_bar(&mut self, bar: Area) {
        let colours = self.colours;
        let count = self.dice.count(3, 5);
        let has_captions = self.dice.chance(0.78);
        let (chosen, side) = (self.dice.count(0, count - 1), self.dice.between(22.0, 28.0));
        let has_pill = self.look.platform == Platform::Material3 && bar.height() > 60.0;
        let (y, scale) =
            (bar.centre().y - if has_captions { 9.0 } else { 0.0 }, self.dice.between(0.62, 0.78));
        self.ui.fill(Area::new(bar.x0, bar.y0, bar.x1, bar.y0 + 0.8), 0.0, colours.line);
        for (index, cell) in cells(bar, count).enumerate() {
            let (x, colour) = (cell.centre().x, if index == chosen { colours.accent } else { colours.muted });
            if has_pill && index == chosen {
                self.ui.fill(Area::around([x, y].into(), 60.0, 30.0), 15.0, colours.tonal());
            }
            let icon = self.some_icon([x, y], side, colour);
            self.badge(icon);
            if has_captions {
                let at = [x, y + if has_pill { 26.0 } else { side / 2.0 + 9.0 }];
                self.captioned(icon, cell.width() - 10.0, at, self.plain(scale, colour).centred());
            }
        }
    }

    /// Where a message is typed.
    pub(super) fn composer(&mut self, bar: Area) {
        let y = bar.centre().y;
        self.some_icon([26.0, y], 24.0, self.colours.muted);
        self.search_field(Area::new(50.0, y - 19.0, bar.x1 - 58.0, y + 19.0));
        if self.dice.chance(0.5) {
            self.icon_button(icons::SEND, square(bar.x1 - 29.0, y, 40.0), 20.0, self.colours.accent);
        } else {
            self.icon(icons::SEND, [bar.x1 - 29.0, y], 24.0, self.colours.accent);
        }
    }

    pub(super) fn action_bar(&mut self, bar: Area) {
        let is_flush = self.look.radius < 6.0 && self.dice.chance(0.6);
        let row = if is_flush { bar } else { inset(bar, 10.0, 7.0) };
        for (index, cell) in cells(row, self.dice.count(1, 2)).enumerate() {
            if is_flush {
                self.button(cell, 0.0, [Face::Filled, Face::Branded][index], false);
            } else {
                self.button(inset(cell, 6.0, 0.0), self.look.radius, self.any_face(), false);
            }
        }
    }

    pub(super) fn rule_under(&mut self, bar: Area) {
        self.ui.fill(underline(bar, 0.8), 0.0, self.colours.line);
    }
}
