//! Which strides are one transition: the rows of a list are, and so is an arrow back, wherever it returns to.

use std::collections::{BTreeMap, BTreeSet};

use crate::controls::Kind;
use crate::frontier::Frontier;
use crate::map::{Interaction, Map};
use crate::words::gist;

impl Map {
    /// For each stride between two screens, the first that did the same. The Back key counts only where no tap
    /// does what it does.
    pub(crate) fn standing_for(&self) -> BTreeMap<Interaction, Interaction> {
        let (frontier, mut firsts, mut standing) =
            (Frontier::of(self), Vec::<Interaction>::new(), BTreeMap::new());
        let is_same = |a: Interaction, b: Interaction| {
            let (ours, theirs) = (self.control(a), self.control(b));
            let [name, other_name] = [ours, theirs].map(|control| gist(&control.label).replace('#', ""));
            let is_row = || ours.is_sibling(theirs) && frontier.is_spoken_for(a.from, a.by);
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
        self.standing_for().into_values().collect()
    }

    pub(crate) fn covered(&self) -> BTreeSet<Interaction> {
        let standing = self.standing_for();
        self.tests
            .iter()
            .flat_map(|test| &test.covers)
            .filter_map(|interaction| standing.get(interaction))
            .copied()
            .collect()
    }
}
