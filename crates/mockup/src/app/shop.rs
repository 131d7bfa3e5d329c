//! Browsing: the list, the search and a plant's own page.

use super::App;
use super::catalogue::{PLANTS, Plant, price};
use crate::action::{Action, Field, Page};
use crate::canvas::{Canvas, Style};
use crate::glyphs::icon;
use crate::shapes::{Area, square};

const LIGHT: &str = "Light";

impl App {
    pub(super) fn shop(&self, ui: &mut Canvas) {
        let row = ui.row(46.0);
        for (index, name) in ["All", "Sun", "Shade"].into_iter().enumerate() {
            let (width, chosen) = (row.width() / 3.0, self.choice(LIGHT) == index);
            let tab =
                Area::new(row.x0 + index as f32 * width, row.y0, row.x0 + (index + 1) as f32 * width, row.y1);
            let colour = if chosen { ui.palette.accent } else { ui.palette.muted };
            ui.text(name, tab.centre().x, tab.centre().y, Style::new(15.0, colour).medium().centred());
            if chosen {
                ui.fill(Area::new(tab.x0, tab.y1 - 3.0, tab.x1, tab.y1), 1.5, colour);
            }
            ui.on_tap(tab, Action::Choose(LIGHT, index));
        }
        ui.divider();
        self.list(ui, |plant| [true, plant.sunny, !plant.sunny][self.choice(LIGHT)]);
    }

    pub(super) fn search(&self, ui: &mut Canvas) {
        self.field(ui, Field::Search, "Name of a plant");
        ui.gap(8.0);
        let query = self.entry(Field::Search).trim().to_lowercase();
        let matches = |plant: &Plant| plant.name.to_lowercase().contains(&query);
        if PLANTS.iter().any(matches) {
            self.list(ui, matches);
        } else {
            ui.gap(40.0);
            ui.paragraph("No plant has that name", ui.caption().centred());
        }
    }

    fn list(&self, ui: &mut Canvas, shown: impl Fn(&Plant) -> bool) {
        for (number, _) in PLANTS.iter().enumerate().filter(|(_, plant)| shown(plant)) {
            let row = plant_row(ui, number);
            let button = Area::new(row.x1 - 72.0, row.centre().y - 18.0, row.x1, row.centre().y + 18.0);
            let added = self.cart.contains_key(&number);
            ui.button(
                if added { "Added" } else { "Add" },
                button,
                !added,
                Action::Change { plant: number, by: 1 },
            );
        }
    }

    pub(super) fn plant(&self, ui: &mut Canvas, number: usize) {
        let Plant { name, cents, sunny } = PLANTS[number];
        ui.gap(16.0);
        let picture = ui.row(250.0);
        ui.plant(number, name, picture);
        let row = ui.row(60.0);
        ui.text(name, row.x0, row.centre().y + 4.0, Style::new(26.0, ui.palette.ink).medium());
        let heart = if self.on.contains(name) { icon::HEART } else { icon::HEART_OUTLINE };
        ui.icon_button(heart, "Favourite", row.x1 - 14.0, row.centre().y + 4.0, Action::Toggle(name));
        ui.paragraph(&price(cents), Style::new(20.0, ui.palette.accent).medium());
        ui.gap(10.0);
        ui.paragraph(
            "Grown slowly in peat-free soil, and sent in its own clay pot with a card on its care.",
            ui.caption(),
        );
        ui.gap(8.0);
        let care = if sunny {
            ["A bright window", "Water every two weeks"]
        } else {
            ["Out of direct sun", "Water once a week"]
        };
        for (glyph, advice) in [icon::SUN, icon::WATER].into_iter().zip(care) {
            let row = ui.row(42.0);
            ui.icon(glyph, advice, square(row.x0 + 12.0, row.centre().y, 24.0), ui.palette.muted);
            ui.text(advice, row.x0 + 40.0, row.centre().y, ui.body());
        }
        ui.wide_button("Add to cart", true, Action::Change { plant: number, by: 1 });
        if let Some(count) = self.cart.get(&number) {
            ui.wide_button(&format!("View cart ({count})"), false, Action::Switch(Page::Cart));
        }
    }
}

/// A plant's picture, name and price, with room on the right.
pub(super) fn plant_row(ui: &mut Canvas, number: usize) -> Area {
    let (plant, row) = (&PLANTS[number], ui.row(96.0));
    let y = row.centre().y;
    ui.on_tap(row, Action::Open(Page::Plant(number)));
    ui.plant(number, plant.name, square(row.x0 + 37.0, y, 74.0));
    ui.text(plant.name, row.x0 + 90.0, y - 13.0, ui.body().medium());
    ui.text(&price(plant.cents), row.x0 + 90.0, y + 14.0, ui.caption());
    ui.divider();
    row
}
