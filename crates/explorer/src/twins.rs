//! A tab bar or a menu icon is on many screens. What it did on one tells what it will do on the next.

use std::collections::{BTreeSet, HashMap};

use crate::controls::Control;
use crate::map::{Effect, Effects, Map};
use crate::words::without_numbers;

/// The controls that have been tried, by name, each with its screen and its last effect.
pub(crate) struct Twins<'a>(HashMap<String, Vec<(usize, &'a Control, Effect)>>);

impl<'a> Twins<'a> {
    pub(crate) fn of(map: &'a Map, effects: &Effects) -> Self {
        let mut tried = HashMap::<_, Vec<_>>::new();
        for (&(screen, by), all) in effects {
            let control = &map.screens[screen].controls[by].control;
            if let Some((name, &effect)) = name(control).zip(all.last()) {
                tried.entry(name).or_default().push((screen, control, effect));
            }
        }
        Self(tried)
    }

    /// Whether its twins were tried, and never led to different screens.
    pub(crate) fn is_foreseen(&self, screen: usize, control: &Control) -> bool {
        self.of_control(screen, control).next().is_some() && self.ends(screen, control).len() <= 1
    }

    /// The one screen that its twins led to.
    pub(crate) fn destination(&self, screen: usize, control: &Control) -> Option<usize> {
        let ends = self.ends(screen, control);
        ends.first().copied().filter(|&end| ends.len() == 1 && end != screen)
    }

    fn ends(&self, screen: usize, control: &Control) -> BTreeSet<usize> {
        let end = |effect| if let Effect::To(end) = effect { Some(end) } else { None };
        self.of_control(screen, control).filter_map(end).collect()
    }

    /// A drawer's rows move up and down as its sections open, so only the column counts.
    fn of_control(&self, screen: usize, control: &Control) -> impl Iterator<Item = Effect> {
        let named = name(control).and_then(|name| self.0.get(&name)).into_iter().flatten();
        named
            .filter(move |(own, twin, _)| *own != screen && (twin.at[0] - control.at[0]).abs() < 0.04)
            .map(|(.., effect)| *effect)
    }
}

fn name(control: &Control) -> Option<String> {
    let name = control.icon.clone().unwrap_or_else(|| without_numbers(&control.label));
    (!name.is_empty() && !control.goes_back() && !control.is_held).then_some(name)
}
