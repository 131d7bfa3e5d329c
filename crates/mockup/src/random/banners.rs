//! Photos with words over them, and rows of photos that run off the screen.

use super::buttons::Face;
use super::colours::{BLACK, WHITE};
use super::{Designer, icons, inset};
use crate::paint::Ink;
use crate::shapes::{Area, rounded};

impl Designer<'_> {
    /// A photo that is darkened enough for white words.
    fn poster(&mut self, area: Area, radius: f32) {
        self.photo(area, radius);
        self.ui.ink(rounded(area, radius), Ink::Flat(BLACK, self.dice.count(60, 130) as u8));
    }

    pub(super) fn banner(&mut self) {
        let row = inset(self.row(self.dice.between(140.0, 240.0)), 0.0, 4.0);
        let wide = Area::new(self.column.x0, row.y0, self.column.x1, row.y1);
        let (area, radius) = self.dice.pick(&[(wide, 0.0), (row, self.look.card_radius)]);
        let (x, room) = (area.x0 + 16.0, area.width() - 32.0);
        self.poster(area, radius);
        self.say(4, room, [x, area.y1 - 50.0], self.strong(self.dice.between(1.1, 1.7), WHITE));
        self.say(6, room, [x, area.y1 - 22.0], self.plain(0.85, WHITE));
        match self.dice.count(0, 2) {
            0 => self.button(
                Area::new(x, area.y0 + 14.0, x + 96.0, area.y0 + 46.0),
                self.look.radius,
                Face::Filled,
                false,
            ),
            1 => {
                _ = self.icon(
                    self.dice.pick(&[icons::HEART, icons::CLOSE, icons::MORE]),
                    [area.x1 - 24.0, area.y0 + 24.0],
                    24.0,
                    WHITE,
                )
            }
            _ => {}
        }
    }

    pub(super) fn carousel(&mut self) {
        let (width, has_words_inside) = (self.dice.between(90.0, 190.0), self.dice.chance(0.35));
        let height = width * self.dice.between(0.65, 1.45);
        let row = self.row(height + if has_words_inside { 8.0 } else { 48.0 });
        // Only the screen's edge can cut a photo off.
        let end = if self.column.x1 < self.ui.whole.x1 { row.x1 - width } else { self.column.x1 - 30.0 };
        let starts = (0..12u8).map(|index| row.x0 + f32::from(index) * (width + 10.0));
        for x in starts.take_while(|&x| x < end) {
            let (tile, radius) = (Area::new(x, row.y0, x + width, row.y0 + height), self.look.card_radius);
            if has_words_inside {
                self.poster(tile, radius);
                self.say(2, width - 20.0, [x + 10.0, tile.y1 - 18.0], self.strong(0.9, WHITE));
            } else {
                self.photo(tile, radius);
                self.say(3, width - 6.0, [x, tile.y1 + 14.0], self.strong(0.85, self.colours.ink));
                self.say(3, width - 6.0, [x, tile.y1 + 34.0], self.plain(0.72, self.colours.muted));
            }
        }
    }
}
