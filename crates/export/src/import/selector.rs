//! Maestro's selectors and conditions.

use flow::file::{Fields, Node, Parsed, Value, quoted, write_selector};
use flow::{Part, Problem, Selector, Text};
use locator::{Relation, STATES};

use super::conversion::Conversion;
use super::text::{self, Sought};

/// Options of the command that a selector is written in. They do not say which view is meant.
const OPTIONS: [&str; 8] = [
    "label",
    "optional",
    "point",
    "repeat",
    "delay",
    "retryTapIfNoChange",
    "waitUntilVisible",
    "waitToSettleTimeoutMs",
];
const SIDES: [(&str, Relation); 5] = [
    ("above", Relation::Above),
    ("below", Relation::Below),
    ("leftOf", Relation::LeftOf),
    ("rightOf", Relation::RightOf),
    ("childOf", Relation::Within),
];

impl Conversion<'_> {
    /// As YAML.
    pub(super) fn target(&self, node: &Node) -> Parsed<String> {
        let selector = self.selector(node)?;
        if selector.relations.is_empty() && !selector.has_subject() {
            return Err(Problem::new(node.line, "its selector has no text and no id"));
        }
        Ok(selector.only_text().map_or_else(|| write_selector(&selector), |text| quoted(&text.to_string())))
    }

    pub(super) fn selector(&self, node: &Node) -> Parsed<Selector> {
        let mut selector = Selector::default();
        let Value::Map(entries) = &node.value else {
            return self.add_words(&mut selector, node).map(|()| selector);
        };
        let mut held = vec![];
        for entry in entries.iter().filter(|entry| !OPTIONS.contains(&entry.key.as_str())) {
            let (key, value) = (entry.key.as_str(), &entry.node);
            if let Some((_, state)) = STATES.iter().find(|(own, _)| *own == key) {
                selector.states.push((*state, value.flag()?));
            } else if let Some((_, relation)) = SIDES.iter().find(|(own, _)| *own == key) {
                // The view that holds a text is that text's row.
                let is_row = *relation == Relation::Within
                    && matches!(&value.value, Value::Map(own) if own.len() == 1 && own[0].key.starts_with("contains"));
                selector
                    .relations
                    .push((if is_row { Relation::Near } else { *relation }, self.selector(value)?));
            } else {
                match key {
                    "text" => self.add_words(&mut selector, value)?,
                    "id" => match text::sought(value, true, self.pattern_variables)? {
                        Sought::Whole(id) => selector.id = Some(id),
                        Sought::Part(pattern) | Sought::Pattern(pattern) => {
                            selector.id_matches = Some(pattern)
                        }
                    },
                    "index" => {
                        selector.index =
                            Some(value.scalar("a fixed whole number", |digits| digits.parse().ok())?)
                    }
                    "containsChild" | "containsDescendants" => {
                        held.extend(value.each(|one| self.selector(one))?)
                    }
                    _ => return Err(Problem::new(entry.line, format!("Tapsight's targets have no `{key}`"))),
                }
            }
        }
        match (held.pop(), held.is_empty()) {
            (None, _) => Ok(selector),
            // A view that is known only by what it holds is where that is.
            (Some(inner), true) if selector == Selector::default() => Ok(inner),
            (Some(inner), true) if selector.has_id() => Ok(Selector {
                relations: [selector.relations, vec![(Relation::Around, inner)]].concat(),
                ..selector
            }),
            _ => Err(Problem::new(
                node.line,
                "a view can be named by what it holds only with an id, and with one thing",
            )),
        }
    }

    fn add_words(&self, selector: &mut Selector, node: &Node) -> Parsed<()> {
        match text::sought(node, false, self.pattern_variables)? {
            Sought::Whole(text) => selector.text = Some(text),
            Sought::Part(text) => selector.contains = Some(text),
            Sought::Pattern(text) => selector.matches = Some(text),
        }
        Ok(())
    }

    /// As YAML. `also` is a script that must be true too.
    pub(super) fn condition(&self, node: Option<&Node>, also: Option<String>) -> Parsed<String> {
        let fields = Fields::new(
            node.map_or(Ok(&[][..]), Node::entries)?,
            "a part of a condition",
            &["platform", "visible", "notVisible", "true", "label", "optional"],
        )?;
        let scripts = also
            .into_iter()
            .chain(fields.get("true", truth)?)
            .reduce(|first, second| format!("{first} && ({second})"));
        let platform = fields.get("platform", Node::string)?.map(|name| name.to_lowercase());
        // No phone is a browser.
        let (platform, scripts) = if platform.as_deref() == Some("web") {
            (None, Some("(false)".into()))
        } else {
            (platform, scripts)
        };
        let clauses = [
            ("platform", platform.as_deref().map(quoted)),
            ("true", scripts.map(|source| quoted(&Text(vec![Part::Script(source)]).to_string()))),
            ("visible", fields.get("visible", |node| self.target(node))?),
            ("absent", fields.get("notVisible", |node| self.target(node))?),
        ];
        let clauses =
            Vec::from_iter(clauses.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))));
        Ok(if clauses.is_empty() { "\"${(true)}\"".into() } else { format!("{{ {} }}", clauses.join(", ")) })
    }
}

/// The source of a script that is true when Maestro takes `node` for true.
pub(super) fn truth(node: &Node) -> Parsed<String> {
    let mut parts = text::parts(node)?;
    parts.retain(|part| !matches!(part, Part::Literal(text) if text.trim().is_empty()));
    match &parts[..] {
        [Part::Variable(name)] => Ok(format!("{name} ?? false")),
        [Part::Script(source)] => Ok(source.clone()),
        [Part::Literal(_)] if node.flag().is_ok() => Ok(format!("({})", node.flag()?)),
        _ => Err(Problem::new(
            node.line,
            "this is not one `${…}`, so Maestro takes it for true whatever it says",
        )),
    }
}
