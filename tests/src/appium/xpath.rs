//! The XPath 1.0 of the form `//*[...]` with `or`, `=`, `!=` and four functions. A truth is a string
//! that is not empty.

use roxmltree::Node;

/// Nothing, if `path` is not understood.
pub(super) fn matches(path: &str, node: Node) -> Option<bool> {
    let mut rest = path.strip_prefix("//*[")?;
    let value = expression(&mut rest, node)?;
    (rest == "]").then_some(!value.is_empty())
}

fn expression(rest: &mut &str, node: Node) -> Option<String> {
    let mut left = term(rest, node)?;
    if let Some(sign) = ["=", "!="].into_iter().find(|sign| take(rest, sign)) {
        left = truth((left == term(rest, node)?) == (sign == "="));
    }
    if take(rest, "or ") {
        left += &expression(rest, node)?;
    }
    Some(left)
}

fn term(rest: &mut &str, node: Node) -> Option<String> {
    if let Some(quote) = ["'", "\""].into_iter().find(|quote| take(rest, quote)) {
        let text;
        (text, *rest) = rest.split_once(quote)?;
        return Some(text.into());
    }
    let (is_attribute, name) = (take(rest, "@"), name(rest)?);
    if is_attribute {
        return Some(node.attribute(name).unwrap_or_default().into());
    }
    take(rest, "(").then_some(())?;
    let mut arguments = vec![expression(rest, node)?];
    while take(rest, ",") {
        arguments.push(expression(rest, node)?);
    }
    take(rest, ")").then_some(())?;
    match (name, &arguments[..]) {
        ("concat", [_, _, ..]) => Some(arguments.concat()),
        ("contains", [text, part]) => Some(truth(text.contains(part))),
        ("substring-after", [text, part]) => Some(text.split_once(part).unwrap_or_default().1.into()),
        ("translate", [text, old, new]) => {
            let replace = |letter| {
                old.chars().position(|old| old == letter).map_or(Some(letter), |at| new.chars().nth(at))
            };
            Some(text.chars().filter_map(replace).collect())
        }
        _ => None,
    }
}

fn name<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let name;
    (name, *rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_lowercase() && letter != '-')?);
    Some(name)
}

fn take(rest: &mut &str, start: &str) -> bool {
    rest.trim_start().strip_prefix(start).map(|after| *rest = after).is_some()
}

fn truth(holds: bool) -> String {
    if holds { "true" } else { "" }.into()
}
