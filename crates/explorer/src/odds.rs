//! How likely a task is to show something new: first by what the control looks like, then by what its like have done.

use std::collections::HashSet;

use crate::controls::{Control, Cue, Kind};
use crate::frontier::{Frontier, Task};
use crate::map::Effect;
use crate::twins::Twins;

/// A first guess weighs as much as this many tries.
const GUESS_WEIGHT: f32 = 1.5;
/// The odds that are left to a control whose effect is known from other screens.
const FORESEEN: f32 = 0.02;
const IN_A_MENU: f32 = 0.8;
/// A screen on which this share of tries finds something is as good as an untried one.
const USUAL_YIELD: f32 = 0.3;

pub(crate) struct Odds<'a> {
    frontier: &'a Frontier<'a>,
    twins: Twins<'a>,
    /// Of each screen, the share of its controls that are expected to find something.
    yields: Vec<f32>,
}

impl<'a> Odds<'a> {
    pub(crate) fn of(frontier: &'a Frontier<'a>) -> Self {
        let yields = frontier.map.screens.iter().enumerate().map(|(screen, own)| {
            let in_body = (0..own.controls.len()).filter(|&by| !own.controls[by].control.is_in_a_bar());
            updated(frontier, USUAL_YIELD, screen, in_body)
        });
        Self { frontier, twins: Twins::of(frontier.map, &frontier.effects), yields: yields.collect() }
    }

    pub(crate) fn of_task(&self, screen: usize, task: Task) -> f32 {
        // What lies further down is likely to be like what was seen.
        let Task::Try(by) = task else { return self.yields[screen] };
        let own = &self.frontier.map.screens[screen];
        let control = &own.controls[by].control;
        let opener = self.frontier.map.opener(screen, by);
        let is_under_a_tab = opener.is_some_and(|opener| own.controls[opener].control.kind == Kind::Tab);
        let guess = match () {
            () if self.twins.is_foreseen(screen, control) => return FORESEEN,
            () if control.navigates() => guess(control),
            () if self.frontier.is_in_a_menu(screen, by) || is_under_a_tab => IN_A_MENU,
            () => guess(control) * (self.yields[screen] / USUAL_YIELD).min(1.0),
        };
        updated(self.frontier, guess, screen, own.siblings(by))
            / (1.0 + self.repeats(screen, by) as f32).powi(2)
    }

    /// How many rows of its list led where another had led already, and found nothing there.
    fn repeats(&self, screen: usize, by: usize) -> usize {
        let Frontier { map, effects, fruitful } = self.frontier;
        let barren = map.screens[screen].siblings(by).filter(|&row| !fruitful.contains(&(screen, row)));
        let ends = barren
            .filter_map(|row| effects.get(&(screen, row))?.last())
            .filter(|effect| matches!(effect, Effect::To(_)));
        let mut met = HashSet::new();
        ends.filter(|&&end| !met.insert(end)).count()
    }
}

/// `guess`, moved towards the share of the tried `controls` that found something.
fn updated(frontier: &Frontier, guess: f32, screen: usize, controls: impl Iterator<Item = usize>) -> f32 {
    let tried = Vec::from_iter(controls.filter(|&by| frontier.effects.contains_key(&(screen, by))));
    let found = tried.iter().filter(|&&by| frontier.fruitful.contains(&(screen, by))).count();
    (guess * GUESS_WEIGHT + found as f32) / (GUESS_WEIGHT + tried.len() as f32)
}

fn guess(control: &Control) -> f32 {
    match (control.kind, control.icon.as_deref(), control.cue) {
        _ if control.is_greyed && control.kind == Kind::Button => 0.03,
        _ if control.is_selected && (control.kind == Kind::Tab || control.is_segment) => 0.03,
        (Kind::Switch | Kind::CheckBox | Kind::Radio, ..) => 0.12,
        (Kind::Field | Kind::Up | Kind::BackKey, ..) => 0.05,
        _ if control.navigates() => 0.95,
        (_, Some("more" | "settings" | "profile" | "grid"), _) | (.., Cue::Chevron) => 0.6,
        (
            _,
            Some("close" | "favourite" | "star" | "bookmark" | "like" | "dislike" | "refresh" | "copy"),
            _,
        ) => 0.05,
        (Kind::Row, ..) | (_, Some(_), _) => 0.4,
        (Kind::Button | Kind::Carousel, ..) | (.., Cue::Item | Cue::Cell | Cue::Link) => 0.3,
        _ if control.is_segment => 0.3,
        (Kind::Text, ..) => 0.1,
        _ => 0.15,
    }
}
