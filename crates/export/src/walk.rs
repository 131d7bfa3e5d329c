//! Goes through a test's steps for any language, and lists what each loses.

use std::collections::BTreeSet;

use device::Platform;
use flow::{Action, Clause, Session, Step, StepContext, Variables};

use crate::scope::{StepScope, Unsupported, Whole};
use crate::{Export, Loss, quote};

pub(crate) type Lines = Vec<String>;

/// No body that it is given is empty.
pub(crate) trait Language {
    /// Translates any step that holds no others. Of a `run`, that is its arguments.
    fn step(&self, action: &Action, scope: &mut StepScope) -> Result<Lines, Unsupported>;
    fn condition(&self, clauses: &[Clause], scope: &mut StepScope) -> Result<String, Unsupported>;
    fn fail(&self, why: &str) -> Lines;
    fn nothing(&self) -> Lines;
    /// Code that fails unless the variable is given.
    fn need(&self, variable: &str) -> Lines;
    fn repeat(&self, times: usize, body: Lines) -> Lines;
    fn retry(&self, times: usize, body: Lines, scope: &mut StepScope) -> Lines;
    /// No other branch of the file has this `number`.
    fn branch(&self, condition: &str, then: Lines, otherwise: Option<Lines>, number: usize) -> Lines;
    fn repeat_while(&self, condition: &str, max: usize, body: Lines, scope: &mut StepScope) -> Lines;
    /// For a test that another runs.
    fn finally(&self, body: Lines, after: Lines, scope: &mut StepScope) -> Lines;
    /// Wraps `body` so that a missing target ends it without failing.
    fn optional(&self, body: Lines) -> Lines;
    fn file(&self, whole: &Whole, body: Lines, after: Option<Lines>) -> String;

    /// What must be filled in by hand before the file runs.
    fn lacks(&self, _whole: &Whole) -> Option<&'static str> {
        None
    }
}

struct Walk<'a> {
    language: &'a dyn Language,
    whole: &'a Whole<'a>,
    losses: Vec<Loss>,
    is_complete: bool,
    branches: usize,
    has_just_scrolled: bool,
}

pub(crate) fn write(top: &Session, language: &dyn Language, platform: Platform) -> Export {
    let whole = Whole { top, platform, secrets: top.secrets(), assigned: top.assigned() };
    let is_used =
        |name: &&str| top.outline(0..top.step_count(), None).iter().any(|(_, step)| uses(&step.action, name));
    let unset = top.unset(0..top.step_count(), &Variables::default());
    let needed: BTreeSet<_> = unset
        .keys()
        .map(String::as_str)
        .chain((&whole.secrets - &whole.assigned).into_iter().filter(is_used))
        .collect();
    let mut walk = Walk {
        language,
        whole: &whole,
        losses: vec![],
        is_complete: true,
        branches: 0,
        has_just_scrolled: false,
    };
    let (body, after) = walk.test(StepContext::top(top));
    let body = needed.into_iter().flat_map(|name| language.need(name)).chain(body).collect();
    if let Some(what) = language.lacks(&whole) {
        walk.losses.push(Loss {
            file: top.file.clone(),
            line: 1,
            step: "The whole test".into(),
            what: what.into(),
            is_minor: false,
        });
        walk.is_complete = false;
    }
    walk.losses.sort_by_key(|loss| loss.is_minor);
    Export { text: language.file(&whole, body, after), losses: walk.losses, is_complete: walk.is_complete }
}

fn uses(action: &Action, variable: &str) -> bool {
    let texts = action.texts().into_iter().chain(action.assignments().iter().map(|(_, text)| text));
    texts.flat_map(flow::Text::variables).any(|name| name == variable)
}

pub(crate) fn indented(lines: Lines, spaces: usize) -> impl Iterator<Item = String> {
    lines.into_iter().map(move |line| format!("{:spaces$}{line}", ""))
}

pub(crate) fn does_nothing(lines: &Lines) -> bool {
    lines.iter().all(|line| quote::is_comment(line))
}

pub(crate) fn full_permission(name: &str) -> String {
    if name.contains('.') { name.into() } else { format!("android.permission.{name}") }
}

impl<'a> Walk<'a> {
    /// Its steps, and those after it.
    fn test(&mut self, context: StepContext<'a>) -> (Lines, Option<Lines>) {
        let [before, steps, after] = context.session.sections(0..context.session.step_count());
        let body = [self.steps(before, context), self.steps(steps, context)].concat();
        (body, (!after.is_empty()).then(|| self.body(after, context)))
    }

    fn steps(&mut self, steps: &'a [Step], context: StepContext<'a>) -> Lines {
        steps.iter().flat_map(|step| self.step(step, context)).collect()
    }

    fn body(&mut self, steps: &'a [Step], context: StepContext<'a>) -> Lines {
        let lines = self.steps(steps, context);
        self.filled(lines)
    }

    fn filled(&self, lines: Lines) -> Lines {
        if does_nothing(&lines) { [lines, self.language.nothing()].concat() } else { lines }
    }

    fn step(&mut self, step: &'a Step, context: StepContext<'a>) -> Lines {
        let inner = context.step(step);
        let mut scope = StepScope::new(self.whole, inner, inner.timeout_of(step));
        scope.session = context.session;
        scope.follows_scroll =
            std::mem::replace(&mut self.has_just_scrolled, matches!(step.action, Action::ScrollTo { .. }));
        let written =
            scope.check(&step.action).and_then(|()| self.translate(&step.action, inner, &mut scope));
        let (lines, losses) = match written {
            Ok(lines) => (
                lines,
                Vec::from_iter(scope.losses.into_iter().map(|(what, is_minor)| (what.into(), is_minor))),
            ),
            Err(Unsupported::LeftOut(why)) => (vec![], vec![(format!("it is left out: {why}"), false)]),
            Err(Unsupported::Fails(why)) => {
                let result = if inner.optional { "it is always skipped" } else { "the export fails here" };
                self.is_complete &= inner.optional;
                (
                    self.language.fail(&format!("Write this step by hand: {why}")),
                    vec![(format!("{result}: {why}"), false)],
                )
            }
        };
        let mut notes = vec![quote::comment(&step.to_string())];
        for (what, is_minor) in losses {
            let note = quote::comment(&format!("Loss: {what}"));
            notes.extend(Some(note).filter(|note| !notes.contains(note)));
            let loss = Loss {
                file: context.session.file.clone(),
                line: step.line,
                step: step.to_string(),
                what,
                is_minor,
            };
            self.losses.extend(Some(loss).filter(|loss| !self.losses.contains(loss)));
        }
        [notes, if step.optional && !does_nothing(&lines) { self.language.optional(lines) } else { lines }]
            .concat()
    }

    fn translate(
        &mut self,
        action: &'a Action,
        inner: StepContext<'a>,
        scope: &mut StepScope,
    ) -> Result<Lines, Unsupported> {
        let language = self.language;
        Ok(match action {
            Action::Repeat { times: 0, .. } => vec![],
            Action::Repeat { times, steps } => match self.steps(steps, inner) {
                body if does_nothing(&body) => body,
                body => language.repeat(*times, body),
            },
            Action::Retry { times, steps } => language.retry(*times, self.body(steps, inner), scope),
            Action::If { condition, then, otherwise } => {
                let (condition, then) = (language.condition(condition, scope)?, self.body(then, inner));
                let otherwise = (!otherwise.is_empty()).then(|| self.body(otherwise, inner));
                self.branches += 1;
                language.branch(&condition, then, otherwise, self.branches)
            }
            Action::While { condition, max, steps } => language.repeat_while(
                &language.condition(condition, scope)?,
                *max,
                self.body(steps, inner),
                scope,
            ),
            Action::Run { .. } => {
                let (arguments, (body, after)) = (language.step(action, scope)?, self.test(inner));
                [
                    arguments,
                    after.map_or(body.clone(), |after| language.finally(self.filled(body), after, scope)),
                ]
                .concat()
            }
            Action::Fail(message) => language.fail(message),
            _ => language.step(action, scope)?,
        })
    }
}
