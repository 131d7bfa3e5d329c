//! Parses steps, each by its row in `verbs`.

use std::ops::Range;

use super::values::{Fields, Parsed, unknown_key};
use super::verbs::verbs;
use super::yaml::{Entry, Node, Value};
use crate::{Action, Problem, Step, Text};

/// A key, the kind of its value among the definitions in `schema.rs`, and a description for editors.
pub(super) type Word = (&'static str, &'static str, &'static str);

pub(super) struct Verb {
    pub word: Word,
    pub options: &'static [Word],
    parse: fn(&Written) -> Parsed<Action>,
}

/// A step as it stands in the file.
pub(super) struct Written<'a> {
    pub verb: &'a Entry,
    pub value: &'a Node,
    pub fields: &'a Fields<'a>,
    /// The one that is named at the top of the file.
    app: Option<&'a Text>,
}

pub(super) const FOR_ANY_STEP: [Word; 2] = [
    ("optional", "flag", "Skip this step if its target does not come"),
    ("timeout", "time", "How long this step waits for its target"),
];

pub(super) const fn verb(
    word: Word,
    options: &'static [Word],
    parse: fn(&Written) -> Parsed<Action>,
) -> Verb {
    Verb { word, options, parse }
}

impl Written<'_> {
    pub(super) fn lacks(&self, what: &str) -> Problem {
        Problem::new(self.verb.line, format!("`{}` needs {what}", self.verb.key))
    }

    pub(super) fn required<T>(&self, key: &str, parse: fn(&Node) -> Parsed<T>, what: &str) -> Parsed<T> {
        self.fields.get(key, parse)?.ok_or_else(|| self.lacks(&format!("`{key}:` under it, with {what}")))
    }

    /// The steps under `key`.
    pub(super) fn block(&self, key: &str) -> Parsed<Vec<Step>> {
        block(self.fields.node(key).ok_or_else(|| self.lacks(&format!("`{key}:` under it")))?, self.app)
    }

    pub(super) fn app(&self, named: Option<&Node>) -> Parsed<Text> {
        let lacking = || self.lacks("an app. Put `app: com.example.app` at the top of the test");
        named.map_or_else(|| self.app.cloned().ok_or_else(lacking), Node::text)
    }
}

pub(super) fn block(list: &Node, app: Option<&Text>) -> Parsed<Vec<Step>> {
    Ok(steps(list, app)?.into_iter().map(|(step, _)| step).collect())
}

pub(super) fn steps(list: &Node, app: Option<&Text>) -> Parsed<Vec<(Step, Vec<Range<usize>>)>> {
    match &list.value {
        Value::Nothing => Ok(vec![]),
        Value::List(nodes) => nodes.iter().map(|node| step(node, app)).collect(),
        _ => Err(list.expected("a list of steps, each starting with `- `")),
    }
}

/// Also returns where each of its targets is in the source, for editing.
fn step(node: &Node, app: Option<&Text>) -> Parsed<(Step, Vec<Range<usize>>)> {
    let bare;
    let entries = match &node.value {
        Value::Map(entries) if !entries.is_empty() => &entries[..],
        Value::Text(key) => {
            bare = [Entry { key: key.clone(), line: node.line, node: Node::nothing(node.line) }];
            &bare
        }
        _ => return Err(node.expected("a step, such as `- tap: Sign in`")),
    };
    let mut named =
        entries.iter().filter_map(|entry| Some((entry, verbs().find(|verb| verb.word.0 == entry.key)?)));
    let Some((verb, Verb { word, options, parse })) = named.next() else {
        if let Some((verb, rest)) =
            entries[0].key.split_once([' ', ':']).filter(|(word, _)| verbs().any(|verb| verb.word.0 == *word))
        {
            return Err(Problem::new(
                node.line,
                format!("a colon and a space are missing. Write `{verb}: {rest}`"),
            ));
        }
        return Err(unknown_key(&entries[0], "a step", verbs().map(|verb| verb.word.0)));
    };
    if let Some((second, _)) = named.next() {
        return Err(Problem::new(
            second.line,
            format!("`{}` is a step of its own. Start it with `- `", second.key),
        ));
    }
    let known: Vec<_> =
        options.iter().chain(&FOR_ANY_STEP).map(|word| word.0).chain([verb.key.as_str()]).collect();
    let fields = Fields::new(entries, &format!("an option of `{}`", verb.key), &known)?;
    let step = Step {
        action: parse(&Written { verb, value: &verb.node, fields: &fields, app })?,
        optional: fields.get("optional", Node::flag)?.unwrap_or_default(),
        timeout: fields.get("timeout", Node::duration)?,
        line: node.line,
    };
    let keys = [word].into_iter().chain(*options).filter(|(_, kind, _)| kind.starts_with("target"));
    let nodes = keys.filter_map(|(key, ..)| fields.node(key)).take(step.action.selectors().len());
    Ok((step, nodes.map(|node| node.bytes.clone()).collect()))
}
