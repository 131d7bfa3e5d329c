//! Variables and scripts during a run.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use flow::{Action, LONG_TIMEOUT, PLATFORMS, Part, Session, Step, Text, variable_value, word};
use script::{Engine, Value, Variable};

use super::{Run, StepError};

pub(super) struct Values {
    /// One for each test that is being run by another, the innermost last.
    scopes: Vec<BTreeMap<String, String>>,
    /// Whatever these variables are set to is a secret.
    secrets: BTreeSet<String>,
    engine: OnceCell<Engine>,
    /// For each script of the current step.
    time_limit: Duration,
}

impl Values {
    pub(super) fn of(top: &Session) -> Self {
        let secrets = top.secrets().into_iter().map(String::from).collect();
        Self { scopes: vec![], secrets, engine: OnceCell::new(), time_limit: LONG_TIMEOUT }
    }

    pub(super) fn limit_time(&mut self, step: &Step, timeout: Duration) {
        self.time_limit =
            if matches!(step.action, Action::Script { .. }) { timeout } else { timeout.max(LONG_TIMEOUT) };
    }

    pub(super) fn take_log(&self) -> Vec<String> {
        self.engine.get().map(Engine::take_log).unwrap_or_default()
    }
}

impl Run<'_, '_> {
    /// What `work` assigns is forgotten after it.
    pub(super) fn in_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.values.scopes.push(BTreeMap::new());
        let result = work(self);
        self.values.scopes.pop();
        result
    }

    pub(super) fn assign(
        &mut self,
        assignments: &[(String, Text)],
        session: &Session,
    ) -> Result<(), StepError> {
        for (name, text) in assignments {
            let value = self.fill(text, session)?;
            self.put(self.values.scopes.len().checked_sub(1), name, &value);
        }
        Ok(())
    }

    /// What is read from the screen outlasts the test that read it, unless that test has a variable of its own by that name.
    pub(super) fn store(&mut self, name: &str, value: &str) {
        self.put(self.values.scopes.iter().rposition(|scope| scope.contains_key(name)), name, value);
    }

    fn put(&mut self, scope: Option<usize>, name: &str, value: &str) {
        if self.values.secrets.contains(name) {
            self.driver.redactor.hide(value);
        }
        match scope {
            Some(index) => _ = self.values.scopes[index].insert(name.into(), value.into()),
            None => self.runner.variables.set(name, value),
        }
    }

    pub(super) fn fill(&self, text: &Text, session: &Session) -> Result<String, StepError> {
        self.fill_as(text, false, session)
    }

    /// In a pattern, a value stands for itself, unless it is a script's `RegExp`.
    pub(super) fn fill_as(
        &self,
        text: &Text,
        is_pattern: bool,
        session: &Session,
    ) -> Result<String, StepError> {
        let inert = |value: String| if is_pattern { regex::escape(&value) } else { value };
        let fill = |part: &Part| match part {
            Part::Literal(text) => Ok(text.clone()),
            Part::Variable(name) => self.variable(name, session).map(inert),
            Part::Script(source) => {
                let Value { text, kind, is_pattern: is_regexp, is_secret, unknown_name, .. } =
                    self.evaluate(source, session)?;
                let cause = unknown_name.map_or("Make it give a text or a number".into(), |name| {
                    format!("It uses {name}, which has no value")
                });
                let text =
                    text.ok_or_else(|| StepError::Failed(format!("the script gave {kind}. {cause}")))?;
                if is_secret {
                    self.driver.redactor.hide(&text);
                }
                Ok(if is_regexp && is_pattern { text } else { inert(text) })
            }
        };
        text.0.iter().map(fill).collect()
    }

    /// `text` is one variable or one script.
    pub(super) fn truth(&self, text: &Text, session: &Session) -> Result<Value, StepError> {
        match text.scripts().next() {
            Some(source) => self.evaluate(source, session),
            None => self
                .fill(text, session)
                .and_then(|_| self.evaluate(&String::from_iter(text.variables()), session)),
        }
    }

    /// For the message of a failed check.
    pub(super) fn values_in(&self, text: &Text, session: &Session) -> String {
        let value = |name| Some(format!(", ${{{name}}} is “{}”", self.variable(name, session).ok()?));
        BTreeSet::from_iter(text.names()).into_iter().filter_map(value).collect()
    }

    pub(super) fn evaluate(&self, source: &str, session: &Session) -> Result<Value, StepError> {
        let engine = match self.values.engine.get() {
            Some(engine) => engine,
            None => {
                Engine::new(self.runner.hosts.clone()).map(|new| self.values.engine.get_or_init(|| new))?
            }
        };
        let own: BTreeMap<_, _> = self.values.scopes.iter().flat_map(BTreeMap::clone).collect();
        let platform =
            self.runner.platform().map(|platform| ("platform".into(), word(&PLATFORMS, platform).into()));
        let defaults: BTreeMap<_, _> = platform
            .into_iter()
            .chain(session.flow.defaults.clone())
            .chain(self.top.flow.defaults.clone())
            .collect();
        let (given, redactor) = (self.runner.variables.clone(), self.driver.redactor.clone());
        let lookup = move |name: &str| {
            let value = own
                .get(name)
                .map(String::as_str)
                .or(given.get(name))
                .or(defaults.get(name).map(String::as_str))?;
            Some(Variable { value: value.into(), is_secret: redactor.is_in(value) })
        };
        Ok(engine.evaluate(source, Box::new(lookup), self.values.time_limit, self.runner.stop)?)
    }

    fn variable(&self, name: &str, session: &Session) -> Result<String, StepError> {
        let own = self.values.scopes.iter().rev().find_map(|scope| scope.get(name)).map(String::as_str);
        let value = own.or(variable_value(name, &self.runner.variables, self.top, session));
        let fix = "Give it one under `variables`";
        value.map(String::from).ok_or_else(|| {
            StepError::Failed(format!("${{{name}}} has no value, since no step that ran has set it. {fix}"))
        })
    }
}
