//! The demo app's state, and how each action changes it.

mod account;
mod catalogue;
mod chrome;
mod order;
mod shop;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use chrome::Laid;

use crate::keyboard::Keys;
use crate::{Key, Theme};

const LONGEST_ENTRY: usize = 200;
const MOST_OF_ONE_PLANT: u32 = 99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Welcome,
    SignIn,
    Shop,
    Search,
    Plant(usize),
    Cart,
    Delivery,
    Payment,
    Thanks,
    Account,
    Orders,
    Settings,
    Notifications,
    Help,
}

/// What is in front of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cover {
    SignOutDialog,
    Launcher,
    Recents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Email,
    Password,
    Search,
    Street,
    Town,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Open(Page),
    /// Opens a page with nothing to go back to.
    Switch(Page),
    Cover(Option<Cover>),
    Focus(Field),
    ShowKeys(Keys),
    Type(char),
    Press(Key),
    Submit,
    SignOut,
    Toggle(&'static str),
    /// Picks an option of a group.
    Choose(&'static str, usize),
    Change {
        plant: usize,
        by: i32,
    },
}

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
}

impl App {
    pub(crate) fn new(theme: Theme) -> Self {
        let mut on = BTreeSet::from(account::ON_AT_FIRST);
        on.extend((theme == Theme::Dark).then_some(account::DARK_THEME));
        Self { history: vec![(Page::Welcome, 0.0)], on, ..Self::default() }
    }

    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Open(page) => self.open(page),
            Action::Switch(page) => {
                self.history.clear();
                self.open(page);
            }
            Action::Cover(cover) => (self.cover, self.focus) = (cover, None),
            Action::Focus(field) => (self.focus, self.keys) = (Some(field), Keys::Small),
            Action::ShowKeys(keys) => self.keys = keys,
            Action::Type(letter) => {
                self.edit(|entry| entry.extend((entry.len() < LONGEST_ENTRY).then_some(letter)));
                if self.keys == Keys::Capitals {
                    self.keys = Keys::Small;
                }
            }
            Action::Press(key) => self.press(key),
            Action::Submit => self.submit(),
            Action::SignOut => *self = Self::new(self.theme()),
            Action::Toggle(name) => self.on = &self.on ^ &BTreeSet::from([name]),
            Action::Choose(group, option) => drop(self.chosen.insert(group, option)),
            Action::Change { plant, by } => {
                let count = self.cart.entry(plant).or_default();
                *count = count.saturating_add_signed(by).min(MOST_OF_ONE_PLANT);
                self.cart.retain(|_, count| *count > 0);
            }
        }
    }

    pub(crate) fn scroll_to(&mut self, offset: f32) {
        if let (None, Some((_, scroll))) = (self.cover, self.history.last_mut()) {
            *scroll = offset;
        }
    }

    fn open(&mut self, page: Page) {
        self.history.push((page, 0.0));
        (self.focus, self.complaint) = ((page == Page::Search).then_some(Field::Search), None);
    }

    fn press(&mut self, key: Key) {
        let next_field = match self.focus {
            Some(Field::Email) => Some(Field::Password),
            Some(Field::Street) => Some(Field::Town),
            _ => None,
        };
        match key {
            Key::Home => self.apply(Action::Cover(Some(Cover::Launcher))),
            Key::Recents => self.apply(Action::Cover(Some(Cover::Recents))),
            Key::Backspace => self.edit(|entry| _ = entry.pop()),
            Key::Enter if self.focus.is_some() && next_field.is_none() => self.submit(),
            Key::Enter | Key::Tab => self.focus = next_field,
            Key::Back if self.focus.is_some() => self.focus = None,
            Key::Back if self.cover.is_some() => {
                self.cover = self.cover.filter(|&cover| cover == Cover::Launcher)
            }
            Key::Back if self.history.len() > 1 => (_, self.complaint) = (self.history.pop(), None),
            Key::Back if matches!(self.page(), Page::Welcome | Page::Shop) => {
                self.cover = Some(Cover::Launcher)
            }
            Key::Back => self.apply(Action::Switch(Page::Shop)),
        }
    }

    fn submit(&mut self) {
        self.focus = None;
        let blank = |field| self.entry(field).trim().is_empty();
        match self.page() {
            Page::SignIn if !self.entry(Field::Email).contains('@') => {
                self.complaint = Some("Enter an email address")
            }
            Page::SignIn if blank(Field::Password) => self.complaint = Some("Enter any password"),
            Page::SignIn => self.apply(Action::Switch(Page::Shop)),
            Page::Delivery if blank(Field::Street) || blank(Field::Town) => {
                self.complaint = Some("Enter a street and a town")
            }
            Page::Delivery => self.open(Page::Payment),
            Page::Payment if !self.on.contains(order::TERMS) => {
                self.complaint = Some("Accept the terms to order")
            }
            Page::Payment => {
                self.orders.push((self.cart.values().sum(), self.total()));
                self.cart.clear();
                self.apply(Action::Switch(Page::Thanks));
            }
            _ => {}
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        if let Some(field) = self.focus {
            change(self.entries.entry(field).or_default());
        }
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
        if self.on.contains(account::DARK_THEME) { Theme::Dark } else { Theme::Light }
    }
}
