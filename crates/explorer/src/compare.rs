//! What has become of an earlier build's screens and transitions.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::controls::Kind;
use crate::frontier::Frontier;
use crate::map::{Effect, Interaction, Map};
use crate::words::gist;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    New,
    Changed,
    Gone,
}

/// Screens are numbered as on the present map, and those that are gone after them.
pub(crate) struct Comparison<'a> {
    now: &'a Map,
    pub earlier: &'a Map,
    /// For each earlier screen.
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
                let is_named_alike = gist(&was.name) == gist(&is.name);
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

    /// How a present screen differs, and in what.
    pub(crate) fn screen(&self, screen: usize) -> (Option<Difference>, Vec<String>) {
        let Some(old) = self.numbers.iter().position(|&number| number == screen) else {
            return (Some(Difference::New), vec![]);
        };
        let (was, is) = (&self.earlier.screens[old], &self.now.screens[screen]);
        let mut changes = vec![];
        if gist(&was.name) != gist(&is.name) {
            changes.push(format!("It was called “{}”", was.name));
        }
        if was.is_blank() != is.is_blank() {
            changes.push(if is.is_blank() { "It is blank" } else { "It is no longer blank" }.into());
        }
        for (own, other, word) in [((self.now, screen), was, "new"), ((self.earlier, old), is, "gone")] {
            let is_there = |key: &String| {
                other.controls.iter().any(|known| gist(&known.control.label).replace('#', "") == *key)
            };
            let missing = fixtures(own.0, own.1).into_iter().filter(|(key, _)| !is_there(key));
            changes.extend(missing.map(|(_, name)| format!("{name} is {word}")));
        }
        ((!changes.is_empty()).then_some(Difference::Changed), changes)
    }

    /// Those of the present map that differ, and those of the earlier one that are gone.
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

/// The names of a screen's controls that are no content, by their keys.
fn fixtures(map: &Map, screen: usize) -> BTreeMap<String, String> {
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
        Kind::Row | Kind::Text | Kind::Tab => leads_on(*by) && !frontier.is_spoken_for(screen, *by),
        _ => !frontier.is_spoken_for(screen, *by),
    });
    fixed.map(|(_, control)| (gist(&control.label), control.name())).collect()
}

/// Where each control leads. Going back is left out, as that hangs on the way that was taken.
fn exits(map: &Map, number: impl Fn(usize) -> usize) -> BTreeMap<Exit, BTreeMap<usize, Interaction>> {
    let (frontier, mut all) = (Frontier::of(map), BTreeMap::<_, BTreeMap<_, _>>::new());
    for interaction in
        map.transitions().into_iter().filter(|&interaction| !map.control(interaction).goes_back())
    {
        let control = map.control(interaction);
        let key = match () {
            _ if control.is_pictured || frontier.is_spoken_for(interaction.from, interaction.by) => {
                "a row".into()
            }
            _ if control.label.is_empty() => format!("{:.1} {:.1}", control.at[0], control.at[1]),
            _ => gist(&control.label).replace('#', ""),
        };
        all.entry((number(interaction.from), key))
            .or_default()
            .extend(interaction.end().map(|end| (number(end), interaction)));
    }
    all
}
