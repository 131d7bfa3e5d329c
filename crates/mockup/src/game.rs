//! The demo app dressed as a game, with controls that no toolkit has. It shows what retraining is
//! for, so the shipped model must never train on it.

use std::f32::consts::TAU;

use screen::Point;
use tiny_skia::Path;

use crate::canvas::Canvas;
use crate::shapes::{Area, polygon, rounded, square};
use crate::theme::Colour;

const GOLD: [Colour; 2] = [0xFFE27A, 0xD9821B];
const JADE: [Colour; 2] = [0x4FC9A8, 0x17606B];
const RUBY: [Colour; 2] = [0xFF7A8A, 0xA3123A];
const STONE: [Colour; 2] = [0x8577B0, 0x40356B];
const WOOD: [Colour; 2] = [0x5A3320, 0x7D4B2A];
const OUTLINE: Colour = 0x1A0F2E;

impl Canvas {
    /// A night sky, strewn with ornaments that mean nothing.
    pub(crate) fn backdrop(&mut self) {
        const PITCH: f32 = 76.0;
        self.shade(rounded(self.whole, 0.0), [0x4B2A86, 0x172452]);
        let (columns, rows) = (self.whole.x1 / PITCH, self.whole.y1 / PITCH);
        for (column, row) in (0..=columns as usize).flat_map(|x| (0..=rows as usize).map(move |y| (x, y))) {
            let centre = Point::new((column as f32 + 0.5 * (row % 2) as f32) * PITCH, row as f32 * PITCH);
            let side = 14.0 + 7.0 * ((3 * column + row) % 4) as f32;
            self.shape(star(Area::around(centre, side, side), 4, 0.35), 0x4D3D94);
        }
    }

    /// A button.
    pub(crate) fn banner(&mut self, area: Area, filled: bool) {
        let ribbon = |area: Area| {
            let ([x0, y0, x1, y1], y, cut) = (area.corners(), area.centre().y, 0.3 * area.height());
            polygon([(x0, y0), (x1, y0), (x1 - cut, y), (x1, y1), (x0, y1), (x0 + cut, y)])
        };
        self.inlay(ribbon, area, if filled { RUBY } else { JADE });
    }

    /// A text field.
    pub(crate) fn plank(&mut self, area: Area, focused: bool) {
        let [x0, y0, x1, y1] = area.corners();
        let edge = [(x0 + 7.0, y0 + 3.0), (x1, y0), (x1 - 8.0, y0 + 18.0), (x1 - 2.0, y1), (x0, y1 - 3.0)];
        self.shade(polygon(edge), WOOD);
        for (x, y) in [(x0 + 10.0, y0 + 9.0), (x1 - 16.0, y1 - 9.0)] {
            self.shade(rounded(square(x, y, 6.0), 3.0), if focused { GOLD } else { STONE });
        }
    }

    /// A switch.
    pub(crate) fn lever(&mut self, area: Area, on: bool) {
        let ([x0, y0, x1, y1], x) = (area.corners(), area.centre().x);
        let knob = if on { x1 - 7.0 } else { x0 + 7.0 };
        self.shape(
            polygon([(x - 3.0, y1), (x + 3.0, y1), (knob + 2.0, y0 + 7.0), (knob - 2.0, y0 + 7.0)]),
            0xD8D2EA,
        );
        self.shade(polygon([(x0, y1), (x0 + 10.0, y1 - 9.0), (x1 - 10.0, y1 - 9.0), (x1, y1)]), GOLD);
        self.shade(rounded(square(knob, y0 + 7.0, 14.0), 7.0), if on { JADE } else { RUBY });
    }

    /// A radio button.
    pub(crate) fn gem(&mut self, area: Area, on: bool) {
        self.inlay(|area| star(area, 2, 1.0), area, if on { RUBY } else { STONE });
    }

    /// A check box.
    pub(crate) fn shield(&mut self, area: Area, on: bool) {
        let shield = |area: Area| {
            let ([x0, y0, x1, y1], Point { x, y, .. }) = (area.corners(), area.centre());
            polygon([(x0, y0), (x, y0 + 2.0), (x1, y0), (x1, y + 2.0), (x, y1), (x0, y + 2.0)])
        };
        self.inlay(shield, area, if on { JADE } else { STONE });
    }

    /// What an icon lies on.
    pub(crate) fn medal(&mut self, area: Area) {
        self.inlay(|area| star(area, 8, 0.8), area, WOOD);
    }

    /// A shape with a dark edge and a golden rim.
    fn inlay(&mut self, shape: impl Fn(Area) -> Option<Path>, area: Area, colours: [Colour; 2]) {
        self.shape(shape(area), OUTLINE);
        self.shade(shape(area.grown(-1.0)), GOLD);
        self.shade(shape(area.grown(-3.0)), colours);
    }
}

/// The notches between its `points` reach the share `depth` of the way out.
fn star(area: Area, points: u8, depth: f32) -> Option<Path> {
    let centre = area.centre();
    polygon((0..2 * points).map(|corner| {
        let (sine, cosine) = (TAU * f32::from(corner) / f32::from(2 * points)).sin_cos();
        let reach = if corner % 2 == 0 { 0.5 } else { 0.5 * depth };
        (centre.x + sine * reach * area.width(), centre.y - cosine * reach * area.height())
    }))
}
