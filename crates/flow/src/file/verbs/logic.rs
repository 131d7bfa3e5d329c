//! Steps that hold or run others, and those that compute.

use crate::file::steps::{Verb, Word, Written, verb};
use crate::file::{Fields, Node, Parsed, Value, check_script};
use crate::{Action, Assignments, Clause, MAX_STEPS, PLATFORMS, Script};

const MAX_RETRIES: usize = 100;
const USUAL_MAX_ROUNDS: usize = 50;
const WITH: Word = ("with", "variables", "Variables that it is given");

pub(in crate::file) const CLAUSES: [Word; 4] = [
    ("platform", "platform", "The phone's system"),
    ("true", "text", "A variable or a script that must be true"),
    ("visible", "target", "A target that must be visible"),
    ("absent", "target", "A target that must be gone"),
];

pub(super) const VERBS: &[Verb] = &[
    verb(
        ("repeat", "count", "Do steps this many times"),
        &[("steps", "steps", "What is repeated")],
        |step| Ok(Action::Repeat { steps: step.block("steps")?, times: step.value.count()? }),
    ),
    verb(
        ("retry", "count", "Do steps, and start them again up to this many times if one fails"),
        &[("steps", "steps", "What is tried")],
        |step| {
            Ok(Action::Retry { steps: step.block("steps")?, times: count_up_to(step.value, MAX_RETRIES)? })
        },
    ),
    verb(
        ("if", "condition", "Do steps if a condition holds"),
        &[("then", "steps", "What is done if it holds"), ("else", "steps", "What is done otherwise")],
        |step| {
            let otherwise = step.fields.get("else", |_| step.block("else"))?.unwrap_or_default();
            Ok(Action::If { condition: condition(step.value)?, then: step.block("then")?, otherwise })
        },
    ),
    verb(
        ("while", "condition", "Do steps for as long as a condition holds"),
        &[("steps", "steps", "What is repeated"), ("max", "count", "After so many rounds the step fails")],
        |step| {
            let max = step.fields.get("max", |max| count_up_to(max, MAX_STEPS))?.unwrap_or(USUAL_MAX_ROUNDS);
            Ok(Action::While { condition: condition(step.value)?, max, steps: step.block("steps")? })
        },
    ),
    verb(("run", "text", "Run the test in this folder or file"), &[WITH], |step| {
        Ok(Action::Run { path: step.value.string()?, with: with(step)? })
    }),
    verb(("set", "variables", "Give variables a value until this test ends"), &[], |step| {
        let assignments = Some(step.value.assignments()?).filter(|all| !all.is_empty());
        assignments
            .map(Action::Set)
            .ok_or_else(|| step.lacks("lines of `name: value` under it, indented by four more spaces"))
    }),
    verb(("script", "text", "Run this JavaScript"), &[WITH], |step| {
        let source = step.value.string()?;
        check_script(&source, step.value.line)?;
        if source.ends_with(".js") && !source.contains(char::is_whitespace) {
            return Err(step.lacks("JavaScript. For a file, write `run_script`"));
        }
        Ok(Action::Script { script: Script::Inline(source), with: with(step)? })
    }),
    verb(("run_script", "text", "Run the JavaScript in this file"), &[WITH], |step| {
        Ok(Action::Script { script: Script::File(step.value.string()?), with: with(step)? })
    }),
];

fn with(step: &Written) -> Parsed<Assignments> {
    step.fields.get("with", Node::assignments).map(Option::unwrap_or_default)
}

fn count_up_to(node: &Node, max: usize) -> Parsed<usize> {
    Some(node.count()?)
        .filter(|&count| count <= max)
        .ok_or_else(|| node.expected(&format!("a whole number up to {max}")))
}

fn condition(node: &Node) -> Parsed<Vec<Clause>> {
    let entries = match &node.value {
        Value::Map(entries) if !entries.is_empty() => entries,
        Value::Text(text) if text.starts_with("${") => return Ok(vec![Clause::True(node.truth()?)]),
        _ => return Err(node.expected("a condition, such as { visible: Not now } or ${count > 0}")),
    };
    let fields = Fields::new(entries, "a part of a condition", &CLAUSES.map(|word| word.0))?;
    let clauses = [
        fields.get("platform", |node| node.one_of("a platform", &PLATFORMS))?.map(Clause::Platform),
        fields.get("true", Node::truth)?.map(Clause::True),
        fields.get("visible", Node::search_target)?.map(Clause::Visible),
        fields.get("absent", Node::search_target)?.map(Clause::Absent),
    ];
    Ok(clauses.into_iter().flatten().collect())
}
