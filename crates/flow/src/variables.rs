//! The values that a run is given, and those that it reads from the screen.

use std::collections::BTreeMap;
use std::path::Path;

use crate::text::is_variable_name;
use crate::{Error, file};

pub const ENVIRONMENT_PREFIX: &str = "TAPSIGHT_VAR_";

/// Has no `Debug`, since it holds secrets.
#[derive(Clone, Default)]
pub struct Variables {
    set: BTreeMap<String, String>,
    /// By name in capitals.
    environment: BTreeMap<String, String>,
    file: BTreeMap<String, String>,
}

impl Variables {
    /// `NAME=VALUE` assignments come before the environment, and that before a YAML `file`.
    pub fn gather(assignments: &[String], file: Option<&Path>) -> Result<Self, Error> {
        let ours = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.to_str()?.strip_prefix(ENVIRONMENT_PREFIX)?.to_uppercase(), value.into_string().ok()?))
        };
        let read = |path| file::variables(&file::read(path)?).map_err(|problem| problem.in_file(path));
        let mut variables = Self {
            set: BTreeMap::new(),
            environment: std::env::vars_os().filter_map(ours).collect(),
            file: file.map(read).transpose()?.unwrap_or_default(),
        };
        for assignment in assignments {
            match assignment.split_once('=') {
                Some((name, value)) if is_variable_name(name) => variables.set(name, value),
                split => {
                    return Err(Error::BadVariable(split.map_or(&**assignment, |(name, _)| name).into()));
                }
            }
        }
        Ok(variables)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.set.insert(name.into(), value.into());
    }

    /// The names of all given variables, highest priority first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.set, &self.environment, &self.file].into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let value = self.set.get(name).or(self.environment.get(&name.to_uppercase())).or(self.file.get(name));
        value.map(String::as_str)
    }
}
