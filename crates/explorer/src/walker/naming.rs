//! Names a test for what it does.

use std::collections::HashSet;

use crate::map::{Interaction, Map};

const MAX_NAMED: usize = 3;

impl Map {
    /// After the screens that it is the first to open, or else the controls that it is the first to use.
    pub(super) fn name_for(&self, covers: &[Interaction]) -> String {
        let (covered, standing) = (self.covered(), self.representatives());
        let is_new =
            |interaction: &&Interaction| standing.get(interaction).is_some_and(|own| !covered.contains(own));
        let new = Vec::from_iter(covers.iter().filter(is_new).copied());
        let is_opened = |screen: usize| {
            Some(screen) == self.start() || covered.iter().any(|old| old.end() == Some(screen))
        };
        let opened = new.iter().filter_map(|interaction| interaction.end()).filter(|&end| !is_opened(end));
        let screens = listed(opened.map(|screen| self.screens[screen].name.clone()));
        let controls = || listed(new.iter().map(|&interaction| self.control(interaction).name()));
        match screens {
            Some(screens) => format!("Open {screens}"),
            None => format!("Use {}", controls().unwrap_or_default()),
        }
    }
}

fn listed(names: impl Iterator<Item = String>) -> Option<String> {
    let mut seen = HashSet::new();
    let mut names = Vec::from_iter(names.filter(|name| seen.insert(name.clone())));
    if names.len() > MAX_NAMED {
        let more = names.split_off(MAX_NAMED - 1).len();
        names.push(format!("{more} more"));
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}
