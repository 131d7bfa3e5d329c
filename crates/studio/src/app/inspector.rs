//! The Elements tab and the editor: what is read on the mirror, and trying what the user types.

use device::Picture;
use flow::{Editor, Variables};
use locator::Locator;
use runner::{Driver, Runner, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::draft::Draft;
use crate::probe::{Query, selectors_at};
use crate::reading::read;
use crate::workspace::SCREENSHOTS;
use crate::{App, AppError, Error, Probe, ReadElement};

#[derive(Debug, Serialize, TS)]
pub struct Reading {
    /// The picture that was read, as scenes number it.
    pub picture: u32,
    pub elements: Vec<ReadElement>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Tried {
    pub has_passed: bool,
    pub message: String,
}

impl App {
    pub fn read_screen(&self) -> Result<Reading, Error> {
        let (driver, number, picture) = self.without_secrets()?;
        Ok(Reading { picture: number, elements: read(&driver.perception.screen(picture.frame)?)? })
    }

    pub fn selectors_at(&self, at: [f32; 2]) -> Result<Vec<String>, Error> {
        let (driver, _, picture) = self.without_secrets()?;
        selectors_at(&Locator::new(driver.perception.screen(picture.frame)?), at.into())
    }

    pub fn probe(&self, source: &str) -> Result<Probe, Error> {
        let (driver, _, picture) = self.without_secrets()?;
        let (query, _draft) =
            self.in_test(|test, variables| Query::parse(source, test, variables, &driver))?;
        query.ask(&driver, &picture)
    }

    /// Runs steps that are in no test.
    pub fn try_steps(&self, source: &str) -> Result<Tried, Error> {
        self.testing(|| {
            let ((session, variables), _draft) =
                self.in_test(|test, variables| Ok((test.with_only(source)?, variables.clone())))?;
            let driver = self.driver()?.leased("a step in the window")?;
            let mut runner = Runner {
                ask_user: Some(&|step: &str| self.ask(step)),
                ..Runner::new(&driver, variables, session.folder().join(SCREENSHOTS), &self.stop)
            };
            let outcome = runner.run(&session, 0..session.step_count(), drop)?;
            self.with_session(|open| {
                open.iter_mut().for_each(|open| open.variables = runner.variables.clone())
            });
            let remarkable = outcome.failure().or(outcome.steps.iter().find(|step| step.message.is_some()));
            let passed = format!("Passed in {:.1} seconds", outcome.took.as_secs_f32());
            Ok(Tried {
                has_passed: outcome.verdict == Verdict::Passed,
                message: remarkable.map_or(passed, |step| step.explained()),
            })
        })
    }

    /// The apps of the phone that is shown.
    pub fn apps(&self) -> Result<Vec<String>, Error> {
        Ok(self.driver()?.apps()?)
    }

    /// The open test's file.
    pub fn source(&self) -> Result<String, Error> {
        Ok(self.session.lock().as_ref().ok_or(AppError::NoSession)?.editor.session().source.clone())
    }

    /// The first error in a text that is being edited, with its line. The text is some steps, or else the whole file.
    pub fn problem_in(&self, source: &str, is_whole: bool) -> Result<Option<(usize, String)>, Error> {
        let find = if is_whole { Editor::problem_in_file } else { Editor::problem_in_steps };
        let (problem, _draft) = self.in_test(|test, _| Ok(find(test, source)))?;
        Ok(problem.map(|problem| (problem.line, problem.message)))
    }

    /// With no test open, `work` gets an empty draft, which is returned so that its folder lasts.
    fn in_test<T>(
        &self,
        work: impl FnOnce(&Editor, &Variables) -> Result<T, Error>,
    ) -> Result<(T, Option<Draft>), Error> {
        if let Some(open) = &*self.session.lock() {
            return Ok((work(&open.editor, &open.variables)?, None));
        }
        let sessions = self.workspace().sessions();
        // Nothing is written to a workspace before its first test.
        let draft = Draft::new(&if sessions.is_dir() { sessions } else { std::env::temp_dir() })?;
        Ok((work(&draft.editor, &Variables::gather(&[], None)?)?, Some(draft)))
    }

    /// The picture that is shown, with its number. What is copied from it may end up in a file.
    fn without_secrets(&self) -> Result<(Driver, u32, Picture), Error> {
        let (driver, (number, picture)) = (self.driver()?, self.mirror.picture()?);
        let frame = driver.redacted_for_targets(&picture.frame, None);
        Ok((driver, number, Picture { frame, ..picture }))
    }
}
