//! Tries a text against a test, without saving it.

use super::blocks::Blocks;
use super::{Editor, IN_BRACKETS};
use crate::{Error, Problem, Session};

impl Editor {
    /// What would be wrong with the file if it said `source`.
    pub fn problem_in_file(&self, source: &str) -> Option<Problem> {
        self.session.edited(source.into()).err().map(|error| match error {
            Error::At { file, line, message } if file == self.session.file => Problem { line, message },
            other => Problem::new(1, other),
        })
    }

    /// What would be wrong with these steps in this test. Its line is one of `source`.
    pub fn problem_in_steps(&self, source: &str) -> Option<Problem> {
        let (above, file) = Blocks::of(&self.session)?.with_only(source);
        let Problem { line, message } = self.problem_in_file(&file)?;
        Some(Problem { line: line.saturating_sub(above).max(1), message })
    }

    /// This test with `source` as its only steps, and none before or after them. Nothing is saved.
    pub fn with_only(&self, source: &str) -> Result<Session, Error> {
        if let Some(problem) = self.problem_in_steps(source) {
            return Err(Error::Edit(problem.message));
        }
        let blocks = Blocks::of(&self.session).ok_or(Error::Edit(IN_BRACKETS.into()))?;
        let mut session = self.session.edited(blocks.with_only(source).1)?;
        (session.flow.before, session.flow.after) = (vec![], vec![]);
        Ok(session)
    }
}
