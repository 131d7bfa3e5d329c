//! What is refused before a run starts: a step that the phone cannot do, words that cannot be read, or a
//! variable with no value.

use std::path::Path;

use device::{BY_HAND_FIX, Setup};
use flow::{
    Action, ENVIRONMENT_PREFIX, Expected, Need, Problem, Selector, Session, SetupStep, Text, Variables,
    is_blank, variable_value,
};

use super::Runner;
use crate::redact::Strictness;
use crate::{Driver, Error, Input};

const NO_STATES: &str = "this model was trained without states, and cannot tell on from off. Use the built-in model, or retrain from that";

impl Runner<'_> {
    /// Refuses these top steps unless all of them can be tried. Touches nothing.
    pub fn check(&self, top: &Session, steps: std::ops::Range<usize>) -> Result<(), Error> {
        let steps = top.flow.steps.get(steps).unwrap_or_default();
        if let Some((name, session, step)) = top.lacking(steps, &self.variables).first() {
            let environment = format!("{ENVIRONMENT_PREFIX}{}", name.to_uppercase());
            let fault =
                variable_value(name, &self.variables, top, session).map_or("has no value", |_| "is empty");
            let message = format!(
                "${{{name}}} {fault}. Give it by --var {name}=VALUE, by --vars FILE, or in {environment}"
            );
            return Err(Problem::new(step.line, message).in_file(&session.file).into());
        }
        self.driver.redactor.hide_secrets_of(top, &self.variables);
        top.leaves(steps).into_iter().try_for_each(|(session, step)| {
            let refusal = self.check_step(top, session, &step.action);
            refusal.map_err(|cause| {
                Problem::new(
                    step.line,
                    self.driver.redactor.text(&format!("{step}: {cause}"), Strictness::Whole),
                )
                .in_file(&session.file)
                .into()
            })
        })
    }

    fn check_step(&self, top: &Session, session: &Session, action: &Action) -> Result<(), String> {
        let is_written = |selector: &&Selector| {
            selector.look.is_none() && (selector.text.is_some() || selector.near.is_some())
        };
        let reading = action.selectors().iter().any(is_written).then_some(Need::TextModel);
        reading.into_iter().chain(action.needs()).try_for_each(|need| self.check_need(top, session, need))?;
        if self.driver.locator.reads() { self.check_words(top, session, action) } else { Ok(()) }
    }

    fn check_need(&self, top: &Session, session: &Session, need: Need) -> Result<(), String> {
        let Driver { locator, .. } = self.driver;
        // A variable that a step will read has no value yet.
        let fill = |text: &Text| text.filled(|name| variable_value(name, &self.variables, top, session)).ok();
        let refuse_unless =
            |is_met: bool, cause: &dyn ToString| is_met.then_some(()).ok_or_else(|| cause.to_string());
        let check = |input: Input| match self.driver.check(input) {
            Err(Error::Device(device::Error::ByHand)) if self.ask_user.is_some() => Ok(()),
            Err(error @ Error::Device(device::Error::ByHand)) => Err(format!("{error}. {BY_HAND_FIX}")),
            Err(Error::NoInput) => Err("this phone has no keys. Run it over ADB, or delete the step".into()),
            checked => checked.map_err(|error| error.to_string()),
        };
        match need {
            Need::Touch => {
                self.driver.check_touch().or(Err("this phone takes no touches. Choose one that does".into()))
            }
            Need::Key(key) => check(Input::Press(key)),
            Need::Typing { text, secret } => {
                check(Input::Type { text: &fill(text).unwrap_or_default(), secret })
            }
            // The path would come from the screen, where a test can put any path.
            Need::Setup(SetupStep::Install(apk)) if apk.variables().any(|name| top.reads_into(name)) => {
                Err("a `read` step sets this variable. Name the file, or give its path to the run".into())
            }
            Need::Setup(step) => fill(step.text()).map_or(Ok(()), |text| {
                setups(step, text, session, &self.variables)?
                    .iter()
                    .try_for_each(|setup| check(Input::Setup(setup)))
            }),
            Need::TextModel => refuse_unless(locator.reads(), &locator::Error::NoTextModel),
            Need::States => refuse_unless(locator.tells_state(), &NO_STATES),
            Need::Screenshots => refuse_unless(
                !self.screenshots.is_symlink(),
                &format!("{} is a link, which could lead anywhere. Delete it", self.screenshots.display()),
            ),
        }
    }

    /// Words that cannot be read would never be found, and so always be absent.
    fn check_words(&self, top: &Session, session: &Session, action: &Action) -> Result<(), String> {
        // Text that a step reads from the screen is readable by definition.
        let fill = |text: &Text| {
            text.filled(|name| variable_value(name, &self.variables, top, session).or(Some("a")))
                .unwrap_or_default()
        };
        let mut sought: Vec<_> = action.sought_texts().into_iter().map(fill).collect();
        // A recorded target is found by its look, so its words need not be readable.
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
        let Some((text, sign)) =
            sought.iter().find_map(|text| Some((text, self.driver.locator.unreadable(text)?)))
        else {
            return Ok(());
        };
        let sign = if self.driver.redactor.text(text, Strictness::Whole) == *text { sign } else { '•' };
        Err(format!(
            "the text model cannot read {sign:?}. Record the target, so that it is found by its look"
        ))
    }
}

/// What `step` asks of the phone. `text` is its text with the variables filled in.
pub(super) fn setups(
    step: &SetupStep,
    text: String,
    session: &Session,
    given: &Variables,
) -> Result<Vec<Setup>, String> {
    Ok(match step {
        SetupStep::Launch(_) => vec![Setup::Launch { app: text }],
        SetupStep::Stop(_) => vec![Setup::Stop { app: text }],
        SetupStep::ClearData(_) => vec![Setup::ClearData { app: text }],
        SetupStep::Grant { permissions, .. } => permissions
            .iter()
            .map(|name| Setup::Grant { app: text.clone(), permission: name.clone() })
            .collect(),
        SetupStep::OpenLink(_) => vec![Setup::OpenLink { url: text }],
        // A path that the user gives to the run may lead anywhere, and starts from their current folder.
        SetupStep::Install(path) if path.variables().any(|name| given.get(name) == Some(&text)) => {
            match Path::new(&text).exists() {
                true => vec![Setup::Install { apk: text.into() }],
                false => return Err(format!("{text} is missing. Check the variable's value")),
            }
        }
        SetupStep::Install(_) => vec![Setup::Install { apk: session.inside(text.as_ref())? }],
    })
}
