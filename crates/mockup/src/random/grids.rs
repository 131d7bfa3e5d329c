//! Things in rows and columns: galleries, launchers, calendars and number pads.

use screen::Class;

use super::pictures::Thumbnail;
use super::{Designer, cells, icons, inset};
use crate::canvas::Style;
use crate::shapes::{Area, square};

impl Designer<'_> {
    /// How many cells of about `width` fill the column.
    fn across(&self, width: f32) -> usize {
        ((self.column.width() / width) as usize).clamp(2, 7)
    }

    pub(super) fn gallery(&mut self) {
        let (columns, gap) = (self.across(self.dice.between(100.0, 200.0)), self.dice.between(1.0, 8.0));
        let height = self.column.width() / columns as f32 * self.dice.between(0.6, 1.3);
        let (captions, has_marks) = (self.dice.count(0, 2), self.dice.chance(0.25));
        let title = self.any_weight(0.85, self.colours.ink);
        self.repeat(3, |this, _| {
            let row = this.row(height + 23.0 * captions as f32);
            for cell in cells(inset(row, -gap, 0.0), columns) {
                let tile = Area::new(cell.x0, cell.y0, cell.x1, cell.y0 + height).grown(-gap);
                this.photo(tile, if gap > 3.0 { this.look.card_radius } else { 0.0 });
                if has_marks {
                    this.icon_button(
                        icons::HEART,
                        square(tile.x1 - 20.0, tile.y0 + 20.0, 28.0),
                        14.0,
                        this.colours.raised(),
                    );
                }
                if captions > 0 {
                    this.say(4, tile.width() - 8.0, [tile.x0, tile.y1 + 14.0], title);
                }
                if captions > 1 {
                    this.figure([tile.x0, tile.y1 + 34.0], this.plain(0.76, this.colours.muted));
                }
            }
        });
    }

    /// Pictures or icons with a caption under each.
    pub(super) fn launcher(&mut self) {
        let (columns, side) = (self.across(self.dice.between(72.0, 120.0)), self.dice.between(40.0, 60.0));
        let kind = self.dice.pick(&[
            None,
            None,
            Some(Thumbnail::AppIcon),
            Some(Thumbnail::AppIcon),
            Some(Thumbnail::Avatar),
        ]);
        let (style, colour) = (
            self.plain(0.76, self.colours.ink).centred(),
            self.dice.pick(&[self.colours.accent, self.colours.ink]),
        );
        self.repeat(3, |this, _| {
            let row = this.row(side + 40.0);
            for cell in cells(row, columns) {
                let place = square(cell.centre().x, row.y0 + 6.0 + side / 2.0, side);
                let sign = match kind {
                    Some(kind) => {
                        this.thumbnail(kind, place);
                        Some(place).filter(|_| kind == Thumbnail::AppIcon)
                    }
                    None => this.some_icon([cell.centre().x, place.y1 - 0.33 * side], 0.66 * side, colour),
                };
                this.captioned(sign, cell.width() - 10.0, [cell.centre().x, place.y1 + 13.0], style);
            }
        });
    }

    /// Large buttons, each with an icon over its caption.
    pub(super) fn tiles(&mut self) {
        let (columns, height) =
            (self.across(self.dice.between(110.0, 180.0)), self.dice.between(84.0, 130.0));
        let colours = self.colours.on(self.dice.pick(&[
            self.colours.tonal(),
            self.colours.tint(0.09),
            self.colours.accent,
        ]));
        let (side, style) = (self.dice.between(24.0, 42.0), self.any_weight(0.85, colours.ink).centred());
        self.repeat(3, |this, _| {
            for tile in cells(inset(this.row(height), -4.0, 0.0), columns).map(|cell| cell.grown(-4.0)) {
                let [x, y] = tile.centre().into();
                this.ui.fill(tile, this.look.card_radius, colours.paper);
                this.label(Class::BUTTON, Some(tile));
                this.some_icon([x, y - 12.0], side, colours.accent);
                this.say(2, tile.width() - 16.0, [x, y + side / 2.0 + 4.0], style);
            }
        });
    }

    /// A sign and its caption are together a button.
    pub(super) fn captioned(&mut self, sign: Option<Area>, room: f32, at: [f32; 2], style: Style) {
        let caption = self.say(self.dice.pick(&[1, 1, 1, 2]), room, at, style);
        self.label(Class::BUTTON, sign.zip(caption).map(|(sign, caption)| sign.union(&caption)));
    }

    pub(super) fn calendar(&mut self) {
        let (head, colours) = (self.row(44.0), self.colours);
        self.say(2, head.width() - 100.0, head.centre().into(), self.strong(1.05, colours.ink).centred());
        self.icon(icons::LEFT, [head.x0 + 16.0, head.centre().y], 22.0, colours.muted);
        self.icon(icons::RIGHT, [head.x1 - 16.0, head.centre().y], 22.0, colours.muted);
        for (cell, day) in cells(self.row(28.0), 7).zip(["S", "M", "T", "W", "T", "F", "S"]) {
            self.text(day, cell.centre().into(), self.plain(0.78, colours.muted).centred());
        }
        let height = self.dice.between(32.0, 46.0);
        let blanks = self.dice.count(0, 4);
        let today = self.dice.count(1, 31);
        let places = Vec::from_iter((0..5).flat_map(|_| cells(self.row(height), 7)));
        for (cell, day) in places.into_iter().skip(blanks).zip(1..=31) {
            let disc = Area::around(cell.centre(), height - 2.0, height - 2.0);
            if day == today {
                self.ui.fill(disc, height, colours.accent);
            }
            let ink = if day == today { colours.on(colours.accent).ink } else { colours.ink };
            self.text(&day.to_string(), cell.centre().into(), self.plain(0.88, ink).centred());
        }
    }

    pub(super) fn number_pad(&mut self) {
        let height = self.dice.between(52.0, 78.0);
        let shape = self.dice.count(0, 2);
        let colours = self.colours;
        let style = self.any_weight(self.dice.between(1.4, 1.9), colours.ink).centred();
        for keys in ["123", "456", "789", "*0#"] {
            for (cell, key) in cells(inset(self.row(height), 16.0, 0.0), 3).zip(keys.chars()) {
                let disc = Area::around(cell.centre(), height - 10.0, height - 10.0);
                if let Some(&(face, radius)) =
                    [(disc, height), (cell.grown(-4.0), self.look.radius)].get(shape)
                {
                    self.ui.fill(face, radius, colours.tint(0.12));
                    self.ui.label(Class::BUTTON, face, "");
                    // As on a keyboard, a key's legend has no box.
                    self.write(&key.to_string(), cell.centre().into(), style);
                } else {
                    self.text(&key.to_string(), cell.centre().into(), style);
                }
            }
        }
    }
}
