//! Buying: from the cart to the list of orders.

use super::App;
use super::catalogue::{PLANTS, price};
use super::shop::plant_row;
use crate::Fault;
use crate::action::{Action, Field, Page};
use crate::canvas::{Canvas, Style};
use crate::glyphs::icon;
use crate::shapes::square;

pub(super) const TERMS: &str = "I accept the terms";
const SPEED: &str = "Speed";
const POSTAGE_CENTS: [u32; 2] = [0, 600];

impl App {
    fn subtotal(&self) -> u32 {
        self.cart.iter().map(|(&plant, count)| PLANTS[plant].cents * count).sum()
    }

    pub(super) fn total(&self) -> u32 {
        self.subtotal() + POSTAGE_CENTS[self.choice(SPEED)]
    }

    pub(super) fn cart(&self, ui: &mut Canvas) {
        if self.cart.is_empty() {
            return notice(ui, icon::CART, "Your cart is empty", "Plants that you add will wait here.");
        }
        for (&plant, count) in &self.cart {
            let row = plant_row(ui, plant);
            let y = row.centre().y;
            ui.icon_button(icon::REMOVE, "Fewer", row.x1 - 84.0, y, Action::Change { plant, by: -1 });
            ui.text(&count.to_string(), row.x1 - 48.0, y, ui.body().centred());
            ui.icon_button(icon::ADD, "More", row.x1 - 12.0, y, Action::Change { plant, by: 1 });
        }
        ui.gap(14.0);
        ui.pair("Subtotal", &price(self.subtotal()), ui.body().medium());
        if !self.has(Fault::MissingButton) {
            ui.wide_button("Check out", true, Action::Open(Page::Delivery));
        }
    }

    pub(super) fn delivery(&self, ui: &mut Canvas) {
        self.field(ui, Field::Street, "Street");
        self.field(ui, Field::Town, "Town");
        self.radio_group(ui, SPEED, &["Standard, free", &format!("Next day, {}", price(POSTAGE_CENTS[1]))]);
        ui.divider();
        self.check_box(ui, "Wrap as a gift");
        self.submit_button(ui, "Continue");
    }

    pub(super) fn payment(&self, ui: &mut Canvas) {
        self.radio_group(ui, "Pay with", &["Card", "Bank transfer", "Cash on delivery"]);
        ui.heading("Summary");
        ui.pair("Plants", &price(self.subtotal()), ui.caption());
        ui.pair("Postage", &price(self.total() - self.subtotal()), ui.caption());
        let error = if self.has(Fault::WrongTotal) { 500 } else { 0 };
        ui.pair("Total", &price(self.total() + error), ui.body().medium());
        ui.gap(10.0);
        self.check_box(ui, TERMS);
        self.submit_button(ui, "Place order");
    }

    pub(super) fn thanks(&self, ui: &mut Canvas) {
        notice(ui, icon::DONE, "Thank you", &format!("Order {} is on its way.", self.orders.len()));
    }

    pub(super) fn orders(&self, ui: &mut Canvas) {
        if self.orders.is_empty() {
            return notice(ui, icon::RECEIPT, "No orders yet", "What you order will be listed here.");
        }
        for (index, &(plants, cents)) in self.orders.iter().enumerate().rev() {
            ui.gap(10.0);
            ui.pair(&format!("Order {}", index + 1), &price(cents), ui.body().medium());
            ui.pair(&format!("Plants: {plants}"), "On its way", ui.caption());
            ui.divider();
        }
    }
}

/// A page that says one thing and leads back to the shop.
fn notice(ui: &mut Canvas, glyph: char, title: &str, detail: &str) {
    ui.gap(0.16 * ui.visible.height());
    let centre = ui.row(100.0).centre();
    ui.icon(glyph, title, square(centre.x, centre.y, 72.0), ui.palette.accent);
    ui.paragraph(title, Style::new(22.0, ui.palette.ink).medium().centred());
    ui.gap(10.0);
    ui.paragraph(detail, ui.caption().centred());
    ui.gap(16.0);
    ui.wide_button("Browse plants", true, Action::Switch(Page::Shop));
}
