//! Steps as sentences. They name variables, and never give their values.

use std::fmt;

use locator::Scope;

use crate::step::{Action, Aim, AppAction, DIRECTIONS, Direction, Expected, KEYS, Step, Touch, state, word};

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.action, if self.optional { ", if it is there" } else { "" })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::Touch(Touch::Tap, aim) => format!("Tap {aim}"),
            Self::Touch(Touch::DoubleTap, aim) => format!("Double-tap {aim}"),
            Self::Touch(Touch::LongPress, aim) => format!("Long-press {aim}"),
            Self::Swipe { from, by, .. } => {
                let on = if from.bare_place().is_some() { String::new() } else { format!(" on {from}") };
                format!("Swipe {}{on}", word(&DIRECTIONS, Direction::of(*by)))
            }
            Self::Drag { from, to } => format!("Drag {from} to {to}"),
            Self::ScrollTo { aim, direction } => format!("Scroll {} to {aim}", word(&DIRECTIONS, *direction)),
            Self::Type { text, into, secret } => {
                let what = if *secret { format!("the secret {text}") } else { format!("“{text}”") };
                format!("Type {what}{}", into.as_ref().map(|aim| format!(" into {aim}")).unwrap_or_default())
            }
            Self::Clear(Some(aim)) => format!("Clear {aim}"),
            Self::Clear(None) => "Clear the field".into(),
            Self::Key(key) => format!("Press {}", word(&KEYS, *key)),
            Self::WaitFor(aim) => format!("Wait for {aim}"),
            Self::AssertVisible(aim) => format!("Check that {aim} is visible"),
            Self::AssertAbsent(aim, Scope::Anywhere) => format!("Check that {aim} is absent"),
            Self::AssertAbsent(aim, Scope::Whole) => format!("Check that {aim} is absent as a whole text"),
            Self::AssertText(aim, Expected::Equals(text)) => format!("Check that {aim} says “{text}”"),
            Self::AssertText(aim, Expected::Matches(pattern)) => {
                format!("Check that {aim} matches {pattern}")
            }
            Self::AssertState { aim, on } => format!("Check that {aim} is {}", state(*on)),
            Self::Read { aim, into } => format!("Read {aim} into ${{{into}}}"),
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

impl fmt::Display for Aim {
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
