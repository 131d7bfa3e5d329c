//! The exploring loop: do the task that promises most for the actions that it takes.

use std::collections::HashMap;
use std::time::Duration;

use flow::Direction;

use super::input::MAX_SWIPES;
use super::{Abort, WalkResult, Walker};
use crate::controls::Kind;
use crate::frontier::{Frontier, Task};
use crate::map::{Interaction, WalkPosition};
use crate::odds::Odds;
use crate::route::{BackStack, Route, Router};
use crate::{Ending, Phase};

/// An interaction that has had an unexpected effect this often is no longer used in routes.
const MAX_WRONG_EFFECTS: usize = 2;
const MAX_MISSES: usize = 2;
/// Inputs that may fail one after another before the phone is given up.
const MAX_FAILED_INPUTS: usize = 3;
/// In actions. A scroll brings several controls into view, which share its cost.
const RESTART_COST: f32 = 3.0;
const SCROLL_COST: f32 = 0.3;
/// Kept back for each crash, freeze or blank screen.
const TIME_TO_REPRODUCE: Duration = Duration::from_secs(40);

#[derive(Default)]
struct Setbacks {
    /// By screen, the tasks whose control was not there, each with the walks in which that was.
    missed: HashMap<(usize, Task), Vec<usize>>,
    strays: HashMap<Interaction, usize>,
}

/// A task, and the way to its screen. With no way, the app is started anew.
struct Plan {
    screen: usize,
    task: Task,
    way: Option<Route>,
}

impl Walker<'_> {
    pub(super) fn explore(&mut self) -> WalkResult<Ending> {
        loop {
            self.phase = Phase::Exploring;
            let surveyed = self.survey();
            self.keep_walk()?;
            let ending = match surveyed {
                Err(Abort::LimitReached(ending)) => ending,
                surveyed => surveyed.map(|()| Ending::Done)?,
            };
            self.phase = Phase::Reproducing;
            self.drop_outdated();
            self.reproduce_findings()?;
            if self.config.limits.makes_tests {
                self.phase = Phase::Testing;
                self.replay_tests()?;
                self.make_tests()?;
            }
            self.phase = Phase::Reproducing;
            self.confirm_dead_controls()?;
            // Walks from a fresh start can show controls that were not there before.
            if ending != Ending::Done || Frontier::of(self.map).all_tasks().is_empty() {
                return Ok(ending);
            }
            (self.here, self.script) = (None, None);
        }
    }

    pub(super) fn limit_reached(&self) -> Option<Ending> {
        let limits = self.config.limits;
        let unchecked = self.map.findings.iter().filter(|finding| !finding.is_checked).count();
        let reserve = (TIME_TO_REPRODUCE * unchecked as u32).min(limits.time / 5);
        match () {
            _ if self.phase != Phase::Exploring || self.actions == 0 => None,
            _ if limits.actions.is_some_and(|most| self.actions >= most) => Some(Ending::OutOfActions),
            _ => (self.began.elapsed() + reserve > limits.time).then_some(Ending::OutOfTime),
        }
    }

    fn survey(&mut self) -> WalkResult<()> {
        let (mut setbacks, mut failures) = (Setbacks::default(), vec![]);
        while self.map.screens.is_empty() || !Frontier::of(self.map).all_tasks().is_empty() {
            match self.advance(&mut setbacks) {
                Err(Abort::Failed(error)) if error.may_pass() => {
                    let done = self.map.interactions().count();
                    failures.retain(|&then| then == done);
                    failures.push(done);
                    if failures.len() > MAX_FAILED_INPUTS {
                        return Err(error.into());
                    }
                    self.here = None;
                }
                advanced => advanced?,
            }
        }
        Ok(())
    }

    fn advance(&mut self, setbacks: &mut Setbacks) -> WalkResult<()> {
        let makes_tests = self.config.limits.makes_tests;
        if self.here.is_none() || makes_tests && self.script.is_none() {
            return self.restart(makes_tests);
        }
        let Some(Plan { screen, task, way }) = self.plan(setbacks) else {
            return self.reach_by_restart(Frontier::of(self.map).all_tasks()[0]);
        };
        let Some(way) = way.filter(|way| !self.should_end_test(way)) else {
            return self.restart(makes_tests);
        };
        if let Some(strayed) = self.follow(&way)? {
            *setbacks.strays.entry(way[strayed]).or_default() += 1;
            return Ok(());
        }
        // Marked first, so that a task whose input fails is not the next one too.
        setbacks.missed.entry((screen, task)).or_default().push(self.map.now().walk);
        if self.perform(task)? {
            setbacks.missed.remove(&(screen, task));
        }
        Ok(())
    }

    /// Screens near the start count for more, so that the app's breadth comes before its depths. A tab or a drawer
    /// is no step down.
    fn plan(&self, setbacks: &Setbacks) -> Option<Plan> {
        let (frontier, router) = (Frontier::of(self.map), Router::of(self.map));
        let is_trusted = |interaction: &Interaction| {
            setbacks.strays.get(interaction).is_none_or(|&count| count < MAX_WRONG_EFFECTS)
        };
        let [from_here, from_start] = [self.back_stack.clone(), BackStack(Vec::from_iter(self.map.start()))]
            .map(|back_stack| router.to_each_screen(&back_stack, is_trusted));
        let odds = Odds::of(&frontier);
        let worth = |(screen, task): (usize, Task)| {
            let afresh = from_start.get(&screen).map(|route| RESTART_COST + route.len() as f32);
            let way =
                from_here.get(&screen).filter(|way| afresh.is_none_or(|afresh| way.len() as f32 <= afresh));
            let travel = way.map(|way| way.len() as f32).or(afresh)?;
            let cost = 1.0 + travel + self.effort(screen, task);
            let goes_down = |step: &&Interaction| !self.map.control(**step).navigates();
            let levels = from_start.get(&screen).map(|route| route.iter().filter(goes_down).count());
            let depth = levels.unwrap_or(self.back_stack.0.len()) as f32;
            Some((odds.of_task(screen, task) / cost / (1.0 + depth), screen, task, way))
        };
        // What one walk has closed or hidden may be there again in the next.
        let is_missing =
            |walks: &Vec<usize>| walks.len() == MAX_MISSES || walks.contains(&self.map.now().walk);
        let open = frontier
            .all_tasks()
            .into_iter()
            .filter(|task| !setbacks.missed.get(task).is_some_and(is_missing));
        let best = open.filter_map(worth).reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map(|(_, screen, task, way)| Plan { screen, task, way: way.cloned() })
    }

    /// The actions that a task needs on its screen, besides its own.
    fn effort(&self, screen: usize, task: Task) -> f32 {
        let Task::Try(by) = task else { return 2.0 * SCROLL_COST };
        let (own, is_here) = (&self.map.screens[screen], self.screen() == Some(screen));
        let is_hidden = if is_here { self.in_view(by).is_none() } else { own.controls[by].is_below };
        let is_empty = |field: &usize| {
            own.controls[*field].control.kind == Kind::Field && !(is_here && self.used.contains(field))
        };
        let fields = if own.may_submit(by) { (0..own.controls.len()).filter(is_empty).count() } else { 0 };
        SCROLL_COST * f32::from(is_hidden) + fields as f32
    }

    /// Returns whether the task could be done.
    fn perform(&mut self, task: Task) -> WalkResult<bool> {
        let Some(screen) = self.screen() else { return Ok(false) };
        let Task::Try(by) = task else { return self.scroll_on(screen).map(|()| true) };
        let was_on = self.in_view(by).and_then(|seen| seen.on) == Some(true);
        let Some(interaction) = self.take(by)? else { return Ok(false) };
        // A switch is put back. A box stays ticked, as a form may ask for that.
        let kind = self.map.control(interaction).kind;
        if interaction.is_in_place() && (kind == Kind::Switch || kind == Kind::CheckBox && was_on) {
            self.take(by)?;
        }
        Ok(true)
    }

    /// Scrolls down until there is more to try. If there is none, the screen has been surveyed.
    fn scroll_on(&mut self, screen: usize) -> WalkResult<()> {
        let tasks = |walker: &Self| Frontier::of(walker.map).tasks(screen).len();
        let before = tasks(self);
        for _ in 0..MAX_SWIPES {
            if !self.is_current()? || !self.scroll(Direction::Down)? {
                break;
            }
            if tasks(self) > before {
                return Ok(());
            }
        }
        self.map.screens[screen].is_surveyed = true;
        Ok(())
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
            let is_there = self.follow_any(vec![route], self.config.limits.makes_tests)?
                && self.screen() == Some(screen);
            if is_there && self.perform(task)? {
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
