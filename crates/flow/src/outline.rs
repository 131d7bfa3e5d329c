//! What a test holds once its `repeat` and `run` steps are opened out: its steps, secrets and variables.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Problem;
use crate::{Action, Error, Session, Step, Text, Variables};

impl Session {
    /// Each of `steps` and all that they repeat and run, once, with the test that it is written in.
    fn walk<'a>(&'a self, steps: &'a [Step], all: &mut Vec<(&'a Session, &'a Step)>) {
        for step in steps {
            match &step.action {
                Action::Repeat { times: 0, .. } => {}
                Action::Repeat { steps, .. } => self.walk(steps, all),
                Action::Run(path) => self.children[path].walk(&self.children[path].flow.steps, all),
                _ => all.push((self, step)),
            }
        }
    }

    pub fn leaves<'a>(&'a self, steps: &'a [Step]) -> Vec<(&'a Session, &'a Step)> {
        let mut all = vec![];
        self.walk(steps, &mut all);
        all
    }

    pub fn secrets(&self) -> BTreeSet<&str> {
        let secret = |(_, step): (_, &'_ Step)| matches!(step.action, Action::Type { secret: true, .. });
        let typed = self.leaves(&self.flow.steps).into_iter().filter(|leaf| secret(*leaf));
        typed.filter_map(|(_, step)| step.action.texts().pop()).flat_map(Text::variables).collect()
    }

    /// Refuses a test that would pass by doing nothing, or that runs one.
    pub fn check_has_steps(&self) -> Result<(), Error> {
        if self.leaves(&self.flow.steps).is_empty() {
            let message =
                "this test has no steps, so it would pass whatever the app does. Add one, or delete it";
            return Err(Problem::new(1, message).in_file(&self.file));
        }
        self.children.values().try_for_each(|child| child.check_has_steps())
    }

    pub fn reads_into(&self, variable: &str) -> bool {
        let mut steps = self.leaves(&self.flow.steps).into_iter();
        steps.any(|(_, step)| matches!(&step.action, Action::Read { into, .. } if into == variable))
    }

    /// The variables that these top steps lack, each with whether it is a secret.
    pub fn unset(&self, steps: std::ops::Range<usize>, variables: &Variables) -> BTreeMap<String, bool> {
        let (secrets, steps) = (self.secrets(), self.flow.steps.get(steps).unwrap_or_default());
        self.lacking(steps, variables)
            .into_iter()
            .map(|(name, ..)| (name.into(), secrets.contains(name)))
            .collect()
    }

    /// Each use of a variable that has no value, with its step.
    pub fn lacking<'a>(
        &'a self,
        steps: &'a [Step],
        variables: &Variables,
    ) -> Vec<(&'a str, &'a Session, &'a Step)> {
        let (mut read, mut lacking) = (BTreeSet::new(), vec![]);
        for (session, step) in self.leaves(steps) {
            let names = step.action.texts().into_iter().flat_map(Text::variables);
            let unset = names.filter(|name| {
                !read.contains(name) && variable_value(name, variables, self, session).is_none_or(is_blank)
            });
            lacking.extend(unset.map(|name| (name, session, step)));
            if let Action::Read { into, .. } = &step.action {
                read.insert(into.as_str());
            }
        }
        lacking
    }
}

/// A CI job sets a secret that it lacks to an empty value.
pub fn is_blank(value: &str) -> bool {
    perception::plain_text(value).trim().is_empty()
}

/// Looks in the run's variables, then the top test's defaults, then those of the step's own test.
pub fn variable_value<'a>(
    name: &str,
    given: &'a Variables,
    top: &'a Session,
    own: &'a Session,
) -> Option<&'a str> {
    given
        .get(name)
        .or([top, own].into_iter().find_map(|session| session.flow.defaults.get(name)).map(String::as_str))
}
