//! Text for Maestro, which runs each `${...}` as JavaScript and takes a selector as a regular expression.
//! A script lasts to the last `}` before the next `$`, so a text with any script in it is made one script.

use flow::{Part, Text};

use crate::quote;
use crate::walk::StepScope;

/// Maestro hands a link to the phone's shell between double quotes.
pub(super) const SHELL_SIGNS: [char; 4] = ['"', '$', '\\', '`'];
const ENCODE_SHELL_SIGNS: &str = r#".replace(/["\x24\\`]/g, encodeURIComponent)"#;
const ESCAPE_SIGNS: &str = r".replace(/(?=[!-/:-@[-^{-~])/g, '\\')";

/// Maestro passes on the environment's variables whose names start with `MAESTRO_`.
pub(super) fn environment(variable: &str) -> String {
    format!("MAESTRO_VAR_{}", variable.to_uppercase())
}

pub(super) fn literal(text: &str) -> String {
    join(&[Part::Literal(text.into())], str::to_owned, str::to_owned)
}

pub(super) fn plain(text: &Text, scope: &StepScope) -> String {
    join(&text.0, str::to_owned, |name| value(name, scope, javascript))
}

/// Matches `text`, between two pieces of a pattern.
pub(super) fn pattern([start, end]: [&str; 2], text: &Text, scope: &StepScope) -> String {
    let escaped = text.0.iter().map(|part| match part {
        Part::Literal(text) => Part::Literal(quote::pattern(text)),
        variable => variable.clone(),
    });
    let edge = |piece: &str| (!piece.is_empty()).then(|| Part::Literal(piece.into()));
    let parts: Vec<_> = edge(start).into_iter().chain(escaped).chain(edge(end)).collect();
    join(&parts, str::to_owned, |name| value(name, scope, quote::javascript) + ESCAPE_SIGNS)
}

pub(super) fn link(text: &Text, scope: &StepScope) -> String {
    let encode = |letter: char| match SHELL_SIGNS.contains(&letter) {
        true => format!("%{:02X}", u32::from(letter)),
        false => letter.into(),
    };
    join(
        &text.0,
        |text| text.chars().map(encode).collect(),
        |name| value(name, scope, quote::javascript) + ENCODE_SHELL_SIGNS,
    )
}

fn value(variable: &str, scope: &StepScope, quote: fn(&str) -> String) -> String {
    let read = scope.is_read(variable).then(|| format!("output.{variable}"));
    let default = scope.default(variable).map(quote);
    match &read.into_iter().chain([environment(variable)]).chain(default).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        sources => format!("({})", sources.join(" ?? ")),
    }
}

/// As a YAML string.
fn join(parts: &[Part], literal: impl Fn(&str) -> String, variable: impl Fn(&str) -> String) -> String {
    let inert = |part: &Part| if let Part::Literal(text) = part { Some(literal(text)) } else { None };
    let term = |part: &Part| match part {
        Part::Literal(text) => javascript(&literal(text)),
        Part::Variable(name) => variable(name),
    };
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
