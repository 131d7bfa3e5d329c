//! What is typed into a field, by its label.

use super::words::{gist, says};
use crate::Variables;

/// For a label that the user gave no value for. The first that it says wins.
const USUAL: [(&str, &str); 7] = [
    ("email", "ada@example.com"),
    ("password", "Fern-4242"),
    ("phone, mobile", "2025550123"),
    ("zip, postcode, code, pin, amount, quantity, number, age", "12"),
    ("street, address", "12 Fern Lane"),
    ("town, city", "Leeds"),
    ("name", "Ada"),
];
const ANY: &str = "test";
const SECRET_WORDS: &str = "password, passcode, passphrase, pin, secret, token, card, cvv, cvc";

/// Has no `Debug`, since it may hold a secret.
#[derive(Clone)]
pub(super) struct Value {
    pub text: String,
    /// The variable that gave it.
    pub name: Option<String>,
    pub is_secret: bool,
}

fn says_any(text: &str, phrases: &str) -> bool {
    phrases.split(", ").any(|phrase| says(text, phrase))
}

/// That of the variable with the longest name that `label` says, or else a usual one.
pub(super) fn for_label(label: &str, given: &Variables) -> Value {
    let named = given.names().filter(|name| says(label, name));
    match named
        .min_by_key(|name| std::cmp::Reverse(name.len()))
        .and_then(|name| Some((name, given.get(name)?)))
    {
        Some((name, text)) => {
            Value { text: text.into(), name: Some(name.into()), is_secret: says_any(label, SECRET_WORDS) }
        }
        None => {
            let usual = USUAL.iter().find(|(labels, _)| says_any(label, labels));
            Value { text: usual.map_or(ANY, |(_, text)| text).into(), name: None, is_secret: false }
        }
    }
}

/// The given values that are secrets by their names alone.
pub(super) fn secrets(given: &Variables) -> impl Iterator<Item = &str> {
    given.names().filter(|name| says_any(name, SECRET_WORDS)).filter_map(|name| given.get(name))
}

/// Whether a field that says `text` has been filled already.
pub(super) fn is_typed(text: &str, given: &Variables) -> bool {
    let values = given.names().filter_map(|name| given.get(name));
    let mut values = values.chain(USUAL.map(|(_, text)| text)).chain([ANY]);
    let is_like = |value: &str| strsim::normalized_levenshtein(&gist(value), &gist(text)) > 0.8;
    text.starts_with('•') || !text.is_empty() && values.any(is_like)
}

/// Enter is pressed in no other field, since there it may send or order.
pub(super) fn is_search(label: &str) -> bool {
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
            ("Last name *", "Hopper", false),
            ("Confirm password", "hunter2", true),
            ("E-mail address", "ada@example.com", false),
            ("Surname", "test", false),
        ] {
            let value = for_label(label, &given);
            assert_eq!((value.text.as_str(), value.is_secret), (text, is_secret), "{label}");
        }
    }
}
