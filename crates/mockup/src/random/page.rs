//! Puts a screen together, layer by layer from the back.

use super::colours::{BLACK, mixed, vivid};
use super::look::Platform;
use super::system::Navigation;
use super::toggles::Kind;
use super::{Designer, inset};
use crate::canvas::Area;
use crate::paint::Ink;
use crate::shapes::rounded;
use crate::theme::Colour;

type Section<D> = fn(&mut D);

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Settings,
    List,
    Feed,
    Shop,
    Form,
    Welcome,
    Chat,
    Medley,
}

impl Designer<'_> {
    pub(super) fn screen(&mut self) {
        use Page::*;
        let (dice, whole, is_ios) = (self.dice, self.ui.whole, self.look.is_ios());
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
            22..31 => self.dialog(),
            31..37 => self.sheet(),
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
            self.ui.ink(rounded(whole, 0.0), Ink::Flat(veil, dice.count(95, 200) as u8));
        } else if dice.chance(if is_opening { 0.15 } else { 0.03 }) {
            self.ui.shade(
                rounded(whole, 0.0),
                [self.colours.paper, mixed(self.colours.paper, vivid(dice), 0.3)],
            );
        }
    }

    /// A wide screen has two panes, or wide margins.
    fn body(&mut self, page: Page, mut body: Area) {
        let (paper, is_opening) = (self.colours.paper, matches!(page, Page::Form | Page::Welcome));
        if body.width() > 600.0 && !is_opening && self.dice.chance(0.6) {
            let pane = Area::new(0.0, body.y0, body.x1 * self.dice.between(0.36, 0.5), body.y1);
            let pane_paper = self.colours.tint(0.05);
            self.ui.fill(pane, 0.0, pane_paper);
            self.within(pane, pane_paper, |this| this.page(Page::List));
            body.x0 = pane.x1;
        } else if body.width() > 520.0 && (is_opening || self.dice.chance(0.4)) {
            body = inset(body, (body.width() - self.dice.between(400.0, 520.0)) / 2.0, 0.0);
        }
        self.within(body, paper, |this| this.page(page));
    }

    fn page(&mut self, page: Page) {
        let dice = self.dice;
        if matches!(page, Page::Form | Page::Welcome) {
            self.look.margin = dice.between(16.0, 40.0);
            self.ui.gap(dice.between(0.02, 0.15) * self.column.height());
        } else {
            // Some pages are scrolled, and some end early.
            self.ui.gap(if dice.chance(0.15) { dice.between(-50.0, 0.0) } else { dice.between(0.0, 12.0) });
            self.column.y1 -=
                if dice.chance(0.2) { dice.between(0.1, 0.5) * self.column.height() } else { 0.0 };
            if dice.chance(if matches!(self.look.platform, Platform::Ios | Platform::Material3) {
                0.3
            } else {
                0.0
            }) {
                self.paragraph(1, self.strong(2.0, self.colours.ink));
            }
            if let Some(opening) = dice.weighted(&[
                (9, None),
                (2, Some(Self::search_bar as Section<Self>)),
                (2, Some(Self::tabs)),
                (1, Some(Self::chips)),
                (1, Some(Self::segments)),
            ]) {
                opening(self);
            }
        }
        match page {
            Page::Settings => self.sections(
                &[(12, Self::choices), (4, Self::list), (4, Self::heading), (1, Self::slider)],
                20.0,
            ),
            Page::List => self.sections(&[(6, Self::list), (1, Self::heading)], 10.0),
            Page::Feed => self.sections(&[(7, Self::post), (1, Self::launcher), (1, Self::prose)], 12.0),
            Page::Chat => self.sections(&[(1, Self::chat)], 8.0),
            Page::Shop => self.sections(
                &[
                    (5, Self::gallery),
                    (3, Self::heading),
                    (2, Self::launcher),
                    (2, Self::hero),
                    (2, Self::chips),
                    (1, Self::rating),
                    (1, Self::list),
                    (1, Self::page_indicator),
                ],
                12.0,
            ),
            Page::Form => self.steps(&[
                (0.4, Self::hero),
                (0.5, Self::prose),
                (1.0, Self::fields),
                (0.2, Self::fields),
                (0.45, |this| {
                    this.choices_across(this.any_toggle(this.dice.pick(&[
                        Kind::Check,
                        Kind::Check,
                        Kind::Radio,
                    ])))
                }),
                (0.3, Self::links),
                (1.0, Self::buttons),
                (0.6, Self::links),
                (0.3, Self::buttons),
            ]),
            Page::Welcome => self.steps(&[
                (0.9, Self::hero),
                (1.0, |this| this.titled_prose(0.5, 4)),
                (0.65, Self::page_indicator),
                (0.75, Self::buttons),
                (0.6, Self::links),
            ]),
            Page::Medley => self.medley(),
        }
    }

    fn medley(&mut self) {
        let sections: [(usize, Section<Self>); 19] = [
            (4, Self::list),
            (4, Self::choices),
            (5, Self::prose),
            (4, Self::buttons),
            (2, Self::fields),
            (2, Self::hero),
            (2, Self::heading),
            (2, Self::chips),
            (1, Self::segments),
            (2, Self::slider),
            (2, Self::table),
            (2, Self::statistics),
            (3, Self::toolbar),
            (1, Self::rating),
            (2, Self::launcher),
            (1, Self::gallery),
            (1, Self::links),
            (1, Self::calendar),
            (1, Self::number_pad),
        ];
        self.sections(&sections, 20.0);
    }

    /// Fills the column with sections that are picked by weight, on some pages each on a card.
    pub(super) fn sections(&mut self, sections: &[(usize, Section<Self>)], widest_gap: f32) {
        let card_chance = if self.column.width() < 330.0 {
            0.0
        } else {
            self.dice.pick(&[0.0, if self.look.is_ios() { 0.9 } else { 0.0 }, 0.7])
        };
        while self.has_room() {
            let section = self.dice.weighted(sections);
            if self.dice.chance(card_chance) {
                let column =
                    Area::new(self.column.x0 + 14.0, self.ui.y + 6.0, self.column.x1 - 14.0, self.column.y1);
                self.card(column, self.look.card_radius, self.colours.raised(), |this| {
                    this.ui.gap(6.0);
                    section(this);
                    this.ui.gap(6.0);
                });
                self.ui.gap(6.0);
            } else {
                section(self);
            }
            self.ui.gap(self.dice.between(2.0, widest_gap));
        }
    }

    /// Draws sections in their order, each by its chance.
    fn steps(&mut self, steps: &[(f32, Section<Self>)]) {
        let widest_gap = self.column.height() * 0.4 / steps.len() as f32;
        for &(chance, section) in steps {
            if self.has_room() && self.dice.chance(chance) {
                section(self);
                self.ui.gap(self.dice.between(2.0, widest_gap));
            }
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
