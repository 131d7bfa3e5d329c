//! Tests that together cover every transition. Each walk is written as one. Time that is left goes to replaying
//! them, and to new walks for what they miss.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::Path;

use flow::{FLOW_FILE, Session};
use runner::HIDDEN;

use super::script::{Draft, Line, Script};
use super::{WalkResult, Walker};
use crate::frontier::Frontier;
use crate::map::{Effect, Interaction, Map, Test};
use crate::route::{Route, Router};
use crate::{Error, Phase};

/// In transitions.
const MAX_TEST_LENGTH: usize = 20;
/// If the next untested transition is further than this, a new test is started.
const MAX_DETOUR: usize = 4;
const MAX_ROUTES: usize = 6;
const MAX_CHECKS: usize = 2;
const TAG: &str = "explored";

impl Walker<'_> {
    /// Whether the walk's test is long enough to end before `way`. It may run on while there is work on this screen.
    pub(super) fn should_end_test(&self, way: &Route) -> bool {
        let Some(script) = &self.script else { return false };
        let length = script.interactions.iter().filter(|(one, _)| one.is_transition()).count();
        // A restart would only lead down the same long way again.
        let is_new = script.interactions.len() > way.len() + self.back_stack.0.len();
        is_new
            && (length >= MAX_TEST_LENGTH && !way.is_empty()
                || script.interactions.len() >= 3 * MAX_TEST_LENGTH)
    }

    /// Ends the script of an exploring walk, and writes it as a test.
    pub(super) fn keep_walk(&mut self) -> Result<(), Error> {
        let Some(mut script) = self.script.take().filter(|_| self.phase == Phase::Exploring) else {
            return Ok(());
        };
        let testable = script.interactions.iter().take_while(|(one, _)| self.map.is_testable(*one)).count();
        let Some((covers, end)) = self.map.new_part(&script.interactions[..testable]) else { return Ok(()) };
        script.lines.truncate(end);
        self.drop_outdated();
        let draft = self.draft(&script, self.config.folder)?;
        self.add_test(draft, covers, true)
    }

    /// A test that fails is deleted, which leaves its transitions to `make_tests`.
    pub(super) fn replay_tests(&mut self) -> WalkResult<()> {
        while let Some(index) = self.map.tests.iter().position(|test| test.is_unproven) {
            let session = Session::open(&self.config.folder.join(&self.map.tests[index].saved.folder));
            match session {
                Ok(session) if self.replay_whole(&session)? == session.step_count() => {
                    self.map.tests[index].is_unproven = false;
                }
                _ => {
                    let failed = self.map.tests.remove(index);
                    self.delete(&failed.saved);
                }
            }
            self.report_progress()?;
        }
        Ok(())
    }

    pub(super) fn make_tests(&mut self) -> WalkResult<()> {
        let mut failed_once = HashSet::new();
        loop {
            let (router, standing) = (Router::of(self.map), self.map.representatives());
            let routes_through = |goal: Interaction| {
                let alike = standing.iter().filter(|(_, own)| **own == goal);
                let mut routes: Vec<_> =
                    alike.flat_map(|(interaction, _)| router.routes_through(*interaction)).collect();
                routes.sort_by_key(Vec::len);
                routes.truncate(MAX_ROUTES);
                routes
            };
            // The furthest first, since the way there covers others.
            let goals = self.map.untested().into_iter().map(|goal| (goal, routes_through(goal)));
            let Some((goal, routes)) = goals.max_by_key(|(_, routes)| routes.first().map(Vec::len)) else {
                return Ok(());
            };
            let is_reached = self.follow_any(routes, true)?;
            if is_reached {
                self.extend_script()?;
                self.keep_test()?;
            }
            let gets_another_try = is_reached && failed_once.insert(goal);
            if !gets_another_try && !self.map.covered().contains(&goal) {
                self.map.untestable.insert(goal);
            }
            self.report_progress()?;
        }
    }

    /// Extends the script through the nearest untested transitions, up to `MAX_TEST_LENGTH`.
    fn extend_script(&mut self) -> WalkResult<()> {
        let mut strays = HashSet::new();
        while let Some(script) = self.script.as_ref().filter(|_| self.here.is_some()) {
            let taken: Vec<_> = script
                .interactions
                .iter()
                .map(|(interaction, _)| *interaction)
                .filter(Interaction::is_transition)
                .collect();
            // After an interaction with no effect, the walker has pressed Back but the script has not.
            let is_in_step = script
                .interactions
                .last()
                .is_none_or(|(last, _)| last.effect != Effect::Nothing && last.end() == self.screen());
            let (untested, standing) = (self.map.untested(), self.map.representatives());
            let is_usable = |interaction: &Interaction| {
                !strays.contains(interaction) && self.map.is_testable(*interaction)
            };
            let is_open = |own: &Interaction| {
                untested.contains(own) && taken.iter().all(|one| standing.get(one) != Some(own))
            };
            let is_new = |interaction: &Interaction| standing.get(interaction).is_some_and(is_open);
            let route = Router::of(self.map).shortest(&self.back_stack, is_usable, is_new);
            let Some(route) = route
                .filter(|route| is_in_step && route.len() <= MAX_DETOUR && taken.len() < MAX_TEST_LENGTH)
            else {
                break;
            };
            strays.extend(self.follow(&route)?.map(|at| route[at]));
        }
        Ok(())
    }

    /// Replays the script, and keeps as much of it as passed and covers something new.
    fn keep_test(&mut self) -> WalkResult<()> {
        let Some(script) = self.script.take() else { return Ok(()) };
        let mut draft = self.draft(&script, self.config.folder)?;
        let reached = self.replay_whole(draft.session())?;
        let passed = script.interactions.partition_point(|(_, lines)| draft.opening + lines.end <= reached);
        let Some((covers, end)) = self.map.new_part(&script.interactions[..passed]) else { return Ok(()) };
        draft.cut(draft.opening + end);
        Ok(self.add_test(draft, covers, false)?)
    }

    fn add_test(&mut self, draft: Draft, covers: Vec<Interaction>, is_unproven: bool) -> Result<(), Error> {
        let saved = draft.keep(FLOW_FILE, self.map.name_for(&covers), TAG)?;
        self.map.tests.push(Test { saved, covers, is_unproven });
        self.map.save(self.config.folder)
    }

    /// Returns the first step that did not pass.
    fn replay_whole(&mut self, session: &Session) -> WalkResult<usize> {
        if !self.launch.is_possible {
            self.restart(false)?;
        }
        Ok(self.replay(session, 0..session.step_count())?.1)
    }

    pub(super) fn go_to(&mut self, screen: usize) -> WalkResult<()> {
        self.reach(screen, false).map(drop)
    }

    pub(super) fn save_route(&mut self, screen: usize, folder: &Path) -> WalkResult<()> {
        let script = self.reach(screen, true)?.unwrap_or_default();
        let draft = self.draft(&script, &folder.with_file_name(""))?;
        let reached = self.replay_whole(draft.session())?;
        if let Some(step) = draft.session().flow.steps.get(reached) {
            return Err(
                Error::Explore(format!("the way did not replay, at: {step}. Record it yourself")).into()
            );
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Ok(draft.keep_in(folder, FLOW_FILE, &name, TAG).map(drop)?)
    }

    fn reach(&mut self, screen: usize, has_script: bool) -> WalkResult<Option<Script>> {
        let missing = || Error::Explore("that screen is not on this build's map. Choose another".into());
        let since = self.map.screens.get(screen).ok_or_else(missing)?.since;
        match self.follow_any(Router::of(self.map).routes_to(since), has_script)?
            && self.screen() == Some(screen)
        {
            true => Ok(self.script.take()),
            false => {
                let name = &self.map.screens[screen].name;
                Err(Error::Explore(format!("no known way leads to {name} now. Explore the app anew")).into())
            }
        }
    }

    /// Adds checks that the phone is on this screen, using texts that it showed at every visit.
    pub(super) fn check_screen(&mut self) {
        let Some(here) = self.here.as_ref().filter(|_| self.script.is_some()) else { return };
        let can_be_sought =
            |text: &str| !text.contains(HIDDEN) && self.driver.perception.unreadable(text).is_none();
        // On a scrolled page a replay may stand elsewhere, so only the bars are sure to show.
        let stays = |part| {
            !self.scrolled.contains(&here.screen)
                || self.map.screens[here.screen].samples[0].has_in_place(part)
        };
        let is_shown = |text: &str| {
            can_be_sought(text) && here.structure.texts().any(|part| part.text == text && stays(part))
        };
        for text in self.map.identifying_texts(here.screen, is_shown) {
            self.write(Line::Check(text));
        }
    }
}

impl Map {
    fn is_testable(&self, interaction: Interaction) -> bool {
        let is_consistent =
            |screen: usize| !self.screens[screen].is_fenced && !self.screens[screen].is_blank();
        is_consistent(interaction.from)
            && interaction.end().is_some_and(is_consistent)
            && !self.screens[interaction.from].controls[interaction.by].is_barred
    }

    /// The transitions up to the last that no test covers, and the number of lines that they take.
    fn new_part(&self, done: &[(Interaction, Range<usize>)]) -> Option<(Vec<Interaction>, usize)> {
        let done = Vec::from_iter(done.iter().filter(|(interaction, _)| interaction.is_transition()));
        let (mut untested, standing) = (self.untested(), self.representatives());
        let is_new = |at: &usize| standing.get(&done[*at].0).is_some_and(|own| untested.remove(own));
        let last = (0..done.len()).filter(is_new).max()?;
        Some((done[..=last].iter().map(|(interaction, _)| *interaction).collect(), done[last].1.end))
    }

    fn untested(&self) -> BTreeSet<Interaction> {
        let open = &(&self.transitions() - &self.covered()) - &self.untestable;
        open.into_iter().filter(|&interaction| self.is_testable(interaction)).collect()
    }

    /// The fewest constant texts that identify the screen. Numbers, tags and list rows are avoided, since they may change.
    fn identifying_texts(&self, screen: usize, is_shown: impl Fn(&str) -> bool) -> Vec<String> {
        let (own, frontier) = (&self.screens[screen], Frontier::of(self));
        let is_content = |text: &String| {
            let says_it = |by: &usize| own.controls[*by].control.label == *text;
            text.contains(char::is_numeric)
                || text.starts_with(['#', '@'])
                || text.ends_with("...")
                || (0..own.controls.len()).filter(says_it).any(|by| frontier.is_redundant_row(screen, by))
        };
        let lasting: Vec<_> =
            own.constants.iter().filter(|text| is_shown(text) && !is_content(text)).collect();
        let title = own.samples[0].title().map(|title| &title.text);
        let has = |other: usize, text: &str| {
            self.screens[other]
                .samples
                .iter()
                .any(|snapshot| snapshot.texts().any(|part| part.text.eq_ignore_ascii_case(text)))
        };
        let (mut rivals, mut marks): (Vec<_>, Vec<String>) =
            ((0..self.screens.len()).filter(|&other| other != screen).collect(), vec![]);
        while marks.is_empty() || marks.len() < MAX_CHECKS && !rivals.is_empty() {
            let shared = |text: &&&String| rivals.iter().filter(|&&other| has(other, text)).count();
            // A person would check the title first.
            let title = lasting.iter().find(|text| marks.is_empty() && title == Some(**text));
            let Some(best) = title.or(lasting.iter().filter(|text| !marks.contains(text)).min_by_key(shared))
            else {
                break;
            };
            rivals.retain(|&other| has(other, best));
            marks.push(best.to_string());
        }
        marks
    }
}
