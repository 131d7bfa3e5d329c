//! The status bar and the navigation bar. Nothing in them has a label.

use super::colours::{BLACK, legible, mixed};
use super::{Designer, cells};
use crate::canvas::Style;
use crate::glyphs::icon;
use crate::shapes::{Area, square};
use crate::theme::Colour;

const FULL_WIFI: char = '\u{e1d8}';
const SIGNAL: char = '\u{e1c8}';
const BLUETOOTH: char = '\u{e1a7}';

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Navigation {
    Hidden,
    Pill,
    Buttons,
}

impl Navigation {
    pub(super) fn height(self) -> f32 {
        match self {
            Self::Hidden => 0.0,
            Self::Pill => 24.0,
            Self::Buttons => 46.0,
        }
    }
}

impl Designer<'_> {
    pub(super) fn status_bar(&mut self, height: f32, paper: Colour) {
        let dice = self.dice;
        let right = self.ui.whole.x1;
        let y = height / 2.0 + 1.0;
        let ink = mixed(legible(paper), paper, dice.between(0.0, 0.3));
        let (time, style) =
            (format!("{}:{}", dice.count(1, 23), dice.count(10, 59)), Style::new(14.0, ink).medium());
        if self.look.is_ios() {
            self.write(&time, [if height > 30.0 { 52.0 } else { right / 2.0 }, y], style.centred());
            if height > 40.0 && dice.chance(0.4) {
                self.ui.fill(Area::around([right / 2.0, y].into(), 110.0, 30.0), 15.0, BLACK);
            }
            let battery = Area::around([right - 30.0, y].into(), 23.0, 11.5);
            self.ui.outline(battery, 3.0, 1.0, ink);
            self.ui.fill(
                Area::new(battery.x0, battery.y0, battery.x1 - dice.between(0.0, 14.0), battery.y1)
                    .grown(-2.0),
                1.5,
                ink,
            );
            self.ui.glyph(icon::WIFI, square(right - 56.0, y, 16.0), ink);
            for bar in [0.0, 1.0, 2.0, 3.0] {
                let x = right - 88.0 + 4.6 * bar;
                self.ui.fill(Area::new(x, y + 1.0 - 2.2 * bar, x + 3.0, y + 5.0), 1.0, ink);
            }
            return;
        }
        let (mut left, mut right) = (16.0, right - 16.0);
        if dice.chance(0.55) {
            self.write(&time, [left, y], style);
            left += 52.0;
        } else {
            self.write(&time, [right + 8.0, y], style.right());
            right -= 42.0;
        }
        if dice.chance(0.4) {
            self.write(
                &format!("{}%", dice.count(5, 99)),
                [right + 6.0, y],
                Style { size: 12.0, ..style.right() },
            );
            right -= 30.0;
        }
        let signs = [icon::BATTERY, SIGNAL, dice.pick(&[FULL_WIFI, icon::WIFI]), BLUETOOTH];
        for (index, &sign) in signs[..dice.count(2, 4)].iter().enumerate() {
            self.ui.glyph(sign, square(right - 19.0 * index as f32, y, 16.0), ink);
        }
        for index in 0..dice.count(0, 5) {
            self.glyph(self.any_icon(), [left + 22.0 * index as f32, y], 16.0, ink);
        }
    }

    pub(super) fn navigation_bar(&mut self, navigation: Navigation, paper: Colour) {
        let (whole, dice) = (self.ui.whole, self.dice);
        let bar = Area::new(0.0, whole.y1 - navigation.height(), whole.x1, whole.y1);
        let paper = if !self.look.is_ios() && dice.chance(0.4) { BLACK } else { paper };
        let ink = mixed(legible(paper), paper, dice.between(0.0, 0.45));
        match navigation {
            Navigation::Hidden => {}
            Navigation::Pill => {
                self.layer(bar, 0.0, paper);
                self.ui.fill(
                    Area::around(bar.centre(), dice.between(70.0, 140.0), dice.between(3.0, 5.0)),
                    3.0,
                    ink,
                );
            }
            Navigation::Buttons => {
                self.layer(bar, 0.0, paper);
                let places = cells(Area::around(bar.centre(), dice.between(280.0, 340.0), 0.0), 3);
                let places = Vec::from_iter(places.map(|cell| Area::around(cell.centre(), 15.0, 15.0)));
                let width = dice.pick(&[1.8, 1.8, 7.5]);
                self.ui.outline(places[1], 8.0, width, ink);
                if dice.chance(0.3) {
                    self.stroke(places[2], &[[0.75, 0.0], [0.25, 0.5], [0.75, 1.0]], 1.8, ink);
                    for x in [0.1, 0.5, 0.9] {
                        self.stroke(places[0], &[[x, 0.05], [x, 0.95]], 1.8, ink);
                    }
                } else {
                    let triangle = [[0.9, 0.0], [0.1, 0.5], [0.9, 1.0], [0.9, 0.0]];
                    self.stroke(places[0].grown(-width / 2.5), &triangle, width, ink);
                    self.ui.outline(places[2], 1.5, width, ink);
                }
            }
        }
    }
}
