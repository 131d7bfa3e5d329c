//! Icons, alone and on badges and discs.

use screen::Class;
use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke};

use super::Designer;
use super::colours::{WHITE, legible};
use crate::canvas::Style;
use crate::shapes::{Area, square};
use crate::theme::Colour;

/// A place in every icon set.
pub(super) type Icon = usize;

pub(super) const BACK: Icon = 0;
pub(super) const LEFT: Icon = 1;
pub(super) const RIGHT: Icon = 2;
pub(super) const DOWN: Icon = 3;
pub(super) const MENU: Icon = 4;
pub(super) const MORE: Icon = 5;
pub(super) const MORE_ACROSS: Icon = 6;
pub(super) const CLOSE: Icon = 7;
pub(super) const SEARCH: Icon = 8;
pub(super) const ADD: Icon = 9;
pub(super) const STAR: Icon = 10;
pub(super) const HEART: Icon = 11;
pub(super) const COMMENT: Icon = 12;
pub(super) const SHARE: Icon = 13;
pub(super) const BOOKMARK: Icon = 14;
pub(super) const SEND: Icon = 15;
pub(super) const PERSON: Icon = 16;
pub(super) const MICROPHONE: Icon = 17;
pub(super) const EYE: Icon = 18;
pub(super) const BACKSPACE: Icon = 19;
pub(super) const SHIFT: Icon = 20;
pub(super) const ENTER: Icon = 21;
pub(super) const DROP_DOWN: Icon = 22;
const LAST_COMMON: Icon = 49;

impl Designer<'_> {
    pub(super) fn any_icon(&self) -> Icon {
        self.dice.count(SEARCH, if self.dice.chance(0.4) { LAST_COMMON } else { self.look.icons.count - 1 })
    }

    /// With no label. Returns the box of its ink.
    pub(super) fn glyph(&mut self, icon: Icon, [x, y]: [f32; 2], side: f32, colour: Colour) -> Option<Area> {
        let letter = char::from_u32(0xE000 + icon as u32)?;
        let outline = self.look.icons.font.outline(&letter.to_string(), side * self.look.icons.scale).0?;
        let ink = outline.bounds();
        self.stamp(
            Some(outline),
            [x - ink.left().midpoint(ink.right()), y - ink.top().midpoint(ink.bottom())],
            colour,
        )
    }

    pub(super) fn icon(&mut self, icon: Icon, at: [f32; 2], side: f32, colour: Colour) -> Option<Area> {
        let ink = self.glyph(icon, at, side, colour);
        // A dash's own box is too thin to be found.
        let thickened = |ink: Area| ink.union(&Area::around(ink.centre(), 4.0, 4.0));
        self.label(Class::ICON, ink.map(thickened))
    }

    pub(super) fn some_icon(&mut self, at: [f32; 2], side: f32, colour: Colour) -> Option<Area> {
        self.icon(self.any_icon(), at, side, colour)
    }

    pub(super) fn icon_button(&mut self, icon: Icon, area: Area, radius: f32, face: Colour) {
        self.layer(area, radius, face);
        self.ui.label(Class::BUTTON, area, "");
        self.icon(icon, area.centre().into(), area.height() * self.dice.between(0.42, 0.6), legible(face));
    }

    /// Now and then, a dot or a count on the corner of an icon.
    pub(super) fn badge(&mut self, icon: Option<Area>) {
        let Some(icon) = icon.filter(|_| self.dice.chance(0.1)) else { return };
        let (side, at) = (self.dice.pick(&[7.0, 15.0, 17.0]), [icon.x1 + 2.0, icon.y0]);
        self.ui.fill(square(at[0], at[1], side), side, 0xEB3B30);
        if side > 10.0 {
            self.text(
                &self.dice.count(1, 14).to_string(),
                at,
                Style::new(0.68 * side, WHITE).medium().centred(),
            );
        }
    }

    /// A line through `points`, which are shares of `area`.
    pub(super) fn stroke(&mut self, area: Area, points: &[[f32; 2]], width: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        for (index, [x, y]) in points.iter().enumerate() {
            let step = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            step(&mut path, area.x0 + x * area.width(), area.y0 + y * area.height());
        }
        let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.ui.shape(path.finish().and_then(|path| path.stroke(&pen, 2.0)), colour);
    }
}
