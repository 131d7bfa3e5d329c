//! What is around and over a made-up page.

use rand::Rng;
use screen::Class;

use super::{Designer, NO_ACTION, mixed};
use crate::canvas::Area;
use crate::glyphs::icon;
use crate::shapes::square;

pub(super) const TITLE_BOTTOM: f32 = 82.0;
pub(super) const TAB_BAR: f32 = 60.0;
const MENU: char = '\u{e5d2}';
const MORE: char = '\u{e5d4}';
const CLOSE: char = '\u{e5cd}';

impl<R: Rng> Designer<'_, R> {
    pub(super) fn bars(&mut self, has_title: bool, has_tabs: bool) {
        let (whole, colours) = (self.ui.whole, self.ui.palette);
        if has_title {
            let is_loud = self.chance(0.65);
            let (paper, ink) =
                if is_loud { (colours.accent, 0xFFFFFF) } else { (colours.raised, colours.ink) };
            self.ui.fill(Area::new(0.0, 0.0, whole.x1, TITLE_BOTTOM), 0.0, paper);
            self.ui.fill(Area::new(0.0, 0.0, whole.x1, 26.0), 0.0, mixed(paper, 0, self.rng.random()));
            let way_out = [icon::BACK, icon::BACK, MENU, CLOSE][self.rng.random_range(0..4)];
            self.ui.icon(way_out, "", square(28.0, 54.0, 25.0), ink);
            let style = self.style(1.25, ink);
            self.say(3, whole.x1 - 180.0, [74.0, 54.0], style);
            for (place, glyph) in
                [MORE, icon::SEARCH].into_iter().enumerate().take(self.rng.random_range(0..3))
            {
                let glyph = if self.chance(0.5) { glyph } else { self.glyph() };
                self.ui.icon(glyph, "", square(whole.x1 - 24.0 - 48.0 * place as f32, 54.0, 25.0), ink);
            }
        }
        if has_tabs {
            let bar = Area::new(0.0, whole.y1 - TAB_BAR, whole.x1, whole.y1);
            self.ui.fill(bar, 0.0, mixed(colours.raised, colours.ink, 0.05));
            let (count, has_captions) = (self.rng.random_range(3..6u8), self.chance(0.7));
            for tab in 0..count {
                let width = bar.width() / f32::from(count);
                let x = (f32::from(tab) + 0.5) * width;
                let colour = if tab == 0 { colours.accent } else { colours.muted };
                self.icon([x, bar.y0 + if has_captions { 21.0 } else { 30.0 }], 26.0, colour);
                if has_captions {
                    let style = self.style(0.72, colour).centred();
                    self.say(1, width - 8.0, [x, bar.y0 + 46.0], style);
                }
            }
        }
    }

    pub(super) fn floating_button(&mut self) {
        let button = square(self.ui.whole.x1 - 46.0, self.ui.whole.y1 - 100.0, 58.0);
        self.ui.fill(button, 29.0, self.ui.palette.accent);
        self.ui.glyph(icon::ADD, button.grown(-16.0), 0xFFFFFF);
        self.ui.label(Class::ICON, button, "");
    }

    pub(super) fn dialog(&mut self) {
        self.ui.dim(NO_ACTION);
        let (lines, colours) = (self.rng.random_range(1..4u8), self.ui.palette);
        let card = Area::around(self.ui.whole.centre(), 320.0, 130.0 + 36.0 * f32::from(lines));
        self.ui.fill(card, self.radius, colours.raised);
        for line in 0..=lines {
            let style = self.style(if line == 0 { 1.25 } else { 1.0 }, colours.ink);
            self.say(6, 270.0, [card.x0 + 24.0, card.y0 + 36.0 * f32::from(line + 1)], style);
        }
        for x in [card.x1 - 54.0, card.x1 - 150.0] {
            let style = self.style(0.9, colours.accent).centred();
            self.say(1, 84.0, [x, card.y1 - 30.0], style);
        }
    }

    pub(super) fn drawer(&mut self) {
        self.ui.dim(NO_ACTION);
        let drawer = Area::new(0.0, 0.0, self.between(250.0, 330.0), self.ui.whole.y1);
        self.ui.fill(drawer, 0.0, self.ui.palette.raised);
        self.ui.y = self.between(90.0, 200.0);
        self.photo(Area::new(0.0, 0.0, drawer.x1, self.ui.y), 0.0);
        while self.ui.y < 0.8 * drawer.y1 {
            self.list(drawer.x1);
        }
    }
}
