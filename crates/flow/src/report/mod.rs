//! Reports of runs, and of bugs.

mod html;
mod junit;

pub(crate) use self::html::page;
pub use self::html::{bug_report, html_report};
pub use self::junit::junit_report;
