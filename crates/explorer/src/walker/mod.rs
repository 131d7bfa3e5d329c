//! Uses controls one at a time, and notes on the map what each did.

mod explorer;
mod findings;
mod freeze;
mod input;
mod naming;
mod observe;
mod script;
mod start;
mod suite;
mod survey;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use device::{AppFailure, Key, LogMark};
use runner::{Driver, Snapshot, Strictness, Watcher};

use self::observe::{CurrentScreen, differ_at_all};
use self::script::Script;
use self::start::Launch;
use crate::map::{BACK, Effect, Finding, FindingKind, Interaction, Map};
use crate::route::{BackStack, Route};
use crate::{Ending, Error, ExploreConfig, Phase, Rules, Structure, values};

pub use self::explorer::Explorer;

/// The most work that is lost if the program is killed.
const SAVE_EVERY: Duration = Duration::from_secs(5);

enum Abort {
    /// By the user, or by the time limit.
    Stopped,
    /// Exploring has used its part of the time or actions.
    LimitReached(Ending),
    Failed(Error),
}

type WalkResult<T> = Result<T, Abort>;

struct Walker<'a> {
    pub explorer: &'a Explorer<'a>,
    pub driver: &'a Driver,
    pub config: ExploreConfig<'a>,
    pub map: &'a mut Map,
    pub phase: Phase,
    pub watcher: Watcher<'a>,
    pub rules: Rules,
    pub launch: Launch,
    pub log: Option<LogMark>,
    /// `None` before the start, and while the app is not in front.
    pub here: Option<CurrentScreen>,
    pub back_stack: BackStack,
    /// The screens of the trail that have been scrolled.
    pub scrolled: HashSet<usize>,
    /// The controls that have been used since the walker came to this screen.
    pub used: HashSet<usize>,
    /// A cache, keyed by the frame's hash.
    pub structures: HashMap<u64, Arc<Structure>>,
    /// Collects the steps while a test is being made.
    pub script: Option<Script>,
    /// Route prefixes that did not lead where expected.
    refuted: Vec<Route>,
    pub began: Instant,
    /// The number of actions since the start.
    pub actions: usize,
    saved: Instant,
}

impl<'a> Walker<'a> {
    /// Refuses what cannot work, and touches nothing.
    fn new(explorer: &'a Explorer<'a>, map: &'a mut Map) -> Result<Self, Error> {
        explorer.driver.check_touch()?;
        values::secrets(explorer.config.values, explorer.config.plain)
            .for_each(|secret| explorer.driver.redactor.hide(secret));
        let (launch, rules) = (Launch::of(explorer, map)?, map.rules.with(explorer.config.rules));
        map.app.clone_from(&launch.app);
        for screen in &mut map.screens {
            screen.is_fenced = rules.fences(&screen.name);
            for known in &mut screen.controls {
                known.is_barred = rules.forbids_control(&screen.name, &known.control);
            }
        }
        map.save(explorer.config.folder)?;
        Ok(Self {
            explorer,
            config: explorer.config,
            map,
            phase: Phase::Going,
            driver: explorer.driver,
            watcher: explorer.driver.watcher(explorer.config.stop),
            rules,
            launch,
            log: None,
            here: None,
            back_stack: BackStack::default(),
            scrolled: HashSet::new(),
            used: HashSet::new(),
            structures: HashMap::new(),
            script: None,
            refuted: vec![],
            began: Instant::now(),
            actions: 0,
            saved: Instant::now(),
        })
    }

    fn screen(&self) -> Option<usize> {
        self.here.as_ref().map(|here| here.screen)
    }

    /// Tries each route from a fresh start until one works.
    fn follow_any(&mut self, routes: Vec<Route>, has_script: bool) -> WalkResult<bool> {
        for route in routes {
            if self.refuted.iter().any(|beginning| route.starts_with(beginning)) {
                continue;
            }
            self.restart(has_script)?;
            match self.follow(&route)? {
                Some(strayed) => self.refuted.push(route[..=strayed].to_vec()),
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Returns the index of the first interaction that had an unexpected effect, if any.
    fn follow(&mut self, route: &[Interaction]) -> WalkResult<Option<usize>> {
        for (index, &interaction) in route.iter().enumerate() {
            let taken =
                if self.screen() == Some(interaction.from) { self.take(interaction.by)? } else { None };
            // An in-place change only prepares later interactions, so its own effect need not match.
            let is_means = interaction.effect == Effect::InPlace && self.screen() == Some(interaction.from);
            if taken != Some(interaction) && !is_means {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Uses a control of the current screen. Returns `None` without touching if the control is not clearly there.
    fn take(&mut self, by: usize) -> WalkResult<Option<Interaction>> {
        self.operate(by)?.map(|interaction| self.probe(interaction)).transpose()
    }

    /// Like `take`, with no check for a freeze afterwards.
    fn operate(&mut self, by: usize) -> WalkResult<Option<Interaction>> {
        let Some(from) = self.screen() else { return Ok(None) };
        let seen = match by {
            BACK if self.can_press(Key::Back) && self.is_current()? => None,
            BACK => return Ok(None),
            _ => match self.bring_into_view(by)? {
                None => return Ok(None),
                seen => seen,
            },
        };
        let Some(before) = self.here.as_ref().map(|here| here.snapshot.clone()) else { return Ok(None) };
        self.script.iter_mut().for_each(Script::begin);
        self.used.insert(by);
        let had_keyboard = match seen {
            Some(seen) => self.touch(by, &seen)?,
            None => self.press(Key::Back).map(|()| false)?,
        };
        let interaction = self.outcome(from, by, &before, had_keyboard)?;
        if interaction.is_transition() {
            self.check_screen();
        }
        match &mut self.script {
            Some(script) if interaction.effect == Effect::Nothing && self.phase == Phase::Exploring => {
                script.undo()
            }
            Some(script) => script.end(interaction),
            None => {}
        }
        Ok(Some(interaction))
    }

    /// Records the effect of a control that was used on the picture `before`.
    fn outcome(
        &mut self,
        from: usize,
        by: usize,
        before: &Snapshot,
        had_keyboard: bool,
    ) -> WalkResult<Interaction> {
        let failure = self.failure()?;
        let sighted = if failure.is_none() { self.observe(false)? } else { None };
        let screen = sighted.as_ref().map(|(_, structure)| self.place_of(structure));
        // With no log, an app that is suddenly gone has most likely died.
        let is_gone =
            self.launch.launcher.is_some() && !self.map.screens[from].controls[by].control.goes_back();
        let effect = match (&failure, &sighted, screen) {
            (Some(AppFailure::Crashed { .. }), ..) => Effect::Crash,
            (Some(AppFailure::NotResponding), ..) => Effect::Freeze,
            (.., Some(screen)) if screen != from => Effect::To(screen),
            (_, Some((snapshot, _)), _) if had_keyboard || differ_at_all(before, snapshot) => Effect::InPlace,
            (_, Some(_), _) => Effect::Nothing,
            _ if is_gone => Effect::Crash,
            _ => Effect::Left,
        };
        let interaction = Interaction { from, by, effect };
        self.map.walks.last_mut().into_iter().for_each(|walk| walk.interactions.push(interaction));
        let blamed = if effect == Effect::Freeze { self.map.blame_freeze() } else { None };
        let interaction = blamed.unwrap_or(interaction);
        match sighted.zip(screen) {
            Some(((snapshot, structure), screen)) => self.enter(screen, snapshot, structure)?,
            None => self.here = None,
        }
        let reason = if let Some(AppFailure::Crashed { reason }) = failure {
            Some(self.driver.redactor.text(&reason, Strictness::Possible))
        } else {
            None
        };
        self.note_finding(interaction, reason);
        self.report_progress().map(|()| interaction)
    }

    fn note_finding(&mut self, interaction: Interaction, reason: Option<String>) {
        let kind = match interaction.effect {
            Effect::Crash => FindingKind::Crash,
            Effect::Freeze => FindingKind::Freeze,
            Effect::To(screen) if self.map.screens[screen].is_blank() => FindingKind::Blank,
            _ => return,
        };
        let is_it = |known: &Finding| {
            known.interaction == interaction
                || kind == FindingKind::Blank && known.interaction.effect == interaction.effect
        };
        if !self.map.findings.iter().any(is_it) {
            self.map.findings.push(Finding { kind, interaction, reason, is_checked: false, flow: None });
        }
    }

    fn failure(&self) -> Result<Option<AppFailure>, Error> {
        let Some(mark) = &self.log else { return Ok(None) };
        Ok(self.driver.failure_since(mark, self.launch.app.as_deref()).map_err(runner::Error::Unwatched)?)
    }

    fn report_progress(&mut self) -> WalkResult<()> {
        (self.config.progress)(self.map, self.phase, self.screen());
        if self.saved.elapsed() > SAVE_EVERY {
            self.map.save(self.config.folder)?;
            self.saved = Instant::now();
        }
        Ok(())
    }
}

impl<Cause: Into<Error>> From<Cause> for Abort {
    fn from(error: Cause) -> Self {
        match error.into() {
            Error::Driver(runner::Error::Stopped | runner::Error::Device(device::Error::Stopped(_))) => {
                Self::Stopped
            }
            error => Self::Failed(error),
        }
    }
}
