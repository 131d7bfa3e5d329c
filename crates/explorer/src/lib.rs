//! The explorer: from an app's pixels to a map of its screens, what is wrong with it, and tests that cover it.
//!
//! A frame becomes a `structure`, by which screens are told apart and their `controls` found. The `walker` uses
//! those controls, and notes each interaction on the `map`. A `chart` is the map as it is shown.

mod chart;
mod compare;
mod config;
mod controls;
mod error;
mod extract;
mod flaws;
mod frontier;
mod layout;
mod map;
mod odds;
mod page;
mod risk;
mod route;
mod rules;
mod rules_file;
mod similarity;
mod structure;
mod transitions;
mod twins;
mod values;
mod walker;
mod words;

pub use chart::{Chart, ChartFinding, ChartLink, ChartScreen, ChartTransition};
pub use compare::Difference;
pub use config::{Ending, ExploreConfig, Limits, Phase};
pub use error::Error;
pub use flaws::Flaw;
pub use map::{FindingKind, Map};
pub use page::MAP_PAGE;
pub use rules::{Region, Rules, RunRules};
pub use rules_file::RULES_FILE;
pub use structure::Structure;
pub use walker::Explorer;
