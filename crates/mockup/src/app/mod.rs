//! The demo app's state, and how each action changes it.

mod account;
mod catalogue;
mod chrome;
mod dialogs;
mod keys;
mod order;
mod process;
mod shop;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use crate::action::{Action, Cover, Field, Keys, Page};
use crate::{Event, Fault, Key, Theme};

pub(crate) use chrome::{Laid, status_bar};

const MAX_ENTRY_CHARS: usize = 200;
const MAX_QUANTITY: u32 = 99;

#[derive(Default)]
pub(crate) struct App {
    /// The pages gone through, each with how far it is scrolled. Never empty.
    history: Vec<(Page, f32)>,
    cover: Option<Cover>,
    focus: Option<Field>,
    keys: Keys,
    entries: BTreeMap<Field, String>,
    complaint: Option<&'static str>,
    /// The switches, check boxes and hearts that are on.
    on: BTreeSet<&'static str>,
    chosen: BTreeMap<&'static str, usize>,
    cart: BTreeMap<usize, u32>,
    /// Each order's number of plants and price in cents.
    orders: Vec<(u32, u32)>,
    first_theme: Theme,
    fault: Option<Fault>,
    offered: bool,
    frozen: bool,
    stopped: bool,
    pub events: Vec<Event>,
}

impl App {
    pub(crate) fn new(theme: Theme, fault: Option<Fault>) -> Self {
        let mut on = BTreeSet::from(account::ON_AT_FIRST);
        on.extend((theme == Theme::Dark).then_some(account::DARK_THEME));
        Self { history: vec![(Page::Welcome, 0.0)], on, first_theme: theme, fault, ..Self::default() }
    }

    pub(crate) fn apply(&mut self, action: Action) {
        // The system's keys and screens work even when the app is frozen.
        if self.frozen
            && !matches!(
                action,
                Action::Press(Key::Home | Key::Recents)
                    | Action::Cover(None | Some(Cover::Launcher | Cover::Recents))
            )
        {
            return;
        }
        match action {
            Action::Open(Page::Help) if self.has(Fault::DeadLink) => {}
            Action::Open(Page::Orders) if self.has(Fault::WrongLink) => self.open(Page::Help),
            Action::Open(page) => self.open(page),
            Action::Switch(page) => {
                self.history.clear();
                self.open(page);
            }
            Action::Cover(cover) => {
                (self.cover, self.focus) = (cover, None);
                if cover.is_none() && take(&mut self.stopped) {
                    self.events.push(Event::Started);
                }
            }
            Action::Focus(field) => (self.focus, self.keys) = (Some(field), Keys::Small),
            Action::ShowKeys(keys) => self.keys = keys,
            Action::Type(letter) => {
                self.edit(|entry| entry.extend((entry.len() < MAX_ENTRY_CHARS).then_some(letter)));
                if self.keys == Keys::Capitals {
                    self.keys = Keys::Small;
                }
            }
            Action::ClearField => self.edit(String::clear),
            Action::Press(key) => self.press(key),
            Action::Submit => self.submit(),
            Action::SignOut => {
                let first_theme = self.first_theme;
                let offered = self.offered;
                let events = take(&mut self.events);
                *self = Self { first_theme, offered, events, ..Self::new(self.theme(), self.fault) };
            }
            Action::Toggle(name) if self.has(Fault::DeadSwitch) && account::SWITCHES.contains(&name) => {}
            Action::Toggle(name) => self.on = &self.on ^ &BTreeSet::from([name]),
            Action::Choose(group, option) => drop(self.chosen.insert(group, option)),
            Action::Change { plant, by } => {
                let count = self.cart.entry(plant).or_default();
                *count = count.saturating_add_signed(by).min(MAX_QUANTITY);
                self.cart.retain(|_, count| *count > 0);
            }
            Action::Use(_) => {}
        }
    }

    pub(crate) fn scroll_to(&mut self, offset: f32) {
        if let (None, false, Some((_, scroll))) = (self.cover, self.frozen, self.history.last_mut()) {
            *scroll = offset;
        }
    }

    fn open(&mut self, page: Page) {
        self.history.push((page, 0.0));
        self.cover = None;
        (self.focus, self.complaint) = ((page == Page::Search).then_some(Field::Search), None);
        self.events.push(Event::Opened(page.title()));
        if page == Page::Shop && self.has(Fault::PopUp) && !self.offered {
            (self.cover, self.offered) = (Some(Cover::Offer), true);
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        if let Some(field) = self.focus {
            change(self.entries.entry(field).or_default());
        }
    }

    /// What is shown, apart from its contents.
    pub(crate) fn scene(&self) -> (Page, Option<Cover>) {
        (self.page(), self.cover)
    }

    pub(crate) fn has_keyboard(&self) -> bool {
        self.focus.is_some()
    }

    fn page(&self) -> Page {
        self.history[self.history.len() - 1].0
    }

    fn entry(&self, field: Field) -> &str {
        self.entries.get(&field).map_or("", String::as_str)
    }

    fn choice(&self, group: &str) -> usize {
        self.chosen.get(group).copied().unwrap_or_default()
    }

    fn theme(&self) -> Theme {
        match self.first_theme {
            Theme::Game => Theme::Game,
            _ if self.on.contains(account::DARK_THEME) => Theme::Dark,
            _ => Theme::Light,
        }
    }
}
