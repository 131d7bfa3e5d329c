//! The kinds of value in a flow, each read with a message that says how to write it.

use std::time::Duration;

use super::yaml::{Entry, Node, Value};
use crate::Share;
use crate::error::Problem;
use crate::text::{Text, is_variable_name};

pub type Parsed<T> = Result<T, Problem>;

/// The keys by which other tools ask for a control's state.
const STATE_WORDS: [&str; 7] =
    ["assert_checked", "assert_unchecked", "assert_state", "checked", "state", "on", "off"];
pub(crate) const MAX_TIMEOUT: Duration = Duration::from_secs(3600);

/// Is one part of a path, on every system.
fn is_file_name(name: &str) -> bool {
    (1..=80).contains(&name.len())
        && screen::is_portable_name(name)
        && name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter))
}

/// The error for an unknown word, with the closest known word or else the whole list.
pub fn unknown<'a>(
    line: usize,
    what: &str,
    word: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Problem {
    let likeness = |known: &&str| {
        let (word, known) = (word.to_lowercase(), known.to_lowercase());
        // Jaro similarity misses a typo in a short word.
        if strsim::damerau_levenshtein(&word, &known) <= 1 {
            1.0
        } else {
            strsim::jaro_winkler(&word, &known)
        }
    };
    let fix = match known
        .clone()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|best| likeness(best) > 0.8)
    {
        Some(best) => format!("Did you mean `{best}`?"),
        None => format!("Use one of: {}", known.collect::<Vec<_>>().join(", ")),
    };
    Problem::new(line, format!("`{word}` is not {what}. {fix}"))
}

/// As `unknown`, for a word before a colon.
pub(super) fn unknown_key<'a>(
    Entry { key, line, .. }: &Entry,
    what: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Problem {
    let fix = "A state is a step of its own: write `- assert_on: TARGET` or `- assert_off: TARGET`";
    match key.to_lowercase().as_str() {
        word if STATE_WORDS.contains(&word) => Problem::new(*line, format!("`{key}` is not {what}. {fix}")),
        "whole" => {
            Problem::new(*line, format!("`{key}` is not {what}. It goes on a line under `assert_absent`"))
        }
        _ => unknown(*line, what, key, known),
    }
}

/// A map whose keys are all known.
pub struct Fields<'a>(&'a [Entry]);

impl<'a> Fields<'a> {
    pub fn new(entries: &'a [Entry], what: &str, known: &[&str]) -> Parsed<Self> {
        match entries.iter().find(|entry| !known.contains(&entry.key.as_str())) {
            Some(entry) => Err(unknown_key(entry, what, known.iter().copied())),
            None => Ok(Self(entries)),
        }
    }

    pub(super) fn node(&self, key: &str) -> Option<&'a Node> {
        self.0.iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    pub fn get<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Parsed<T>) -> Parsed<Option<T>> {
        self.node(key).map(read).transpose()
    }
}

impl Node {
    pub fn expected(&self, what: &str) -> Problem {
        let found = match &self.value {
            Value::Nothing => "nothing".into(),
            Value::Text(text) => format!("`{}`", text.chars().take(40).collect::<String>()),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "names with colons".into(),
        };
        Problem::new(self.line, format!("found {found} here. Write {what}"))
    }

    /// Reads a scalar by `read`, which gives nothing for one that is not `what`.
    pub(super) fn scalar<'a, T>(&'a self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Parsed<T> {
        let text = if let Value::Text(text) = &self.value { Some(text.as_str()) } else { None };
        text.and_then(read).ok_or_else(|| self.expected(what))
    }

    pub fn unless_nothing(&self) -> Option<&Self> {
        Some(self).filter(|node| !matches!(node.value, Value::Nothing))
    }

    pub fn string(&self) -> Parsed<String> {
        self.scalar("a text, in quotes if it holds any of : # , { } [ ]", |text| Some(text.into()))
    }

    /// A list, or one alone.
    pub(super) fn strings(&self) -> Parsed<Vec<String>> {
        match &self.value {
            Value::List(nodes) => nodes.iter().map(Self::string).collect(),
            _ => self.unless_nothing().map(Self::string).into_iter().collect(),
        }
    }

    pub(super) fn text(&self) -> Parsed<Text> {
        self.string()?;
        let what = "a text that is not empty, with variables as ${name} and a literal ${ as $${";
        self.scalar(what, |text| Text::parse(text).filter(|text| !text.0.is_empty()))
    }

    pub(super) fn variable_name(&self) -> Parsed<String> {
        self.scalar("a variable's name, of letters, digits and _", |name| {
            is_variable_name(name).then(|| name.into())
        })
    }

    pub(super) fn file_name(&self) -> Parsed<String> {
        let what = "a short name of letters, digits, - and _, with no folder and no extension, and not a device's such as NUL";
        self.scalar(what, |name| is_file_name(name).then(|| name.into()))
    }

    pub(super) fn pattern(&self) -> Parsed<String> {
        let pattern = self.string()?;
        locator::whole_pattern(&pattern).map(|_| pattern).map_err(|error| Problem::new(self.line, error))
    }

    pub(super) fn flag(&self) -> Parsed<bool> {
        self.scalar("true or false", |word| word.to_lowercase().parse().ok())
    }

    pub fn count(&self) -> Parsed<usize> {
        self.scalar("a whole number", |digits| digits.parse().ok())
    }

    pub(super) fn duration(&self) -> Parsed<Duration> {
        self.scalar("a time with its unit, such as 500ms, 2.5s or 1m, of an hour at most", |text| {
            let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
            let (_, seconds) =
                [("ms", 0.001), ("s", 1.0), ("m", 60.0)].into_iter().find(|(name, _)| *name == unit)?;
            let duration = Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * seconds).ok();
            duration.filter(|&duration| duration <= MAX_TIMEOUT)
        })
    }

    pub(super) fn percent(&self) -> Parsed<f32> {
        self.scalar("a share of the screen, from 0% to 100%", |text| {
            let number = text.strip_suffix('%')?.trim().parse::<f32>().ok()?;
            (0.0..=100.0).contains(&number).then_some(number / 100.0)
        })
    }

    pub fn place(&self) -> Parsed<Share> {
        match &self.value {
            Value::List(pair) if pair.len() == 2 => Ok([pair[0].percent()?, pair[1].percent()?]),
            _ => Err(self.expected("a place across and down, such as [50%, 80%]")),
        }
    }

    pub(super) fn one_of<T: Copy>(&self, what: &str, table: &[(&str, T)]) -> Parsed<T> {
        let word = self.scalar(what, Some)?;
        let known = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        known
            .map(|(_, value)| *value)
            .ok_or_else(|| unknown(self.line, what, word, table.iter().map(|(word, _)| *word)))
    }
}
