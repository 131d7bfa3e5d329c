//! What the keys do, and sending a form.

use super::{App, order};
use crate::action::{Action, Cover, Field, Page};
use crate::{Fault, Key};

impl App {
    pub(super) fn press(&mut self, key: Key) {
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

    pub(super) fn submit(&mut self) {
        self.focus = None;
        let blank = |field| self.entry(field).trim().is_empty();
        match self.page() {
            Page::SignIn if !self.entry(Field::Email).contains('@') => {
                self.complaint = Some("Enter an email address")
            }
            Page::SignIn if blank(Field::Password) => self.complaint = Some("Enter any password"),
            Page::SignIn if self.has(Fault::Freeze) => self.freeze(),
            Page::SignIn => self.apply(Action::Switch(Page::Shop)),
            Page::Delivery if blank(Field::Street) || blank(Field::Town) => {
                self.complaint = Some("Enter a street and a town")
            }
            Page::Delivery => self.open(Page::Payment),
            Page::Payment if !self.on.contains(order::TERMS) => {
                self.complaint = Some("Accept the terms to order")
            }
            Page::Payment if self.has(Fault::Crash) => self.crash(),
            Page::Payment => {
                self.orders.push((self.cart.values().sum(), self.total()));
                self.cart.clear();
                self.apply(Action::Switch(Page::Thanks));
            }
            _ => {}
        }
    }
}
