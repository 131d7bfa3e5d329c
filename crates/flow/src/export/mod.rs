//! A session in another tool's language.

use std::path::PathBuf;

use crate::Session;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Maestro,
    Appium,
}

#[derive(Debug, serde::Serialize)]
pub struct Loss {
    pub file: PathBuf,
    pub line: usize,
    pub step: String,
    pub what: String,
}

pub struct Export {
    pub text: String,
    pub losses: Vec<Loss>,
}

pub fn export(_: &Session, _: Format) -> Export {
    unimplemented!()
}
