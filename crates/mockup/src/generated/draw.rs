//! The pages of a generated app, in the demo app's widgets.

use screen::Point;

use super::GeneratedApp;
use super::plan::{Control, Kind, Page, Shape, phrase};
use crate::Theme;
use crate::action::{Action, Keys};
use crate::app::{Laid, status_bar};
use crate::canvas::{Canvas, Style};
use crate::glyphs::icon;
use crate::shapes::{Area, square};

const TOP: f32 = 82.0;
const TAB_BAR: f32 = 64.0;
const ROWS: usize = 12;
const ICONS: [char; 8] = [
    icon::BELL,
    icon::HEART,
    icon::HELP,
    icon::PERSON,
    icon::RECEIPT,
    icon::SETTINGS,
    icon::STORE,
    icon::SUN,
];

impl Page {
    fn each(&self, shape: Shape) -> impl Iterator<Item = (Action, &Control)> {
        let all = self.controls.iter().enumerate().filter(move |(_, control)| control.kind == shape);
        all.map(|(number, control)| (Action::Use(number), control))
    }
}

fn glyph(control: &Control) -> char {
    ICONS[control.label.bytes().map(usize::from).sum::<usize>() % ICONS.len()]
}

impl GeneratedApp {
    pub(super) fn laid(&self) -> Laid {
        let mut palette = if self.plan.is_dark { Theme::Dark } else { Theme::Light }.palette();
        palette.accent = if self.plan.is_dark { self.plan.accent | 0x909090 } else { self.plan.accent };
        let mut laid = Laid { canvas: Canvas::new(self.size, palette), scroll: 0.0, furthest_scroll: 0.0 };
        let is_whole = |(page, _): &(usize, f32)| self.plan.pages[*page].kind != Kind::Dialog;
        if let Some(&(page, scroll)) = self.history.iter().rfind(|visit| is_whole(visit)) {
            (laid.scroll, laid.furthest_scroll) = (scroll, self.draw_page(&mut laid.canvas, page, scroll));
        }
        status_bar(&mut laid.canvas);
        if let Some((page, _)) = self.history.last().filter(|visit| !is_whole(visit)) {
            dialog(&mut laid.canvas, &self.plan.pages[*page]);
            laid.furthest_scroll = 0.0;
        }
        laid
    }

    /// Gives how far it scrolls.
    fn draw_page(&self, ui: &mut Canvas, number: usize, scroll: f32) -> f32 {
        let page = &self.plan.pages[number];
        let tabs = Vec::from_iter(page.each(Shape::Tab));
        let bottom = match self.focus {
            Some(_) => ui.keyboard_area().y0,
            None => ui.whole.y1 - if tabs.is_empty() { 0.0 } else { TAB_BAR },
        };
        (ui.visible, ui.y) = (Area::new(0.0, TOP, ui.whole.x1, bottom), TOP - scroll);
        self.introduction(ui, page);
        for (index, control) in page.controls.iter().enumerate() {
            self.control(ui, (number, index), control);
        }
        let furthest = (ui.y + scroll + 20.0 - bottom).max(0.0);
        ui.visible = ui.whole;
        self.title_bar(ui, page);
        if self.focus.is_some() {
            ui.keyboard(Keys::Small);
            return furthest;
        }
        ui.fill(Area::new(0.0, bottom, ui.whole.x1, ui.whole.y1), 0.0, ui.palette.raised);
        for (index, (action, tab)) in tabs.iter().enumerate() {
            let width = ui.whole.x1 / tabs.len() as f32;
            let (x, colour) = (
                (index as f32 + 0.5) * width,
                if tab.to == Some(number) { ui.palette.accent } else { ui.palette.muted },
            );
            ui.icon(glyph(tab), &tab.label, square(x, bottom + 22.0, 24.0), colour);
            ui.text(&tab.label, x, bottom + 46.0, Style::new(12.0, colour).medium().centred());
            ui.on_tap(Area::around(Point::new(x, bottom + TAB_BAR / 2.0), width, TAB_BAR), *action);
        }
        furthest
    }

    fn title_bar(&self, ui: &mut Canvas, page: &Page) {
        let (y, style) = (TOP - 28.0, Style::new(20.0, ui.palette.ink).medium());
        ui.fill(Area::new(0.0, 0.0, ui.whole.x1, TOP), 0.0, ui.palette.raised);
        match self.plan.centres_titles {
            true => ui.text(&page.title, ui.whole.centre().x, y, style.centred()),
            false => ui.text(&page.title, if page.is_nested() { 64.0 } else { 20.0 }, y, style),
        }
        page.each(Shape::Up).for_each(|(action, _)| ui.icon_button(icon::BACK, "Back", 30.0, y, action));
        for (index, (action, control)) in page.each(Shape::Icon).enumerate() {
            ui.icon_button(
                glyph(control),
                &control.label,
                ui.whole.x1 - 30.0 - 48.0 * index as f32,
                y,
                action,
            );
        }
    }

    fn introduction(&self, ui: &mut Canvas, page: &Page) {
        ui.gap(18.0);
        match page.kind {
            Kind::Item => {
                let picture = ui.row(200.0);
                ui.plant(self.item, "", picture);
                ui.gap(14.0);
                ui.paragraph(&phrase(self.item + self.time), Style::new(24.0, ui.palette.ink).medium());
                ui.paragraph(&page.prose, ui.caption());
            }
            Kind::Article => {
                for (index, sentence) in page.prose.split_inclusive(". ").enumerate() {
                    ui.paragraph(sentence, ui.body());
                    ui.gap(14.0);
                    let picture = ui.row(150.0);
                    ui.plant(index, "", picture);
                    ui.gap(14.0);
                }
            }
            Kind::Menu => ui
                .paragraph(&format!("Updated at {}:{:02}", 9 + self.time / 60, self.time % 60), ui.caption()),
            Kind::Form | Kind::Options => ui.paragraph(&page.prose, ui.caption()),
            Kind::Feed | Kind::Dialog => {}
        }
        ui.gap(12.0);
    }

    fn control(&self, ui: &mut Canvas, key: (usize, usize), control: &Control) {
        let action = Action::Use(key.1);
        let label = control.label.as_str();
        let on = self.on.contains(&key);
        match control.kind {
            Shape::Row => ui.link(glyph(control), label, action),
            Shape::Button => ui.wide_button(label, key.1 % 2 == 1, action),
            Shape::Switch => ui.switch(label, on, action),
            Shape::CheckBox => ui.check_box(label, on, action),
            Shape::Field => ui.field(
                label,
                self.entries.get(&key).map_or("", String::as_str),
                self.focus == Some(key.1),
                action,
            ),
            Shape::Link => {
                let row = ui.row(56.0);
                ui.text(
                    label,
                    row.centre().x,
                    row.centre().y,
                    Style::new(16.0, ui.palette.accent).medium().centred(),
                );
                ui.on_tap(row, action);
            }
            Shape::Submit => {
                if self.complains {
                    ui.gap(8.0);
                    ui.paragraph("Fill in every field.", Style::new(14.0, ui.palette.alert));
                }
                ui.wide_button(label, true, action);
            }
            Shape::List => {
                // A new item comes in now and then.
                for item in (0..ROWS).map(|row| 23 * key.0 + ROWS + self.time / 8 - row) {
                    let row = ui.row(84.0);
                    let y = row.centre().y;
                    ui.on_tap(row, action);
                    ui.plant(item, "", square(row.x0 + 32.0, y, 64.0));
                    ui.text(&phrase(item), row.x0 + 80.0, y - 12.0, ui.body().medium());
                    ui.text(&format!("{} likes", 3 + item * 17 % 90), row.x0 + 80.0, y + 13.0, ui.caption());
                    ui.divider();
                }
            }
            Shape::Icon | Shape::Cancel | Shape::Tab | Shape::Up => {}
        }
    }
}

fn dialog(ui: &mut Canvas, page: &Page) {
    // A tap beside the card is lost.
    ui.dim(Action::Submit);
    let card = Area::around(ui.whole.centre(), 320.0, 176.0);
    ui.fill(card, 18.0, ui.palette.raised);
    ui.text(&page.title, card.x0 + 24.0, card.y0 + 38.0, Style::new(21.0, ui.palette.ink).medium());
    ui.text(&page.prose, card.x0 + 24.0, card.y0 + 76.0, Style::new(13.0, ui.palette.muted));
    for (index, control) in page.controls.iter().enumerate() {
        let left = card.x0 + 24.0 + 148.0 * index as f32;
        ui.button(
            &control.label,
            Area::new(left, card.y1 - 64.0, left + 124.0, card.y1 - 22.0),
            index > 0,
            Action::Use(index),
        );
    }
}
