//! Signing in, and the pages of one's own account.

use super::App;
use super::chrome::NAME;
use crate::action::{Action, Cover, Field, Page};
use crate::canvas::{Canvas, Style};
use crate::glyphs::icon;

pub(super) const DARK_THEME: &str = "Dark theme";
pub(super) const ON_AT_FIRST: [&str; 2] = ["Watering reminders", "Order updates"];
pub(super) const SWITCHES: [&str; 3] = [DARK_THEME, ON_AT_FIRST[0], "Save data"];

impl App {
    pub(super) fn welcome(&self, ui: &mut Canvas) {
        ui.gap(24.0);
        let picture = ui.row(0.46 * ui.visible.height());
        ui.plant(3, NAME, picture);
        ui.gap(26.0);
        ui.paragraph("Plants for every room", Style::new(27.0, ui.palette.ink).medium().centred());
        ui.gap(10.0);
        ui.paragraph(
            "Picked by hand and at your door in two days, with all you need to keep them well.",
            ui.caption().centred(),
        );
        ui.gap(22.0);
        ui.wide_button("Sign in", true, Action::Open(Page::SignIn));
        ui.wide_button("Browse as a guest", false, Action::Switch(Page::Shop));
    }

    pub(super) fn sign_in(&self, ui: &mut Canvas) {
        self.field(ui, Field::Email, "Email");
        self.field(ui, Field::Password, "Password");
        ui.gap(8.0);
        self.check_box(ui, "Remember me");
        self.submit_button(ui, "Sign in");
        ui.gap(22.0);
        ui.paragraph("Any address and password will do.", ui.caption().centred());
    }

    pub(super) fn account(&self, ui: &mut Canvas) {
        let email = self.entry(Field::Email);
        ui.gap(24.0);
        ui.paragraph(
            if email.is_empty() { "Guest" } else { email },
            Style::new(22.0, ui.palette.ink).medium(),
        );
        ui.gap(6.0);
        ui.paragraph(&format!("Orders placed: {}", self.orders.len()), ui.caption());
        ui.gap(20.0);
        ui.divider();
        ui.link(icon::RECEIPT, "Orders", Action::Open(Page::Orders));
        ui.link(icon::BELL, "Notifications", Action::Open(Page::Notifications));
        ui.link(icon::SETTINGS, "Settings", Action::Open(Page::Settings));
        ui.link(icon::HELP, "Help", Action::Open(Page::Help));
        ui.link(icon::SIGN_OUT, "Sign out", Action::Cover(Some(Cover::SignOutDialog)));
    }

    pub(super) fn settings(&self, ui: &mut Canvas) {
        ui.heading("General");
        for name in SWITCHES {
            ui.switch(name, self.on.contains(name), Action::Toggle(name));
        }
        ui.divider();
        self.radio_group(ui, "Units", &["Centimetres", "Inches"]);
        ui.divider();
        ui.heading("Privacy");
        self.check_box(ui, "Share usage data");
        self.check_box(ui, "Keep search history");
    }

    pub(super) fn notifications(&self, ui: &mut Canvas) {
        ui.heading("Tell me about");
        for name in [ON_AT_FIRST[1], "New plants", "Offers", "Care tips"] {
            self.check_box(ui, name);
        }
        ui.divider();
        self.radio_group(ui, "How often", &["At once", "Daily", "Weekly"]);
    }

    pub(super) fn help(&self, ui: &mut Canvas) {
        let answers = [
            (
                "Is this a real shop?",
                "No. It is a demo to try tests on: nothing is sent, and nothing is charged.",
            ),
            (
                "When will my plants come?",
                "Standard delivery takes two days. Next day orders leave the same evening.",
            ),
            ("What if a plant is damaged?", "Tell us within thirty days and we will send another."),
        ];
        for (question, answer) in answers {
            ui.gap(24.0);
            ui.paragraph(question, ui.body().medium());
            ui.gap(8.0);
            ui.paragraph(answer, ui.caption());
        }
    }
}
