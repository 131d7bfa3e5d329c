//! Finds routes through the map. A control's effect can depend on earlier actions, so a route may fail.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::controls::Kind;
use crate::map::{BACK, Effect, Effects, Interaction, Map, WalkPosition};
use crate::twins::Twins;

pub(crate) type Route = Vec<Interaction>;

/// The back stack: the screens that led to the current one, which is last.
#[derive(Clone, Default)]
pub(crate) struct BackStack(pub Vec<usize>);

impl BackStack {
    pub(crate) fn arrive(&mut self, screen: usize) {
        self.0.truncate(self.0.iter().position(|&earlier| earlier == screen).unwrap_or(self.0.len()));
        self.0.push(screen);
    }

    pub(crate) fn previous(&self) -> Option<usize> {
        self.0.iter().nth_back(1).copied()
    }
}

pub(crate) struct Router<'a> {
    map: &'a Map,
    effects: Effects,
    /// Interactions that went back, whose destination depends on the back stack.
    returns: HashSet<Interaction>,
    twins: Twins<'a>,
    /// Whether the Back key has mostly led back. In some apps it leaves at once.
    trusts_back: bool,
}

impl<'a> Router<'a> {
    pub(crate) fn of(map: &'a Map) -> Self {
        let (mut returns, mut trust) = (HashSet::new(), 0);
        for walk in &map.walks {
            let mut back_stack = BackStack(vec![walk.start]);
            for &interaction in &walk.interactions {
                let control = map.control(interaction);
                let returned = interaction.is_transition() && interaction.end() == back_stack.previous();
                if returned && (control.goes_back() || control.dismisses()) {
                    returns.insert(interaction);
                }
                if interaction.by == BACK && back_stack.previous().is_some() {
                    trust += if interaction.is_transition() { 1 } else { -1 };
                }
                interaction.end().into_iter().for_each(|end| back_stack.arrive(end));
            }
        }
        let effects = map.effects();
        Self { map, twins: Twins::of(map, &effects), effects, returns, trusts_back: trust > -2 }
    }

    /// The shortest route to each screen that `usable` interactions lead to.
    pub(crate) fn to_each_screen(
        &self,
        back_stack: &BackStack,
        usable: impl Fn(&Interaction) -> bool,
    ) -> HashMap<usize, Route> {
        let mut routes = HashMap::from_iter(back_stack.0.last().map(|&here| (here, Route::new())));
        self.search(back_stack, usable, |route| {
            if let Some(end) = route.last().and_then(|last| last.end()) {
                routes.entry(end).or_insert_with(|| route.clone());
            }
            false
        });
        routes
    }

    /// The shortest route from the end of `back_stack` that uses only `usable` interactions and ends in a `goal`.
    pub(crate) fn shortest(
        &self,
        back_stack: &BackStack,
        usable: impl Fn(&Interaction) -> bool,
        goal: impl Fn(&Interaction) -> bool,
    ) -> Option<Route> {
        self.search(back_stack, usable, |route| route.last().is_some_and(&goal))
    }

    /// Goes through routes, the shortest first, until one `is_wanted`.
    fn search(
        &self,
        back_stack: &BackStack,
        usable: impl Fn(&Interaction) -> bool,
        mut is_wanted: impl FnMut(&Route) -> bool,
    ) -> Option<Route> {
        let (mut queue, mut seen) = (VecDeque::from([(back_stack.clone(), Route::new())]), HashSet::new());
        while let Some((back_stack, route)) = queue.pop_front() {
            for interaction in self.exits(&back_stack).into_iter().filter(&usable) {
                let (mut back_stack, route) = (back_stack.clone(), [&route[..], &[interaction]].concat());
                if is_wanted(&route) {
                    return Some(route);
                }
                back_stack.arrive(interaction.end()?);
                if seen.insert((interaction.end(), back_stack.previous())) {
                    queue.push_back((back_stack, route));
                }
            }
        }
        None
    }

    /// Where its controls have led, and where untried ones should lead.
    fn exits(&self, back_stack: &BackStack) -> Vec<Interaction> {
        let (Some(&from), mut exits) = (back_stack.0.last(), vec![]) else { return vec![] };
        let controls = &self.map.screens[from].controls;
        let is_panel = self.map.screens[from].samples[0].panel.is_some();
        // Try the Back key last, since a test reads better without it.
        for by in (1..controls.len()).chain([BACK]).filter(|&by| !controls[by].is_barred) {
            let effects = self.effects.get(&(from, by)).map_or(&[][..], Vec::as_slice);
            let known = effects.iter().rev().map(|&effect| Interaction { from, by, effect });
            let (returns, fixed): (Vec<_>, _) =
                known.partition(|interaction| self.returns.contains(interaction));
            let control = &controls[by].control;
            let should_return = match by {
                _ if !effects.is_empty() || controls[by].is_lost => false,
                BACK => self.trusts_back,
                _ => control.goes_back() || is_panel && control.dismisses(),
            };
            if !returns.is_empty() || should_return {
                exits.extend(back_stack.previous().map(|screen| Interaction {
                    from,
                    by,
                    effect: Effect::To(screen),
                }));
            }
            if effects.is_empty() && !should_return && !controls[by].is_lost {
                let foreseen = self.twins.destination(from, control).filter(|_| !control.dismisses());
                exits.extend(foreseen.map(|end| Interaction { from, by, effect: Effect::To(end) }));
            }
            exits.extend(fixed.into_iter().filter(Interaction::is_transition));
        }
        exits.retain(|exit| exit.end().is_some_and(|end| !self.map.screens[end].is_fenced));
        exits
    }

    /// Routes from the start to the state at `moment`. Each repeats more of the original walk than the one before.
    pub(crate) fn routes_to(&self, moment: WalkPosition) -> Vec<Route> {
        let walk = &self.map.walks[moment.walk];
        let done = &walk.interactions[..moment.interactions];
        let end = done.last().map_or(Some(walk.start), |interaction| interaction.end());
        let start = self.map.start().unwrap_or(walk.start);
        let plain = match end == Some(start) {
            true => Some(vec![]),
            false => self.shortest(&BackStack(vec![start]), |_| true, |interaction| interaction.end() == end),
        };
        let with_changes = plain.as_ref().map(|plain| self.with_changes(start, plain, done));
        let retraced = Some(self.without_idle_loops(done)).filter(|_| walk.start == start);
        let mut routes: Vec<_> = [plain, with_changes, retraced].into_iter().flatten().collect();
        routes.dedup();
        routes
    }

    /// Ways that end in `interaction`, the shortest first.
    pub(crate) fn routes_through(&self, interaction: Interaction) -> Vec<Route> {
        let moments =
            self.map.walks.iter().enumerate().filter(|(_, own)| !own.is_aside).flat_map(|(walk, own)| {
                let places =
                    own.interactions.iter().enumerate().filter(move |(_, other)| **other == interaction);
                places.map(move |(interactions, _)| WalkPosition { walk, interactions })
            });
        let length = |at: &WalkPosition| {
            self.without_idle_loops(&self.map.walks[at.walk].interactions[..at.interactions]).len()
        };
        let first_seen = self.map.screens[interaction.from].controls[interaction.by].since;
        let before = moments
            .min_by_key(length)
            .into_iter()
            .chain([first_seen])
            .flat_map(|moment| self.routes_to(moment));
        let mut routes: Vec<_> = before.map(|route| [route, vec![interaction]].concat()).collect();
        if self.returns.contains(&interaction) {
            let start = BackStack(self.map.start().into_iter().collect());
            routes.extend(self.shortest(&start, |_| true, |last| *last == interaction));
        }
        routes.sort_by_key(|route| (route.len(), route.clone()));
        routes.dedup();
        routes
    }

    /// The route `plain`, with the in-place changes from `done` added on each screen, such as adding to a cart.
    fn with_changes(&self, start: usize, plain: &[Interaction], done: &[Interaction]) -> Route {
        let changes_on = |screen: usize| {
            let mut changes = Route::new();
            for &interaction in
                done.iter().filter(|interaction| interaction.from == screen && self.is_change(**interaction))
            {
                match changes.iter().position(|&earlier| earlier == interaction) {
                    Some(earlier) if self.map.control(interaction).is_toggle() => _ = changes.remove(earlier),
                    Some(_) => {}
                    None => changes.push(interaction),
                }
            }
            changes
        };
        let along = plain.iter().flat_map(|&interaction| {
            [vec![interaction], interaction.end().map(changes_on).unwrap_or_default()]
        });
        changes_on(start).into_iter().chain(along.flatten()).collect()
    }

    fn without_idle_loops(&self, done: &[Interaction]) -> Route {
        let mut route = Route::new();
        for &interaction in
            done.iter().filter(|interaction| interaction.is_transition() || self.is_change(**interaction))
        {
            let idle = route.iter().rposition(|earlier| !earlier.is_transition()).map_or(0, |last| last + 1);
            let is_undone = route.last() == Some(&interaction) && self.map.control(interaction).is_toggle();
            match route[idle..].iter().position(|earlier| Effect::To(earlier.from) == interaction.effect) {
                Some(loop_start) => route.truncate(idle + loop_start),
                None if is_undone => _ = route.pop(),
                None => route.push(interaction),
            }
        }
        route
    }

    /// Fields are left out, as they are filled wherever they are met.
    fn is_change(&self, interaction: Interaction) -> bool {
        interaction.effect == Effect::InPlace && self.map.control(interaction).kind != Kind::Field
    }
}
