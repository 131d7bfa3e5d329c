//! What a language knows of the step that it translates, and what every language loses of it.

use std::collections::BTreeSet;
use std::time::Duration;

use device::{Key, Platform, Setting, Setup, ios_permission};
use flow::{Action, Expected, Script, Selector, Session, SetupStep, StepContext, Text};
use locator::Scope;

use crate::finder::{Finder, recorded_for};

/// Regex syntax that Java and Python read differently from Rust, or not at all.
const DIALECT: [&str; 13] =
    ["(?", r"\p", r"\P", r"\z", r"\x{", r"\u{", r"\b{", r"\<", r"\>", "[:", "&&", "--", "~~"];

const OTHER_DIALECT: &str = "its pattern has syntax that differs between engines, and is not translated";

/// Why a step has no counterpart.
pub(crate) enum Unsupported {
    /// The step is omitted, and later steps still work.
    LeftOut(&'static str),
    /// The script fails here, since later steps would act on the wrong screen.
    Fails(&'static str),
}

pub(crate) struct StepScope<'a> {
    pub session: &'a Session,
    pub timeout: Duration,
    /// The step before it has scrolled by an amount that nobody knows.
    pub follows_scroll: bool,
    /// Each with whether it is minor.
    pub losses: Vec<(&'static str, bool)>,
    is_optional: bool,
    whole: &'a Whole<'a>,
}

pub(crate) struct Whole<'a> {
    pub top: &'a Session,
    pub platform: Platform,
    pub secrets: BTreeSet<&'a str>,
    /// The variables that steps give a value.
    pub assigned: BTreeSet<&'a str>,
}

impl Whole<'_> {
    /// What a step of `session` calls `app`, on this platform.
    pub(crate) fn app(&self, app: &Text, session: &Session) -> Text {
        let own = [session, self.top]
            .into_iter()
            .find_map(|test| test.flow.app_on(Some(self.platform), &app.to_string()));
        own.map_or(app.clone(), Text::literal)
    }
}

impl<'a> StepScope<'a> {
    pub(crate) fn new(whole: &'a Whole<'a>, context: StepContext<'a>, timeout: Duration) -> Self {
        Self {
            session: context.session,
            timeout,
            follows_scroll: false,
            losses: vec![],
            is_optional: context.optional,
            whole,
        }
    }

    pub(crate) fn is_for_ios(&self) -> bool {
        self.whole.platform == Platform::Ios
    }

    pub(crate) fn app(&self, app: &Text) -> Text {
        self.whole.app(app, self.session)
    }

    pub(crate) fn lose(&mut self, what: &'static str) {
        self.losses.push((what, false));
    }

    /// For a loss after which the step most likely does what it did.
    pub(crate) fn note(&mut self, what: &'static str) {
        self.losses.push((what, true));
    }

    pub(crate) fn finder<'b>(&self, selector: &'b Selector, text_varies: bool) -> Finder<'b>
    where
        'a: 'b,
    {
        Finder::new(selector, self.session, self.whole.platform, text_varies)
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

    pub(crate) fn source<'b>(&self, script: &'b Script) -> &'b str
    where
        'a: 'b,
    {
        match script {
            Script::Inline(source) => source,
            Script::File(path) => &self.session.scripts[path],
        }
    }

    pub(crate) fn is_assigned(&self, variable: &str) -> bool {
        self.whole.assigned.contains(variable)
    }

    /// Whether the test tells that `name` is a variable.
    pub(crate) fn is_variable(&self, name: &str) -> bool {
        self.is_assigned(name) || self.default(name).is_some() || self.whole.secrets.contains(name)
    }

    /// The checks that apply to every export language.
    pub(crate) fn check(&mut self, action: &Action) -> Result<(), Unsupported> {
        // Other tools hand these names to the phone's shell as they are.
        let app =
            |app: &Text| self.app(app).filled(|name| self.default(name)).unwrap_or("given.later".into());
        let setups = match action {
            Action::Setup(SetupStep::Permit { app: name, permissions, .. }) => permissions
                .iter()
                .map(|one| Setup::Permit { app: app(name), permission: one.clone(), granted: true })
                .collect(),
            Action::Setup(step) => Vec::from_iter(step.app().map(app).map(Setup::launch)),
            _ => vec![],
        };
        if setups.iter().any(|setup| setup.check_form(self.whole.platform).is_err()) {
            return Err(Unsupported::Fails("that is not the name of a package or a permission"));
        }
        if self.is_for_ios() {
            check_on_ios(action)?;
        }
        for selector in action.selectors() {
            self.check_target(selector, false)?;
        }
        match action {
            Action::Type { secret: true, .. } => {
                self.lose("the other tool may write the secret to its own logs")
            }
            Action::AssertAbsent(Selector { text: Some(_), .. }, Scope::Anywhere)
            | Action::AssertNever {
                selector: Selector { text: Some(_), .. }, scope: Scope::Anywhere, ..
            } => self.lose("its words are not sought within a longer text, as with `whole: true`"),
            Action::SetSlider { .. } | Action::ReadSlider { .. } => {
                return Err(Unsupported::Fails("a hierarchy does not say where a slider's thumb is"));
            }
            Action::AssertScreenshot { .. } => {
                return Err(Unsupported::Fails("the approved picture is not exported"));
            }
            Action::ScrollTo { list: Some(_), .. } => {
                return Err(Unsupported::Fails("only the whole page can be scrolled to a target"));
            }
            Action::Run { with, .. } | Action::Script { with, .. } if !with.is_empty() => {
                self.note("its arguments keep their values after it")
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
        let is_recorded = recorded_for(self.whole.platform, selector, self.session).is_some();
        let ways_to_say_it =
            [selector.text.is_some(), selector.contains.is_some(), selector.matches.is_some()];
        if selector.icon.is_some() && !is_recorded {
            return Err(Unsupported::Fails(
                "a hierarchy has no names of icons. Record this target, or give its `id`",
            ));
        }
        if selector.id.is_some() && selector.id_matches.is_some() {
            return Err(Unsupported::Fails("only one of `id` and `id_matches` can be exported"));
        }
        if is_nested && !self.finder(selector, false).is_named() {
            return Err(Unsupported::Fails("what its target stands by has no selector and no text"));
        }
        if ways_to_say_it.iter().filter(|&&is_said| is_said).count() > 1 {
            return Err(Unsupported::Fails("only one of `text`, `contains` and `matches` can be exported"));
        }
        if selector.matches.as_ref().is_some_and(is_in_dialect) {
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

fn check_on_ios(action: &Action) -> Result<(), Unsupported> {
    use Key::{Back, Backspace, Enter, Home, Tab, VolumeDown, VolumeUp};
    Err(Unsupported::Fails(match action {
        Action::Key(Back | Home | Enter | Backspace | Tab | VolumeUp | VolumeDown) => return Ok(()),
        Action::Key(_) => "an iPhone has no such key",
        Action::Setup(SetupStep::Change(Setting::AirplaneMode(_))) => "iOS lets no tool switch airplane mode",
        Action::Setup(SetupStep::Permit { permissions, .. })
            if permissions.iter().any(|name| ios_permission(name).is_none()) =>
        {
            "iOS has no such permission"
        }
        _ => return Ok(()),
    }))
}

fn is_in_dialect(pattern: &Text) -> bool {
    DIALECT.iter().any(|part| pattern.sketched(|_| None).replace("(?:", "").contains(part))
}
