//! The exploring loop: go to the nearest untried control by the shortest known route, and try it.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use flow::Direction;

use super::input::MAX_SWIPES;
use super::{Abort, WalkResult, Walker};
use crate::controls::Kind;
use crate::frontier::{Frontier, Task};
use crate::map::{Effect, Interaction, WalkPosition};
use crate::route::Router;
use crate::{Ending, Phase};

/// An interaction that has had an unexpected effect this often is no longer used in routes.
const MAX_WRONG_EFFECTS: usize = 2;
/// The estimated actions to make and replay the tests, per transition.
const ACTIONS_TO_TEST: f32 = 4.0;

#[derive(Default)]
struct Failures {
    /// Tasks whose control was not there, by screen.
    missed: HashSet<(usize, Task)>,
    strays: HashMap<Interaction, usize>,
}

impl Walker<'_> {
    pub(super) fn explore(&mut self) -> WalkResult<Ending> {
        loop {
            self.phase = Phase::Exploring;
            let ending = match self.survey() {
                Err(Abort::LimitReached(ending)) => ending,
                surveyed => surveyed.map(|()| Ending::Done)?,
            };
            self.phase = Phase::Reproducing;
            self.drop_outdated();
            self.reproduce_findings()?;
            if self.config.limits.makes_tests {
                self.phase = Phase::Testing;
                self.make_tests()?;
            }
            // Walks from a fresh start can show controls that were not there before.
            if ending != Ending::Done || self.open_tasks().is_empty() {
                return Ok(ending);
            }
            self.here = None;
        }
    }

    pub(super) fn limit_reached(&self) -> Option<Ending> {
        let (limits, gone) = (self.config.limits, self.began.elapsed());
        let untested = || self.map.transitions().difference(&self.map.covered()).count() as f32;
        let for_tests = || gone.mul_f32(untested() * ACTIONS_TO_TEST / self.actions as f32);
        match () {
            _ if self.phase != Phase::Exploring || self.actions == 0 => None,
            _ if limits.actions.is_some_and(|most| self.actions >= most) => Some(Ending::OutOfActions),
            _ if limits.makes_tests && gone + Duration::min(for_tests(), limits.time / 2) > limits.time => {
                Some(Ending::OutOfTime)
            }
            _ => None,
        }
    }

    fn survey(&mut self) -> WalkResult<()> {
        let mut setbacks = Failures::default();
        loop {
            let all = self.open_tasks();
            if all.is_empty() && !self.map.screens.is_empty() {
                return Ok(());
            }
            let Some(screen) = self.screen() else {
                self.restart()?;
                continue;
            };
            let open: Vec<_> = all.iter().copied().filter(|task| !setbacks.missed.contains(task)).collect();
            if let Some(task) =
                self.best_task(open.iter().filter(|(own, _)| *own == screen).map(|(_, task)| *task))
            {
                if !self.perform(task)? {
                    setbacks.missed.insert((screen, task));
                }
                continue;
            }
            let is_trusted = |interaction: &Interaction| {
                setbacks.strays.get(interaction).is_none_or(|&count| count < MAX_WRONG_EFFECTS)
            };
            let has_tasks = |interaction: &Interaction| {
                open.iter().any(|(own, _)| interaction.effect == Effect::To(*own))
            };
            match Router::of(self.map).shortest(&self.back_stack, is_trusted, has_tasks) {
                Some(route) => self
                    .follow(&route)?
                    .into_iter()
                    .for_each(|at| *setbacks.strays.entry(route[at]).or_default() += 1),
                None => self.reach_by_restart(all[0])?,
            }
        }
    }

    /// The untried tasks, each with its screen.
    fn open_tasks(&self) -> Vec<(usize, Task)> {
        let frontier = Frontier::of(self.map);
        let of_screen = |screen| frontier.tasks(screen).into_iter().map(move |task| (screen, task));
        (0..self.map.screens.len()).flat_map(of_screen).collect()
    }

    /// The best task here: visible controls first, then those further down, then the bars, which lead away.
    fn best_task(&self, tasks: impl Iterator<Item = Task>) -> Option<Task> {
        let controls = &self.map.screens[self.screen()?].controls;
        tasks.min_by_key(|task| match *task {
            Task::Try(by) => (controls[by].control.kind >= Kind::Field, self.in_view(by).is_none()),
            Task::Scroll => (false, false),
        })
    }

    /// Returns whether the task could be done.
    fn perform(&mut self, task: Task) -> WalkResult<bool> {
        let Some(screen) = self.screen() else { return Ok(false) };
        let Task::Try(by) = task else {
            self.map.screens[screen].is_surveyed = true;
            for _ in 0..MAX_SWIPES {
                if !self.is_current()? || !self.scroll(Direction::Down)? {
                    break;
                }
            }
            return Ok(true);
        };
        let was_on = self.in_view(by).and_then(|seen| seen.on) == Some(true);
        let Some(interaction) = self.take(by)? else { return Ok(false) };
        // A switch is put back. A box stays ticked, as a form may ask for that.
        let kind = self.map.control(interaction).kind;
        if interaction.effect == Effect::InPlace && (kind == Kind::Switch || kind == Kind::CheckBox && was_on)
        {
            self.take(by)?;
        }
        Ok(true)
    }

    /// Reaches a task that has no route from here, by restarting and repeating the walk that first showed it.
    fn reach_by_restart(&mut self, (screen, task): (usize, Task)) -> WalkResult<()> {
        let own = &self.map.screens[screen];
        let (since, is_worth_it): (WalkPosition, _) = match task {
            Task::Scroll => (own.since, true),
            // Loose words that have gone are most likely content.
            Task::Try(by) => {
                let known = &own.controls[by];
                (known.since, known.control.kind != Kind::Text || known.since == own.since)
            }
        };
        for route in Router::of(self.map).routes_to(since).into_iter().filter(|_| is_worth_it) {
            if self.follow_any(vec![route], false)? && self.screen() == Some(screen) && self.perform(task)? {
                return Ok(());
            }
        }
        let own = &mut self.map.screens[screen];
        match task {
            Task::Scroll => own.is_surveyed = true,
            Task::Try(by) => own.controls[by].is_lost = true,
        }
        Ok(())
    }
}
