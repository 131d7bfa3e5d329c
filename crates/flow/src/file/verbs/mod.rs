//! A row for each kind of step: its word, its options and its parser. The schema and the error messages are made from these too.

mod checks;
mod inputs;
mod logic;
mod setups;

pub(super) use self::inputs::SWIPE_TIME;
pub(super) use self::logic::CLAUSES;
use super::steps::Verb;

pub(super) fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    [inputs::VERBS, checks::VERBS, logic::VERBS, setups::VERBS].into_iter().flatten()
}
