//! The shop's pictures: potted plants, each different.

use screen::Class;
use tiny_skia::{Path, PathBuilder, Transform};

use crate::canvas::Canvas;
use crate::shapes::Area;
use crate::theme::Colour;

const WALLS: [Colour; 5] = [0xF3D9B8, 0xC9E2E8, 0xF2CFC6, 0xDDE5B8, 0xD9D2EE];
const TABLES: [Colour; 3] = [0xB98B5E, 0x8F7560, 0xC7A57A];
const POTS: [Colour; 4] = [0xC8643C, 0xF7F3EA, 0x39505E, 0xE0A93B];
const LEAVES: [Colour; 4] = [0x1E6B43, 0x3F9256, 0x2A7F62, 0x67AC5B];

impl Canvas {
    pub(crate) fn plant(&mut self, number: usize, name: &str, area: Area) {
        let (side, radius) = (area.width().min(area.height()), 8.0);
        self.fill(area, radius, WALLS[number % WALLS.len()]);
        let table = Area::new(area.x0, area.y1 - 0.16 * side, area.x1, area.y1);
        self.fill(table, radius, TABLES[number % TABLES.len()]);
        self.fill(
            Area::new(table.x0, table.y0, table.x1, table.centre().y),
            0.0,
            TABLES[number % TABLES.len()],
        );

        // The plant is drawn in a unit square, from the middle of the pot's rim.
        let place = Transform::from_translate(area.centre().x, area.y1 - 0.33 * side).pre_scale(side, side);
        let count = 5 + number * 2 % 5;
        let fan = 70.0 + (number * 37 % 80) as f32;
        let girth = 0.07 + 0.03 * (number % 4) as f32;
        for index in 0..count {
            let lean = index as f32 / (count - 1) as f32 - 0.5;
            let length = 0.58 - 0.26 * lean.abs() - 0.08 * (index % 2) as f32;
            let leaf = leaf(length, girth).and_then(|leaf| leaf.transform(place.pre_rotate(lean * fan)));
            self.shape(leaf, LEAVES[(number + index) % LEAVES.len()]);
        }
        self.shape(pot().and_then(|pot| pot.transform(place)), POTS[number % POTS.len()]);
        self.label(Class::IMAGE, area, name);
    }
}

fn leaf(length: f32, girth: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(0.0, 0.02);
    path.cubic_to(0.0, -0.3 * length, 1.6 * girth, -0.6 * length, 0.0, -length);
    path.cubic_to(-1.6 * girth, -0.6 * length, 0.0, -0.3 * length, 0.0, 0.02);
    path.finish()
}

fn pot() -> Option<Path> {
    let right = [(0.17, -0.02), (0.17, 0.04), (0.15, 0.04), (0.115, 0.25)];
    let mut path = PathBuilder::new();
    path.move_to(0.0, -0.02);
    right
        .into_iter()
        .chain(right.into_iter().rev().map(|(x, y)| (-x, y)))
        .for_each(|(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}
