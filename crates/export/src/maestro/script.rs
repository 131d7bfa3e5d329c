//! Text for Maestro, which runs each `${...}` as JavaScript and takes a selector as a regular expression.
//! A script lasts to the last `}` before the next `$`, so a text with any script in it is made one script.

use std::collections::BTreeSet;

use flow::{Part, Text};

use crate::quote;
use crate::scope::StepScope;

/// Maestro hands a link to the phone's shell between double quotes.
pub(super) const SHELL_SIGNS: [char; 4] = ['"', '$', '\\', '`'];
const ENCODE_SHELL_SIGNS: &str = r#".replace(/["\x24\\`]/g, encodeURIComponent)"#;
const ESCAPE_SIGNS: &str = r".replace(/(?=[!-/:-@[-^{-~])/g, '\\')";

/// Maestro passes on the environment's variables whose names start with `MAESTRO_`.
pub(super) fn environment(variable: &str) -> String {
    format!("MAESTRO_VAR_{}", variable.to_uppercase())
}

pub(super) fn literal(text: &str) -> String {
    join(&[Part::Literal(text.into())], str::to_owned, |_| String::new())
}

pub(super) fn plain(text: &Text, scope: &StepScope) -> String {
    join(&text.0, str::to_owned, |part| value(part, scope, javascript))
}

/// Matches `text`, between two pieces of a pattern.
pub(super) fn pattern(ends: [&str; 2], text: &Text, scope: &StepScope) -> String {
    let escaped = |part: &Part| {
        if let Part::Literal(text) = part { Part::Literal(quote::pattern(text)) } else { part.clone() }
    };
    regex(ends, &Text(text.0.iter().map(escaped).collect()), scope)
}

/// As `pattern`, for a text that is one already.
pub(super) fn regex([start, end]: [&str; 2], pattern: &Text, scope: &StepScope) -> String {
    let edge = |piece: &str| (!piece.is_empty()).then(|| Part::Literal(piece.into()));
    let parts: Vec<_> = edge(start).into_iter().chain(pattern.0.iter().cloned()).chain(edge(end)).collect();
    let is_regexp = |part: &Part| matches!(part, Part::Script(source) if source.starts_with("RegExp("));
    join(&parts, str::to_owned, |part| {
        value(part, scope, quote::javascript) + if is_regexp(part) { ".slice(1, -1)" } else { ESCAPE_SIGNS }
    })
}

/// Keeps `text` where `value` looks for the variable `name`.
pub(super) fn assignment(name: &str, text: &Text, scope: &StepScope) -> String {
    let terms =
        ["''".into()].into_iter().chain(text.0.iter().map(|part| value(part, scope, quote::javascript)));
    quote::string(&format!("${{output.{name} = {}}}", Vec::from_iter(terms).join(" + ")))
}

pub(super) fn link(text: &Text, scope: &StepScope) -> String {
    let encode = |letter: char| match SHELL_SIGNS.contains(&letter) {
        true => format!("%{:02X}", u32::from(letter)),
        false => letter.into(),
    };
    join(
        &text.0,
        |text| text.chars().map(encode).collect(),
        |part| value(part, scope, quote::javascript) + ENCODE_SHELL_SIGNS,
    )
}

fn value(part: &Part, scope: &StepScope, quote: fn(&str) -> String) -> String {
    match part {
        Part::Literal(text) => quote(text),
        Part::Variable(name) => {
            let assigned = scope.is_assigned(name).then(|| format!("output.{name}"));
            match &assigned
                .into_iter()
                .chain([environment(name)])
                .chain(scope.default(name).map(quote))
                .collect::<Vec<_>>()[..]
            {
                [only] => only.clone(),
                sources => format!("({})", sources.join(" ?? ")),
            }
        }
        // Its source is passed as a string, which can be rid of dollar signs. Its variables are the function's parameters.
        Part::Script(source) => {
            let names = BTreeSet::from_iter(
                script::names(source).filter(|name| scope.is_variable(name) || *name == "platform"),
            );
            let given = |name: &&str| {
                if scope.is_variable(name) {
                    value(&Part::Variable((*name).into()), scope, quote)
                } else {
                    "maestro.platform".into()
                }
            };
            let arguments =
                Vec::from_iter(names.iter().map(given).chain([quote::javascript(source)])).join(", ");
            format!(
                "String((function ({}) {{ return eval(arguments[{}]); }})({arguments}))",
                Vec::from_iter(names.iter().copied()).join(", "),
                names.len()
            )
        }
    }
}

/// As a YAML string.
fn join(parts: &[Part], literal: impl Fn(&str) -> String, computed: impl Fn(&Part) -> String) -> String {
    let inert = |part: &Part| if let Part::Literal(text) = part { Some(literal(text)) } else { None };
    let term = |part: &Part| inert(part).map_or_else(|| computed(part), |text| javascript(&text));
    let text = parts.iter().map(inert).collect::<Option<String>>().filter(|text| !text.contains("${"));
    let script = || format!("${{{}}}", parts.iter().map(term).collect::<Vec<_>>().join(" + "));
    quote::string(&text.unwrap_or_else(script))
}

/// Maestro drops a backslash before any `${...}`, even in a script's result, so there it gets another.
fn javascript(text: &str) -> String {
    let mut pieces = text.split('$');
    let first = pieces.next().unwrap_or_default().to_owned();
    quote::javascript(&pieces.fold(first, |before, after| {
        let is_dropped = before.ends_with('\\') && after.starts_with('{') && after.contains('}');
        format!("{before}{}${after}", if is_dropped { "\\" } else { "" })
    }))
}
