//! The words of the language, for completion and for help.

use screen::Class;
use serde::Serialize;

use super::parse::HEADER;
use super::selector::PARTS;
use super::steps::{FOR_ANY_STEP, Word};
use super::verbs::{CLAUSES, verbs};
use crate::step::{DIRECTIONS, KEYS, PLATFORMS, ROTATIONS};

#[derive(Serialize, ts_rs::TS)]
pub struct Vocabulary {
    pub header: Vec<Term>,
    /// Each with its own options.
    pub steps: Vec<(Term, Vec<Term>)>,
    pub for_any_step: Vec<Term>,
    pub target: Vec<Term>,
    pub condition: Vec<Term>,
}

/// A key.
#[derive(Serialize, ts_rs::TS)]
pub struct Term {
    pub name: &'static str,
    pub about: &'static str,
    /// The kind of its value, such as `target` or `time`.
    pub kind: &'static str,
    /// Those that it may have, where they are few.
    pub values: Vec<String>,
}

pub fn vocabulary() -> Vocabulary {
    let all = |words: &[Word]| Vec::from_iter(words.iter().map(term));
    Vocabulary {
        header: all(&HEADER),
        steps: verbs().map(|verb| (term(&verb.word), all(verb.options))).collect(),
        for_any_step: all(&FOR_ANY_STEP),
        target: all(&PARTS),
        condition: all(&CLAUSES),
    }
}

fn term(&(name, kind, about): &Word) -> Term {
    let classes = Class::STANDARD;
    let values: Vec<&str> = match kind {
        "class" => classes.iter().map(Class::name).collect(),
        "direction" | "swipe" => DIRECTIONS.map(|(word, _)| word).into(),
        "flag" => vec!["true", "false"],
        "icon" => detector::common_icons().map(|name| name as &str).collect(),
        "key" => KEYS.map(|(word, _)| word).into(),
        "platform" => PLATFORMS.map(|(word, _)| word).into(),
        "rotation" => ROTATIONS.map(|(word, _)| word).into(),
        "switch" => vec!["on", "off"],
        _ => vec![],
    };
    Term { name, about, kind, values: values.into_iter().map(String::from).collect() }
}

/// `source` as a list of steps, if it begins as one or as a single step without its dash.
pub fn as_steps(source: &str) -> Option<String> {
    let source = source.trim_end().trim_start_matches(['\r', '\n']);
    if source.trim_start().starts_with("- ") {
        return Some(source.into());
    }
    let first =
        source.trim_start().trim_start_matches(['{', ' ', '"']).split([':', '"', '\r', '\n']).next()?;
    verbs()
        .any(|verb| verb.word.0 == first)
        .then(|| format!("- {}", source.trim_start().replace('\n', "\n  ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_told_from_a_target() {
        for (source, steps) in [
            ("tap: Add", Some("- tap: Add")),
            ("type: a\ninto: Name\n", Some("- type: a\n  into: Name")),
            ("{\"tap\": \"Add\"}", Some("- {\"tap\": \"Add\"}")),
            ("hide_keyboard", Some("- hide_keyboard")),
            ("- tpa: Add", Some("- tpa: Add")),
            ("tap here", None),
            ("{ text: Add, near: Ivy }", None),
            ("-85.31", None),
        ] {
            assert_eq!(as_steps(source).as_deref(), steps);
        }
    }
}
