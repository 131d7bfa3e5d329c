//! What is refused before a run starts: a step that the phone cannot do, words that cannot be read, or a
//! variable with no value.

use std::collections::{BTreeMap, BTreeSet};

use phone::{Key, Setup};

use super::Runner;
use crate::error::Problem;
use crate::redact::Strictness;
use crate::step::{Action, AppAction, Expected, Step};
use crate::text::Text;
use crate::variables::ENVIRONMENT_PREFIX;
use crate::{Error, Session, Variables};

pub(crate) const BY_HAND: &str = "Run it in a terminal, to be asked to do it by hand, or pass --skip-setup";
const NO_STATES: &str = "this model was trained without states, and cannot tell on from off. Use the built-in model, or retrain from that";

impl Session {
    /// Each of `steps` and all that they repeat and run, once, with the session that it is written in.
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

    pub(crate) fn leaves<'a>(&'a self, steps: &'a [Step]) -> Vec<(&'a Session, &'a Step)> {
        let mut all = vec![];
        self.walk(steps, &mut all);
        all
    }

    pub(crate) fn secrets(&self) -> BTreeSet<&str> {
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

    fn reads_into(&self, variable: &str) -> bool {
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

    fn lacking<'a>(
        &'a self,
        steps: &'a [Step],
        variables: &Variables,
    ) -> Vec<(&'a str, &'a Session, &'a Step)> {
        let (mut read, mut lacking) = (BTreeSet::new(), vec![]);
        for (session, step) in self.leaves(steps) {
            let names = step.action.texts().into_iter().flat_map(Text::variables);
            let unset = names.filter(|name| {
                !read.contains(name) && value(name, variables, self, session).is_none_or(is_blank)
            });
            lacking.extend(unset.map(|name| (name, session, step)));
            if let Action::Read { into, .. } = &step.action {
                read.insert(into.as_str());
            }
        }
        lacking
    }
}

/// As a secret that a CI job was not given is.
pub(crate) fn is_blank(value: &str) -> bool {
    locator::plain_text(value).trim().is_empty()
}

/// What the run was given comes first, then the defaults of the session that is run, then those of the step's own.
pub(crate) fn value<'a>(
    name: &str,
    given: &'a Variables,
    top: &'a Session,
    own: &'a Session,
) -> Option<&'a str> {
    given
        .get(name)
        .or([top, own].into_iter().find_map(|session| session.flow.defaults.get(name)).map(String::as_str))
}

/// What a step asks of the phone's controls, if it sets state up.
pub(super) fn setups(
    action: &Action,
    session: &Session,
    given: &Variables,
    fill: impl Fn(&Text) -> Option<String>,
) -> Result<Vec<Setup>, String> {
    let filled = action.texts().into_iter().next_back().and_then(fill);
    Ok(match (action, filled) {
        (Action::App(AppAction::Launch, _), Some(app)) => vec![Setup::Launch { app }],
        (Action::App(AppAction::Stop, _), Some(app)) => vec![Setup::Stop { app }],
        (Action::App(AppAction::ClearData, _), Some(app)) => vec![Setup::ClearData { app }],
        (Action::Grant { permissions, .. }, Some(app)) => permissions
            .iter()
            .map(|permission| Setup::Grant { app: app.clone(), permission: permission.clone() })
            .collect(),
        (Action::OpenLink(_), Some(url)) => vec![Setup::OpenLink { url }],
        // A path that the user gives to the run is theirs to choose, and starts where they are.
        (Action::Install(text), Some(apk)) if text.variables().any(|name| given.get(name) == Some(&apk)) => {
            match std::path::Path::new(&apk).exists() {
                true => vec![Setup::Install { apk: apk.into() }],
                false => return Err(format!("{apk} is missing. Check the variable's value")),
            }
        }
        (Action::Install(_), Some(apk)) => vec![Setup::Install { apk: session.inside(apk.as_ref())? }],
        _ => vec![],
    })
}

impl Runner<'_> {
    /// Refuses these top steps unless all of them can be tried. Touches nothing.
    pub fn check(&self, top: &Session, steps: std::ops::Range<usize>) -> Result<(), Error> {
        let steps = top.flow.steps.get(steps).unwrap_or_default();
        if let Some((name, session, step)) = top.lacking(steps, &self.variables).first() {
            let environment = format!("{ENVIRONMENT_PREFIX}{}", name.to_uppercase());
            let fault = value(name, &self.variables, top, session).map_or("has no value", |_| "is empty");
            let message = format!(
                "${{{name}}} {fault}. Give it by --var {name}=VALUE, by --vars FILE, or in {environment}"
            );
            return Err(Problem::new(step.line, message).in_file(&session.file));
        }
        self.redactor.hide_secrets_of(top, &self.variables);
        top.leaves(steps).into_iter().try_for_each(|(session, step)| {
            let refusal = self.check_step(top, session, &step.action);
            refusal.map_err(|cause| {
                Problem::new(step.line, self.redactor.text(&format!("{step}: {cause}"), Strictness::Whole))
                    .in_file(&session.file)
            })
        })
    }

    fn check_step(&self, top: &Session, session: &Session, action: &Action) -> Result<(), String> {
        let (controls, selectors) = (self.phone.controls.as_ref(), action.selectors());
        let controls =
            || controls.ok_or("this phone has no controls for that. Run it over ADB, or delete the step");
        let fill = |text: &Text| text.filled(|name| value(name, &self.variables, top, session)).ok();
        let only_looks = matches!(
            action,
            Action::WaitFor(_)
                | Action::AssertVisible(_)
                | Action::AssertAbsent(..)
                | Action::AssertText(..)
                | Action::AssertState { .. }
                | Action::Read { .. }
        );
        if !selectors.is_empty() && !only_looks && self.phone.touches.is_none() {
            return Err("this phone takes no touches. Choose one that does".into());
        }
        let reads = matches!(action, Action::AssertText(..) | Action::Read { .. })
            || selectors.iter().any(|selector| {
                selector.look.is_none() && (selector.text.is_some() || selector.near.is_some())
            });
        if reads && !self.locator.reads() {
            return Err(locator::Error::NoTextModel.to_string());
        }
        if self.locator.reads() {
            self.check_words(top, session, action)?;
        }
        match action {
            Action::Type { text, secret, .. } => controls()?
                .check_text(&fill(text).unwrap_or_default())
                .map_err(|error| typing_error(error, *secret).to_string())?,
            Action::AssertState { .. } if !self.locator.tells_state() => return Err(NO_STATES.into()),
            Action::Screenshot(_) if self.screenshots.is_symlink() => {
                return Err(format!(
                    "{} is a link, which could lead anywhere. Delete it",
                    self.screenshots.display()
                ));
            }
            // A flow can type any path and read it back.
            Action::Install(apk) if apk.variables().any(|name| top.reads_into(name)) => {
                return Err(
                    "a `read` step sets this variable. Name the file, or give its path to the run".into()
                );
            }
            Action::Key(key) => controls()?.check_key(*key).map_err(|error| error.to_string())?,
            Action::Clear(_) => controls()?.check_key(Key::Backspace).map_err(|error| error.to_string())?,
            _ => {}
        }
        setups(action, session, &self.variables, fill)?.iter().try_for_each(|setup| match self.can(setup) {
            Err(phone::Error::ByHand) if self.ask_user.is_some() => Ok(()),
            Err(error @ phone::Error::ByHand) => Err(format!("{error}. {BY_HAND}")),
            checked => checked.map_err(|error| error.to_string()),
        })
    }

    /// Words that cannot be read would never be found, and so always be absent.
    fn check_words(&self, top: &Session, session: &Session, action: &Action) -> Result<(), String> {
        // What a step will read is readable.
        let fill = |text: &Text| {
            text.filled(|name| value(name, &self.variables, top, session).or(Some("a"))).unwrap_or_default()
        };
        let mut sought: Vec<_> = action.sought_texts().into_iter().map(fill).collect();
        // Recorded words are what the model made of the target, which is found by its look.
        for selector in action.selectors() {
            let target = selector.target(session.recorded(selector), |text| Ok::<_, String>(fill(text)))?;
            if target.unedited_look().is_some() {
                sought.retain(|text| {
                    ![&target.text, &target.near].iter().any(|own| own.as_ref() == Some(text))
                });
            }
        }
        if sought.iter().any(|text| is_blank(text)) {
            return Err("it has no words to look for. Write some".into());
        }
        if let Action::AssertText(_, Expected::Matches(pattern)) = action {
            sought.push(pattern.chars().filter(|sign| sign.is_alphabetic()).collect());
        }
        let Some((text, sign)) = sought.iter().find_map(|text| Some((text, self.locator.unreadable(text)?)))
        else {
            return Ok(());
        };
        let sign = if self.redactor.text(text, Strictness::Whole) == *text { sign } else { '•' };
        Err(format!(
            "the text model cannot read {sign:?}. Record the target, so that it is found by its look"
        ))
    }

    pub(super) fn can(&self, setup: &Setup) -> Result<(), phone::Error> {
        self.phone.controls.as_ref().ok_or(phone::Error::ByHand)?.check(setup)
    }
}

/// Even one character of a secret is not named.
pub(crate) fn typing_error(error: phone::Error, secret: bool) -> phone::Error {
    match error {
        phone::Error::Untypable(_) if secret => phone::Error::Untypable('•'),
        phone::Error::NoKey(_) if secret => phone::Error::NoKey("a character of the secret".into()),
        error => error,
    }
}
