//! Which sections a page of each kind has, and where they go.

use super::look::Platform;
use super::toggles::Kind;
use super::{Designer, inset};
use crate::shapes::Area;

type Section<D> = fn(&mut D);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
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
    /// A wide screen has two panes, or wide margins.
    pub(super) fn body(&mut self, page: Page, mut body: Area) {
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
            Page::Feed => self
                .sections(&[(7, Self::post), (1, Self::launcher), (1, Self::banner), (2, Self::prose)], 12.0),
            Page::Chat => self.chat(),
            Page::Shop => self.sections(
                &[
                    (5, Self::gallery),
                    (3, Self::banner),
                    (3, Self::carousel),
                    (1, Self::tiles),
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
        let sections: [(usize, Section<Self>); 21] = [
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
            (1, Self::banner),
            (1, Self::tiles),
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
}
