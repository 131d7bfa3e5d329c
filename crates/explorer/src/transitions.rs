//! Groups interactions into transitions. All rows of a list are one transition, and so is a back arrow.

use std::collections::{BTreeMap, BTreeSet};

use crate::controls::Kind;
use crate::frontier::Frontier;
use crate::map::{Interaction, Map};
use crate::words::without_numbers;

impl Map {
    /// Maps each interaction between screens to the first equivalent one. The Back key counts only if no tap does the
    /// same.
    pub(crate) fn representatives(&self) -> BTreeMap<Interaction, Interaction> {
        let frontier = Frontier::of(self);
        let mut firsts = Vec::<Interaction>::new();
        let mut standing = BTreeMap::new();
        let is_same = |a: Interaction, b: Interaction| {
            let (ours, theirs) = (self.control(a), self.control(b));
            let [name, other_name] =
                [ours, theirs].map(|control| without_numbers(&control.label).replace('#', ""));
            let is_row = || ours.is_sibling(theirs) && frontier.is_redundant_row(a.from, a.by);
            a.by == b.by && ours.goes_back()
                || a.effect == b.effect && (!name.is_empty() && name == other_name || is_row())
        };
        let all = || self.interactions().filter(Interaction::is_transition);
        for interaction in all() {
            let is_a_tap_like_it = |tap: Interaction| {
                let control = self.control(tap);
                tap.from == interaction.from
                    && control.is_touched()
                    && (control.kind == Kind::Up || tap.effect == interaction.effect)
            };
            if standing.contains_key(&interaction)
                || !self.control(interaction).is_touched() && all().any(is_a_tap_like_it)
            {
                continue;
            }
            let first = firsts
                .iter()
                .find(|first| first.from == interaction.from && is_same(**first, interaction))
                .copied();
            firsts.extend(first.is_none().then_some(interaction));
            standing.insert(interaction, first.unwrap_or(interaction));
        }
        standing
    }

    pub(crate) fn transitions(&self) -> BTreeSet<Interaction> {
        self.representatives().into_values().collect()
    }

    pub(crate) fn covered(&self) -> BTreeSet<Interaction> {
        let standing = self.representatives();
        self.tests
            .iter()
            .flat_map(|test| &test.covers)
            .filter_map(|interaction| standing.get(interaction))
            .copied()
            .collect()
    }
}
