//! Tries a typed target or step on a screen, without touching anything.

use device::Picture;
use flow::file::{as_steps, parse_selector, write_shortest};
use flow::{Action, Editor, Text, Variables, variable_value};
use locator::{Error as LocatorError, Locator, Search, Selector};
use runner::Driver;
use screen::Point;
use serde::Serialize;
use ts_rs::TS;

use crate::{Error, inspect};

#[derive(Debug, Serialize, TS)]
pub struct Probe {
    /// `found`, `ambiguous`, `dimmed`, `absent` or `unsure`. A step with no target has none.
    pub answer: Option<&'static str>,
    pub reason: String,
    /// What matches, or else the nearest misses.
    pub boxes: Vec<[f32; 4]>,
    /// In YAML: the step itself, or a tap on the target.
    pub step: String,
}

type Find = fn(&Locator, &Selector) -> Result<Search, LocatorError>;

pub(crate) struct Query {
    target: Option<Selector>,
    find: Find,
    uses_hierarchy: bool,
    step: String,
}

impl Query {
    /// A step is read as one of `test`, whose looks and variables it may use.
    pub(crate) fn parse(
        source: &str,
        test: &Editor,
        variables: &Variables,
        driver: &Driver,
    ) -> Result<Self, Error> {
        let Some(step) = as_steps(source) else {
            let target = inspect::parse(source, &driver.perception).map_err(Error::BadTarget)?;
            let written = parse_selector(source).map_err(|problem| Error::BadTarget(problem.message))?;
            let step = format!("- tap: {}", write_shortest(&written));
            return Ok(Self { target: Some(target), find: Locator::find, uses_hierarchy: false, step });
        };
        let session = test.with_only(&step)?;
        let action = session.flow.steps.first().map(|step| &step.action);
        let fill = |text: &Text, _| {
            let filled = text.filled(|name| variable_value(name, variables, &session, &session));
            filled.map_err(|name| Error::BadTarget(format!("${{{name}}} has no value until the step runs")))
        };
        let written = action.and_then(|action| action.selectors().first().copied());
        let written = written.filter(|written| written.bare_place().is_none());
        Ok(Self {
            target: written.map(|written| session.resolve(written, fill)).transpose()?,
            find: match action {
                Some(Action::Type { .. } | Action::Clear(_)) => Locator::find_field,
                Some(Action::AssertText(..) | Action::Read { .. }) => Locator::find_value,
                _ => Locator::find,
            },
            uses_hierarchy: session.flow.uses_hierarchy,
            step,
        })
    }

    pub(crate) fn ask(self, driver: &Driver, picture: &Picture) -> Result<Probe, Error> {
        let Some(target) = &self.target else {
            let reason = "this step has no target to look for".into();
            return Ok(Probe { answer: None, reason, boxes: vec![], step: self.step });
        };
        let locator = driver.locator(picture, target, self.uses_hierarchy)?;
        let search = locator.explain(target, (self.find)(&locator, target)?);
        Ok(Probe {
            answer: Some(search.answer()),
            reason: search.to_string(),
            boxes: search.candidates().iter().map(|candidate| candidate.bounds.corners()).collect(),
            step: self.step,
        })
    }
}

/// Ways to write what is `at` a point, the steadiest first.
pub(crate) fn selectors_at(locator: &Locator, at: Point) -> Result<Vec<String>, Error> {
    let write = |selector: &Selector| write_shortest(&flow::target::written(selector, ""));
    Ok(locator.selectors_for(at)?.iter().map(write).collect())
}
