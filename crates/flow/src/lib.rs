//! The language of tests: steps, their files, and editing them. It touches no device.
//!
//! A [`Session`] is a test as it is stored: a folder with a [`Flow`], which is the list of steps in
//! `flow.yaml`, and the recorded pictures of its targets.

mod context;
mod discover;
mod edit;
mod error;
pub mod file;
mod outline;
mod session;
mod step;
pub mod target;
mod text;
mod variables;

pub use context::{DEFAULT_TIMEOUT, LONG_TIMEOUT, StepContext};
pub use discover::{FINDING_FILE, flow_in, tests_under};
pub use edit::{Editor, Listed, write_in};
pub use error::{Error, Problem};
pub use file::schema;
pub use locator::Share;
pub use outline::{Visit, is_blank, variable_value};
pub use session::{APPROVED_FOLDER, FLOW_FILE, ICONS_FOLDER, MAX_STEPS, Session, WORKSPACE_FILE};
pub use step::{
    Action, Area, Assignments, Clause, DIRECTIONS, Direction, Expected, Flow, KEYS, Need, PLATFORMS,
    ROTATIONS, Script, SetupStep, Step, Touch, state, word,
};
pub use text::{Part, Text, is_variable_name};
pub use variables::{ENVIRONMENT_PREFIX, Variables};

/// A target as a test names it: its texts may have variables, and its look is a key of `Session::targets`.
pub type Selector = locator::Selector<Text, String>;
