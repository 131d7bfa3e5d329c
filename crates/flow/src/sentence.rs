//! Steps as sentences. They name variables, and never give their values.

use std::fmt;

use locator::Scope;

use crate::step::{
    Action, AppAction, DIRECTIONS, Direction, Expected, KEYS, Selector, Step, Touch, state, word,
};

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
            Self::ScrollTo { selector, direction } => {
                format!("Scroll {} to {selector}", word(&DIRECTIONS, *direction))
            }
            Self::Type { text, into, secret } => {
                let what = if *secret { format!("the secret {text}") } else { format!("“{text}”") };
                format!(
                    "Type {what}{}",
                    into.as_ref().map(|selector| format!(" into {selector}")).unwrap_or_default()
                )
            }
            Self::Clear(Some(selector)) => format!("Clear {selector}"),
            Self::Clear(None) => "Clear the field".into(),
            Self::Key(key) => format!("Press {}", word(&KEYS, *key)),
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
            Self::Read { selector, into } => format!("Read {selector} into ${{{into}}}"),
            Self::Screenshot(name) => format!("Save the screenshot “{name}”"),
            Self::Repeat { times, steps } if steps.len() == 1 => format!("{}, {times} times", steps[0]),
            Self::Repeat { times, steps } => format!("Repeat {} steps {times} times", steps.len()),
            Self::Run(path) => format!("Run {path}"),
            Self::App(AppAction::Launch, app) => format!("Launch {app}"),
            Self::App(AppAction::Stop, app) => format!("Stop {app}"),
            Self::App(AppAction::ClearData, app) => format!("Clear the data of {app}"),
            Self::Grant { permissions, .. } => format!("Grant {}", permissions.join(", ")),
            Self::OpenLink(link) => format!("Open {link}"),
            Self::Install(apk) => format!("Install {apk}"),
        };
        // One line, and nothing that a terminal would obey.
        formatter.write_str(&sentence.replace('\n', "⏎").replace(char::is_control, " "))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.text, self.class.as_ref().map(|class| class.name()), self.at) {
            (_, None, Some([x, y])) => write!(formatter, "the point {:.0}%, {:.0}%", x * 100.0, y * 100.0),
            (Some(text), ..) => write!(formatter, "“{text}”"),
            (_, Some("Others"), _) => write!(formatter, "the field"),
            (_, Some(class), _) => write!(formatter, "the {}", class.to_lowercase()),
            _ if self.look.is_some() => write!(formatter, "the spot"),
            _ => write!(formatter, "the text"),
        }?;
        if let (Some(_), Some([x, y])) = (&self.class, self.at) {
            write!(formatter, " at {:.0}%, {:.0}%", x * 100.0, y * 100.0)?;
        }
        self.near.as_ref().map_or(Ok(()), |near| write!(formatter, " near “{near}”"))
    }
}
