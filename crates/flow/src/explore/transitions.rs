//! Which strides are one transition: the rows of a list are, and so is an arrow back, wherever it returns to.

use std::collections::{BTreeMap, BTreeSet};

use super::controls::Kind;
use super::frontier::Frontier;
use super::map::{Map, Stride};
use super::words::gist;

impl Map {
    /// For each stride between two screens, the first that did the same. The Back key counts only where no tap
    /// does what it does.
    pub(super) fn standing_for(&self) -> BTreeMap<Stride, Stride> {
        let (frontier, mut firsts, mut standing) =
            (Frontier::of(self), Vec::<Stride>::new(), BTreeMap::new());
        let is_same = |a: Stride, b: Stride| {
            let (ours, theirs) = (self.control(a), self.control(b));
            let [name, other_name] = [ours, theirs].map(|control| gist(&control.label).replace('#', ""));
            let is_row = || ours.is_sibling(theirs) && frontier.is_spoken_for(a.from, a.by);
            a.by == b.by && ours.goes_back()
                || a.effect == b.effect && (!name.is_empty() && name == other_name || is_row())
        };
        let all = || self.strides().filter(Stride::is_transition);
        for stride in all() {
            let is_a_tap_like_it = |tap: Stride| {
                let control = self.control(tap);
                tap.from == stride.from
                    && control.is_touched()
                    && (control.kind == Kind::Up || tap.effect == stride.effect)
            };
            if standing.contains_key(&stride)
                || !self.control(stride).is_touched() && all().any(is_a_tap_like_it)
            {
                continue;
            }
            let first =
                firsts.iter().find(|first| first.from == stride.from && is_same(**first, stride)).copied();
            firsts.extend(first.is_none().then_some(stride));
            standing.insert(stride, first.unwrap_or(stride));
        }
        standing
    }

    pub(super) fn transitions(&self) -> BTreeSet<Stride> {
        self.standing_for().into_values().collect()
    }

    pub(super) fn covered(&self) -> BTreeSet<Stride> {
        let standing = self.standing_for();
        self.tests
            .iter()
            .flat_map(|test| &test.covers)
            .filter_map(|stride| standing.get(stride))
            .copied()
            .collect()
    }
}
