//! `flow.yaml`: reading it, writing its steps, and its schema.

mod parse;
mod schema;
mod selector;
mod steps;
mod values;
mod verbs;
mod vocabulary;
mod write;
mod yaml;

use std::io::Read;
use std::path::Path;

pub use self::parse::VERSION;
pub(crate) use self::parse::{Layout, flow, variables};
pub use self::schema::schema;
pub use self::selector::{parse as parse_selector, write as write_selector, write_shortest};
pub use self::values::{Fields, MAX_TIMEOUT, Parsed, check_script, unknown};
pub use self::vocabulary::{Term, Vocabulary, as_steps, vocabulary};
pub use self::write::{place as write_place, step as write_step};
pub use self::yaml::{Entry, Node, Value, documents as parse_documents, parse as parse_yaml, quoted};
use crate::Error;
use crate::error::Problem;

const MAX_BYTES: u64 = 2_000_000;

pub(crate) fn within_limit(path: &Path, bytes: usize) -> Result<(), Error> {
    if bytes as u64 > MAX_BYTES { Err(Error::TooLarge(path.into())) } else { Ok(()) }
}

/// A text file of a test's.
pub fn read(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    within_limit(path, read.map_err(|cause| Error::Read { path: path.into(), cause })?)?;
    str::from_utf8(&bytes).map(with_line_feeds).map_err(|error| {
        let good = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let line = with_line_feeds(&good).split('\n').count();
        Problem::new(line, "this is not UTF-8. Save the file with the encoding UTF-8").in_file(path)
    })
}

/// YAML counts a carriage return on its own as a line's end too, and `str::lines` does not.
pub(crate) fn with_line_feeds(text: &str) -> String {
    Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n")
}
