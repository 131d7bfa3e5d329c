//! The workspace's JSON files. Each names its format version.

use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::workspace::make_folder;
use crate::{Error, WorkspaceError};

pub(crate) const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 2;

pub(crate) enum Unreadable {
    Damaged(String),
    Newer,
}

impl Unreadable {
    pub(crate) fn at(self, path: &Path) -> Error {
        match self {
            Self::Damaged(cause) => WorkspaceError::Damaged { path: path.into(), cause }.into(),
            Self::Newer => WorkspaceError::Newer(path.into()).into(),
        }
    }
}

pub(crate) fn bytes(file: &Path) -> std::io::Result<Vec<u8>> {
    let (mut bytes, limit) = (vec![], MAX_MEGABYTES * 1_000_000);
    match std::fs::File::open(file)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        true => Err(std::io::Error::other(format!("it is over the limit of {MAX_MEGABYTES} MB"))),
        false => Ok(bytes),
    }
}

pub(crate) fn read<T: DeserializeOwned>(file: &Path) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Head {
        version: Option<u64>,
    }
    let damaged = |cause: &dyn std::fmt::Display| Unreadable::Damaged(cause.to_string());
    let text =
        String::from_utf8(bytes(file).map_err(|cause| damaged(&cause))?).map_err(|cause| damaged(&cause))?;
    let json = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Head>(json).map_err(|cause| damaged(&cause))?.version {
        Some(VERSION) => serde_json::from_str(json).map_err(|cause| damaged(&cause)),
        Some(newer) if newer > VERSION => Err(Unreadable::Newer),
        _ => Err(damaged(&"it names no format version")),
    }
}

/// A key or an item of a list to a line, which keeps the file short and its diffs readable.
pub(crate) fn write(file: &Path, content: &impl Serialize) -> Result<(), Error> {
    // By way of text, since a `Value` would spell an f32 out to 17 digits.
    let fields = serde_json::to_string(content).and_then(|json| serde_json::from_str(&json));
    let fields: serde_json::Map<_, _> = fields.map_err(|cause| Error::Internal(cause.to_string()))?;
    let field = |(key, value): (&String, &serde_json::Value)| match value
        .as_array()
        .filter(|items| !items.is_empty())
    {
        Some(items) => {
            format!(
                ",\n  {key:?}: [\n    {}\n  ]",
                Vec::from_iter(items.iter().map(ToString::to_string)).join(",\n    ")
            )
        }
        None => format!(",\n  {key:?}: {value}"),
    };
    let text = format!("{{\n  \"version\": {VERSION}{}\n}}\n", String::from_iter(fields.iter().map(field)));
    if text.len() as u64 > MAX_MEGABYTES * 1_000_000 {
        return Err(WorkspaceError::TooMuchToStore(file.into()).into());
    }
    make_folder(&file.with_file_name(""))?;
    Ok(screen::replace_file(file, text.as_bytes())?)
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(bytes))
}

/// Seconds since 1970.
pub(crate) fn now() -> u32 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32
}
