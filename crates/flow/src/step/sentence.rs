//! How a step reads.

use std::fmt;

use device::Setting;
use locator::Scope;

use super::{
    Action, Clause, DIRECTIONS, Direction, Expected, KEYS, PLATFORMS, ROTATIONS, Script, SetupStep, Step,
    Touch, state, word,
};

/// Of a script's first line.
const MAX_SHOWN: usize = 60;

/// A sentence, which names variables and never gives their values.
impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.action, if self.optional { ", if it is there" } else { "" })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::Touch(Touch::Tap, selector) => format!("Tap {selector}"),
            Self::Touch(Touch::DoubleTap, selector) => format!("Double-tap {selector}"),
            Self::Touch(Touch::LongPress, selector) => format!("Long-press {selector}"),
            Self::Swipe { from, by, .. } => {
                let on = if from.bare_place().is_some() { String::new() } else { format!(" on {from}") };
                format!("Swipe {}{on}", word(&DIRECTIONS, Direction::of(*by)))
            }
            Self::Drag { from, to } => format!("Drag {from} to {to}"),
            Self::ScrollTo { selector, direction, list, .. } => {
                let list = list.as_ref().map(|list| format!(" in the list of {list}")).unwrap_or_default();
                format!("Scroll {} to {selector}{list}", word(&DIRECTIONS, *direction))
            }
            Self::SetSlider { selector, to } => format!("Slide {selector} to {:.0}%", 100.0 * to),
            Self::Type { text, into, secret } => {
                let what = if *secret { format!("the secret {text}") } else { format!("“{text}”") };
                format!(
                    "Type {what}{}",
                    into.as_ref().map(|selector| format!(" into {selector}")).unwrap_or_default()
                )
            }
            Self::Clear(Some(selector)) => format!("Clear {selector}"),
            Self::Clear(None) => "Clear the field".into(),
            Self::Key(key) => format!("Press {}", word(&KEYS, *key).replace('_', " ")),
            Self::HideKeyboard => "Hide the keyboard".into(),
            Self::Wait(time) if time.is_zero() => "Wait until the screen is at rest".into(),
            Self::Wait(time) => format!("Wait {} s", time.as_secs_f32()),
            Self::WaitFor(selector) => format!("Wait for {selector}"),
            Self::AssertVisible(selector) => format!("Check that {selector} is visible"),
            Self::AssertAbsent(selector, Scope::Anywhere) => format!("Check that {selector} is absent"),
            Self::AssertAbsent(selector, Scope::Whole) => {
                format!("Check that {selector} is absent as a whole text")
            }
            Self::AssertText(selector, Expected::Equals(text)) => {
                format!("Check that {selector} says “{text}”")
            }
            Self::AssertText(selector, Expected::Matches(pattern)) => {
                format!("Check that {selector} matches {pattern}")
            }
            Self::AssertState { selector, on } => format!("Check that {selector} is {}", state(*on)),
            Self::AssertNever { selector, time, .. } => {
                format!("Check that {selector} does not appear for {} s", time.as_secs_f32())
            }
            Self::AssertTrue(text) => format!("Check that {text} is true"),
            Self::AssertScreenshot { name, .. } => format!("Check that the screen looks like “{name}”"),
            Self::Fail(_) => "Fail".into(),
            Self::ReadSlider { selector, into } => format!("Read the slider of {selector} into ${{{into}}}"),
            Self::Set(assignments) => format!("Set {}", names(assignments)),
            Self::Read { selector, into } => format!("Read {selector} into ${{{into}}}"),
            Self::Screenshot(name) => format!("Save the screenshot “{name}”"),
            Self::Repeat { times, steps } if steps.len() == 1 => format!("{}, {times} times", steps[0]),
            Self::Repeat { times, steps } => format!("Repeat {} steps {times} times", steps.len()),
            Self::Retry { times, steps } => format!("Try {} up to {} times", counted(steps), times + 1),
            Self::If { condition, then, otherwise } => {
                let otherwise = if otherwise.is_empty() {
                    String::new()
                } else {
                    format!(", or else {}", counted(otherwise))
                };
                format!("If {}, do {}{otherwise}", all_of(condition), counted(then))
            }
            Self::While { condition, steps, .. } => {
                format!("While {}, do {}", all_of(condition), counted(steps))
            }
            Self::Run { path, with: arguments }
            | Self::Script { script: Script::File(path), with: arguments } => {
                format!("Run {path}{}", with(arguments))
            }
            Self::Script { script: Script::Inline(source), .. } => {
                let start = String::from_iter(
                    source.trim().lines().next().unwrap_or_default().chars().take(MAX_SHOWN),
                );
                format!("Run the script {start}{}", if start == source.trim() { "" } else { "…" })
            }
            Self::Setup(step) => step.to_string(),
        };
        // One line, without control characters.
        formatter.write_str(&sentence.replace('\n', "⏎").replace(char::is_control, " "))
    }
}

impl fmt::Display for SetupStep {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Launch { app, arguments, restart } => {
                format!("{} {app}{}", if *restart { "Launch" } else { "Bring up" }, with(arguments))
            }
            Self::Stop(app) => format!("Stop {app}"),
            Self::ClearData(app) => format!("Clear the data of {app}"),
            Self::Permit { permissions, granted, .. } => {
                format!("{} {}", if *granted { "Grant" } else { "Revoke" }, permissions.join(", "))
            }
            Self::OpenLink(link) => format!("Open {link}"),
            Self::Install(apk) => format!("Install {apk}"),
            Self::Change(Setting::Rotation(None)) => "Let the screen rotate by itself".into(),
            Self::Change(Setting::Rotation(turns)) => {
                format!("Rotate to {}", word(&ROTATIONS, *turns).replace('_', " "))
            }
            Self::Change(Setting::Location(None)) => "Use the real location".into(),
            Self::Change(Setting::Location(Some([latitude, longitude]))) => {
                format!("Set the location to {latitude}, {longitude}")
            }
            Self::Change(Setting::DarkTheme(on)) => format!("Turn the dark theme {}", state(*on)),
            Self::Change(Setting::AirplaneMode(on)) => format!("Turn airplane mode {}", state(*on)),
        })
    }
}

fn names<T>(assignments: &[(String, T)]) -> String {
    Vec::from_iter(assignments.iter().map(|(name, _)| name.as_str())).join(", ")
}

fn with<T>(arguments: &[(String, T)]) -> String {
    if arguments.is_empty() { String::new() } else { format!(" with {}", names(arguments)) }
}

fn counted(steps: &[Step]) -> String {
    if steps.len() == 1 { "1 step".into() } else { format!("{} steps", steps.len()) }
}

fn all_of(condition: &[Clause]) -> String {
    let clause = |clause: &Clause| match clause {
        Clause::Platform(platform) => format!("the platform is {}", word(&PLATFORMS, *platform)),
        Clause::True(text) => text.to_string(),
        Clause::Visible(selector) => format!("{selector} is visible"),
        Clause::Absent(selector) => format!("{selector} is absent"),
    };
    Vec::from_iter(condition.iter().map(clause)).join(" and ")
}
