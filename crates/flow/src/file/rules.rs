//! `explore.yaml`: what the explorer keeps away from.

use super::values::{Fields, Parsed};
use super::write::place;
use super::yaml::{self, Node, Value, quoted};
use crate::error::Problem;
use crate::{Region, Rules};

const VERSION: usize = 1;
const KEYS: [&str; 5] = ["version", "forbidden", "allowed", "fenced_screens", "fenced_regions"];
const MAX_ENTRIES: usize = 500;

pub(crate) fn rules(source: &str) -> Parsed<Rules> {
    let root = yaml::parse(source)?;
    let entries = match &root.value {
        Value::Map(entries) => &entries[..],
        Value::Nothing => &[],
        _ => return Err(root.expected("`forbidden:`, and under it words such as `- pay`")),
    };
    if let Some(entry) = entries.iter().find(|entry| entry.key == "version")
        && entry.node.count()? > VERSION
    {
        return Err(Problem::new(entry.line, "these rules are from a newer Tapsight. Update Tapsight"));
    }
    let fields = Fields::new(entries, "a part of the explorer's rules", &KEYS)?;
    let list = |key| fields.get(key, |node| each(node, phrase));
    Ok(Rules {
        forbidden: list("forbidden")?.unwrap_or_default(),
        allowed: list("allowed")?.unwrap_or_default(),
        fenced_screens: list("fenced_screens")?.unwrap_or_default(),
        fenced_regions: fields.get("fenced_regions", |node| each(node, region))?.unwrap_or_default(),
    })
}

/// Of a list, or of one alone.
fn each<T>(node: &Node, read: fn(&Node) -> Parsed<T>) -> Parsed<Vec<T>> {
    match &node.value {
        Value::List(nodes) if nodes.len() > MAX_ENTRIES => {
            Err(Problem::new(node.line, format!("this list is over the limit of {MAX_ENTRIES}. Shorten it")))
        }
        Value::List(nodes) => nodes.iter().map(read).collect(),
        _ => node.unless_nothing().map(read).into_iter().collect(),
    }
}

/// `pay, buy` would be one phrase, which no button says, and so would forbid neither.
fn phrase(node: &Node) -> Parsed<String> {
    let is_one = |text: &String| text.contains(char::is_alphanumeric) && !text.contains([',', ';']);
    Some(node.string()?).filter(is_one).ok_or(node.expected("one word or phrase to a line, after `- `"))
}

fn region(node: &Node) -> Parsed<Region> {
    let what = "two opposite corners, such as { from: [0%, 90%], to: [100%, 100%] }";
    let Value::Map(entries) = &node.value else { return Err(node.expected(what)) };
    let fields = Fields::new(entries, "a part of a region", &["from", "to", "screen"])?;
    let corner = |key| fields.get(key, Node::place)?.ok_or(node.expected(what));
    Ok(Region { from: corner("from")?, to: corner("to")?, screen: fields.get("screen", phrase)? })
}

pub(crate) fn write_rules(rules: &Rules) -> String {
    let list = |comment: &str, key: &str, items: Vec<String>| {
        let items: String = items.iter().map(|item| format!("  - {item}\n")).collect();
        format!("# {comment}\n{key}:\n{items}")
    };
    let phrases = |phrases: &[String]| phrases.iter().map(|phrase| quoted(phrase)).collect();
    let region = |Region { from, to, screen }: &Region| {
        let screen = screen.as_ref().map(|name| format!(", screen: {}", quoted(name))).unwrap_or_default();
        format!("{{ from: {}, to: {}{screen} }}", place(*from), place(*to))
    };
    [
        format!("version: {VERSION}\n"),
        list(
            "Besides what pays, sends or deletes, nothing that says one of these is touched.",
            "forbidden",
            phrases(&rules.forbidden),
        ),
        list("Exceptions, such as: - Send feedback", "allowed", phrases(&rules.allowed)),
        list(
            "By their names on the map, such as: - Payment",
            "fenced_screens",
            phrases(&rules.fenced_screens),
        ),
        list(
            "On one screen or on all, such as: - { from: [0%, 90%], to: [100%, 100%], screen: Shop }",
            "fenced_regions",
            rules.fenced_regions.iter().map(region).collect(),
        ),
    ]
    .concat()
}
