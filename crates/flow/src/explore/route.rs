//! Ways through the map. Where a control leads may hang on what was done before, so a way is only a hope.

use std::collections::{HashSet, VecDeque};

use super::controls::Kind;
use super::map::{BACK, Effect, Effects, Map, Moment, Stride};

pub(super) type Way = Vec<Stride>;

/// The screens that led to the present one, which is last. Back is expected to undo it.
#[derive(Clone, Default)]
pub(super) struct Trail(pub Vec<usize>);

impl Trail {
    pub(super) fn arrive(&mut self, screen: usize) {
        self.0.truncate(self.0.iter().position(|&earlier| earlier == screen).unwrap_or(self.0.len()));
        self.0.push(screen);
    }

    pub(super) fn previous(&self) -> Option<usize> {
        self.0.iter().nth_back(1).copied()
    }
}

pub(super) struct Router<'a> {
    map: &'a Map,
    effects: Effects,
    /// Strides that undid the trail, so that they lead elsewhere on another.
    returns: HashSet<Stride>,
}

impl<'a> Router<'a> {
    pub(super) fn of(map: &'a Map) -> Self {
        let mut returns = HashSet::new();
        for walk in &map.walks {
            let mut trail = Trail(vec![walk.start]);
            for &stride in walk.strides.iter().filter(|stride| stride.is_transition()) {
                if map.control(stride).goes_back() && stride.end() == trail.previous() {
                    returns.insert(stride);
                }
                stride.end().into_iter().for_each(|end| trail.arrive(end));
            }
        }
        Self { map, effects: map.effects(), returns }
    }

    /// The shortest way from the end of `trail` by strides that are `usable`, of which the last is a `goal`.
    pub(super) fn shortest(
        &self,
        trail: &Trail,
        usable: impl Fn(&Stride) -> bool,
        goal: impl Fn(&Stride) -> bool,
    ) -> Option<Way> {
        let (mut queue, mut seen) = (VecDeque::from([(trail.clone(), Way::new())]), HashSet::new());
        while let Some((trail, way)) = queue.pop_front() {
            for stride in self.exits(&trail).into_iter().filter(&usable) {
                let (mut trail, way) = (trail.clone(), [&way[..], &[stride]].concat());
                if goal(&stride) {
                    return Some(way);
                }
                trail.arrive(stride.end()?);
                if seen.insert((stride.end(), trail.previous())) {
                    queue.push_back((trail, way));
                }
            }
        }
        None
    }

    fn exits(&self, trail: &Trail) -> Vec<Stride> {
        let (Some(&from), mut exits) = (trail.0.last(), vec![]) else { return vec![] };
        let controls = &self.map.screens[from].controls;
        // The key comes last, as a test reads better without.
        for by in (1..controls.len()).chain([BACK]).filter(|&by| !controls[by].is_barred) {
            let effects = self.effects.get(&(from, by)).map_or(&[][..], Vec::as_slice);
            let known = effects.iter().rev().map(|&effect| Stride { from, by, effect });
            let (returns, fixed): (Vec<_>, _) = known.partition(|stride| self.returns.contains(stride));
            if !returns.is_empty() || by == BACK && effects.is_empty() {
                exits.extend(trail.previous().map(|screen| Stride { from, by, effect: Effect::To(screen) }));
            }
            exits.extend(fixed.into_iter().filter(Stride::is_transition));
        }
        exits.retain(|exit| exit.end().is_some_and(|end| !self.map.screens[end].is_fenced));
        exits
    }

    /// Ways from the app's start to how things stood at `moment`. Each does more of what was done then.
    pub(super) fn ways_to(&self, moment: Moment) -> Vec<Way> {
        let walk = &self.map.walks[moment.walk];
        let done = &walk.strides[..moment.strides];
        let end = done.last().map_or(Some(walk.start), |stride| stride.end());
        let start = self.map.start().unwrap_or(walk.start);
        let plain = match end == Some(start) {
            true => Some(vec![]),
            false => self.shortest(&Trail(vec![start]), |_| true, |stride| stride.end() == end),
        };
        let dressed = plain.as_ref().map(|plain| self.dressed(start, plain, done));
        let retraced = Some(self.without_idle_loops(done)).filter(|_| walk.start == start);
        let mut ways: Vec<_> = [plain, dressed, retraced].into_iter().flatten().collect();
        ways.dedup();
        ways
    }

    /// Ways that end in `stride`, the shortest first.
    pub(super) fn ways_through(&self, stride: Stride) -> Vec<Way> {
        let moments =
            self.map.walks.iter().enumerate().filter(|(_, own)| !own.is_aside).flat_map(|(walk, own)| {
                let places = own.strides.iter().enumerate().filter(move |(_, other)| **other == stride);
                places.map(move |(strides, _)| Moment { walk, strides })
            });
        let length =
            |at: &Moment| self.without_idle_loops(&self.map.walks[at.walk].strides[..at.strides]).len();
        let first_seen = self.map.screens[stride.from].controls[stride.by].since;
        let before = moments
            .min_by_key(length)
            .into_iter()
            .chain([first_seen])
            .flat_map(|moment| self.ways_to(moment));
        let mut ways: Vec<_> = before.map(|way| [way, vec![stride]].concat()).collect();
        if self.returns.contains(&stride) {
            let start = Trail(self.map.start().into_iter().collect());
            ways.extend(self.shortest(&start, |_| true, |last| *last == stride));
        }
        ways.sort_by_key(|way| (way.len(), way.clone()));
        ways.dedup();
        ways
    }

    /// `plain`, with what was `done` in place on each screen along it, such as adding to a cart.
    fn dressed(&self, start: usize, plain: &[Stride], done: &[Stride]) -> Way {
        let changes_on = |screen: usize| {
            let mut changes = Way::new();
            for &stride in done.iter().filter(|stride| stride.from == screen && self.is_change(**stride)) {
                match changes.iter().position(|&earlier| earlier == stride) {
                    Some(earlier) if self.map.control(stride).is_toggle() => _ = changes.remove(earlier),
                    Some(_) => {}
                    None => changes.push(stride),
                }
            }
            changes
        };
        let along =
            plain.iter().flat_map(|&stride| [vec![stride], stride.end().map(changes_on).unwrap_or_default()]);
        changes_on(start).into_iter().chain(along.flatten()).collect()
    }

    fn without_idle_loops(&self, done: &[Stride]) -> Way {
        let mut way = Way::new();
        for &stride in done.iter().filter(|stride| stride.is_transition() || self.is_change(**stride)) {
            let idle = way.iter().rposition(|earlier| !earlier.is_transition()).map_or(0, |last| last + 1);
            let is_undone = way.last() == Some(&stride) && self.map.control(stride).is_toggle();
            match way[idle..].iter().position(|earlier| Effect::To(earlier.from) == stride.effect) {
                Some(loop_start) => way.truncate(idle + loop_start),
                None if is_undone => _ = way.pop(),
                None => way.push(stride),
            }
        }
        way
    }

    /// Fields are left out, as they are filled wherever they are met.
    fn is_change(&self, stride: Stride) -> bool {
        stride.effect == Effect::InPlace && self.map.control(stride).kind != Kind::Field
    }
}
