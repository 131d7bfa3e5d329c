//! The on-screen keyboard.

use screen::Class;

use crate::Key;
use crate::action::{Action, Keys};
use crate::canvas::{Canvas, Style};
use crate::glyphs::icon;
use crate::shapes::{Area, square};

impl Keys {
    fn rows(self) -> [&'static str; 3] {
        match self {
            Self::Small => ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
            Self::Capitals => ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"],
            Self::Symbols => ["1234567890", "#$_&-+()/", "*\"':;!?"],
        }
    }

    fn toggled(self, other: Self) -> Action {
        Action::ShowKeys(if self == other { Self::Small } else { other })
    }
}

enum Face {
    Text(String),
    Icon(char, &'static str),
}

impl Canvas {
    pub(crate) fn keyboard_area(&self) -> Area {
        let height = (0.42 * self.whole.height()).min(224.0);
        Area::new(0.0, self.whole.y1 - height, self.whole.x1, self.whole.y1)
    }

    pub(crate) fn keyboard(&mut self, keys: Keys) {
        let letter = |letter: char| (Face::Text(letter.into()), 1.0, Action::Type(letter));
        let [top, middle, mut bottom] = keys.rows().map(|row| row.chars().map(letter).collect::<Vec<_>>());
        bottom.insert(0, (Face::Icon(icon::SHIFT, "Shift"), 1.5, keys.toggled(Keys::Capitals)));
        bottom.push((Face::Icon(icon::BACKSPACE, "Backspace"), 1.5, Action::Press(Key::Backspace)));
        let last = vec![
            (
                Face::Text(if keys == Keys::Symbols { "ABC" } else { "?123" }.into()),
                1.5,
                keys.toggled(Keys::Symbols),
            ),
            letter('@'),
            (Face::Text("space".into()), 5.0, Action::Type(' ')),
            letter('.'),
            (Face::Icon(icon::ENTER, "Enter"), 1.5, Action::Press(Key::Enter)),
        ];

        let area = self.keyboard_area();
        self.fill(area, 0.0, self.palette.raised);
        let (unit, height) = ((area.width() - 6.0) / 10.0, (area.height() - 16.0) / 4.0);
        for (index, row) in [top, middle, bottom, last].into_iter().enumerate() {
            let mut x = area.centre().x - unit * row.iter().map(|key| key.1).sum::<f32>() / 2.0;
            let y = area.y0 + 4.0 + index as f32 * height;
            for (face, units, action) in row {
                self.key(face, Area::new(x, y, x + units * unit, y + height), action);
                x += units * unit;
            }
        }
    }

    fn key(&mut self, face: Face, cell: Area, action: Action) {
        let (cap, centre) = (cell.grown(-3.0), cell.centre());
        self.fill(cap, 6.0, self.palette.key);
        match face {
            Face::Text(text) => {
                let size = if text.len() == 1 { 20.0 } else { 14.0 };
                self.label(Class::BUTTON, cap, &text);
                self.text(&text, centre.x, centre.y, Style::new(size, self.palette.ink).centred());
            }
            Face::Icon(glyph, name) => {
                self.label(Class::BUTTON, cap, name);
                self.icon(glyph, name, square(centre.x, centre.y, 21.0), self.palette.ink);
            }
        }
        self.on_tap(cell, action);
    }
}
