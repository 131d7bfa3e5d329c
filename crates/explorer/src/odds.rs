//! How likely a task is to show something new: first by what the control looks like, then by what its like have done.

use crate::controls::{Control, Cue, Kind};
use crate::frontier::{Frontier, Task};
use crate::twins::Twins;

/// The first guess weighs as much as this many tries.
const GUESS_WEIGHT: f32 = 1.5;
/// The odds that are left to a control whose effect is known from other screens.
const FORESEEN: f32 = 0.02;
const SCROLLING: f32 = 0.25;

pub(crate) struct Odds<'a> {
    frontier: &'a Frontier<'a>,
    twins: Twins<'a>,
}

impl<'a> Odds<'a> {
    pub(crate) fn of(frontier: &'a Frontier<'a>) -> Self {
        Self { frontier, twins: Twins::of(frontier.map, &frontier.effects) }
    }

    pub(crate) fn of_task(&self, screen: usize, task: Task) -> f32 {
        let own = &self.frontier.map.screens[screen];
        match task {
            // What lies further down is likely to be like what was seen.
            Task::Scroll => self.updated(SCROLLING, screen, 0..own.controls.len(), true),
            Task::Try(by) => match &own.controls[by].control {
                control if self.twins.is_foreseen(screen, control) => FORESEEN,
                control => self.updated(guess(control), screen, own.siblings(by), false),
            },
        }
    }

    /// `guess`, moved towards the share of the tried `controls` that found something.
    fn updated(
        &self,
        guess: f32,
        screen: usize,
        controls: impl Iterator<Item = usize>,
        is_body: bool,
    ) -> f32 {
        let Frontier { map, effects, fruitful } = self.frontier;
        let is_bar = |by: usize| map.screens[screen].controls[by].control.is_in_a_bar();
        let tried = controls.filter(|&by| effects.contains_key(&(screen, by)) && !(is_body && is_bar(by)));
        let (found, all) = tried.fold((0.0, 0.0), |(found, all), by| {
            (found + f32::from(fruitful.contains(&(screen, by))), all + 1.0)
        });
        (guess * GUESS_WEIGHT + found) / (GUESS_WEIGHT + all)
    }
}

fn guess(control: &Control) -> f32 {
    match (control.kind, control.icon.as_deref(), control.cue) {
        _ if control.is_greyed && control.kind == Kind::Button => 0.03,
        _ if control.is_selected && (control.kind == Kind::Tab || control.is_segment) => 0.03,
        (Kind::Switch | Kind::CheckBox | Kind::Radio, ..) => 0.12,
        (Kind::Field | Kind::Up | Kind::BackKey, ..) => 0.05,
        (Kind::Tab, ..) | (_, Some("menu"), _) => 0.95,
        (_, Some("more" | "settings" | "profile" | "grid"), _) | (.., Cue::Chevron) => 0.6,
        (
            _,
            Some("close" | "favourite" | "star" | "bookmark" | "like" | "dislike" | "refresh" | "copy"),
            _,
        ) => 0.05,
        (Kind::Row, ..) | (_, Some(_), _) => 0.4,
        (Kind::Button | Kind::Carousel, ..) | (.., Cue::Item | Cue::Cell | Cue::Link) => 0.3,
        _ if control.is_segment => 0.3,
        (Kind::Icon | Kind::Picture, ..) => 0.15,
        (Kind::Text, ..) => 0.1,
    }
}
