//! What is typed into a field, by its label.

use flow::{Variables, is_blank};

use crate::words::{says, without_numbers};

/// Values for fields that the user gave none for. The first word found in the label wins.
const DEFAULTS: [(&str, &str); 11] = [
    ("email", "ada@example.com"),
    ("url, website", "https://example.com"),
    ("date, birthday, yyyy", "01/01/1990"),
    ("year", "1990"),
    ("price, balance, weight, height", "12"),
    ("password", "Fern-4242"),
    ("phone, mobile", "2025550123"),
    ("zip, postcode, code, pin, amount, quantity, number, age", "12"),
    ("street, address", "12 Fern Lane"),
    ("town, city", "Leeds"),
    ("name", "Ada"),
];
const ANY: &str = "test";

/// Has no `Debug`, since it may hold a secret.
#[derive(Clone)]
pub(crate) struct Value {
    pub text: String,
    /// The variable that gave it.
    pub name: Option<String>,
    pub is_secret: bool,
}

fn says_any(text: &str, phrases: &str) -> bool {
    phrases.split(", ").any(|phrase| says(text, phrase))
}

/// The value of the longest variable name that `label` contains, or else a default.
pub(crate) fn for_label(label: &str, given: &Variables, plain: &[String]) -> Value {
    let named = given
        .names()
        .filter(|name| says(label, name) && given.get(name).is_some_and(|value| !is_blank(value)));
    match named
        .min_by_key(|name| std::cmp::Reverse(name.len()))
        .and_then(|name| Some((name, given.get(name)?)))
    {
        Some((name, text)) => {
            Value { text: text.into(), name: Some(name.into()), is_secret: !is_plain(name, plain) }
        }
        None => {
            let usual = DEFAULTS.iter().find(|(labels, _)| says_any(label, labels));
            Value { text: usual.map_or(ANY, |(_, text)| text).into(), name: None, is_secret: false }
        }
    }
}

/// The label by which a field is filled. One that tells nothing gives way to the look of the field's hint.
pub(crate) fn label_of<'a>(label: &'a str, hint: &str) -> &'a str {
    let is_telling = DEFAULTS.iter().any(|(labels, _)| says_any(label, labels));
    match hint {
        _ if is_telling || label != hint => label,
        _ if hint.contains('@') => "email",
        _ if hint.contains("://") => "url",
        _ if hint.contains(char::is_numeric) && !hint.contains(char::is_alphabetic) => "number",
        _ => label,
    }
}

/// Every value is a secret unless the user lists it in `plain`, since a name alone cannot tell.
pub(crate) fn secrets<'a>(values: &'a Variables, plain: &'a [String]) -> impl Iterator<Item = &'a str> {
    values.names().filter(|name| !is_plain(name, plain)).filter_map(|name| values.get(name))
}

/// Ignores case, since environment variables are in capitals.
fn is_plain(name: &str, plain: &[String]) -> bool {
    plain.iter().any(|own| own.trim().eq_ignore_ascii_case(name))
}

/// Whether a field that says `text` has been filled already.
pub(crate) fn is_typed(text: &str, given: &Variables) -> bool {
    let values = given.names().filter_map(|name| given.get(name));
    let mut values = values.chain(DEFAULTS.map(|(_, text)| text)).chain([ANY]);
    let is_like =
        |value: &str| strsim::normalized_levenshtein(&without_numbers(value), &without_numbers(text)) > 0.8;
    text.starts_with('•') || !text.is_empty() && values.any(is_like)
}

/// Enter is pressed in no other field, since there it may send or order.
pub(crate) fn is_search(label: &str) -> bool {
    says_any(label, "search, find")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_gets_the_value_that_names_it_best() {
        let mut given = Variables::default();
        for (name, value) in [("name", "Grace"), ("last_name", "Hopper"), ("PASSWORD", "hunter2")] {
            given.set(name, value);
        }
        for (label, text, is_secret) in [
            ("First name", "Grace", false),
            ("Last name *", "Hopper", true),
            ("Confirm password", "hunter2", true),
            ("E-mail address", "ada@example.com", false),
            ("Surname", "test", false),
        ] {
            let value = for_label(label, &given, &["NAME".into()]);
            assert_eq!((value.text.as_str(), value.is_secret), (text, is_secret), "{label}");
        }
    }
}
