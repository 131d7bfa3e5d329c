//! What is around and over every page: the bars, the keyboard and the phone's own screens.

use screen::{Class, Point, Size};

use super::{App, dialogs};
use crate::action::{Action, Cover, Field, Page};
use crate::canvas::{Canvas, Style};
use crate::glyphs::icon;
use crate::shapes::{Area, square};
use crate::{Fault, Key};

pub(super) const NAME: &str = "Fernway";
const STATUS_BAR: f32 = 26.0;
const TITLE_BAR: f32 = 56.0;
const TAB_BAR: f32 = 64.0;
const TABS: [(Page, char); 3] =
    [(Page::Shop, icon::STORE), (Page::Cart, icon::CART), (Page::Account, icon::PERSON)];

pub(crate) struct Laid {
    pub canvas: Canvas,
    pub scroll: f32,
    pub furthest_scroll: f32,
}

impl Page {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Welcome | Self::Thanks => NAME,
            Self::SignIn => "Welcome back",
            Self::Shop => "Shop",
            Self::Search => "Search",
            Self::Plant(_) => "Details",
            Self::Cart => "Cart",
            Self::Delivery => "Delivery",
            Self::Payment => "Payment",
            Self::Account => "Account",
            Self::Orders => "Orders",
            Self::Settings => "Settings",
            Self::Notifications => "Notifications",
            Self::Help => "Help",
        }
    }

    fn is_tab(self) -> bool {
        TABS.iter().any(|(tab, _)| *tab == self)
    }
}

impl App {
    pub(crate) fn lay_out(&self, size: Size) -> Laid {
        // A page can get shorter while it is scrolled, as when the keyboard closes.
        let mut laid = self.lay_out_at(size, self.history[self.history.len() - 1].1);
        if laid.scroll > laid.furthest_scroll {
            laid = self.lay_out_at(size, laid.furthest_scroll);
        }
        match self.cover {
            Some(Cover::SignOutDialog) => dialogs::sign_out(&mut laid.canvas),
            Some(Cover::Offer) => dialogs::offer(&mut laid.canvas),
            Some(cover) => laid.canvas = self.outside(size, cover),
            None => {}
        }
        laid
    }

    fn lay_out_at(&self, size: Size, scroll: f32) -> Laid {
        let (mut canvas, page) = (Canvas::new(size, self.theme().palette()), self.page());
        let (ui, top) = (&mut canvas, STATUS_BAR + TITLE_BAR);
        if ui.palette.is_game {
            ui.backdrop();
        }
        let bottom = match self.focus {
            Some(_) => ui.keyboard_area().y0,
            None => ui.whole.y1 - if page.is_tab() { TAB_BAR } else { 0.0 },
        };
        (ui.visible, ui.y) = (Area::new(0.0, top, ui.whole.x1, bottom), top - scroll);
        match page {
            Page::Welcome => self.welcome(ui),
            Page::SignIn => self.sign_in(ui),
            Page::Shop => self.shop(ui),
            Page::Search => self.search(ui),
            Page::Plant(number) => self.plant(ui, number),
            Page::Cart => self.cart(ui),
            Page::Delivery => self.delivery(ui),
            Page::Payment => self.payment(ui),
            Page::Thanks => self.thanks(ui),
            Page::Account => self.account(ui),
            Page::Orders => self.orders(ui),
            Page::Settings => self.settings(ui),
            Page::Notifications if self.has(Fault::BlankPage) => {}
            Page::Notifications => self.notifications(ui),
            Page::Help => self.help(ui),
        }
        let furthest_scroll = (ui.y + scroll + 20.0 - bottom).max(0.0);
        ui.visible = ui.whole;
        self.title_bar(ui);
        status_bar(ui);
        if self.focus.is_some() {
            ui.keyboard(self.keys);
        } else if page.is_tab() {
            self.tab_bar(ui);
        }
        Laid { canvas, scroll, furthest_scroll }
    }

    fn title_bar(&self, ui: &mut Canvas) {
        let (y, nested) = (STATUS_BAR + TITLE_BAR / 2.0, self.history.len() > 1);
        ui.fill(Area::new(0.0, 0.0, ui.whole.x1, STATUS_BAR + TITLE_BAR), 0.0, ui.palette.raised);
        ui.text(
            self.page().title(),
            if nested { 64.0 } else { 20.0 },
            y,
            Style::new(20.0, ui.palette.ink).medium(),
        );
        if nested {
            ui.icon_button(icon::BACK, "Back", 30.0, y, Action::Press(Key::Back));
        }
        if self.page() == Page::Shop {
            ui.icon_button(icon::SEARCH, "Search", ui.whole.x1 - 30.0, y, Action::Open(Page::Search));
        }
    }

    fn tab_bar(&self, ui: &mut Canvas) {
        let bar = Area::new(0.0, ui.whole.y1 - TAB_BAR, ui.whole.x1, ui.whole.y1);
        ui.fill(bar, 0.0, ui.palette.raised);
        for (index, (page, glyph)) in TABS.into_iter().enumerate() {
            let (width, count) = (bar.width() / TABS.len() as f32, self.cart.values().sum::<u32>());
            let x = (index as f32 + 0.5) * width;
            let colour = if page == self.page() { ui.palette.accent } else { ui.palette.muted };
            let name =
                if page == Page::Cart && count > 0 { format!("Cart ({count})") } else { page.title().into() };
            ui.icon(glyph, page.title(), square(x, bar.y0 + 22.0, 24.0), colour);
            ui.text(&name, x, bar.y0 + 46.0, Style::new(12.0, colour).medium().centred());
            ui.on_tap(Area::around(Point::new(x, bar.centre().y), width, TAB_BAR), Action::Switch(page));
        }
    }

    /// The phone's launcher, or its list of recent apps. Either leads back into the app.
    fn outside(&self, size: Size, cover: Cover) -> Canvas {
        let mut canvas = Canvas::new(size, self.theme().palette());
        let ui = &mut canvas;
        let centre = ui.whole.centre();
        ui.fill(ui.whole, 0.0, ui.palette.raised);
        status_bar(ui);
        let (heading, size) = if cover == Cover::Recents { ("Recent apps", 22.0) } else { ("9:30", 64.0) };
        ui.text(heading, centre.x, 0.22 * ui.whole.y1, Style::new(size, ui.palette.ink).centred());
        let tile = square(centre.x, centre.y, 64.0);
        ui.fill(tile, 16.0, ui.palette.accent);
        ui.glyph(icon::LEAF, tile.grown(-12.0), ui.palette.on_accent);
        ui.label(Class::ICON, tile, NAME);
        ui.text(NAME, centre.x, tile.y1 + 18.0, ui.caption().centred());
        ui.on_tap(tile.grown(30.0), Action::Cover(None));
        canvas
    }

    pub(super) fn field(&self, ui: &mut Canvas, field: Field, name: &str) {
        let entry = self.entry(field);
        let shown = if field == Field::Password { "•".repeat(entry.chars().count()) } else { entry.into() };
        ui.field(name, &shown, self.focus == Some(field), Action::Focus(field));
    }

    pub(super) fn radio_group(&self, ui: &mut Canvas, group: &'static str, options: &[&str]) {
        ui.heading(group);
        for (index, option) in options.iter().enumerate() {
            ui.radio_button(option, self.choice(group) == index, Action::Choose(group, index));
        }
    }

    pub(super) fn check_box(&self, ui: &mut Canvas, name: &'static str) {
        ui.check_box(name, self.on.contains(name), Action::Toggle(name));
    }

    /// A form's button, under what was wrong at the last try.
    pub(super) fn submit_button(&self, ui: &mut Canvas, text: &str) {
        ui.gap(8.0);
        if let Some(complaint) = self.complaint {
            ui.paragraph(complaint, Style::new(14.0, ui.palette.alert));
        }
        ui.wide_button(text, true, Action::Submit);
    }
}

/// Its contents have no labels, as in the data that the detector learns from.
pub(crate) fn status_bar(ui: &mut Canvas) {
    let y = STATUS_BAR / 2.0 + 2.0;
    ui.write("9:30", 20.0, y, Style::new(13.0, ui.palette.ink).medium());
    ui.glyph(icon::WIFI, square(ui.whole.x1 - 44.0, y, 15.0), ui.palette.ink);
    ui.glyph(icon::BATTERY, square(ui.whole.x1 - 25.0, y, 15.0), ui.palette.ink);
}
