//! What lies over a page: dialogs, sheets, drawers, menus, floating buttons and snackbars.

use screen::Class;

use super::buttons::Face;
use super::colours::{BLACK, vivid};
use super::lists::End;
use super::look::Platform;
use super::pictures::Thumbnail;
use super::{Designer, cells, icons, shadow};
use crate::paint::Ink;
use crate::shapes::{Area, rounded, square};

impl Designer<'_> {
    fn dim(&mut self) {
        self.ui.ink(rounded(self.ui.whole, 0.0), Ink::Scrim(BLACK, self.dice.count(100, 185) as u8));
        self.ui.widgets.clear();
    }

    fn overlay_radius(&self) -> f32 {
        match self.look.platform {
            Platform::Holo | Platform::Material2 => self.look.card_radius,
            Platform::Material3 => self.dice.between(16.0, 28.0),
            Platform::Ios => 13.0,
        }
    }

    pub(super) fn dialog(&mut self) {
        self.dim();
        let (whole, is_ios) = (self.ui.whole, self.look.is_ios());
        let width = if is_ios { 275.0 } else { self.dice.between(280.0, 370.0).min(whole.x1 - 36.0) };
        let card = Area::around(whole.centre(), width, whole.y1 * self.dice.between(0.3, 0.7));
        let column = Area::new(card.x0, card.y0, card.x1, card.y1 - 50.0);
        self.look.margin = 22.0;
        self.card(column, self.overlay_radius(), self.colours.raised(), |this| {
            this.ui.gap(20.0);
            if this.dice.chance(0.12) {
                this.hero();
            }
            this.titled_prose(if is_ios || this.dice.chance(0.2) { 0.5 } else { 0.0 }, 4);
            match this.dice.count(0, 9) {
                0..=2 => this.choices(),
                3 => this.fields(),
                4 => this.list(),
                _ => {}
            }
            this.answers();
        });
    }

    /// The last row of a dialog.
    fn answers(&mut self) {
        if self.dice.chance(0.3) {
            self.buttons();
            return self.ui.gap(12.0);
        }
        let row = self.row(50.0);
        let count = self.dice.pick(&[1, 2, 2]);
        let style = self.strong(0.92, self.colours.accent);
        if matches!(self.look.platform, Platform::Ios | Platform::Holo) {
            for cell in cells(Area::new(self.column.x0, row.y0, self.column.x1, row.y1), count) {
                self.ui.fill(Area::new(cell.x0, cell.y0, cell.x1, cell.y0 + 0.8), 0.0, self.colours.line);
                if cell.x0 > self.column.x0 {
                    self.ui.fill(Area::new(cell.x0, cell.y0, cell.x0 + 0.8, cell.y1), 0.0, self.colours.line);
                }
                self.ui.label(Class::BUTTON, cell, "");
                self.say(2, cell.width() - 24.0, cell.centre().into(), style.centred());
            }
            return;
        }
        let mut x = row.x1;
        for _ in 0..count {
            let ink = self.text(&self.command(2, 96.0, style), [x, row.centre().y], style.right());
            x = ink.map_or(x, |ink| ink.x0 - 32.0);
        }
    }

    pub(super) fn sheet(&mut self) {
        self.dim();
        let (whole, paper) = (self.ui.whole, self.colours.raised());
        let margin = (whole.x1 - 640.0).max(0.0) / 2.0;
        let sheet = Area::new(margin, whole.y1 * self.dice.between(0.12, 0.65), whole.x1 - margin, whole.y1);
        self.ui.fill(Area::new(sheet.x0, sheet.y0, sheet.x1, sheet.y1 + 40.0), self.overlay_radius(), paper);
        self.within(sheet, paper, |this| {
            let grip = Area::around(this.row(22.0).centre(), 36.0, 4.5);
            if this.dice.chance(0.7) {
                this.ui.fill(grip, 3.0, this.colours.tint(0.3));
            }
            this.heading();
            this.sections(
                &[
                    (3, Self::list),
                    (3, Self::choices),
                    (1, Self::launcher),
                    (1, Self::buttons),
                    (1, Self::chips),
                    (1, Self::prose),
                ],
                12.0,
            );
        });
    }

    pub(super) fn drawer(&mut self) {
        self.dim();
        let (paper, accent) = (self.colours.raised(), self.colours.accent);
        let drawer = Area::new(0.0, 0.0, self.dice.between(250.0, 320.0), self.ui.whole.y1);
        let head = Area::new(0.0, 0.0, drawer.x1, self.dice.between(150.0, 190.0));
        let head_paper = self.dice.pick(&[paper, accent]);
        self.ui.fill(drawer, 0.0, paper);
        self.ui.fill(head, 0.0, head_paper);
        self.within(head, head_paper, |this| {
            this.thumbnail(Thumbnail::Avatar, square(46.0, head.y1 - 92.0, 60.0));
            this.say(2, 200.0, [16.0, head.y1 - 42.0], this.strong(0.95, this.colours.ink));
            this.say(3, 220.0, [16.0, head.y1 - 20.0], this.plain(0.85, this.colours.muted));
        });
        self.within(Area::new(0.0, head.y1 + 8.0, drawer.x1, drawer.y1), paper, |this| {
            let menu: fn(&mut Self) = |this| this.rows(End::Icon, End::Nothing, 9);
            this.sections(&[(6, menu), (1, Self::heading), (1, Self::choices)], 12.0);
        });
    }

    pub(super) fn menu(&mut self) {
        if self.dice.chance(0.4) {
            self.dim();
        }
        let (whole, width) = (self.ui.whole, self.dice.between(170.0, 250.0));
        let x = self.dice.pick(&[whole.x1 - width - 6.0, self.dice.between(8.0, whole.x1 - width)]);
        let column = Area::new(
            x,
            self.dice.pick(&[34.0, whole.y1 * self.dice.between(0.1, 0.5)]),
            x + width,
            0.85 * whole.y1,
        );
        self.look.is_flat = false;
        self.card(column, self.look.card_radius, self.colours.raised(), |this| {
            this.rows(this.dice.pick(&[End::Nothing, End::Icon]), End::Nothing, 7);
        });
    }

    pub(super) fn floating_button(&mut self) {
        let (is_modern, side) =
            (self.look.platform == Platform::Material3, self.dice.pick(&[44.0, 56.0, 56.0, 58.0]));
        let radius = if is_modern { 16.0 } else { side };
        let x = self.column.x1 - 16.0;
        let y = self.column.y1 - 16.0;
        let is_extended = self.dice.chance(0.3);
        let area =
            Area::new(x - if is_extended { self.dice.between(110.0, 170.0) } else { side }, y - side, x, y);
        shadow(&mut self.ui, area, radius);
        if is_extended {
            self.ui.cover(area);
            self.button(area, radius, if is_modern { Face::Tonal } else { Face::Filled }, true);
        } else {
            let face = self.dice.pick(&[
                self.colours.accent,
                if is_modern { self.colours.tonal() } else { vivid(self.dice) },
            ]);
            self.icon_button(self.dice.pick(&[icons::ADD, self.any_icon()]), area, radius, face);
        }
    }

    pub(super) fn snackbar(&mut self) {
        let (page, margin) = (self.column, self.dice.pick(&[0.0, 10.0, 14.0]));
        let bar = Area::new(margin, page.y1 - margin - 48.0, page.x1.min(560.0) - margin, page.y1 - margin);
        let colours = self.colours.on(if self.colours.is_dark() { 0xE6E1E5 } else { 0x323232 });
        self.layer(bar, margin / 2.0, colours.paper);
        self.say(6, bar.width() - 130.0, [bar.x0 + 16.0, bar.centre().y], self.plain(0.88, colours.ink));
        let style = self.strong(0.88, colours.accent).right();
        self.text(&self.command(1, 80.0, style), [bar.x1 - 16.0, bar.centre().y], style);
    }
}
