//! Steps that wait, check and read.

use locator::{Scope, State};

use crate::file::steps::{Verb, Word, Written, verb};
use crate::file::{Fields, Node, Parsed, Value};
use crate::{Action, Area, Expected, Problem, Selector};

const WHOLE: Word = ("whole", "flag", "Let its words stand within a longer text");
const INTO: Word = ("into", "text", "The variable that gets it");

pub(super) const VERBS: &[Verb] = &[
    verb(("wait", "time", "Wait this long, and then until the screen is at rest"), &[], |step| {
        Ok(Action::Wait(step.value.duration()?))
    }),
    verb(("wait_for", "target", "Wait until a target is visible"), &[], |step| {
        Ok(Action::WaitFor(step.value.search_target()?))
    }),
    verb(("assert_visible", "target", "Fail unless a target is visible"), &[], |step| {
        Ok(Action::AssertVisible(step.value.search_target()?))
    }),
    verb(("assert_absent", "target", "Fail unless a target is gone"), &[WHOLE], |step| {
        Ok(Action::AssertAbsent(step.value.search_target()?, scope(step)?))
    }),
    verb(
        ("assert_never", "target", "Fail if a target appears during a time"),
        &[("for", "time", "How long to watch"), WHOLE],
        |step| {
            let time = step.required("for", Node::duration, "a time such as 5s")?;
            Ok(Action::AssertNever { selector: step.value.search_target()?, scope: scope(step)?, time })
        },
    ),
    verb(("assert_enabled", "target", "Fail unless a target is visible, and not greyed out"), &[], |step| {
        enabled(step, true)
    }),
    verb(("assert_disabled", "target", "Fail unless a target is visible, and greyed out"), &[], |step| {
        enabled(step, false)
    }),
    verb(
        ("assert_text", "target", "Fail unless a target says this"),
        &[
            ("equals", "text", "Its whole text"),
            ("matches", "text", "A regular expression for its whole text"),
        ],
        |step| match (step.fields.get("equals", Node::text)?, step.fields.get("matches", Node::pattern)?) {
            (Some(text), None) => Ok(Action::AssertText(step.value.search_target()?, Expected::Equals(text))),
            (None, Some(pattern)) => {
                Ok(Action::AssertText(step.value.search_target()?, Expected::Matches(pattern)))
            }
            _ => Err(step.lacks("either `equals:` or `matches:` under it")),
        },
    ),
    verb(("assert_on", "target", "Fail unless a switch, a check box or a radio button is on"), &[], |step| {
        Ok(Action::AssertState { selector: control(step.value)?, on: true })
    }),
    verb(
        ("assert_off", "target", "Fail unless a switch, a check box or a radio button is off"),
        &[],
        |step| Ok(Action::AssertState { selector: control(step.value)?, on: false }),
    ),
    verb(("assert_true", "text", "Fail unless a script is true"), &[], |step| {
        Ok(Action::AssertTrue(step.value.truth()?))
    }),
    verb(
        ("assert_screenshot", "text", "Fail unless the screen looks like the approved picture of this name"),
        &[
            ("ignore", "areas", "What may differ"),
            ("tolerance", "percent", "The share of the other pixels that may differ"),
        ],
        |step| {
            Ok(Action::AssertScreenshot {
                name: step.value.file_name()?,
                ignore: step.fields.get("ignore", |list| list.each(area))?.unwrap_or_default(),
                tolerance: step.fields.get("tolerance", Node::percent)?.unwrap_or_default(),
            })
        },
    ),
    verb(("fail", "text", "Fail with this message"), &[], |step| Ok(Action::Fail(step.value.string()?))),
    verb(("read", "target", "Read a target's text"), &[INTO], |step| {
        Ok(Action::Read { selector: step.value.search_target()?, into: into(step)? })
    }),
    verb(("read_slider", "target", "Read the slider that has this label, from 0 to 100"), &[INTO], |step| {
        Ok(Action::ReadSlider { selector: step.value.search_target()?, into: into(step)? })
    }),
    verb(("screenshot", "text", "Save the screen under this name"), &[], |step| {
        Ok(Action::Screenshot(step.value.file_name()?))
    }),
];

fn scope(step: &Written) -> Parsed<Scope> {
    Ok(if step.fields.get("whole", Node::flag)?.unwrap_or_default() { Scope::Whole } else { Scope::Anywhere })
}

fn into(step: &Written) -> Parsed<String> {
    step.required("into", Node::variable_name, "a variable's name")
}

fn enabled(step: &Written, is_enabled: bool) -> Parsed<Action> {
    let mut selector = step.value.search_target()?;
    selector.states.retain(|(state, _)| *state != State::Enabled);
    selector.states.insert(0, (State::Enabled, is_enabled));
    Ok(Action::AssertVisible(selector))
}

fn area(node: &Node) -> Parsed<Area> {
    match &node.value {
        Value::Map(entries) if entries.iter().any(|entry| entry.key == "from") => {
            let corners = Fields::new(entries, "a corner of an area", &["from", "to"])?;
            let both = corners.get("from", Node::place)?.zip(corners.get("to", Node::place)?);
            both.map(|(from, to)| Area::Between(from, to))
                .ok_or_else(|| node.expected("both corners, as in { from: [0%, 10%], to: [100%, 20%] }"))
        }
        _ => Ok(Area::Of(node.search_target()?.into())),
    }
}

/// A target that can be on or off, or the text of its row.
fn control(value: &Node) -> Parsed<Selector> {
    match value.search_target()? {
        mut row if !row.has_subject() && row.is_simple() => Ok(row.relations.remove(0).1),
        ref selector @ Selector { class: Some(ref class), look: None, .. }
            if !selector.has_words() && !class.has_state() =>
        {
            Err(Problem::new(
                value.line,
                format!(
                    "the class `{class}` is neither on nor off. Use Switch, Check Box or Radio Button, or the text of its row"
                ),
            ))
        }
        selector => Ok(selector),
    }
}
