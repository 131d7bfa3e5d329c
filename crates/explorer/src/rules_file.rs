//! `explore.yaml`: what the explorer keeps away from.

use std::path::Path;

use flow::file::{Fields, Node, Parsed, Value, parse_yaml, quoted, read, write_place};
use flow::{Problem, write_in};

use crate::{Error, Region, Rules};

pub const RULES_FILE: &str = "explore.yaml";
const VERSION: usize = 1;
const KEYS: [&str; 5] = ["version", "forbidden", "allowed", "fenced_screens", "fenced_regions"];
const MAX_ENTRIES: usize = 500;

impl Rules {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(parse(&read(path)?).map_err(|problem| problem.in_file(path))?)
    }

    /// Refuses rules that would not open again.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let text = to_yaml(self);
        parse(&text).map_err(|problem| Error::Explore(problem.message))?;
        Ok(write_in(path, text.as_bytes())?)
    }
}

fn parse(source: &str) -> Parsed<Rules> {
    let root = parse_yaml(source)?;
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

/// Reads a list, or a single value as a list of one.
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

fn to_yaml(rules: &Rules) -> String {
    let list = |comment: &str, key: &str, items: Vec<String>| {
        let items: String = items.iter().map(|item| format!("  - {item}\n")).collect();
        format!("# {comment}\n{key}:\n{items}")
    };
    let phrases = |phrases: &[String]| phrases.iter().map(|phrase| quoted(phrase)).collect();
    let region = |Region { from, to, screen }: &Region| {
        let screen = screen.as_ref().map(|name| format!(", screen: {}", quoted(name))).unwrap_or_default();
        format!("{{ from: {}, to: {}{screen} }}", write_place(*from), write_place(*to))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_read_as_written_and_slips_are_named() {
        let region = Region { from: [0.0, 0.9], to: [1.0, 1.0], screen: Some("No: #1".into()) };
        let rules =
            Rules { fenced_screens: vec!["yes".into()], fenced_regions: vec![region], ..Rules::default() };
        assert_eq!(parse(&to_yaml(&rules)), Ok(rules));
        assert!(parse("forbidden: rotate").unwrap().forbids("Pay now"));
        for (source, fix) in [
            ("forbiden: [pay]", "Did you mean `forbidden`?"),
            ("forbidden: pay, buy", "one word or phrase to a line"),
            ("fenced_regions:\n- { from: [0%, 5%] }", "two opposite corners"),
            ("version: 2\nnew: 1", "Update Tapsight"),
        ] {
            assert!(parse(source).unwrap_err().message.contains(fix), "{source}");
        }
    }
}
