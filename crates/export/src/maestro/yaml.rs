//! The shapes of Maestro's commands.

use crate::walk::{Lines, indented};

/// Keys, and their values as YAML.
pub(super) type Fields = Vec<(&'static str, String)>;

pub(super) fn inline(fields: &Fields) -> String {
    let pairs: Vec<_> = fields.iter().map(|(key, value)| format!("{key}: {value}")).collect();
    format!("{{ {} }}", pairs.join(", "))
}

pub(super) fn short(name: &str, value: String) -> Lines {
    vec![format!("- {name}: {value}")]
}

pub(super) fn command(name: &str, fields: Fields) -> Lines {
    let fields = fields.iter().map(|(key, value)| format!("    {key}: {value}"));
    [format!("- {name}:")].into_iter().chain(fields).collect()
}

pub(super) fn block(name: &str, fields: Fields, body: Lines) -> Lines {
    command(name, fields).into_iter().chain(["    commands:".into()]).chain(indented(body, 6)).collect()
}
