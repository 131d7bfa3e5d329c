//! The entries of a JSON file's lists, one at a time and each with its line.

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value};

use crate::files::line_finder;
use crate::{Error, Fault};

/// Visits what is in the list under the top-level `key`.
pub(super) fn each_entry(
    file: &Path,
    text: &str,
    key: &str,
    mut visit: impl FnMut(usize, &Value),
) -> Result<(), Error> {
    let invalid = |problem| Error::Manifest { path: file.into(), problem };
    let damaged = |error| invalid(format!("this is not JSON ({error}). Export it again"));
    serde_json::from_str::<IgnoredAny>(text).map_err(damaged)?;
    let mut rest = list(text, key).ok_or_else(|| {
        invalid(format!("there is no list of `{key}`. Export the set as COCO, YOLO or Pascal VOC"))
    })?;
    let line_at = line_finder(text);
    while !rest.starts_with(']') {
        let line = line_at(text.len() - rest.len());
        let entry = take(&mut rest)
            .map_err(|error| invalid(format!("in the entry on line {line}: {error}. Fix it")))?;
        visit(line, &entry);
    }
    Ok(())
}

/// The text from the list's first entry on.
fn list<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = text.trim_start().strip_prefix('{')?;
    while take::<String>(&mut rest).ok()? != key {
        take::<IgnoredAny>(&mut rest).ok()?;
    }
    Some(rest.strip_prefix('[')?.trim_start())
}

/// Steps over one value, and the comma or colon after it.
fn take<T: DeserializeOwned>(rest: &mut &str) -> serde_json::Result<T> {
    let mut values = Deserializer::from_str(rest).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    *rest = rest[values.byte_offset()..].trim_start().trim_start_matches([',', ':']).trim_start();
    Ok(value)
}

/// Some exporters put numbers in quotes.
pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
}

/// CVAT puts it in quotes where it was picked from a list.
pub(super) fn truth(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
}

pub(super) fn whole(entry: &Value, name: &'static str) -> Result<u32, Fault> {
    let whole = number(&entry[name]).filter(|number| f64::from(*number as u32) == *number);
    whole.map(|number| number as u32).ok_or(Fault::Field { name, expected: "a whole number" })
}

/// A name or an id. `7`, `7.0` and `"7"` are the same.
pub(super) fn text(entry: &Value, name: &'static str) -> Result<String, Fault> {
    match &entry[name] {
        Value::String(text) if !text.trim().is_empty() => Ok(text.trim().into()),
        Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").into()),
        _ => Err(Fault::Field { name, expected: "a text or a number" }),
    }
}
