//! What a coding agent can do: look at a phone, run steps on it, and keep them as a test.
//!
//! Every answer is short text. Every variable that was given from outside is a secret to it.

mod reference;
mod screen_text;
mod steps;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use device::Picture;
use flow::target::small_jpeg;
use runner::{Driver, Outcome, Strictness};

use crate::draft::Draft;
use crate::history::History;
use crate::probe::Query;
use crate::selection::is_chosen;
use crate::workspace::Workspace;
use crate::{
    Adb, AgentError, Device, Error, Perception, Redactor, Reports, Session, Suite, Variables, icons,
    list_devices, load_detector, load_perception, open_devices,
};

pub struct AgentSetup {
    pub adb: Adb,
    /// Without one, it is `Tapsight` among the user's documents.
    pub workspace: Option<PathBuf>,
    /// The only one that may be used. Without one, the agent may choose any phone, but no rig.
    pub device: Option<String>,
    /// Whether the user says that an arm without homing is at its parking place.
    pub parked: bool,
    pub variables: Variables,
    pub stop: &'static AtomicBool,
}

pub struct Agent {
    setup: AgentSetup,
    workspace: Workspace,
    perception: Arc<Perception>,
    redactor: Redactor,
    device: Option<Device>,
    /// With what its steps have stored.
    variables: Variables,
    /// The steps so far.
    draft: Option<Draft>,
    /// The tests that it saved, and so may save again.
    saved: BTreeSet<String>,
}

impl Agent {
    /// Also returns why text cannot be read, if it cannot.
    pub fn new(setup: AgentSetup) -> Result<(Self, Option<Error>), Error> {
        let workspace = setup.workspace.clone().map(|folder| Workspace { folder }).unwrap_or_default();
        let model = workspace.pin()?.map(|pin| workspace.pinned_file(&pin)).transpose()?;
        let detector = load_detector(model.as_deref())?.with_icons(icons::load(&workspace.icon_files())?);
        let ((perception, problem), redactor) = (load_perception(detector.into()), Redactor::default());
        let variables = setup.variables.clone();
        variables.names().filter_map(|name| variables.get(name)).for_each(|value| redactor.hide(value));
        let agent = Self {
            setup,
            workspace,
            perception: perception.into(),
            redactor,
            device: None,
            variables,
            draft: None,
            saved: BTreeSet::new(),
        };
        Ok((agent, problem))
    }

    /// All that an agent is told goes through this.
    pub fn without_secrets(&self, text: &str) -> String {
        self.redactor.text(text, Strictness::Whole)
    }

    pub fn list_devices(&self) -> String {
        if let Some(only) = &self.setup.device {
            return format!("{only}: this server was started for it alone");
        }
        let list = list_devices(&self.setup.adb);
        let lines = list.devices.iter().map(|device| {
            let remedy = device.remedy.as_ref().map(|remedy| format!(": {remedy}")).unwrap_or_default();
            format!("{} {:?}, {}{remedy}", device.id, device.name, device.state)
        });
        Vec::from_iter(lines.chain(list.problem.clone())).join("\n")
    }

    pub fn use_device(&mut self, id: &str) -> Result<String, Error> {
        match &self.setup.device {
            Some(only) if only != id => return Err(AgentError::OtherDevice(only.clone()).into()),
            None if id.starts_with("rig") => return Err(AgentError::Rig(id.into()).into()),
            _ => {}
        }
        if self.device.as_ref().is_none_or(|device| device.id != id) {
            self.device = open_devices(&self.setup.adb, &[id.into()], &self.workspace.folder)?.pop();
        }
        Ok(format!("Using {id}."))
    }

    /// With a JPEG, if that is asked for.
    pub fn read_screen(&mut self, with_picture: bool) -> Result<(String, Option<Vec<u8>>), Error> {
        let (driver, picture) = self.look()?;
        let jpeg = with_picture.then(|| small_jpeg(&picture.frame));
        Ok((screen_text::of(&driver, &picture)?, jpeg))
    }

    pub fn try_selector(&mut self, source: &str) -> Result<String, Error> {
        let (driver, picture) = self.look()?;
        let variables = self.variables.clone();
        let probe =
            Query::parse(source, &self.draft()?.editor, &variables, &driver)?.ask(&driver, &picture)?;
        screen_text::of_probe(&probe, &driver, &picture)
    }

    pub fn list_tests(&self) -> String {
        let line = |name: String| match Session::open(&self.workspace.sessions().join(&name)) {
            Ok(test) => format!("{name:?}: {} steps, tags {:?}", test.step_count(), test.tags()),
            Err(error) => format!("{name:?}: {error}"),
        };
        let lines = Vec::from_iter(self.workspace.names().into_iter().map(line));
        if lines.is_empty() { "The workspace has no tests yet.".into() } else { lines.join("\n") }
    }

    /// Those that are named, or else all that have `tag`. Also returns whether all passed.
    pub fn run_tests(&mut self, names: &[String], tag: Option<&str>) -> Result<(String, bool), Error> {
        let known = self.workspace.names();
        let open = |name: &String| {
            let unknown = |_| AgentError::NoSuchTest { name: name.clone(), known: format!("{known:?}") };
            Ok::<_, Error>(Session::open(&self.workspace.path(name).map_err(unknown)?)?)
        };
        let mut tests =
            if names.is_empty() { &known } else { names }.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        tests.retain(|test| !names.is_empty() || is_chosen(test, tag));
        if tests.is_empty() {
            return Err(AgentError::NoTests.into());
        }
        self.driver()?;
        let (reports, setup) = (Reports::per_test(), &self.setup);
        let suite = Suite {
            parked: setup.parked,
            redactor: self.redactor.clone(),
            ..Suite::new(self.device.as_slice(), &self.perception, &setup.variables, &reports, setup.stop)
        };
        let (outcomes, mut lines) = (suite.run(&tests, |_| ())?, vec![]);
        for (test, outcome) in tests.iter().zip(&outcomes) {
            History::add(test, outcome)?;
            lines.push(format!("{:?} {:?}{}", outcome.verdict, outcome.session, remarks(outcome)));
        }
        Ok((lines.join("\n"), outcomes.iter().all(|outcome| outcome.verdict == runner::Verdict::Passed)))
    }

    /// With none chosen yet, it takes the only Android phone, or else the only iPhone.
    fn driver(&mut self) -> Result<Driver, Error> {
        if self.device.is_none() {
            match self.setup.device.clone() {
                Some(only) => self.use_device(&only)?,
                None => self
                    .use_device("adb")
                    .or_else(|error| self.use_device("ios").or(Err(error)))
                    .map_err(|error| AgentError::NoDevice(error.to_string()))?,
            };
        }
        let device = self.device.as_ref().ok_or(AgentError::NoDevice("no device is chosen".into()))?;
        Ok(device.driver(&self.perception, &self.redactor))
    }

    /// The screen once it is at rest, with all blanked that may be a secret.
    fn look(&mut self) -> Result<(Driver, Picture), Error> {
        let driver = self.driver()?;
        let picture = driver.watcher(self.setup.stop).settle()?.picture;
        let keyboard = if self.redactor.is_empty() { None } else { driver.keyboard(&picture) };
        let frame = driver.redacted(&picture.frame, keyboard);
        Ok((driver, Picture { frame, ..picture }))
    }

    /// The workspace is written to from here on.
    fn draft(&mut self) -> Result<&mut Draft, Error> {
        let draft = match self.draft.take() {
            Some(draft) => draft,
            None => self.workspace.prepare().and_then(|()| Draft::new(&self.workspace.sessions()))?,
        };
        Ok(self.draft.insert(draft))
    }
}

/// How long it took, and each step that did not simply pass.
fn remarks(outcome: &Outcome) -> String {
    let notable = outcome.steps.iter().filter(|step| step.message.is_some());
    let lines =
        notable.map(|step| format!("\n  {:?} at line {}: {}", step.verdict, step.line, step.explained()));
    format!(" in {:.1} s{}", outcome.took.as_secs_f32(), String::from_iter(lines))
}
