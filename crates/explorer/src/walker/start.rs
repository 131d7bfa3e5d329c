//! Bringing the app to its start, and telling when it is not in front.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use device::{Key, Setup};
use flow::{Action, Session, SetupStep};
use runner::{Input, Outcome, Progress, Runner, Verdict};

use super::script::Script;
use super::{Abort, WalkResult, Walker};
use crate::map::{Map, Walk};
use crate::route::BackStack;
use crate::{Error, Explorer, Structure};

/// Where the app cannot be launched, Back is pressed at most this often to reach its start.
const MAX_DEPTH: usize = 12;
/// System dialogs, such as permission requests, that Back may have to close.
const MAX_DIALOGS: usize = 3;

pub(super) struct Launch {
    pub app: Option<String>,
    /// What starts the app, before any first test.
    pub setups: Vec<Setup>,
    /// Whether those or the first test can start the app. Otherwise the explorer presses Back.
    pub is_possible: bool,
    /// Whether the phone says which app is in front.
    knows_front: bool,
    /// The home screen's look, for phones that do not say which app is in front.
    pub launcher: Option<Arc<Structure>>,
}

impl Launch {
    pub(super) fn of(explorer: &Explorer, map: &Map) -> Result<Self, Error> {
        let driver = explorer.driver;
        let first_launches = explorer.config.first.and_then(|first| {
            first.leaves().into_iter().find_map(|(_, step)| match &step.action {
                Action::Setup(SetupStep::Launch { app, .. }) => {
                    let app = app.filled(|name| explorer.config.values.get(name)).ok()?;
                    Some(first.flow.app_on(driver.platform(), &app).map_or(app, String::from))
                }
                _ => None,
            })
        });
        let in_front = driver.app_in_front()?;
        let knows_front = in_front.is_some() || driver.has_log();
        let app =
            explorer.config.app.map(String::from).or(map.app.clone()).or(first_launches.clone()).or(in_front);
        if let Some((own, other)) = app.as_ref().zip(map.app.as_ref()).filter(|(own, other)| own != other) {
            return Err(Error::Explore(format!("this map is of {other}. Explore {own} in another folder")));
        }
        if app.is_none() && knows_front {
            return Err(Error::Explore(
                "no app is in front. Open the app on the phone, or name its package".into(),
            ));
        }
        let mut setups = vec![];
        if let Some(app) = app.clone() {
            setups.extend(explorer.config.clears_data.then(|| Setup::ClearData { app: app.clone() }));
            setups.extend(first_launches.is_none().then_some(Setup::launch(app)));
            setups.iter().try_for_each(|setup| driver.check(Input::Setup(setup)))?;
        }
        explorer
            .config
            .first
            .map_or(Ok(()), |first| explorer.runner().check(first, 0..first.step_count()))?;
        let is_possible = !setups.is_empty() || explorer.config.first.is_some();
        Ok(Self { app, setups, is_possible, knows_front, launcher: None })
    }
}

impl<'a> Explorer<'a> {
    pub(super) fn runner(&self) -> Runner<'a> {
        Runner::new(
            self.driver,
            self.config.values.clone(),
            self.config.folder.join("screenshots"),
            self.config.stop,
        )
    }
}

impl Walker<'_> {
    /// Begins a new walk. If it `has_script`, its steps are collected for a test.
    pub(super) fn restart(&mut self, has_script: bool) -> WalkResult<()> {
        self.keep_walk()?;
        (self.here, self.script, self.back_stack) = (None, None, BackStack::default());
        self.scrolled.clear();
        self.learn_launcher()?;
        self.mark_log()?;
        for setup in self.launch.setups.clone() {
            self.send(Input::Setup(&setup))?;
        }
        if let Some(first) = self.config.first
            && let Some(failure) = self.replay(first, 0..first.step_count())?.0.failure()
        {
            let fix = "It is run at each start, so it must also pass once it has signed in: begin it with `clear_data`";
            return Err(Error::Explore(format!("the first test failed. {fix}\n{}", failure.summary())).into());
        }
        self.close_keyboard()?;
        for _ in 0..if self.launch.is_possible { MAX_DIALOGS } else { MAX_DEPTH } {
            if let Some((snapshot, structure)) = self.observe(self.launch.is_possible)? {
                let start = self.place_of(&structure);
                if self.launch.is_possible || self.map.start().is_none_or(|known| known == start) {
                    self.map.walks.push(Walk { start, interactions: vec![], is_aside: false });
                    self.enter(start, snapshot, structure)?;
                    self.script = has_script.then(Script::default);
                    self.check_screen();
                    return self.report_progress();
                }
            }
            if self.can_press(Key::Back) {
                self.press(Key::Back)?;
            }
        }
        let fix = match self.launch.is_possible {
            true => {
                "the app does not come to the front. See that it starts, and let a first test answer what the phone asks"
            }
            false => {
                "there is no way back to the app's first screen. Open it and resume, or teach the rig to open the app"
            }
        };
        Err(Error::Explore(fix.into()).into())
    }

    pub(super) fn mark_log(&mut self) -> Result<(), Error> {
        self.log = self.driver.mark_log().map_err(runner::Error::Unwatched)?;
        Ok(())
    }

    fn learn_launcher(&mut self) -> WalkResult<()> {
        let Launch { is_possible, knows_front, launcher, .. } = &self.launch;
        if *is_possible && !knows_front && launcher.is_none() && self.can_press(Key::Home) {
            let snapshot = self.send(Input::Press(Key::Home))?;
            self.launch.launcher = Some(self.structure_of(&snapshot)?);
        }
        Ok(())
    }

    pub(super) fn is_elsewhere(&self) -> Result<bool, Error> {
        Ok(self.launch.knows_front && self.driver.app_in_front()? != self.launch.app)
    }

    /// Runs these steps as `tapsight run` would. Also returns the index of the first step that did not pass.
    pub(super) fn replay(&mut self, session: &Session, steps: Range<usize>) -> WalkResult<(Outcome, usize)> {
        self.here = None;
        let mut reached = steps.start;
        let outcome = self.explorer.runner().run(session, steps, |progress| {
            if let Progress::Ended(step, Verdict::Passed | Verdict::Skipped) = progress {
                reached = step + 1;
            }
            if self.began.elapsed() >= self.config.limits.time {
                self.config.stop.store(true, Ordering::Relaxed);
            }
        })?;
        self.watcher.note_input();
        if outcome.verdict == Verdict::Stopped { Err(Abort::Stopped) } else { Ok((outcome, reached)) }
    }
}
