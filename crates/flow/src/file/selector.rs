//! A target as it is written: read, described for editors, and written back.

use locator::{RELATIONS, STATES};
use screen::Class;

use super::steps::Word;
use super::values::{Fields, Parsed, unknown};
use super::write::place;
use super::yaml::{self, Node, Value, quoted};
use crate::error::Problem;
use crate::{Selector, Text};

/// Of targets within targets.
const MAX_DEPTH: usize = 5;

pub(super) const PARTS: [Word; 20] = [
    ("text", "text", "Its whole text, or a link within a sentence"),
    ("contains", "text", "A part of its text"),
    ("matches", "text", "A regular expression for its whole text"),
    ("icon", "icon", "The name of its icon"),
    ("class", "class", "Its kind"),
    ("id", "text", "Its id in the phone's hierarchy"),
    ("id_matches", "text", "A regular expression for its whole id"),
    ("enabled", "flag", "Whether it is enabled, or else greyed out"),
    ("selected", "flag", "Whether it is the chosen tab, chip or item"),
    ("checked", "flag", "Whether its switch, check box or radio button is on"),
    ("near", "target", "Something in its row, card or cell"),
    ("above", "target", "Something that it is above"),
    ("below", "target", "Something that it is below"),
    ("left_of", "target", "Something to its right, in its row"),
    ("right_of", "target", "Something to its left, in its row"),
    ("within", "target", "What holds it, or a text in its card or dialog"),
    ("around", "target", "Something that it holds"),
    ("index", "index", "Which of several: 0 is the first, and -1 the last"),
    ("look", "text", "Its recorded picture in `targets`"),
    ("at", "place", "A place: whatever is there, or with `class` only an element of that kind"),
];

/// A target on its own, as it would stand after `tap:`.
pub fn parse(source: &str) -> Parsed<Selector> {
    yaml::parse(source)?.selector()
}

/// As `write`, but a text alone has no braces.
pub fn write_shortest(selector: &Selector) -> String {
    selector.only_text().map_or_else(|| write(selector), |text| quoted(&text.to_string()))
}

pub fn write(selector: &Selector) -> String {
    let text = |text: &Text| quoted(&text.to_string());
    let subject = [
        ("text", selector.text.as_ref().map(text)),
        ("contains", selector.contains.as_ref().map(text)),
        ("matches", selector.matches.as_ref().map(text)),
        ("icon", selector.icon.as_deref().map(quoted)),
        ("class", selector.class.as_ref().map(|class| quoted(class.name()))),
        ("id", selector.id.as_ref().map(text)),
        ("id_matches", selector.id_matches.as_ref().map(text)),
    ];
    let states =
        selector.states.iter().map(|&(state, holds)| (crate::word(&STATES, state), Some(holds.to_string())));
    let relations = selector
        .relations
        .iter()
        .map(|(relation, other)| (crate::word(&RELATIONS, *relation), Some(write_shortest(other))));
    let rest = [
        ("index", selector.index.map(|index| index.to_string())),
        ("look", selector.look.as_deref().map(quoted)),
        ("at", selector.at.map(place)),
    ];
    let parts = subject.into_iter().chain(states).chain(relations).chain(rest);
    format!(
        "{{ {} }}",
        Vec::from_iter(parts.filter_map(|(key, value)| Some(format!("{key}: {}", value?)))).join(", ")
    )
}

impl Node {
    pub(super) fn selector(&self) -> Parsed<Selector> {
        self.selector_at(1)
    }

    /// A target to search for. A bare position is refused, since it is always there.
    pub(super) fn search_target(&self) -> Parsed<Selector> {
        let selector = Some(self.selector()?).filter(|selector| selector.at.is_none());
        selector
            .ok_or(Problem::new(self.line, "`at` is only for touches. Name this target by `text` or `near`"))
    }

    fn selector_at(&self, depth: usize) -> Parsed<Selector> {
        let refuse = |message: &str| Err(Problem::new(self.line, message));
        if depth > MAX_DEPTH {
            return refuse(&format!(
                "targets are nested more than {MAX_DEPTH} deep here. Name this one more directly"
            ));
        }
        let what =
            "a target: its text, or { text: Add, near: Monstera }. Put quotes around a text with # or [";
        let fields = match &self.value {
            Value::Text(_) => return Ok(Selector::saying(self.text()?)),
            Value::Map(entries) if !entries.is_empty() => {
                Fields::new(entries, "a part of a target", &PARTS.map(|word| word.0))?
            }
            _ => return Err(self.expected(what)),
        };
        let state = |&(key, state)| fields.node(key).map(|node| Ok((state, node.flag()?)));
        let relation =
            |&(key, relation)| fields.node(key).map(|node| Ok((relation, node.selector_at(depth + 1)?)));
        let selector = Selector {
            text: fields.get("text", Self::text)?,
            contains: fields.get("contains", Self::text)?,
            matches: fields.get("matches", Self::pattern)?,
            icon: fields.get("icon", Self::string)?.map(|name| name.trim().to_lowercase()),
            class: fields.get("class", Self::class)?,
            id: fields.get("id", Self::text)?,
            id_matches: fields.get("id_matches", Self::pattern)?,
            states: STATES.iter().filter_map(state).collect::<Parsed<_>>()?,
            relations: RELATIONS.iter().filter_map(relation).collect::<Parsed<_>>()?,
            index: fields.get("index", Self::index)?,
            look: fields.get("look", Self::file_name)?,
            at: fields.get("at", Self::place)?,
        };
        match selector.at {
            Some(_) if depth > 1 => {
                refuse("`at` is only for touches. Name this target by its text or its icon")
            }
            Some(at) if selector != (Selector { class: selector.class.clone(), ..Selector::place(at) }) => {
                refuse("`at` is a place, and goes only with `class`. Delete it, or the target's other parts")
            }
            None if !selector.has_subject() && selector.relations.is_empty() => refuse(
                "this target does not say what it is. Give it a `text`, an `icon`, a `class`, or something that it is `near`",
            ),
            _ => Ok(selector),
        }
    }

    fn index(&self) -> Parsed<i32> {
        self.scalar("a whole number: 0 for the first, 1 for the second, or -1 for the last", |digits| {
            digits.parse().ok()
        })
    }

    /// A model may have its own classes, so only a near miss of a standard class is an error.
    fn class(&self) -> Parsed<Class> {
        let name = self.string()?;
        let distance =
            |class: &Class| strsim::damerau_levenshtein(&class.name().to_lowercase(), &name.to_lowercase());
        match Class::STANDARD.into_iter().find(|class| distance(class) <= 1) {
            Some(class) if distance(&class) == 0 => Ok(class),
            Some(class) => Err(unknown(self.line, "a class", &name, [class.name()].into_iter())),
            None => Ok(Class::named(name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_written_as_it_was_read() {
        let written = "{ text: Add, contains: \"${a}\", matches: \"A.*\", icon: add, class: Button, id: add, enabled: true, checked: false, \
            near: Ivy, below: { icon: cart, left_of: { contains: Total } }, index: -1, look: add-1 }";
        let selector = parse(written).unwrap();
        assert_eq!(write(&selector), written);
        let sentence = "“Add” (enabled, unchecked, the last) near “Ivy” below the cart icon left of the text with “Total”";
        assert_eq!(selector.to_string(), sentence);
    }

    #[test]
    fn a_bad_part_is_refused_with_its_line() {
        let nested = |depth: usize| format!("{}A{}", "{ near: ".repeat(depth - 1), " }".repeat(depth - 1));
        assert!(parse(&nested(MAX_DEPTH)).is_ok());
        for (source, line, says) in [
            (nested(MAX_DEPTH + 1).as_str(), 1, "more than 5 deep"),
            ("text: A\nbelow:\n  matches: '('", 3, "no regular expression"),
            ("matches: 'a)|(b'", 1, "no regular expression"),
            ("text: A\nindex: last", 2, "-1 for the last"),
            ("text: A\nenabled: maybe", 2, "true or false"),
            ("text: A\nleftOf: B", 2, "Did you mean `left_of`?"),
            ("{ index: 1 }", 1, "does not say what it is"),
            ("{ at: [5%, 5%], icon: add }", 1, "goes only with `class`"),
            ("text: A\nnear: { at: [5%, 5%] }", 2, "only for touches"),
        ] {
            let problem = parse(source).unwrap_err();
            assert!(problem.line == line && problem.message.contains(says), "{source}: {problem:?}");
        }
    }
}
