//! What a test holds once its blocks and `run` steps are opened out: its steps, secrets and variables.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use device::Platform;

use crate::error::Problem;
use crate::{Action, Clause, Error, Session, Step, Text, Variables};

/// A step, and the test that it is written in.
pub type Visit<'a> = (&'a Session, &'a Step);

impl Session {
    /// The steps before, these top steps, and the steps after. Only a whole test has the first and the last.
    pub fn sections(&self, steps: Range<usize>) -> [&[Step]; 3] {
        match steps == (0..self.step_count()) {
            true => [&self.flow.before, &self.flow.steps, &self.flow.after],
            false => [&[], self.flow.steps.get(steps).unwrap_or_default(), &[]],
        }
    }

    /// Each of these top steps and all that they hold and run, once. What never runs on `platform` is left out.
    pub fn outline(&self, steps: Range<usize>, platform: Option<Platform>) -> Vec<Visit<'_>> {
        self.sections(steps).into_iter().flat_map(|steps| self.walk(steps, platform)).collect()
    }

    /// All steps that hold no others.
    pub fn leaves(&self) -> Vec<Visit<'_>> {
        let mut all = self.outline(0..self.step_count(), None);
        all.retain(|(_, step)| step.action.blocks().is_empty() && !matches!(step.action, Action::Run { .. }));
        all
    }

    fn walk<'a>(&'a self, steps: &'a [Step], platform: Option<Platform>) -> Vec<Visit<'a>> {
        let mut all = vec![];
        for step in steps {
            let is_other = |clause: &Clause| matches!(clause, Clause::Platform(own) if platform.is_some_and(|platform| platform != *own));
            let is_closed = step.action.condition().iter().any(is_other)
                || matches!(step.action, Action::Repeat { times: 0, .. });
            all.extend((!is_closed).then_some((self, step)));
            let blocks = step.action.blocks().into_iter().enumerate().filter(|(index, _)| {
                match step.action.condition() {
                    [Clause::Platform(own)] if platform == Some(*own) => *index == 0,
                    _ => *index > 0 || !is_closed,
                }
            });
            all.extend(blocks.flat_map(|(_, steps)| self.walk(steps, platform)));
            if let Action::Run { path, .. } = &step.action {
                all.extend(self.children[path].outline(0..self.children[path].step_count(), platform));
            }
        }
        all
    }

    /// The variables that are declared or typed as secrets, and those that such a one is set from.
    pub fn secrets(&self) -> BTreeSet<&str> {
        let all = self.outline(0..self.step_count(), None);
        let mut secrets = BTreeSet::new();
        for (session, step) in &all {
            secrets.extend(session.flow.secrets.iter().chain(&self.flow.secrets).map(String::as_str));
            if let Action::Type { text, secret: true, .. } = &step.action {
                secrets.extend(text.names());
            }
        }
        let assignments = Vec::from_iter(all.iter().flat_map(|(_, step)| step.action.assignments()));
        loop {
            let sources = assignments.iter().filter(|(name, _)| secrets.contains(name.as_str()));
            let sources = BTreeSet::from_iter(sources.flat_map(|(_, text)| text.names()));
            if sources.is_subset(&secrets) {
                return secrets;
            }
            secrets.extend(sources);
        }
    }

    /// Refuses a test that would pass by doing nothing, or that runs one.
    pub fn check_has_steps(&self) -> Result<(), Error> {
        if self.leaves().is_empty() {
            let message =
                "this test has no steps, so it would pass whatever the app does. Add one, or delete it";
            return Err(Problem::new(1, message).in_file(&self.file));
        }
        self.children.values().try_for_each(|child| child.check_has_steps())
    }

    /// The variables that steps give a value.
    pub fn assigned(&self) -> BTreeSet<&str> {
        self.outline(0..self.step_count(), None)
            .into_iter()
            .flat_map(|(_, step)| step.action.assigned())
            .collect()
    }

    /// The variables that these top steps lack, each with whether it is a secret.
    pub fn unset(&self, steps: Range<usize>, variables: &Variables) -> BTreeMap<String, bool> {
        let (secrets, lacking) = (self.secrets(), self.lacking(&self.outline(steps, None), variables));
        lacking.into_iter().map(|(name, _)| (name.into(), secrets.contains(name))).collect()
    }

    /// Each use of a variable that has no value, with its step.
    pub fn lacking<'a>(&'a self, outline: &[Visit<'a>], variables: &Variables) -> Vec<(&'a str, Visit<'a>)> {
        let (mut known, mut lacking) = (BTreeSet::new(), vec![]);
        for &(session, step) in outline {
            let mut need = |text: &'a Text, known: &BTreeSet<&str>| {
                let is_unset = |name: &&str| {
                    !known.contains(name)
                        && variable_value(name, variables, self, session).is_none_or(is_blank)
                };
                lacking.extend(text.variables().filter(is_unset).map(|name| (name, (session, step))));
            };
            // A condition's script may ask whether a variable has a value, and the steps under it then use that.
            known.extend(
                step.action
                    .condition()
                    .iter()
                    .filter_map(Clause::text)
                    .flat_map(Text::scripts)
                    .flat_map(script::names),
            );
            step.action.texts().into_iter().for_each(|text| need(text, &known));
            for (name, text) in step.action.assignments() {
                need(text, &known);
                known.insert(name);
            }
            known.extend(step.action.assigned());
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
