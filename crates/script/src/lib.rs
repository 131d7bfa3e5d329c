//! Runs the JavaScript of tests in QuickJS. A script has no files and no processes, and reaches only allowed hosts.
//!
//! `prelude.js` gives scripts their names, and follows which results were computed from a secret.

mod engine;
mod http;
mod source;

pub use self::engine::{Engine, Error, Value, Variable};
pub use self::http::{ALLOWED_HOSTS_VARIABLE, AllowedHosts};
pub use self::source::{check_syntax, end_of_script, names};
