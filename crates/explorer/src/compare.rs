//! Compares a map with that of an earlier build.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::controls::Kind;
use crate::frontier::Frontier;
use crate::map::{Effect, Interaction, Map};
use crate::words::without_numbers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    New,
    Changed,
    Gone,
}

/// Screens keep their numbers in the current map. Removed screens are numbered after them.
pub(crate) struct Comparison<'a> {
    now: &'a Map,
    pub earlier: &'a Map,
    /// The number of each earlier screen.
    pub numbers: Vec<usize>,
}

/// A screen, and the key of a control on it.
type Exit = (usize, String);

impl<'a> Comparison<'a> {
    pub(crate) fn new(now: &'a Map, earlier: &'a Map) -> Self {
        let mut pairs = vec![];
        for (old, was) in earlier.screens.iter().enumerate() {
            for (new, is) in now.screens.iter().enumerate() {
                let similarity =
                    was.samples.iter().map(|snapshot| is.similarity(snapshot)).fold(f32::MIN, f32::max);
                let is_named_alike = without_numbers(&was.name) == without_numbers(&is.name);
                pairs.extend((similarity >= 0.0 || is_named_alike).then_some((similarity, old, new)));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut partners = vec![None; earlier.screens.len()];
        for (_, old, new) in pairs {
            if partners[old].is_none() && !partners.contains(&Some(new)) {
                partners[old] = Some(new);
            }
        }
        let mut spare = now.screens.len()..;
        Self {
            now,
            earlier,
            numbers: partners.into_iter().flat_map(|partner| partner.or_else(|| spare.next())).collect(),
        }
    }

    /// Whether a screen is new or changed, and what changed on it.
    pub(crate) fn screen(&self, screen: usize) -> (Option<Difference>, Vec<String>) {
        let Some(old) = self.numbers.iter().position(|&number| number == screen) else {
            return (Some(Difference::New), vec![]);
        };
        let (was, is) = (&self.earlier.screens[old], &self.now.screens[screen]);
        let mut changes = vec![];
        if without_numbers(&was.name) != without_numbers(&is.name) {
            changes.push(format!("It was called “{}”", was.name));
        }
        if was.is_blank() != is.is_blank() {
            changes.push(if is.is_blank() { "It is blank" } else { "It is no longer blank" }.into());
        }
        for (own, other, word) in [((self.now, screen), was, "new"), ((self.earlier, old), is, "gone")] {
            let is_there = |key: &String| {
                other
                    .controls
                    .iter()
                    .any(|known| without_numbers(&known.control.label).replace('#', "") == *key)
            };
            let missing = fixed_controls(own.0, own.1).into_iter().filter(|(key, _)| !is_there(key));
            changes.extend(missing.map(|(_, name)| format!("{name} is {word}")));
        }
        ((!changes.is_empty()).then_some(Difference::Changed), changes)
    }

    /// The transitions that are new or changed, and those that were removed.
    pub(crate) fn transitions(&self) -> (BTreeMap<Interaction, Difference>, Vec<Interaction>) {
        let (is, was) =
            (exits(self.now, |screen| screen), exits(self.earlier, |screen| self.numbers[screen]));
        let mut differing = BTreeMap::new();
        for (exit, ends) in &is {
            for (end, interaction) in ends {
                differing.extend(match was.get(exit) {
                    None => Some((*interaction, Difference::New)),
                    Some(earlier) => {
                        (!earlier.contains_key(end)).then_some((*interaction, Difference::Changed))
                    }
                });
            }
        }
        let gone = was
            .iter()
            .filter(|(exit, _)| !is.contains_key(exit))
            .flat_map(|(_, ends)| ends.values().copied());
        (differing, gone.collect())
    }
}

/// The names of a screen's controls by their keys, leaving out content such as list rows.
fn fixed_controls(map: &Map, screen: usize) -> BTreeMap<String, String> {
    let frontier = Frontier::of(map);
    let leads_on = |by: usize| {
        frontier
            .effects
            .get(&(screen, by))
            .is_some_and(|all| all.iter().any(|one| matches!(one, Effect::To(_))))
    };
    let controls = map.screens[screen].controls.iter().map(|known| &known.control).enumerate();
    let fixed = controls.filter(|(by, control)| match control.kind {
        _ if control.label.is_empty() || control.is_pictured || control.label.contains(char::is_numeric) => {
            false
        }
        Kind::Switch | Kind::CheckBox | Kind::Radio | Kind::Field => true,
        Kind::Row | Kind::Text | Kind::Tab => leads_on(*by) && !frontier.is_redundant_row(screen, *by),
        _ => !frontier.is_redundant_row(screen, *by),
    });
    fixed.map(|(_, control)| (without_numbers(&control.label), control.name())).collect()
}

/// Where each control leads. Back is left out, since that depends on the path taken.
fn exits(map: &Map, number: impl Fn(usize) -> usize) -> BTreeMap<Exit, BTreeMap<usize, Interaction>> {
    let (frontier, mut all) = (Frontier::of(map), BTreeMap::<_, BTreeMap<_, _>>::new());
    for interaction in
        map.transitions().into_iter().filter(|&interaction| !map.control(interaction).goes_back())
    {
        let control = map.control(interaction);
        let key = match () {
            _ if control.is_pictured || frontier.is_redundant_row(interaction.from, interaction.by) => {
                "a row".into()
            }
            _ if control.label.is_empty() => format!("{:.1} {:.1}", control.at[0], control.at[1]),
            _ => without_numbers(&control.label).replace('#', ""),
        };
        all.entry((number(interaction.from), key))
            .or_default()
            .extend(interaction.end().map(|end| (number(end), interaction)));
    }
    all
}
