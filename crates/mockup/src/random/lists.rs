//! Rows of one make: menus, settings, inboxes and choices.

use screen::Class;

use super::colours::{WHITE, vivid};
use super::pictures::Thumbnail;
use super::toggles::{Kind, Toggle};
use super::{Designer, cells, icons, underline};
use crate::canvas::Style;
use crate::shapes::{Area, square};

/// What is at one end of a row.
#[derive(Clone, Copy)]
pub(super) enum End {
    Nothing,
    Icon,
    ColouredIcon,
    IconOnTile,
    Sign(icons::Icon),
    Picture(Thumbnail),
    Figure,
    ValueAndChevron,
    Button,
    Control(Toggle),
}

impl Designer<'_> {
    pub(super) fn list(&mut self) {
        let lead = self.dice.weighted(&[
            (5, End::Nothing),
            (6, End::Icon),
            (2, End::ColouredIcon),
            (1, End::IconOnTile),
            (3, End::Picture(Thumbnail::Avatar)),
            (3, End::Picture(Thumbnail::Photo)),
            (2, End::Picture(Thumbnail::AppIcon)),
        ]);
        let trail = self.dice.weighted(&[
            (6, End::Nothing),
            (3, End::Sign(icons::RIGHT)),
            (2, End::Sign(self.dice.pick(&[icons::MORE, icons::MORE_ACROSS, icons::DOWN, self.any_icon()]))),
            (1, End::Icon),
            (3, End::Figure),
            (2, End::ValueAndChevron),
            (2, End::Button),
        ]);
        self.rows(lead, trail, 9);
    }

    pub(super) fn choices(&mut self) {
        let kind = self.dice.weighted(&[(4, Kind::Switch), (3, Kind::Radio), (3, Kind::Check)]);
        let toggle = self.any_toggle(kind);
        if kind != Kind::Switch && self.dice.chance(0.15) {
            self.choices_across(toggle);
        } else if self.dice.chance(if kind == Kind::Switch { 0.04 } else { 0.55 }) {
            self.rows(End::Control(toggle), self.dice.pick(&[End::Nothing, End::Nothing, End::Figure]), 6);
        } else {
            let lead = self.dice.weighted(&[
                (7, End::Nothing),
                (3, End::Icon),
                (1, End::IconOnTile),
                (1, End::Picture(Thumbnail::Avatar)),
            ]);
            self.rows(lead, End::Control(toggle), 6);
        }
    }

    pub(super) fn choices_across(&mut self, toggle: Toggle) {
        let row = self.row(44.0);
        let style = self.plain(0.9, self.colours.ink);
        let width = toggle.size()[0];
        for cell in
            cells(row, if toggle.kind == Kind::Radio { self.dice.count(2, 3) } else { self.dice.count(1, 2) })
        {
            self.toggle(toggle, [cell.x0 + width / 2.0, row.centre().y], self.dice.chance(0.45));
            self.say(6, cell.width() - width - 20.0, [cell.x0 + width + 10.0, row.centre().y], style);
        }
    }

    pub(super) fn rows(&mut self, lead: End, trail: End, most: usize) {
        let (dice, colours) = (self.dice, self.colours);
        let details = dice.weighted(&[(6, 0), (4, 1), (1, 2)]);
        let tallest = if matches!(lead, End::Picture(_)) { 44.0 } else { 22.0 };
        let height = self.look.text_size * (2.4 + 1.25 * details as f32) + dice.between(0.0, tallest);
        let side = match lead {
            End::Picture(Thumbnail::Photo) => height - 12.0,
            End::Picture(_) => (height - 10.0).min(dice.between(34.0, 58.0)),
            _ => dice.between(19.0, 30.0),
        };
        let title = self.any_weight(1.0, colours.ink);
        let has_lines = dice.chance(0.55);
        let indent = dice.between(10.0, 28.0);
        self.repeat(most, |this, _| {
            this.colours = if dice.chance(0.07) { colours.disabled() } else { colours };
            let row = this.row(height);
            let taken = this.end(lead, row, 1.0, side);
            let x = row.x0 + if taken > 0.0 { taken + indent } else { 0.0 };
            let room = row.x1 - x - this.end(trail, row, -1.0, 22.0) - 14.0;
            let details = if dice.chance(0.15) { 0 } else { details };
            let y = row.centre().y - 0.62 * title.size * details as f32;
            this.say(4, room, [x, y], Style { colour: this.colours.ink, ..title });
            let detail = Area::new(x, y + 0.78 * title.size, x + room, row.y1);
            this.lines(details, detail, this.plain(0.83, this.colours.muted));
            if has_lines {
                let start = if this.look.is_ios() { x } else { this.column.x0 };
                this.ui.fill(
                    underline(Area::new(start, row.y0, this.column.x1, row.y1), 0.8),
                    0.0,
                    colours.line,
                );
            }
        });
        self.colours = colours;
    }

    /// Draws at the left of `row` when `inward` is 1, or at its right when -1. Returns the width taken.
    fn end(&mut self, end: End, row: Area, inward: f32, side: f32) -> f32 {
        let colours = self.colours;
        let edge = if inward > 0.0 { row.x0 } else { row.x1 };
        let y = row.centre().y;
        let at = |width: f32| [edge + inward * width / 2.0, y];
        let (place, quiet) = (square(at(side)[0], y, side), self.plain(0.82, colours.muted).right());
        let ink = match end {
            End::Nothing => return 0.0,
            End::Icon => {
                self.some_icon(at(side), side, if self.look.is_flat { colours.ink } else { colours.muted })
            }
            End::ColouredIcon => self.some_icon(at(side), side, colours.accent),
            End::Sign(icon) => {
                self.icon(icon, at(16.0), if self.look.is_ios() { 17.0 } else { side }, colours.muted)
            }
            End::IconOnTile => {
                self.ui.fill(place.grown(3.0), if self.look.is_ios() { 7.0 } else { side }, vivid(self.dice));
                self.glyph(self.any_icon(), at(side), 0.8 * side, WHITE);
                self.label(Class::ICON, Some(place.grown(3.0)))
            }
            End::Picture(kind) => {
                self.thumbnail(kind, place);
                None
            }
            End::Figure => self.figure([edge, y], quiet),
            End::ValueAndChevron => {
                self.icon(icons::RIGHT, at(10.0), 18.0, colours.muted);
                self.say(1, 80.0, [edge - 20.0, y], quiet)
            }
            End::Button => {
                let area = Area::around(at(80.0).into(), 80.0, 30.0);
                self.button(area, self.look.radius, self.any_face(), false);
                Some(area)
            }
            End::Control(toggle) => {
                self.toggle(
                    toggle,
                    at(toggle.size()[0]),
                    self.dice.chance(if toggle.kind == Kind::Radio { 0.38 } else { 0.5 }),
                );
                return toggle.size()[0];
            }
        };
        ink.filter(|_| inward < 0.0).map_or(side, |ink| edge - ink.x0)
    }
}
