//! The app as the system sees it: started, stopped, sent a link, crashed.

use std::mem::take;

use super::App;
use crate::action::{Action, Cover, Page};
use crate::{Event, Fault};

const LINKS: [(&str, Page); 3] =
    [("fernway://shop", Page::Shop), ("fernway://cart", Page::Cart), ("fernway://settings", Page::Settings)];

impl App {
    pub(crate) fn stop(&mut self) {
        self.events.push(Event::Stopped);
        self.die();
    }

    pub(crate) fn launch(&mut self) {
        self.stop();
        self.apply(Action::Cover(None));
    }

    pub(crate) fn clear_data(&mut self) {
        self.stop();
        self.orders.clear();
        self.events.push(Event::DataCleared);
    }

    pub(crate) fn open_link(&mut self, url: &str) -> bool {
        let Some(&(_, page)) = LINKS.iter().find(|(link, _)| *link == url) else { return false };
        self.apply(Action::Cover(None));
        self.apply(Action::Switch(page));
        true
    }

    pub(crate) fn is_in_front(&self) -> bool {
        !matches!(self.cover, Some(Cover::Launcher | Cover::Recents))
    }

    pub(super) fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    pub(super) fn crash(&mut self) {
        let (exception, message) = ("java.lang.IllegalStateException", "The order has no number");
        self.events.push(Event::Crashed { exception, message });
        self.die();
    }

    pub(super) fn freeze(&mut self) {
        self.frozen = true;
        self.events.push(Event::NotResponding);
    }

    /// The orders are all that the app has written to storage.
    fn die(&mut self) {
        *self = Self {
            cover: Some(Cover::Launcher),
            stopped: true,
            orders: take(&mut self.orders),
            events: take(&mut self.events),
            ..Self::new(self.first_theme, self.fault)
        };
    }
}
