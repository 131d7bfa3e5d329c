//! Runs an agent's steps, and keeps those that pass.

use std::cell::Cell;
use std::collections::BTreeSet;

use flow::file::as_steps;
use flow::{Editor, Session};
use runner::{Recorder, Runner, Verdict};

use super::{Agent, remarks};
use crate::workspace::{SCREENSHOTS, copy_as};
use crate::{AgentError, Error, WorkspaceError};

impl Agent {
    /// Returns how it went, and the screen after it. A step that fails is an error.
    pub fn run_step(&mut self, source: &str, keep: bool) -> Result<String, Error> {
        let source = as_steps(source).unwrap_or_else(|| format!("- {}", source.trim().replace('\n', "\n  ")));
        let driver = self.driver()?.leased("an agent's step")?;
        self.declare_secrets(&source)?;
        let test = self
            .draft()?
            .editor
            .with_only(&source)
            .map_err(|error| AgentError::BadStep(error.to_string()))?;
        if test.step_count() != 1 {
            return Err(AgentError::NotOneStep.into());
        }
        for rig in self.device.iter().flat_map(|device| &device.rig) {
            rig.check_can_see()?;
            rig.start(self.setup.parked)?;
        }
        let (seen, screenshots) = (Cell::new(None), test.folder().join(SCREENSHOTS));
        let on_found = |sighting| seen.set(Some(sighting));
        let mut runner = Runner {
            on_found: Some(&on_found),
            ..Runner::new(&driver, self.variables.clone(), screenshots, self.setup.stop)
        };
        let outcome = runner.run(&test, 0..1, drop).map_err(|error| match error {
            runner::Error::Flow(flow::Error::At { message, .. }) => AgentError::BadStep(message).into(),
            other => Error::from(other),
        })?;
        self.variables = runner.variables;
        let screen = self.read_screen(false).map_or_else(|error| error.to_string(), |(text, _)| text);
        if outcome.verdict != Verdict::Passed {
            let why = outcome.failure().map_or("the server is stopping".into(), |step| step.explained());
            return Err(AgentError::Failed(format!("{why}\n\n{screen}")).into());
        }
        let stored = test.flow.steps[0].action.assigned();
        let stored = String::from_iter(
            stored.filter_map(|name| Some(format!("\n{name} = {:?}", self.variables.get(name)?))),
        );
        let mut kept = "It was not kept.".into();
        if keep {
            let editor = &mut self.draft()?.editor;
            let index = editor.session().step_count();
            editor.splice(index..index, &source)?;
            // What was found in a block or in another test is not this step's own target.
            if let Some(seen) =
                seen.take().filter(|seen| seen.file == test.file && seen.line == test.flow.steps[0].line)
            {
                Recorder::new(driver.clone()).add_look(editor, index, &seen)?;
            }
            kept = format!("It is kept as step {}.", index + 1);
        }
        Ok(format!("Passed{}\n{kept}{stored}\n\n{screen}", remarks(&outcome)))
    }

    /// Forgets the `last` steps, or else all, and returns those that are left.
    pub fn forget_steps(&mut self, last: Option<usize>) -> Result<String, Error> {
        let editor = &mut self.draft()?.editor;
        let count = editor.session().step_count();
        editor.splice(count - last.unwrap_or(count).min(count)..count, "")?;
        let left = editor
            .list()
            .into_iter()
            .enumerate()
            .map(|(index, step)| format!("\n{}. {}", index + 1, step.sentence));
        Ok(format!(
            "{} steps are left. Nothing was undone on the phone.{}",
            editor.session().step_count(),
            String::from_iter(left)
        ))
    }

    /// It never replaces a test that it did not save itself.
    pub fn save_test(&mut self, name: &str) -> Result<String, Error> {
        let name = name.trim();
        let editor = &self.draft.as_ref().ok_or(AgentError::NoSteps)?.editor;
        let draft = editor.session();
        draft.check_has_steps().or(Err(AgentError::NoSteps))?;
        editor.tidy(draft.folder());
        let path = self.workspace.sessions().join(name);
        if self.saved.contains(name) && path.exists() {
            std::fs::remove_dir_all(&path).map_err(|cause| WorkspaceError::Remove { path, cause })?;
        }
        let saved = Session::open(&copy_as(draft.folder(), name)?)?;
        self.saved.insert(name.into());
        Ok(format!(
            "Saved {}. Call run_tests to see that it replays.\n\n{}",
            saved.file().display(),
            saved.source
        ))
    }

    /// Lists under `secrets` each given variable that `source` names, so that nothing computed from it is shown.
    fn declare_secrets(&mut self, source: &str) -> Result<(), Error> {
        let words = source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut secrets = BTreeSet::from_iter(
            words.filter(|word| self.setup.variables.get(word).is_some()).map(String::from),
        );
        let editor: &mut Editor = &mut self.draft()?.editor;
        let (was, declared) = (editor.session().source.clone(), &editor.session().flow.secrets);
        if secrets.iter().all(|name| declared.contains(name)) {
            return Ok(());
        }
        secrets.extend(declared.iter().cloned());
        let others =
            String::from_iter(was.split_inclusive('\n').filter(|line| !line.starts_with("secrets:")));
        let header = format!("\nsecrets: [{}]\nsteps:", Vec::from_iter(secrets).join(", "));
        Ok(editor.rewrite(&was, &others.replacen("\nsteps:", &header, 1))?)
    }
}
