//! On-screen keyboards. A key is one button, and its legend has no box.

use screen::Class;

use super::colours::{WHITE, legible, mixed};
use super::look::Platform;
use super::words::Script;
use super::{Designer, cells, icons, inset};
use crate::canvas::Style;
use crate::glyphs::Font;
use crate::shapes::Area;
use crate::theme::Colour;

#[derive(Clone, Copy)]
enum Legend {
    Letter(char),
    Word(&'static str),
    Icon(icons::Icon),
}

/// With its width, in letter keys.
type Key = (Legend, f32);

impl Designer<'_> {
    fn layout(&self) -> Vec<Vec<Key>> {
        let letters = |row: &str| Vec::from_iter(row.chars().map(|letter| (Legend::Letter(letter), 1.0)));
        if self.dice.chance(0.15) {
            let mut rows = Vec::from(["123", "456", "789", ".0"].map(letters));
            rows[3].push((Legend::Icon(icons::BACKSPACE), 1.0));
            return rows;
        }
        let [top, middle, mut bottom] = match self.dice.count(0, 9) {
            _ if self.look.script == Script::Cyrillic => ["йцукенгшщзх", "фывапролджэ", "ячсмитьб"],
            0 | 1 => ["1234567890", "@#$_&-+()/", "*\"':;!?"],
            2..=4 => ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"],
            _ => ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
        }
        .map(letters);
        bottom.insert(0, (Legend::Icon(icons::SHIFT), 1.5));
        bottom.push((Legend::Icon(icons::BACKSPACE), 1.5));
        let last = if self.look.is_ios() {
            vec![(Legend::Word("123"), 2.5), (Legend::Word("space"), 5.0), (Legend::Word("return"), 2.5)]
        } else {
            let [comma, stop] = [',', '.'].map(|sign| (Legend::Letter(sign), 1.0));
            let space = (Legend::Word(self.dice.pick(&["", "English", "space"])), 5.0);
            vec![(Legend::Word("?123"), 1.5), comma, space, stop, (Legend::Icon(icons::ENTER), 1.5)]
        };
        let digits = self.dice.chance(0.2).then(|| letters("1234567890"));
        digits.into_iter().chain([top, middle, bottom, last]).collect()
    }

    /// Ends at `bottom`. Returns its colour.
    pub(super) fn keyboard(&mut self, bottom: f32) -> Colour {
        let rows = self.layout();
        let whole = self.ui.whole;
        let dice = self.dice;
        let is_dark = self.colours.is_dark() || dice.chance(0.12);
        let paper = dice.pick(&if is_dark {
            [0x1B1B1F, 0x263238, 0x2C2C2E]
        } else {
            [0xD1D4DA, 0xE8EAED, mixed(0xEEEEEE, self.colours.accent, 0.1)]
        });
        let cap = if is_dark { mixed(paper, WHITE, dice.between(0.12, 0.3)) } else { WHITE };
        let (height, strip) = (dice.between(46.0, 58.0).min(0.11 * whole.y1), dice.pick(&[4.0, 42.0, 42.0]));
        let top = bottom - height * rows.len() as f32 - 4.0;
        self.layer(Area::new(0.0, top - strip, whole.x1, whole.y1), 0.0, paper);
        if strip > 4.0 {
            self.suggestions(Area::new(0.0, top - strip, whole.x1, top), legible(paper));
        }
        let has_caps = self.look.platform != Platform::Material2 || dice.chance(0.5);
        let (radius, gaps) =
            (dice.between(2.0, 9.0), [dice.between(2.0, 3.2), dice.between(0.07, 0.11) * height]);
        let font = if self.look.is_ios() { self.look.plain } else { Font::Regular };
        let style = Style {
            font,
            ..Style::new(dice.between(0.38, 0.46) * height, mixed(legible(paper), paper, 0.12))
        }
        .centred();
        let units = |row: &[Key]| row.iter().map(|key| key.1).sum::<f32>();
        let unit = (whole.x1 - 6.0) / units(&rows[0]);
        for (index, row) in rows.iter().enumerate() {
            let unit = unit.min((whole.x1 - 6.0) / units(row));
            let (mut x, y) = ((whole.x1 - unit * units(row)) / 2.0, top + index as f32 * height);
            for &(legend, width) in row {
                let key = inset(Area::new(x, y, x + width * unit, y + height), gaps[0], gaps[1]);
                if has_caps || width > 4.0 {
                    self.ui.fill(
                        key,
                        radius,
                        if (1.1..4.0).contains(&width) { mixed(paper, 0x808890, 0.3) } else { cap },
                    );
                }
                self.ui.label(Class::BUTTON, key, "");
                let at = key.centre().into();
                match legend {
                    Legend::Letter(letter) => self.write(&letter.to_string(), at, style),
                    Legend::Word(word) => self.write(word, at, Style { size: 0.68 * style.size, ..style }),
                    Legend::Icon(icon) => self.glyph(icon, at, style.size, style.colour),
                };
                x += width * unit;
            }
        }
        paper
    }

    fn suggestions(&mut self, strip: Area, ink: Colour) {
        let are_words = self.dice.chance(0.5);
        for cell in cells(strip, if are_words { 3 } else { 6 }) {
            if are_words {
                self.say(1, cell.width() - 20.0, cell.centre().into(), self.plain(1.0, ink).centred());
            } else {
                self.some_icon(cell.centre().into(), 22.0, mixed(ink, 0x808080, 0.5));
            }
        }
    }
}
