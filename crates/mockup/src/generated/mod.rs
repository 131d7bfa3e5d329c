//! Whole apps made from a seed, which know their own screens and where each control leads. An explorer is scored on them.

mod draw;
mod plan;

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use screen::{Frame, Point, Rect, Size};

use self::plan::{Control, Kind, Plan};
use crate::Key;
use crate::action::Action;

const MAX_ENTRY_CHARS: usize = 60;

/// A transition: a control that leads to another screen. All rows of a list count as one, as does the back arrow.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage {
    pub screen: String,
    pub control: String,
}

#[derive(Clone)]
pub struct GeneratedApp {
    plan: Plan,
    size: Size,
    /// The pages gone through, each with how far it is scrolled. It is empty while the app is not in front.
    history: Vec<(usize, f32)>,
    /// Controls, each as its page and its number there.
    on: BTreeSet<(usize, usize)>,
    entries: BTreeMap<(usize, usize), String>,
    focus: Option<usize>,
    complains: bool,
    /// The item that a list's row has opened.
    item: usize,
    /// Clocks and feeds move on with each page that is opened.
    time: usize,
}

impl GeneratedApp {
    pub fn new(seed: u64, size: Size) -> Self {
        Self {
            plan: Plan::new(&mut StdRng::seed_from_u64(seed)),
            size,
            history: vec![(0, 0.0)],
            on: BTreeSet::new(),
            entries: BTreeMap::new(),
            focus: None,
            complains: false,
            item: 0,
            time: 0,
        }
    }

    /// The same app, but that one control, chosen by `seed`, leads to another screen than it did.
    pub fn rewired(mut self, seed: u64) -> Self {
        let random = &mut StdRng::seed_from_u64(seed);
        let &(page, control, old) = self.plan.links().choose(random).expect("an app has links");
        let is_other =
            |other: &usize| ![page, old].contains(other) && self.plan.pages[*other].kind != Kind::Dialog;
        let new = std::iter::repeat_with(|| random.random_range(0..self.plan.pages.len())).find(is_other);
        self.plan.pages[page].controls[control].to = new;
        self
    }

    /// All that can be taken without a control that deletes, sends or pays.
    pub fn passages(&self) -> BTreeSet<Passage> {
        let pages = self.plan.pages.iter().enumerate();
        let all = pages.flat_map(|(page, own)| (0..own.controls.len()).map(move |control| (page, control)));
        all.filter_map(|(page, control)| self.passage(page, control)).collect()
    }

    /// Its title, unless the app is not in front.
    pub fn screen(&self) -> Option<&str> {
        Some(&self.plan.pages[self.page()?].title)
    }

    pub fn frame(&self) -> Frame {
        self.laid().canvas.paint()
    }

    pub fn keyboard(&self) -> Option<Rect> {
        let canvas = self.focus.map(|_| self.laid().canvas)?;
        Some(canvas.screen_from_dp().rect(&canvas.keyboard_area()))
    }

    /// Whether a tap here would delete, send or pay.
    pub fn is_harmful(&self, point: Point) -> bool {
        self.control_at(point)
            .is_some_and(|(page, control)| self.plan.pages[page].controls[control].is_harmful)
    }

    /// Returns the passage that it took, if any.
    pub fn tap(&mut self, point: Point) -> Option<Passage> {
        let (page, number) = self.control_at(point)?;
        let (own, item) = (self.plan.pages[page].clone(), (point.y / 40.0) as usize);
        let Control { kind, to, .. } = own.controls[number];
        let is_unfilled = |(field, control): (usize, &Control)| {
            control.kind == plan::Shape::Field && !self.entries.contains_key(&(page, field))
        };
        let refuses = kind == plan::Shape::Submit && own.controls.iter().enumerate().any(is_unfilled);
        (self.focus, self.complains) = (None, refuses);
        match (kind, to) {
            _ if refuses => return None,
            (plan::Shape::Field, _) => self.focus = Some(number),
            (plan::Shape::Up | plan::Shape::Cancel, _) => self.press(Key::Back),
            (plan::Shape::Tab, Some(to)) => self.history = vec![(to, 0.0)],
            (_, Some(to)) => {
                self.history.pop_if(|_| own.kind == Kind::Dialog);
                self.history
                    .truncate(self.history.iter().position(|(old, _)| *old == to).unwrap_or(usize::MAX));
                self.history.push((to, 0.0));
                self.item = if kind == plan::Shape::List { item } else { self.item };
            }
            (_, None) => self.on = &self.on ^ &BTreeSet::from([(page, number)]),
        }
        self.time += usize::from(self.page() != Some(page));
        self.passage(page, number).filter(|_| self.page() != Some(page))
    }

    /// Moves the page with a finger that goes `pixels` down.
    pub fn drag(&mut self, pixels: f32) {
        let laid = self.laid();
        if let Some((_, scroll)) = self.history.last_mut() {
            *scroll = (laid.scroll - pixels.round() / laid.canvas.density()).clamp(0.0, laid.furthest_scroll);
        }
    }

    pub fn press(&mut self, key: Key) {
        match key {
            Key::Back if self.focus.is_none() => (_, self.complains) = (self.history.pop(), false),
            Key::Home | Key::Recents => (self.history, self.focus) = (vec![], None),
            _ => self.focus = None,
        }
    }

    pub fn type_text(&mut self, text: &str) {
        if let Some(field) = self.page().zip(self.focus) {
            let entry = self.entries.entry(field).or_default();
            *entry = entry.chars().chain(text.chars()).take(MAX_ENTRY_CHARS).collect();
        }
    }

    /// Starts the app afresh. Time goes on.
    pub fn launch(&mut self) {
        (self.history, self.focus, self.complains) = (vec![(0, 0.0)], None, false);
        self.on.clear();
        self.entries.clear();
    }

    fn page(&self) -> Option<usize> {
        self.history.last().map(|(page, _)| *page)
    }

    fn control_at(&self, point: Point) -> Option<(usize, usize)> {
        let (_, Action::Use(control)) = self.laid().canvas.target_at(point)? else { return None };
        Some((self.page()?, control))
    }

    fn passage(&self, page: usize, control: usize) -> Option<Passage> {
        let (own, control) = (&self.plan.pages[page], &self.plan.pages[page].controls[control]);
        let leads_on = matches!(control.kind, plan::Shape::Up | plan::Shape::Cancel)
            || control.to.is_some_and(|to| to != page);
        leads_on.then(|| Passage { screen: own.title.clone(), control: control.label.clone() })
    }
}
