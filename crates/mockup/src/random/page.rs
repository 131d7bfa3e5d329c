//! Puts a screen together, layer by layer from the back.

use super::Designer;
use super::body::Page;
use super::colours::{BLACK, mixed, vivid};
use super::look::Platform;
use super::system::Navigation;
use crate::paint::Ink;
use crate::shapes::{Area, rounded};
use crate::theme::Colour;

impl Designer<'_> {
    pub(super) fn screen(&mut self) {
        use Page::*;
        let dice = self.dice;
        let whole = self.ui.whole;
        let is_ios = self.look.is_ios();
        let page = dice.weighted(&[
            (5, Settings),
            (4, List),
            (2, Feed),
            (3, Shop),
            (4, Form),
            (3, Welcome),
            (1, Chat),
            (5, Medley),
        ]);
        let navigation = dice.pick(&[
            Navigation::Hidden,
            Navigation::Pill,
            if is_ios { Navigation::Pill } else { Navigation::Buttons },
            Navigation::Hidden,
        ]);
        let status = if dice.chance(0.06) {
            0.0
        } else {
            dice.pick(&[24.0, 24.0, if is_ios { 46.0 } else { 24.0 }, if is_ios { 50.0 } else { 34.0 }])
        };
        let is_opening = matches!(page, Form | Welcome);
        let title =
            if dice.chance(if is_opening { 0.35 } else { 0.88 }) { dice.between(46.0, 62.0) } else { 0.0 };
        let foot = if page == Chat || dice.chance(if is_opening { 0.12 } else { 0.4 }) {
            dice.between(52.0, 72.0)
        } else {
            0.0
        };
        let body = Area::new(0.0, status + title, whole.x1, whole.y1 - navigation.height() - foot);

        self.background(is_opening);
        self.body(page, body);
        let status_paper = self.head(status, title);
        let mut foot_paper = self.colours.paper;
        if foot > 0.0 {
            foot_paper = self.foot(page, Area::new(0.0, body.y1, whole.x1, body.y1 + foot));
        }
        self.column = body;
        let overlay = dice.count(0, 99);
        match overlay {
            0..12 if !is_opening => self.floating_button(),
            12..15 => self.snackbar(),
            15..22 => foot_paper = self.keyboard(whole.y1 - navigation.height()),
            22..32 => self.dialog(),
            32..37 => self.sheet(),
            37..42 => self.drawer(),
            42..45 => self.menu(),
            _ => {}
        }
        if status > 0.0 {
            self.status_bar(status, status_paper);
        }
        self.navigation_bar(navigation, foot_paper);
    }

    fn background(&mut self, is_opening: bool) {
        let (whole, dice) = (self.ui.whole, self.dice);
        if dice.chance(if is_opening { 0.2 } else { 0.02 }) {
            let veil = if self.colours.is_dark() || dice.chance(0.3) { self.colours.paper } else { 0x202020 };
            self.colours = self.colours.on(veil);
            self.backdrop(whole, 0.0);
            self.ui.ink(rounded(whole, 0.0), Ink::Scrim(veil, dice.count(95, 200) as u8));
        } else if dice.chance(if is_opening { 0.15 } else { 0.03 }) {
            self.ui.shade(
                rounded(whole, 0.0),
                [self.colours.paper, mixed(self.colours.paper, vivid(dice), 0.3)],
            );
        }
    }

    /// Returns the colour behind the status bar.
    fn head(&mut self, status: f32, title: f32) -> Colour {
        let (colours, right) = (self.colours, self.ui.whole.x1);
        let is_old = matches!(self.look.platform, Platform::Holo | Platform::Material2);
        let is_loud = title > 0.0 && self.dice.chance(if is_old { 0.7 } else { 0.15 });
        let paper = if is_loud { colours.accent } else { self.dice.pick(&[colours.paper, colours.raised()]) };
        let status_paper =
            if is_old { mixed(paper, BLACK, self.dice.pick(&[0.0, 0.2, 0.2, 1.0])) } else { paper };
        if title > 0.0 {
            let bar = Area::new(0.0, 0.0, right, status + title);
            self.layer(bar, 0.0, paper);
            self.within(bar, paper, |this| {
                this.title_bar(Area::new(0.0, status, right, bar.y1));
                if this.dice.chance(0.4) {
                    this.rule_under(bar);
                }
            });
        }
        self.layer(Area::new(0.0, 0.0, right, status), 0.0, status_paper);
        status_paper
    }

    /// Returns its colour.
    fn foot(&mut self, page: Page, bar: Area) -> Colour {
        let paper = self.dice.weighted(&[
            (5, self.colours.raised()),
            (3, self.colours.tint(0.05)),
            (1, self.colours.accent),
        ]);
        self.layer(Area::new(0.0, bar.y0, bar.x1, self.ui.whole.y1), 0.0, paper);
        self.within(bar, paper, |this| match page {
            Page::Chat => this.composer(bar),
            Page::Form | Page::Welcome => this.action_bar(bar),
            _ if this.dice.chance(0.15) => this.action_bar(bar),
            _ => this.tab_bar(bar),
        });
        paper
    }
}
