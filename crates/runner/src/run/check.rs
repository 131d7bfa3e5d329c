//! What is refused before a run starts: a step that the phone cannot do, words that cannot be read, or a
//! variable with no value.

use device::{BY_HAND_FIX, Platform};
use flow::{
    Action, ENVIRONMENT_PREFIX, Expected, Need, PLATFORMS, Problem, Session, SetupStep, Text, is_blank,
    variable_value,
};

use super::Runner;
use crate::redact::Strictness;
use crate::{Driver, Error, Input};

const NO_STATES: &str = "this model was trained without states, and cannot tell on from off. Use the built-in model, or retrain from that";

impl Runner<'_> {
    /// Refuses these top steps unless all of them can be tried. Touches nothing.
    pub fn check(&self, top: &Session, steps: std::ops::Range<usize>) -> Result<(), Error> {
        let outline = top.outline(steps, self.platform());
        if let Some((name, (session, step))) = top.lacking(&outline, &self.variables).first() {
            let environment = format!("{ENVIRONMENT_PREFIX}{}", name.to_uppercase());
            let fault =
                variable_value(name, &self.variables, top, session).map_or("has no value", |_| "is empty");
            let message = format!(
                "${{{name}}} {fault}. Give it by --var {name}=VALUE, by --vars FILE, or in {environment}"
            );
            return Err(Problem::new(step.line, message).in_file(&session.file).into());
        }
        self.driver.redactor.hide_secrets_of(top, &self.variables);
        let assigned = top.assigned();
        outline.into_iter().try_for_each(|(session, step)| {
            let refusal = self.check_step(&step.action, top, session, &|name| {
                variable_value(name, &self.variables, top, session).filter(|_| !assigned.contains(name))
            });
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

    /// The phone's own, or else the one that the variable `platform` names.
    pub(super) fn platform(&self) -> Option<Platform> {
        let given = self.variables.get("platform").unwrap_or_default();
        self.driver
            .platform()
            .or(PLATFORMS.iter().find(|(name, _)| name.eq_ignore_ascii_case(given)).map(|own| own.1))
    }

    /// What a step reads or computes has no `value` yet, and is checked once it has.
    fn check_step<'s>(
        &self,
        action: &'s Action,
        top: &Session,
        session: &Session,
        value: &dyn Fn(&str) -> Option<&'s str>,
    ) -> Result<(), String> {
        let fill = |text: &Text, _| Ok::<_, String>(text.sketched(|name| value(name)));
        for selector in action.selectors() {
            self.check_target(&session.resolve(selector, fill)?)?;
        }
        action.needs().into_iter().try_for_each(|need| self.check_need(need, top, session, value))?;
        match action {
            Action::AssertText(_, Expected::Equals(text)) => {
                self.check_words(&text.sketched(|name| value(name)))
            }
            Action::AssertText(_, Expected::Matches(pattern)) => self.check_pattern(&pattern.sketched(value)),
            _ => Ok(()),
        }
    }

    pub(super) fn check_target(&self, target: &locator::Selector) -> Result<(), String> {
        // A recorded target is found by its look, so its words need not be readable.
        if target.unedited_look().is_some() {
            return Ok(());
        }
        if target.has_id() && !self.driver.has_hierarchy() {
            return Err(
                "this phone has no hierarchy to find an `id` in. Name the target by its text or its icon"
                    .into(),
            );
        }
        if let Some(name) =
            target.icon.as_ref().filter(|name| !self.driver.perception.detector().knows_icon(name))
        {
            return Err(format!("no icon is known as `{name}`. Teach it in Review, or record the target"));
        }
        [&target.text, &target.contains].into_iter().flatten().try_for_each(|text| self.check_words(text))?;
        target.matches.iter().try_for_each(|pattern| self.check_pattern(pattern))?;
        target.relations.iter().try_for_each(|(_, other)| self.check_target(other))
    }

    fn check_need<'s>(
        &self,
        need: Need,
        top: &Session,
        session: &Session,
        value: &dyn Fn(&str) -> Option<&'s str>,
    ) -> Result<(), String> {
        let Driver { perception, .. } = self.driver;
        let fill = |text: &Text| text.filled(|name| value(name)).ok();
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
            // A test could put any path there.
            Need::Setup(SetupStep::Install(apk))
                if apk.variables().any(|name| top.assigned().contains(name)) =>
            {
                Err("a step sets this variable. Name the file, or give its path to the run".into())
            }
            Need::Setup(step) => {
                step.texts().into_iter().map(fill).collect::<Option<_>>().map_or(Ok(()), |texts| {
                    self.setups(step, texts, top, session)?
                        .iter()
                        .try_for_each(|setup| check(Input::Setup(setup)))
                })
            }
            Need::Platform => refuse_unless(
                self.platform().is_some(),
                &"a rig with no cable cannot tell the platform. Give the variable `platform` as android or ios",
            ),
            Need::TextModel => refuse_unless(perception.reads(), &perception::Error::NoTextModel),
            Need::States => refuse_unless(perception.detector().tells_state(), &NO_STATES),
            Need::Screenshots => refuse_unless(
                !self.screenshots.is_symlink(),
                &format!("{} is a link, which could lead anywhere. Delete it", self.screenshots.display()),
            ),
        }
    }

    fn check_pattern(&self, pattern: &str) -> Result<(), String> {
        self.check_readable(&pattern.replace(|sign: char| !sign.is_alphabetic(), ""))
    }

    pub(super) fn check_words(&self, text: &str) -> Result<(), String> {
        if is_blank(text) {
            Err("it has no words to look for. Write some".into())
        } else {
            self.check_readable(text)
        }
    }

    /// Words that cannot be read would never be found, and so always be absent.
    fn check_readable(&self, text: &str) -> Result<(), String> {
        self.driver.perception.check_script(text).map_err(|error| error.to_string())?;
        let Some(sign) = self.driver.perception.unreadable(text) else { return Ok(()) };
        let sign = if self.driver.redactor.is_in(text) { '•' } else { sign };
        Err(format!(
            "the text model cannot read {sign:?}. Record the target, so that it is found by its look"
        ))
    }
}
