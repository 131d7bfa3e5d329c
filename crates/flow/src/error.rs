//! What can be wrong with a test. Each message names the cause and the fix.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}, line {line}: {message}", file.display())]
    At { file: PathBuf, line: usize, message: String },
    #[error("cannot read {}: {cause}. Check the path, and that it may be read", path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error("{} is over the limit of 2 MB. Split it into several files", .0.display())]
    TooLarge(PathBuf),
    #[error("{} is a link to a folder elsewhere, so it is not searched for tests. Name it on the command line too, or delete the link", .0.display())]
    LinkedFolder(PathBuf),
    #[error("{0}")]
    Edit(String),
    #[error("{0:?} does not set a variable. Write NAME=VALUE, with a name of letters, digits and _")]
    BadVariable(String),
    #[error(transparent)]
    Write(#[from] screen::WriteError),
    #[error(transparent)]
    Locator(#[from] locator::Error),
    #[error(transparent)]
    Perception(#[from] perception::Error),
}

/// An error at a line of a text. The caller adds the file's name.
#[derive(Debug, PartialEq)]
pub struct Problem {
    pub line: usize,
    pub message: String,
}

impl Problem {
    pub fn new(line: usize, message: impl ToString) -> Self {
        Self { line, message: message.to_string() }
    }

    pub fn in_file(self, file: &Path) -> Error {
        Error::At { file: file.into(), line: self.line, message: self.message }
    }
}
