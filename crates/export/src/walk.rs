//! Goes through a test's steps for any language, and notes what each loses.

use std::collections::BTreeSet;
use std::time::Duration;

use device::Setup;
use flow::{Action, Expected, Selector, Session, SetupStep, Step, StepContext, Text, Variables};
use locator::Scope;

use crate::finder::Finder;
use crate::{Export, Loss, quote};

/// Regex syntax that Java and Python read differently from Rust, or not at all.
const DIALECT: [&str; 13] =
    ["(?", r"\p", r"\P", r"\z", r"\x{", r"\u{", r"\b{", r"\<", r"\>", "[:", "&&", "--", "~~"];

const OTHER_DIALECT: &str = "its pattern has syntax that differs between engines, and is not translated";

pub(crate) type Lines = Vec<String>;

pub(crate) trait Language {
    /// Translates any step but `Repeat` and `Run`.
    fn step(&self, action: &Action, scope: &mut StepScope) -> Result<Lines, Unsupported>;
    fn fail(&self, why: &str) -> Lines;
    /// Code that fails unless the variable is given.
    fn need(&self, variable: &str) -> Lines;
    fn repeat(&self, times: usize, body: Lines) -> Lines;
    /// Wraps `body` so that a missing target ends it without failing.
    fn optional(&self, body: Lines) -> Lines;
    fn file(&self, session: &Session, body: Lines) -> String;

    /// What must be filled in by hand before the file runs.
    fn lacks(&self, _session: &Session) -> Option<&'static str> {
        None
    }
}

/// Why a step has no counterpart.
pub(crate) enum Unsupported {
    /// The step is omitted, and later steps still work.
    LeftOut(&'static str),
    /// The script fails here, since later steps would act on the wrong screen.
    Fails(&'static str),
}

/// The context of the step that is being exported.
pub(crate) struct StepScope<'a> {
    pub session: &'a Session,
    pub timeout: Duration,
    is_optional: bool,
    whole: &'a Whole<'a>,
    losses: Vec<&'static str>,
}

struct Whole<'a> {
    top: &'a Session,
    secrets: BTreeSet<&'a str>,
    read: BTreeSet<&'a str>,
}

struct Walk<'a> {
    language: &'a dyn Language,
    whole: &'a Whole<'a>,
    losses: Vec<Loss>,
    is_complete: bool,
}

pub(crate) fn write(top: &Session, language: &dyn Language) -> Export {
    let read = top.leaves(&top.flow.steps).into_iter().filter_map(|(_, step)| match &step.action {
        Action::Read { into, .. } => Some(into.as_str()),
        _ => None,
    });
    let whole = Whole { top, secrets: top.secrets(), read: read.collect() };
    let unset = top.unset(0..top.step_count(), &Variables::default());
    let needed: BTreeSet<_> = unset.keys().map(String::as_str).chain(&whole.secrets - &whole.read).collect();
    let mut walk = Walk { language, whole: &whole, losses: vec![], is_complete: true };
    let mut body: Lines = needed.into_iter().flat_map(|name| language.need(name)).collect();
    body.extend(walk.steps(&top.flow.steps, StepContext::top(top)));
    if let Some(what) = language.lacks(top) {
        walk.losses.push(Loss {
            file: top.file.clone(),
            line: 1,
            step: "The whole test".into(),
            what: what.into(),
        });
        walk.is_complete = false;
    }
    Export { text: language.file(top, body), losses: walk.losses, is_complete: walk.is_complete }
}

pub(crate) fn indented(lines: Lines, spaces: usize) -> impl Iterator<Item = String> {
    lines.into_iter().map(move |line| format!("{:spaces$}{line}", ""))
}

pub(crate) fn does_nothing(lines: &Lines) -> bool {
    lines.iter().all(|line| quote::is_comment(line))
}

fn is_in_dialect(pattern: &str) -> bool {
    DIALECT.iter().any(|part| pattern.replace("(?:", "").contains(part))
}

pub(crate) fn is_package(app: &str) -> bool {
    Setup::Launch { app: app.into() }.check_form().is_ok()
}

pub(crate) fn full_permission(name: &str) -> String {
    if name.contains('.') { name.into() } else { format!("android.permission.{name}") }
}

impl<'a> Walk<'a> {
    fn steps(&mut self, steps: &'a [Step], context: StepContext<'a>) -> Lines {
        steps.iter().flat_map(|step| self.step(step, context)).collect()
    }

    fn step(&mut self, step: &'a Step, context: StepContext<'a>) -> Lines {
        let inner = context.step(step);
        let body = match &step.action {
            Action::Repeat { times: 0, .. } => vec![],
            Action::Repeat { times, steps } => match self.steps(steps, inner) {
                body if does_nothing(&body) => body,
                body => self.language.repeat(*times, body),
            },
            Action::Run(_) => self.steps(&inner.session.flow.steps, inner),
            _ => self.single(step, inner),
        };
        let body = if step.optional && !does_nothing(&body) { self.language.optional(body) } else { body };
        [vec![quote::comment(&step.to_string())], body].concat()
    }

    fn single(&mut self, step: &'a Step, context: StepContext<'a>) -> Lines {
        let StepContext { session, optional, .. } = context;
        let timeout = context.timeout_of(step);
        let mut scope =
            StepScope { session, timeout, is_optional: optional, whole: self.whole, losses: vec![] };
        let written = scope.check(&step.action).and_then(|()| self.language.step(&step.action, &mut scope));
        let (lines, losses) = match written {
            Ok(lines) => (lines, scope.losses.into_iter().map(String::from).collect()),
            Err(Unsupported::LeftOut(why)) => (vec![], vec![format!("it is left out: {why}")]),
            Err(Unsupported::Fails(why)) => {
                let result = if optional { "it is always skipped" } else { "the export fails here" };
                self.is_complete &= optional;
                (self.language.fail(why), vec![format!("{result}: {why}")])
            }
        };
        let notes = losses.iter().map(|what| quote::comment(&format!("Loss: {what}"))).collect();
        for what in losses {
            let loss = Loss { file: session.file.clone(), line: step.line, step: step.to_string(), what };
            if !self.losses.contains(&loss) {
                self.losses.push(loss);
            }
        }
        [notes, lines].concat()
    }
}

impl<'a> StepScope<'a> {
    pub(crate) fn lose(&mut self, what: &'static str) {
        if !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }

    pub(crate) fn finder<'b>(&self, selector: &'b Selector, text_varies: bool) -> Finder<'b>
    where
        'a: 'b,
    {
        Finder::new(selector, self.session, text_varies)
    }

    /// For a touch that falls back on where its target was recorded.
    pub(crate) fn touch_blindly(&mut self, finder: &Finder) -> Result<(), Unsupported> {
        if finder.look.is_some() && finder.name.is_none() && finder.near.is_none() && self.is_optional {
            return Err(Unsupported::Fails(
                "with no selector and no text, nothing tells whether its target is there",
            ));
        }
        if finder.look.is_some() {
            self.lose("its target has no selector, so the recorded position is touched, whatever is there");
        }
        Ok(())
    }

    /// A variable's default value, unless it is a secret.
    pub(crate) fn default(&self, variable: &str) -> Option<&'a str> {
        let found =
            [self.whole.top, self.session].into_iter().find_map(|own| own.flow.defaults.get(variable));
        found.filter(|_| !self.whole.secrets.contains(variable)).map(String::as_str)
    }

    pub(crate) fn is_read(&self, variable: &str) -> bool {
        self.whole.read.contains(variable)
    }

    /// The checks that apply to every export language.
    fn check(&mut self, action: &Action) -> Result<(), Unsupported> {
        // Other tools hand these names to the phone's shell as they are.
        let app = |app: &Text| app.filled(|name| self.default(name)).unwrap_or("given.later".into());
        let setups = match action {
            Action::Setup(SetupStep::Launch(name) | SetupStep::Stop(name) | SetupStep::ClearData(name)) => {
                vec![Setup::Launch { app: app(name) }]
            }
            Action::Setup(SetupStep::Grant { app: name, permissions }) => permissions
                .iter()
                .map(|one| Setup::Grant { app: app(name), permission: one.clone() })
                .collect(),
            _ => vec![],
        };
        if setups.iter().any(|setup| setup.check_form().is_err()) {
            return Err(Unsupported::Fails("that is not the name of a package or a permission"));
        }
        for selector in action.selectors() {
            self.check_target(selector, false)?;
        }
        match action {
            Action::Type { secret: true, .. } => {
                self.lose("the other tool may write the secret to its own logs")
            }
            Action::AssertAbsent(Selector { text: Some(_), .. }, Scope::Anywhere) => {
                self.lose("its words are not sought within a longer text, as with `whole: true`")
            }
            Action::Screenshot(_) if !self.whole.secrets.is_empty() => {
                self.lose("secrets are not blanked in it")
            }
            Action::AssertText(_, Expected::Matches(pattern)) if is_in_dialect(pattern) => {
                self.lose(OTHER_DIALECT)
            }
            _ => {}
        }
        Ok(())
    }

    /// Without one of its parts, a target could be another element.
    fn check_target(&mut self, selector: &Selector, is_nested: bool) -> Result<(), Unsupported> {
        let is_recorded = self.session.as_recorded(selector).is_some();
        let ways_to_say_it =
            [selector.text.is_some(), selector.contains.is_some(), selector.matches.is_some()];
        if selector.icon.is_some() && !is_recorded {
            return Err(Unsupported::Fails(
                "a hierarchy has no names of icons. Record this target, or give its `id`",
            ));
        }
        if is_nested && !self.finder(selector, false).is_named() {
            return Err(Unsupported::Fails("what its target stands by has no selector and no text"));
        }
        if ways_to_say_it.iter().filter(|&&is_said| is_said).count() > 1 {
            return Err(Unsupported::Fails("only one of `text`, `contains` and `matches` can be exported"));
        }
        if selector.matches.as_deref().is_some_and(is_in_dialect) {
            self.lose(OTHER_DIALECT);
        }
        if !selector.states.is_empty() {
            self.lose(
                "its target's state is read from the view that has its text, and not from how it looks",
            );
        }
        selector
            .relations
            .iter()
            .filter(|_| !is_recorded)
            .try_for_each(|(_, other)| self.check_target(other, true))
    }
}
