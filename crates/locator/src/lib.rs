//! Describes a target, and finds it again.
//!
//! [`describe`] turns a touch into a [`Selector`] with a [`Look`]. A [`Locator`] finds a selector on a screen:
//! `written` applies its parts one after another, and `recorded` scores the places that could be its look.

mod control;
mod describe;
mod error;
mod locator;
mod look;
mod patch;
mod recorded;
mod search;
mod selector;
mod specimen;
mod template;
mod written;

pub use self::control::Control;
pub use self::describe::{Purpose, describe};
pub use self::error::Error;
pub use self::locator::{Locator, View};
pub use self::look::Look;
pub use self::recorded::{Effort, Features};
pub use self::search::{Candidate, Doubt, Miss, Scope, Search};
pub use self::selector::{RELATIONS, Relation, STATES, Selector, Share, State, whole_pattern};
pub use self::specimen::Specimen;
