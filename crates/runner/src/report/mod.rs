//! Reports of runs, and of bugs.

mod html;
mod junit;

pub use self::html::{bug_report, html_page, html_report};
pub use self::junit::junit_report;
