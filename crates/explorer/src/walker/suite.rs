//! A few short tests that together cover every transition. Each is walked, written, replayed, and only then kept.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use flow::{FLOW_FILE, Session};
use runner::HIDDEN;

use super::script::{Line, Script};
use super::{WalkResult, Walker};
use crate::Error;
use crate::frontier::Frontier;
use crate::map::{Effect, Interaction, Map, Test};
use crate::route::Router;

/// In transitions.
const MAX_TEST_LENGTH: usize = 14;
/// If the next untested transition is further than this, a new test is started.
const MAX_DETOUR: usize = 4;
const MAX_ROUTES: usize = 6;
const MAX_CHECKS: usize = 2;
const MAX_NAMED: usize = 3;
const TAG: &str = "explored";

impl Walker<'_> {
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
        let passed = script.interactions.iter().take_while(|(_, lines)| draft.opening + lines.end <= reached);
        let passed: Vec<_> = passed.filter(|(interaction, _)| interaction.is_transition()).collect();
        let (mut untested, standing) = (self.map.untested(), self.map.representatives());
        let is_new = |at: &usize| standing.get(&passed[*at].0).is_some_and(|own| untested.remove(own));
        let Some(last) = (0..passed.len()).filter(is_new).max() else {
            return Ok(());
        };
        draft.cut(draft.opening + passed[last].1.end);
        let covers: Vec<_> = passed[..=last].iter().map(|(interaction, _)| *interaction).collect();
        let saved = draft.keep(FLOW_FILE, self.map.name_for(&covers), TAG)?;
        self.map.tests.push(Test { saved, covers });
        Ok(self.map.save(self.config.folder)?)
    }

    /// Returns the first step that did not pass.
    fn replay_whole(&mut self, session: &Session) -> WalkResult<usize> {
        if !self.launch.is_possible {
            self.restart()?;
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
        let is_shown =
            |text: &str| can_be_sought(text) && here.structure.texts().any(|part| part.text == text);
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

    fn untested(&self) -> BTreeSet<Interaction> {
        let open = &(&self.transitions() - &self.covered()) - &self.untestable;
        open.into_iter().filter(|&interaction| self.is_testable(interaction)).collect()
    }

    /// The fewest constant texts that identify the screen. Numbers and list rows are avoided, since they may change.
    fn identifying_texts(&self, screen: usize, is_shown: impl Fn(&str) -> bool) -> Vec<String> {
        let (own, frontier) = (&self.screens[screen], Frontier::of(self));
        let is_content = |text: &String| {
            let says_it = |by: &usize| own.controls[*by].control.label == *text;
            text.contains(char::is_numeric)
                || (0..own.controls.len()).filter(says_it).any(|by| frontier.is_redundant_row(screen, by))
        };
        let lasting: Vec<_> = own
            .constants
            .iter()
            .filter(|text| own.visits > 1 && is_shown(text) && !is_content(text))
            .collect();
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
            let Some(best) = lasting.iter().filter(|text| !marks.contains(text)).min_by_key(shared) else {
                break;
            };
            rivals.retain(|&other| has(other, best));
            marks.push(best.to_string());
        }
        marks
    }

    /// Names a test after the screens that it is the first to open, or else those that it passes.
    fn name_for(&self, covers: &[Interaction]) -> String {
        let covered = self.covered();
        let is_opened = |screen: usize| {
            Some(screen) == self.start() || covered.iter().any(|old| old.end() == Some(screen))
        };
        let standing = self.representatives();
        let new = || {
            covers
                .iter()
                .filter(|interaction| standing.get(interaction).is_some_and(|own| !covered.contains(own)))
        };
        let opened: Vec<_> =
            new().filter_map(|interaction| interaction.end()).filter(|&end| !is_opened(end)).collect();
        let (verb, screens) = match opened.is_empty() {
            true => (
                "Go between",
                new().flat_map(|interaction| [Some(interaction.from), interaction.end()]).flatten().collect(),
            ),
            false => ("Open", opened),
        };
        let mut seen = HashSet::new();
        let mut names: Vec<_> = screens
            .into_iter()
            .filter(|&screen| seen.insert(screen))
            .map(|screen| &*self.screens[screen].name)
            .collect();
        // The last are the furthest, and say most.
        names.drain(..names.len().saturating_sub(MAX_NAMED));
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{verb} {} and {last}", rest.join(", ")),
            _ => format!("{verb} {}", names.concat()),
        }
    }
}
