//! Posts, chats and ratings.

use super::pictures::Thumbnail;
use super::{Designer, icons};
use crate::shapes::{Area, square};

impl Designer<'_> {
    pub(super) fn post(&mut self) {
        let head = self.row(58.0);
        let colours = self.colours;
        let side = self.dice.between(28.0, 44.0);
        let (x, y) = (head.x0 + side + 10.0, head.centre().y);
        self.thumbnail(Thumbnail::Avatar, square(head.x0 + side / 2.0, y, side));
        self.say(2, head.x1 - x - 40.0, [x, y - 10.0], self.strong(0.9, colours.ink));
        self.figure([x, y + 10.0], self.plain(0.72, colours.muted));
        self.icon(
            self.dice.pick(&[icons::MORE, icons::MORE_ACROSS]),
            [head.x1 - 10.0, y],
            20.0,
            colours.muted,
        );
        if self.dice.chance(0.7) {
            self.paragraph(4, self.plain(0.92, colours.ink));
        }
        if self.dice.chance(0.65) {
            let row = self.row(self.dice.between(120.0, 300.0));
            let wide = (Area::new(self.column.x0, row.y0, self.column.x1, row.y1), 0.0);
            let (area, radius) = self.dice.pick(&[wide, (row, self.look.card_radius)]);
            self.photo(area, radius);
        }
        let row = self.row(44.0);
        let side = self.dice.between(15.0, 25.0);
        let has_counts = self.dice.chance(0.6);
        for (index, icon) in [icons::HEART, icons::COMMENT, icons::SHARE].into_iter().enumerate() {
            let x = row.x0 + side / 2.0 + index as f32 * if has_counts { 74.0 } else { 42.0 };
            self.icon(icon, [x, row.centre().y], side, colours.muted);
            if has_counts {
                self.text(
                    &self.dice.count(1, 140).to_string(),
                    [x + side / 2.0 + 6.0, row.centre().y],
                    self.plain(0.78, colours.muted),
                );
            }
        }
        self.icon(icons::BOOKMARK, [row.x1 - 10.0, row.centre().y], side, colours.muted);
    }

    pub(super) fn chat(&mut self) {
        let (radius, mine) =
            (self.dice.between(6.0, 18.0), self.dice.pick(&[self.colours.accent, self.colours.tonal()]));
        let (has_avatars, has_times) = (self.dice.chance(0.4), self.dice.chance(0.5));
        self.repeat(24, |this, _| {
            let (row, is_mine) = (this.row(10.0), this.dice.chance(0.5));
            let width = this.dice.between(0.3, 0.78) * row.width().min(420.0);
            let x = if is_mine { row.x1 - width } else { row.x0 + if has_avatars { 38.0 } else { 0.0 } };
            if has_avatars && !is_mine {
                this.thumbnail(Thumbnail::Avatar, square(row.x0 + 15.0, row.y1 + 16.0, 30.0));
            }
            let bubble = Area::new(x, row.y1, x + width, this.column.y1);
            this.card(bubble, radius, if is_mine { mine } else { this.colours.tint(0.1) }, |this| {
                let room = Area::new(x + 12.0, row.y1 + 8.0, x + width - 12.0, row.y1);
                this.ui.y =
                    this.lines(this.dice.pick(&[1, 2, 2, 3]), room, this.plain(0.95, this.colours.ink)) + 8.0;
                if has_times {
                    let time = format!("{}:{}", this.dice.count(1, 23), this.dice.count(10, 59));
                    this.text(&time, [room.x1, this.ui.y], this.plain(0.66, this.colours.muted).right());
                    this.ui.gap(12.0);
                }
            });
        });
    }

    pub(super) fn rating(&mut self) {
        let (side, lit) = (self.dice.between(14.0, 30.0), self.dice.count(1, 5));
        let row = self.row(side + 14.0);
        let at = |star: usize| [row.x0 + 1.1 * side * (star as f32 + 0.5), row.centre().y];
        for star in 0..5 {
            self.icon(
                icons::STAR,
                at(star),
                side,
                if star < lit { 0xFFB300 } else { self.colours.tint(0.25) },
            );
        }
        self.figure(at(5), self.plain(0.8, self.colours.muted));
    }
}
