//! Whether a control is in the state that a step wants, and if not, why.

use flow::state;
use locator::{Control, Error, Locator, Selector};

use super::search::Attempt;

const NO_CONTROL: &str = "no switch, check box or radio button belongs to it. Pick the control itself, or retrain if that has no box";
const UNSURE: &str =
    "the model is unsure whether it is on or off. Check something else that shows it, such as a text";

pub(super) fn attempt(locator: &Locator, target: &Selector, wanted: bool) -> Result<Attempt<()>, Error> {
    Ok(match locator.find_control(target)? {
        Control::One { candidate, on } if on == Some(wanted) => Attempt::Done((), vec![candidate.bounds]),
        Control::One { candidate, on: Some(on) } => {
            Attempt::NotYet(format!("it is {}, not {}", state(on), state(wanted)), vec![candidate])
        }
        Control::One { candidate, on: None } => Attempt::NotYet(UNSURE.into(), vec![candidate]),
        Control::Several(all) => Attempt::NotYet(
            format!("{} controls belong to it. Name one by `class` and `near`, or pick it again", all.len()),
            all,
        ),
        Control::Lacking(places) => Attempt::NotYet(NO_CONTROL.into(), places),
        Control::Unfound(search) => Attempt::NotFound(search),
    })
}
