//! What is left to try on each screen: one row of a list, but every row of a menu.

use std::collections::{BTreeMap, HashSet};

use crate::controls::{Control, Cue, Kind};
use crate::map::{BACK, Effect, Effects, Map};

const MIN_LIST_ROWS: usize = 3;
/// If this many rows do nothing, the rest are assumed to do nothing.
const MAX_NO_EFFECT_ROWS: usize = 3;
/// Fewer new controls on a known screen may be no more than its content changing.
const MIN_REVEALED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    Try(usize),
    Scroll,
}

pub(crate) struct Frontier<'a> {
    pub map: &'a Map,
    pub effects: Effects,
    /// The screen and control of each interaction that showed a new screen, or new controls.
    pub fruitful: HashSet<(usize, usize)>,
}

impl<'a> Frontier<'a> {
    pub(crate) fn of(map: &'a Map) -> Self {
        let mut revealed = BTreeMap::<_, usize>::new();
        for screen in &map.screens {
            *revealed.entry(screen.since).or_default() += MIN_REVEALED;
            for known in screen.controls.iter().filter(|known| !known.is_below) {
                *revealed.entry(known.since).or_default() += 1;
            }
        }
        let finds = revealed.into_iter().filter(|(_, count)| *count >= MIN_REVEALED);
        let fruitful =
            finds.filter_map(|(at, _)| map.before(at)).map(|cause| (cause.from, cause.by)).collect();
        Self { map, effects: map.effects(), fruitful }
    }

    /// The untried tasks, each with its screen.
    pub(crate) fn all_tasks(&self) -> Vec<(usize, Task)> {
        let of_screen = |screen| self.tasks(screen).into_iter().map(move |task| (screen, task));
        (0..self.map.screens.len()).flat_map(of_screen).collect()
    }

    /// The untried tasks, in the seed's order.
    pub(crate) fn tasks(&self, screen: usize) -> Vec<Task> {
        let own = &self.map.screens[screen];
        let is_open = |&control: &usize| {
            let known = &own.controls[control];
            control != BACK
                && !known.is_barred
                && !known.is_lost
                && !self.effects.contains_key(&(screen, control))
                && !self.is_redundant_row(screen, control)
        };
        let mut tasks: Vec<_> = (0..own.controls.len()).filter(is_open).map(Task::Try).collect();
        tasks.extend((!own.is_surveyed).then_some(Task::Scroll));
        tasks.sort_by_cached_key(|task| match *task {
            Task::Scroll => u32::MAX,
            Task::Try(control) => {
                shuffled(crc32fast::hash(format!("{} {screen} {control}", self.map.seed).as_bytes()))
            }
        });
        tasks
    }

    /// Whether it is a line of a drawer, or of a section in one.
    pub(crate) fn is_in_a_menu(&self, screen: usize, by: usize) -> bool {
        let (map, own) = (self.map, &self.map.screens[screen]);
        let opens_one = |control: &Control| control.navigates() && control.kind != Kind::Tab;
        let follows_a_menu = |since| map.before(since).is_some_and(|cause| opens_one(map.control(cause)));
        let control = &own.controls[by].control;
        let is_a_line = matches!(control.kind, Kind::Row | Kind::Radio)
            || matches!(control.cue, Cue::Item | Cue::Cell | Cue::Chevron);
        is_a_line
            && !control.is_pictured
            && (follows_a_menu(own.since)
                || follows_a_menu(own.controls[by].since)
                || map.opener(screen, by).is_some_and(|opener| self.is_in_a_menu(screen, opener)))
    }

    /// Whether the control is a list row that need not be tried, because similar rows have been.
    pub(crate) fn is_redundant_row(&self, screen: usize, control: usize) -> bool {
        let own = &self.map.screens[screen];
        if self.is_in_a_menu(screen, control) {
            return false;
        }
        let (rows, control) = (own.siblings(control), &own.controls[control].control);
        let tried: Vec<_> = rows.clone().filter_map(|row| self.effects.get(&(screen, row))?.last()).collect();
        let did: Vec<_> = tried.iter().filter(|effect| ***effect != Effect::Nothing).collect();
        let is_idle_slot = |row: usize| {
            control.is_at_same_position(&own.controls[row].control)
                && self.effects.get(&(screen, row)).is_some_and(|all| all[..] == [Effect::Nothing])
        };
        let finds = rows.clone().filter(|&row| self.fruitful.contains(&(screen, row))).count();
        match did[..] {
            _ if rows.clone().any(is_idle_slot) => true,
            _ if control.kind != Kind::Radio && rows.count() < MIN_LIST_ROWS => false,
            [] => tried.len() >= MAX_NO_EFFECT_ROWS,
            [_] => control.is_pictured || control.kind == Kind::Radio,
            // Sections that open, or pages under one title bar, have the same effect and yet show different things.
            [first, ..] => {
                did.iter().all(|effect| *effect == first) && (control.is_pictured || finds < did.len())
            }
        }
    }

    /// Whether the control is another button's second state, as "Added" is of "Add".
    fn is_toggled_button(&self, screen: usize, control: usize) -> bool {
        let own = &self.map.screens[screen];
        let state = &own.controls[control].control;
        own.siblings(control).any(|other| {
            let is_in_its_place =
                state.is_pictured || (own.controls[other].control.at[1] - state.at[1]).abs() < 0.01;
            is_in_its_place
                && self.effects.get(&(screen, other)).is_some_and(|all| all.contains(&Effect::InPlace))
        })
    }

    /// Whether the control had no effect, though its kind should have one.
    pub(crate) fn looks_dead(&self, screen: usize, control: usize) -> bool {
        let own = &self.map.screens[screen];
        let leads_on = |row: &usize| {
            self.effects.get(&(screen, *row)).is_some_and(|all| matches!(all[..], [.., Effect::To(_)]))
        };
        let known = &own.controls[control].control;
        self.effects.get(&(screen, control)).is_some_and(|effects| effects[..] == [Effect::Nothing])
            && !known.is_greyed
            && match known.kind {
                Kind::Switch | Kind::CheckBox => true,
                Kind::Button => {
                    !known.is_segment
                        && !known.label.is_empty()
                        && known.label != own.name
                        && !self.is_toggled_button(screen, control)
                }
                Kind::Row => !known.is_segment && own.siblings(control).filter(leads_on).count() >= 2,
                _ => false,
            }
    }
}

/// A checksum alone would keep neighbours in order.
fn shuffled(number: u32) -> u32 {
    number.wrapping_mul(0x9E37_79B1).rotate_left(16)
}
