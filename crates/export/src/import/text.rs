//! Maestro's texts. Each `${…}` in one is JavaScript, and in a selector the whole is a regular expression.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use flow::file::{Node, Parsed, check_script, quoted};
use flow::{Part, Problem, Text, is_variable_name};
use regex::Regex;

/// The variable for `maestro.copiedText`.
pub(super) const CLIPBOARD: &str = "copied_text";
const NOT_VARIABLES: [&str; 6] = ["true", "false", "null", "undefined", "output", "platform"];
const NOT_OFFERED: [&str; 4] = ["faker.", "multipartForm", "relativePoint(", "Java.type"];
/// Java's patterns have these, and ours do not.
const JAVA_ONLY: [&str; 9] = ["(?=", "(?!", "(?<=", "(?<!", "(?>", "\\1", "\\Q", "\\h", "\\R"];

/// A script lasts to the last `}` before the next `$`. A backslash before it makes it text.
static SCRIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\\?)\$\{([^$]*)\}").expect("it is a pattern"));

/// How a selector's pattern is best written.
pub(super) enum Sought {
    Whole(Text),
    Part(Text),
    Pattern(Text),
}

/// With Tapsight's names for Maestro's. `line` is the one that it starts on.
pub(super) fn script(source: &str, line: usize) -> Parsed<String> {
    if let Some(name) = NOT_OFFERED.iter().find(|name| source.contains(*name)) {
        return Err(Problem::new(
            line,
            format!("Tapsight's scripts have no `{}`", name.trim_end_matches(['.', '('])),
        ));
    }
    // An export from Tapsight puts that prefix on its variables.
    let source = source
        .replace("maestro.copiedText", CLIPBOARD)
        .replace("maestro.platform", "platform")
        .replace("MAESTRO_VAR_", "");
    check_script(&source, line).map(|()| source)
}

pub(super) fn parts(node: &Node) -> Parsed<Vec<Part>> {
    let (written, mut parts, mut literal, mut end) = (node.string()?, vec![], String::new(), 0);
    for found in SCRIPT.captures_iter(&written) {
        let (whole, [escape, inner]) = found.extract();
        literal += &written[end..found.get_match().start()];
        end = found.get_match().end();
        if !escape.is_empty() {
            literal += &whole[1..];
        } else if !inner.trim().is_empty() {
            let own = script(inner.trim(), node.line)?;
            parts.push(Part::Literal(std::mem::take(&mut literal)));
            parts.push(match own {
                word if NOT_VARIABLES.contains(&word.as_str()) => Part::Script(format!("({word})")),
                name if is_variable_name(&name) => Part::Variable(name),
                source => Part::Script(source),
            });
        }
    }
    parts.push(Part::Literal(literal + &written[end..]));
    parts.retain(|part| *part != Part::Literal(String::new()));
    Ok(parts)
}

/// As YAML.
pub(super) fn plain(node: &Node) -> Parsed<String> {
    Ok(quoted(&writable(parts(node)?).to_string()))
}

/// `$${` would be read as text, so a dollar sign before a value is computed too.
fn writable(mut parts: Vec<Part>) -> Text {
    for index in (1..parts.len()).rev() {
        if let Part::Literal(text) = &mut parts[index - 1] {
            let dollars = text.split_off(text.trim_end_matches('$').len());
            parts.splice(index..index, (!dollars.is_empty()).then(|| Part::Script(format!("'{dollars}'"))));
        }
    }
    Text(parts)
}

/// In an id, every dot stands for itself.
pub(super) fn sought(node: &Node, is_id: bool, pattern_variables: &BTreeSet<String>) -> Parsed<Sought> {
    let mut all = parts(node)?;
    let is_pattern = |part: &Part| match part {
        Part::Literal(_) => false,
        Part::Variable(name) => pattern_variables.contains(name),
        Part::Script(source) => {
            source.contains('\\')
                || source.contains(".*")
                || script::names(source).any(|name| pattern_variables.contains(name))
        }
    };
    if all.is_empty() {
        return Err(Problem::new(node.line, "an empty text cannot be looked for"));
    }
    if !all.iter().any(is_pattern) {
        if let Some(whole) = words(&all, is_id) {
            return Ok(Sought::Whole(whole));
        }
        if let Some(part) = between_wildcards(&all).and_then(|inner| words(&inner, is_id)).filter(|_| !is_id)
        {
            return Ok(Sought::Part(part));
        }
    }
    let sketch = Text(all.clone()).sketched(|_| None);
    if let Some(syntax) = JAVA_ONLY.iter().find(|syntax| sketch.contains(*syntax)) {
        return Err(Problem::new(node.line, format!("Tapsight's patterns have no `{syntax}`")));
    }
    // Maestro takes a broken pattern for plain text, and also lets any pattern match its own spelling.
    if locator::whole_pattern(&sketch).is_err() {
        return Ok(Sought::Whole(writable(all)));
    }
    let may_be_words = !sketch.contains(['\\', '|']) && !sketch.contains(".*") && !sketch.contains(".+");
    let spelt = |part: &Part| {
        if let Part::Literal(text) = part { Part::Literal(crate::quote::pattern(text)) } else { part.clone() }
    };
    let own_spelling = Vec::from_iter(
        [Part::Literal("|".into())].into_iter().chain(all.iter().map(spelt)).filter(|_| may_be_words),
    );
    for part in &mut all {
        match &*part {
            Part::Variable(inner) | Part::Script(inner) if is_pattern(part) => {
                *part = Part::Script(format!("RegExp({inner})"))
            }
            _ => {}
        }
    }
    let mut all = [vec![Part::Literal("(?i)".into())], all, own_spelling].concat();
    for part in &mut all {
        if let Part::Literal(text) = part
            && let Some(start) = text.strip_suffix("\\$")
        {
            *text = format!("{start}[$]");
        }
    }
    Ok(Sought::Pattern(writable(all)))
}

fn between_wildcards(all: &[Part]) -> Option<Vec<Part>> {
    let mut inner = all.to_vec();
    let Some(Part::Literal(first)) = inner.first_mut() else { return None };
    *first = first.strip_prefix(".*")?.into();
    let Some(Part::Literal(last)) = inner.last_mut() else { return None };
    *last = last.strip_suffix(".*")?.into();
    Some(inner)
}

/// The words that a pattern stands for, if it was meant as no more than those.
fn words(all: &[Part], is_id: bool) -> Option<Text> {
    let unescaped = |pattern: &str| {
        let (mut words, mut signs) = (String::new(), pattern.chars().peekable());
        while let Some(sign) = signs.next() {
            let (last, next) = (words.chars().last(), signs.peek().copied());
            let is_end = next.is_none_or(|next| next == ' ' || next == '.');
            words.push(match sign {
                '\\' => signs.next().filter(|sign| !sign.is_alphanumeric())?,
                // Between letters, a dot often stands for an apostrophe or a line break.
                '.' if is_id || is_end || last.is_some_and(|last| last.is_ascii_digit() || last == '.') => {
                    sign
                }
                // After an s, it makes a plural optional.
                '?' if is_end && last.is_some_and(|last| last.is_alphabetic() && last != 's') => sign,
                _ if ".+*?()|[]{}^$".contains(sign) => return None,
                _ => sign,
            });
        }
        Some(words)
    };
    let own = |part: &Part| {
        if let Part::Literal(text) = part { unescaped(text).map(Part::Literal) } else { Some(part.clone()) }
    };
    Some(writable(all.iter().map(own).collect::<Option<_>>()?))
        .filter(|text| !text.sketched(|_| None).trim().is_empty())
}
