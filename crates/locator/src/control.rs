//! From a target to the switch, check box or radio button that it means: itself, or the one in its row.

use perception::{Kind, Region};
use screen::Element;

use crate::{Candidate, Error, Locator, Search, Selector};

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    One {
        candidate: Candidate,
        on: Option<bool>,
    },
    Several(Vec<Candidate>),
    /// The target is at these places, with no control.
    Lacking(Vec<Candidate>),
    /// How the search for the target itself ended.
    Unfound(Search),
}

impl Locator {
    /// Finds a control in either state. `selector` names the control, or the text of its row.
    pub fn find_control(&self, selector: &Selector) -> Result<Control, Error> {
        let is_text =
            selector.has_words() || selector.look.as_ref().is_some_and(|look| look.shows(Kind::Text));
        // Beside a text, such a class is that of the control in its row.
        let class = selector.class.as_ref().filter(|class| is_text && class.has_state());
        let own_class = selector.class.clone().filter(|_| class.is_none());
        let places = match self.find(&Selector { class: own_class, ..selector.clone() })? {
            Search::Found { candidate, .. } => vec![candidate],
            // A page's title often has the words of its main switch.
            Search::Ambiguous(all) if is_text && selector.look.is_none() => all,
            search => return Ok(Control::Unfound(search)),
        };
        let toggles_at = |Candidate { bounds, .. }: &Candidate| {
            let region = Region::bare(Kind::Glyph, *bounds, None);
            self.screen.toggles_of(&if is_text { region.part(vec![*bounds]) } else { region })
        };
        let mut controls = self.screen.toggles();
        controls.retain(|control| {
            class.is_none_or(|class| control.class == *class)
                && places.iter().any(|place| toggles_at(place).contains(control))
        });
        let candidate = |control: &Element| Candidate::of(&control.into(), control.score);
        Ok(match controls[..] {
            [] => Control::Lacking(places),
            [only] => Control::One { candidate: candidate(only), on: only.on },
            _ => Control::Several(controls.into_iter().map(candidate).collect()),
        })
    }
}
