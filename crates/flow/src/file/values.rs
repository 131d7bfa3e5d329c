//! The kinds of value in a flow, each read with a message that says how to write it.

use std::time::Duration;

use super::yaml::{Entry, Node, Value};
use crate::error::Problem;
use crate::text::{Text, is_variable_name};
use crate::{Assignments, Share};

pub type Parsed<T> = Result<T, Problem>;

/// The keys by which other tools ask for a control's state.
const STATE_WORDS: [&str; 7] =
    ["assert_checked", "assert_unchecked", "assert_state", "checked", "state", "on", "off"];
pub const MAX_TIMEOUT: Duration = Duration::from_secs(3600);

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

/// `line` is the one that `source` starts on.
pub fn check_script(source: &str, line: usize) -> Parsed<()> {
    script::check_syntax(source).map_err(|(own, cause)| {
        Problem::new(line + own - 1, format!("this is not JavaScript: {cause}. Fix the script"))
    })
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

    pub fn node(&self, key: &str) -> Option<&'a Node> {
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
    pub fn scalar<'a, T>(&'a self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Parsed<T> {
        let text = if let Value::Text(text) = &self.value { Some(text.as_str()) } else { None };
        text.and_then(read).ok_or_else(|| self.expected(what))
    }

    pub fn entries(&self) -> Parsed<&[Entry]> {
        if let Value::Map(entries) = &self.value {
            Ok(entries)
        } else {
            Err(self.expected("lines of `name: value`"))
        }
    }

    /// The value of `key`, if this is a map that has it.
    pub fn entry(&self, key: &str) -> Option<&Self> {
        Fields(self.entries().ok()?).node(key)
    }

    pub fn unless_nothing(&self) -> Option<&Self> {
        Some(self).filter(|node| !matches!(node.value, Value::Nothing))
    }

    pub fn string(&self) -> Parsed<String> {
        self.scalar("a text, in quotes if it holds any of : # , { } [ ]", |text| Some(text.into()))
    }

    pub fn strings(&self) -> Parsed<Vec<String>> {
        self.each(Self::string)
    }

    pub(super) fn text(&self) -> Parsed<Text> {
        Some(self.any_text(false)?)
            .filter(|text| !text.0.is_empty())
            .ok_or_else(|| self.expected("a text that is not empty"))
    }

    pub(super) fn any_text(&self, is_pattern: bool) -> Parsed<Text> {
        let written = self.string()?;
        Text::parse_as(&written, is_pattern).ok_or_else(|| {
            let script = written.split_once("${").and_then(|(_, rest)| rest.rsplit_once('}'));
            let cause = script.and_then(|(script, _)| check_script(script, self.line).err());
            cause.unwrap_or_else(|| {
                self.expected("variables as ${name}, scripts as ${count * 2}, and a literal ${ as $${")
            })
        })
    }

    /// Plain words would always count as true.
    pub(super) fn truth(&self) -> Parsed<Text> {
        Some(self.text()?)
            .filter(Text::is_one_value)
            .ok_or_else(|| self.expected("one variable or script, such as ${total > 0}"))
    }

    /// Lines of `name: value`, each value read by `read`.
    pub(super) fn named<T>(&self, read: impl Fn(&Self) -> Parsed<T>) -> Parsed<Vec<(String, T)>> {
        let entries = self.unless_nothing().map_or(Ok(&[][..]), Self::entries)?;
        entries.iter().map(|entry| Ok((entry.key.clone(), read(&entry.node)?))).collect()
    }

    pub(super) fn variables<T>(&self, read: impl Fn(&Self) -> Parsed<T>) -> Parsed<Vec<(String, T)>> {
        match self.entries().unwrap_or_default().iter().find(|entry| !is_variable_name(&entry.key)) {
            Some(Entry { key, line, .. }) => {
                Err(Problem::new(*line, format!("`{key}` cannot name a variable. Use letters, digits and _")))
            }
            None => self.named(read),
        }
    }

    pub(super) fn assignments(&self) -> Parsed<Assignments> {
        self.variables(|value| value.any_text(false))
    }

    /// A list, or one alone.
    pub fn each<T>(&self, read: impl Fn(&Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        match &self.value {
            Value::List(nodes) => nodes.iter().map(read).collect(),
            _ => self.unless_nothing().map(read).into_iter().collect(),
        }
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

    pub(super) fn pattern(&self) -> Parsed<Text> {
        let pattern = self.any_text(true)?;
        locator::whole_pattern(&pattern.sketched(|_| None))
            .map(|_| pattern)
            .map_err(|error| Problem::new(self.line, error))
    }

    pub fn flag(&self) -> Parsed<bool> {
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
        self.scalar("a share from 0% to 100%", |text| {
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

    pub fn one_of<T: Copy>(&self, what: &str, table: &[(&str, T)]) -> Parsed<T> {
        let word = self.scalar(what, Some)?;
        let known = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        known
            .map(|(_, value)| *value)
            .ok_or_else(|| unknown(self.line, what, word, table.iter().map(|(word, _)| *word)))
    }
}
