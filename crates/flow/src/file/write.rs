//! Steps as YAML, one line each and one for each option.

use locator::Scope;

use super::selector::write as selector;
use super::verbs::SWIPE_TIME;
use super::yaml::quoted;
use crate::Share;
use crate::step::{Action, DIRECTIONS, Direction, Expected, KEYS, SetupStep, Touch, word};
use crate::text::{Part, Text};

/// `None` for steps that the recorder never writes.
pub fn step(action: &Action) -> Option<String> {
    let line = |key: &str, value: String| format!("{key}: {value}");
    let lines = match action {
        Action::Touch(Touch::Tap, target) => vec![line("tap", selector(target))],
        Action::Touch(Touch::DoubleTap, target) => vec![line("double_tap", selector(target))],
        Action::Touch(Touch::LongPress, target) => vec![line("long_press", selector(target))],
        Action::Swipe { from, by, duration } => {
            let mut lines = match from.bare_place() {
                Some([x, y]) => vec![format!(
                    "swipe: {{ from: {}, to: {} }}",
                    place([x, y]),
                    place([x + by[0], y + by[1]])
                )],
                None => vec![
                    line("swipe", word(&DIRECTIONS, Direction::of(*by)).into()),
                    line("from", selector(from)),
                    line("by", percent(by[0].abs().max(by[1].abs()))),
                ],
            };
            lines.extend((*duration != SWIPE_TIME).then(|| format!("duration: {}ms", duration.as_millis())));
            lines
        }
        Action::Drag { from, to } => vec![line("drag", selector(from)), line("to", selector(to))],
        Action::ScrollTo { selector: target, direction, list: None, centre: false, either_way } => {
            let mut lines = vec![line("scroll_to", selector(target))];
            lines.extend(
                (*direction != Direction::Down)
                    .then(|| line("direction", word(&DIRECTIONS, *direction).into())),
            );
            lines.extend(either_way.then(|| "either_way: true".into()));
            lines
        }
        Action::Type { text, into: None, secret: false } => vec![line("type", alone(text))],
        Action::Type { text, into: None, secret: true } => {
            vec![line("type", alone(text)), "secret: true".into()]
        }
        Action::Clear(Some(target)) => vec![line("clear", selector(target))],
        Action::Key(key) => vec![line("key", word(&KEYS, *key).into())],
        Action::WaitFor(target) => vec![line("wait_for", selector(target))],
        Action::AssertVisible(target) => vec![line("assert_visible", selector(target))],
        Action::AssertAbsent(target, Scope::Anywhere) => vec![line("assert_absent", selector(target))],
        Action::AssertAbsent(target, Scope::Whole) => {
            vec![line("assert_absent", selector(target)), "whole: true".into()]
        }
        Action::AssertText(target, Expected::Equals(text)) => {
            vec![line("assert_text", selector(target)), line("equals", alone(text))]
        }
        Action::AssertState { selector: target, on: true } => vec![line("assert_on", selector(target))],
        Action::AssertState { selector: target, on: false } => vec![line("assert_off", selector(target))],
        Action::Read { selector: target, into } => {
            vec![line("read", selector(target)), line("into", quoted(into))]
        }
        Action::Setup(SetupStep::Launch { app, arguments, restart: true }) if arguments.is_empty() => {
            vec![line("launch", alone(app))]
        }
        _ => return None,
    };
    Some(format!("- {}\n", lines.join("\n  ")))
}

/// Outside braces, a variable needs no quotes.
fn alone(text: &Text) -> String {
    if matches!(text.0[..], [Part::Variable(_)]) { text.to_string() } else { quoted(&text.to_string()) }
}

pub fn place([x, y]: Share) -> String {
    format!("[{}, {}]", percent(x), percent(y))
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share.clamp(0.0, 1.0) * 100.0)
}

#[cfg(test)]
mod tests {
    use screen::Class;

    use super::*;
    use crate::Selector;

    #[test]
    fn a_state_is_read_back_and_no_yaml_reader_takes_its_text_for_a_flag() {
        let off = Some(Text::literal("Off"));
        let row = Selector { text: off.clone(), ..Selector::default() };
        let switch = Selector { class: Some(Class::SWITCH), look: Some("a-1".into()), ..Selector::default() }
            .with_near(off);
        for (selector, on, written) in [
            (row, true, "- assert_on: { text: \"Off\" }\n"),
            (switch, false, "- assert_off: { class: Switch, near: \"Off\", look: a-1 }\n"),
        ] {
            let action = Action::AssertState { selector, on };
            assert_eq!(step(&action).unwrap(), written);
            assert_eq!(crate::file::flow(written).unwrap().0.steps[0].action, action);
        }
    }
}
