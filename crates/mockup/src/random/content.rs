//! What a made-up page shows: lists, pictures and prose.

use rand::Rng;
use screen::Class;

use super::{Designer, photo, words};
use crate::canvas::Area;
use crate::glyphs::icon;
use crate::shapes::square;

impl<R: Rng> Designer<'_, R> {
    /// Rows of one kind, which end at `right`.
    pub(super) fn list(&mut self, right: f32) {
        let (colours, height) = (self.ui.palette, self.between(44.0, 96.0));
        let [lead, trail] = [(); 2].map(|()| self.rng.random_range(0..5));
        let (has_detail, is_card) = (height > 60.0 && self.chance(0.8), self.chance(0.2));
        let [title, detail] = [self.style(1.0, colours.ink), self.style(0.82, colours.muted)];
        let side = if lead == 2 { height - 16.0 } else { self.between(22.0, 40.0) };
        for _ in 0..self.rng.random_range(2..8) {
            let row = self.ui.row(height);
            let (y, place) = (row.centre().y, square(18.0 + side / 2.0, row.centre().y, side));
            if is_card {
                self.ui.fill(Area::new(8.0, row.y0 + 4.0, right - 8.0, row.y1 - 4.0), 3.0, colours.raised);
            }
            self.ui.fill(Area::new(8.0, row.y1 - 1.0, right - 8.0, row.y1), 0.0, colours.line);
            match lead {
                0 => self.icon([place.centre().x, y], side, colours.muted),
                1 => {
                    let colour = photo::vivid(self.rng);
                    self.icon([place.centre().x, y], side, colour);
                }
                2 => self.photo(place, 2.0 * self.radius),
                _ => {}
            }
            let x = if lead < 3 { place.x1 + 18.0 } else { 18.0 };
            self.say(4, right - x - 80.0, [x, if has_detail { y - 11.0 } else { y }], title);
            if has_detail {
                self.say(7, right - x - 60.0, [x, y + 13.0], detail);
            }
            match trail {
                0 => self.ui.icon(icon::CHEVRON, "", square(right - 26.0, y, 26.0), colours.muted),
                1 => self.icon([right - 32.0, y], 24.0, colours.accent),
                2 => self.say(1, 50.0, [right - 18.0, y - 8.0], detail.right()),
                _ => {}
            }
        }
    }

    pub(super) fn tiles(&mut self) {
        let (columns, has_photos) = (self.rng.random_range(2..5u8), self.chance(0.55));
        let (width, gap) = (self.ui.whole.x1 / f32::from(columns), self.between(1.0, 12.0));
        let height = if has_photos { width * self.between(0.6, 1.4) } else { self.between(44.0, 90.0) };
        let caption = self.style(0.85, self.ui.palette.ink).centred();
        let caption_room = if self.chance(0.7) { 30.0 } else { 0.0 };
        for _ in 0..self.rng.random_range(1..4) {
            let top = self.ui.row(height + caption_room).y0;
            for left in (0..columns).map(|column| f32::from(column) * width) {
                let tile = Area::new(left, top, left + width, top + height);
                if has_photos {
                    self.photo(tile.grown(-gap), self.radius);
                } else {
                    let colour = photo::vivid(self.rng);
                    self.icon(tile.centre().into(), 0.7 * height, colour);
                }
                if caption_room > 0.0 {
                    self.say(2, width - 12.0, [tile.centre().x, tile.y1 + 10.0], caption);
                }
            }
        }
    }

    /// A photo or a logo.
    pub(super) fn picture(&mut self) {
        let height = self.between(80.0, 300.0);
        let row = self.ui.row(height);
        let middle = Area::around(row.centre(), height.min(row.width()), height);
        match self.rng.random_range(0..4) {
            0 => self.photo(middle, if height < 160.0 { height } else { 0.0 }),
            1 => {
                let glyph = self.glyph();
                let ink = self.ui.glyph(glyph, middle, photo::vivid(self.rng));
                ink.into_iter().for_each(|ink| self.ui.label(Class::IMAGE, ink, ""));
            }
            _ => self.photo(Area::new(0.0, row.y0, self.ui.whole.x1, row.y1), 0.0),
        }
    }

    pub(super) fn prose(&mut self) {
        let (colours, align) = (self.ui.palette, if self.chance(0.5) { 0.5 } else { 0.0 });
        for (most, scale, colour) in [(4, self.between(1.0, 2.2), colours.ink), (36, 0.92, colours.muted)] {
            let (mut style, text) = (self.style(scale, colour), words::phrase(most, self.rng));
            style.align = align;
            self.ui.gap(12.0);
            self.ui.paragraph(&text, style);
        }
    }

    pub(super) fn tabs(&mut self) {
        let (row, count, colours) = (self.ui.row(48.0), self.rng.random_range(2..5u8), self.ui.palette);
        let width = self.ui.whole.x1 / f32::from(count);
        for tab in 0..count {
            let style = self.style(0.9, if tab == 0 { colours.accent } else { colours.muted }).centred();
            self.say(2, width - 12.0, [(f32::from(tab) + 0.5) * width, row.centre().y], style);
        }
        self.ui.fill(Area::new(0.0, row.y1 - 3.0, width, row.y1), 0.0, colours.accent);
    }

    /// A page indicator.
    pub(super) fn dots(&mut self) {
        let (centre, count) = (self.ui.row(40.0).centre(), self.rng.random_range(3..7u8));
        let (side, colours) = (self.between(6.0, 11.0), self.ui.palette);
        let all = Area::around(centre, side * (2.0 * f32::from(count) - 1.0), side);
        for dot in 0..count {
            let place = square(all.x0 + side * (2.0 * f32::from(dot) + 0.5), centre.y, side);
            self.ui.fill(place, side, if dot == 0 { colours.accent } else { colours.muted });
        }
        self.ui.label(Class::OTHERS, all, "");
    }
}
