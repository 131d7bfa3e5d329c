//! All that counts as an image: photos, avatars, app icons, logos and illustrations.

use screen::{Class, Point};

use super::colours::{WHITE, contrast, legible, mixed, vivid};
use super::words::{Script, capitalised};
use super::{Designer, fonts, icons, photo};
use crate::canvas::Style;
use crate::paint::Ink;
use crate::shapes::{Area, rounded, square};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thumbnail {
    Photo,
    Avatar,
    AppIcon,
}

impl Designer<'_> {
    /// With no label.
    pub(super) fn backdrop(&mut self, area: Area, radius: f32) {
        if area.intersection(&self.ui.whole).area() > 0.0 {
            self.ui
                .ink(rounded(area, 0.0), Ink::Picture(photo::photo(area, self.pictures, self.dice), radius));
        }
    }

    pub(super) fn photo(&mut self, area: Area, radius: f32) {
        self.backdrop(area, radius);
        self.label(Class::IMAGE, Some(area));
    }

    pub(super) fn thumbnail(&mut self, kind: Thumbnail, area: Area) {
        let side = area.height();
        let at = area.centre().into();
        let face = vivid(self.dice);
        match kind {
            Thumbnail::Photo => return self.photo(area, self.look.card_radius.min(side / 6.0)),
            Thumbnail::Avatar if self.dice.chance(0.7) => self.backdrop(area, side),
            Thumbnail::Avatar if self.dice.chance(0.25) => {
                self.ui.fill(area, side, self.colours.tint(0.25));
                self.glyph(icons::PERSON, at, 0.75 * side, self.colours.paper);
                return self.ui.label(Class::ICON, area, "");
            }
            Thumbnail::Avatar => {
                self.ui.fill(area, side, face);
                let initials = String::from_iter(
                    (0..self.dice.pick(&[1, 1, 2])).map(|_| char::from(self.dice.count(65, 90) as u8)),
                );
                self.write(
                    &initials,
                    at,
                    Style { size: 0.44 * side, ..self.any_weight(1.0, legible(face)) }.centred(),
                );
            }
            Thumbnail::AppIcon => self.app_icon(area),
        }
        self.ui.label(Class::IMAGE, area, "");
    }

    fn app_icon(&mut self, area: Area) {
        let (side, Point { x, y, .. }, face) = (area.height(), area.centre(), vivid(self.dice));
        let outline = rounded(area, side * self.dice.pick(&[0.08, 0.22, 0.22, 0.5]));
        if self.dice.chance(0.3) {
            self.ui.shape(outline, if contrast(self.colours.paper, WHITE) < 0.08 { 0xE8EAED } else { WHITE });
            for (across, down) in [(-0.12, 0.1), (0.12, 0.1), (0.0, -0.1)] {
                let patch = square(x + across * side, y + down * side, self.dice.between(0.25, 0.42) * side);
                self.ui.fill(patch, self.dice.between(0.0, 0.3) * side, vivid(self.dice));
            }
        } else {
            self.ui.shade(outline, [face, mixed(face, vivid(self.dice), self.dice.share())]);
        }
        self.glyph(self.any_icon(), [x, y], self.dice.between(0.55, 0.75) * side, legible(face));
    }

    /// A name in large letters, often after a mark.
    pub(super) fn logo(&mut self, [x, y]: [f32; 2], size: f32) {
        let colour = self.dice.pick(&[self.colours.accent, self.colours.ink]);
        let style = Style { font: fonts::display(self.dice), ..Style::new(size, colour).centred() };
        let name = String::from_iter(capitalised(&Script::Latin.word(style.font, self.dice)).chars().take(7));
        let Some(name) = self.write(&name, [x + 0.65 * size, y], style) else { return };
        let mark = self.glyph(self.any_icon(), [name.x0 - 0.75 * size, y], 1.4 * size, self.colours.accent);
        self.label(Class::IMAGE, mark.map(|mark| mark.union(&name)));
    }

    /// A few large, overlapping signs, as on a welcome page.
    pub(super) fn illustration(&mut self, area: Area) {
        let (side, Point { x, y, .. }) = (area.height(), area.centre());
        let mut parts = vec![];
        if self.dice.chance(0.5) {
            self.ui.fill(
                area,
                side * self.dice.pick(&[0.5, 0.5, 0.1]),
                mixed(self.colours.paper, vivid(self.dice), 0.35),
            );
            parts.push(area);
        }
        for _ in 0..self.dice.pick(&[0, 0, 3, 6]) {
            let centre = [x + side * self.dice.between(-0.35, 0.35), y + side * self.dice.between(-0.2, 0.2)];
            let [width, height] = [(); 2].map(|()| side * self.dice.between(0.2, 0.6));
            let patch = Area::around(centre.into(), width, height);
            let colour = mixed(vivid(self.dice), self.colours.muted, 0.4 * self.dice.share());
            self.ui.fill(patch, side * self.dice.pick(&[0.02, 0.06, 0.5]), colour);
            parts.push(patch);
        }
        parts.extend(self.glyph(
            self.any_icon(),
            [x, y],
            0.85 * side,
            self.dice.pick(&[self.colours.accent, self.colours.muted]),
        ));
        for _ in 0..self.dice.pick(&[0, 0, 2, 3, 5]) {
            let at = [x, y].map(|middle| middle + side * self.dice.between(-0.3, 0.3));
            parts.extend(self.glyph(
                self.any_icon(),
                at,
                side * self.dice.between(0.3, 0.55),
                vivid(self.dice),
            ));
        }
        self.label(Class::IMAGE, parts.into_iter().reduce(|a, b| a.union(&b)));
    }

    /// A large picture in the middle of the column.
    pub(super) fn hero(&mut self) {
        let height = self.dice.between(90.0, 260.0).min(0.4 * self.ui.whole.y1);
        let row = self.row(height);
        let middle = Area::around(row.centre(), height, height);
        match self.dice.count(0, 9) {
            0 => self.thumbnail(
                self.dice.pick(&[Thumbnail::Avatar, Thumbnail::AppIcon]),
                middle.grown(-0.15 * height),
            ),
            1 | 2 => self.logo(row.centre().into(), self.dice.between(28.0, 50.0)),
            3..=5 => self.illustration(middle),
            6 | 7 => self.photo(row, self.look.card_radius),
            _ => self.photo(Area::new(self.column.x0, row.y0, self.column.x1, row.y1), 0.0),
        }
        self.ui.gap(14.0);
    }
}
