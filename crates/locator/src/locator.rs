//! The way in: the questions that a step asks of one screen.

use perception::{Kind, Screen};
use screen::{Class, Element, Point, Rect};

use crate::recorded::{self, Effort, Features};
use crate::written::{Aim, Query};
use crate::{Candidate, Doubt, Error, Look, Miss, Scope, Search, Selector};

/// A view of the phone's hierarchy.
pub struct View {
    pub id: String,
    pub bounds: Rect,
    /// Its text and its description. A target's words are sought in these where they are not seen.
    pub words: Vec<String>,
    /// Of several matches, one in such a view is meant.
    pub is_preferred: bool,
}

pub struct Locator {
    pub screen: Screen,
    /// A selector with an `id` needs them.
    pub views: Option<Vec<View>>,
}

impl Locator {
    pub fn new(screen: Screen) -> Self {
        Self { screen, views: None }
    }

    /// `Absent` from here means only that there is nothing to touch. To know that it is gone, use `rule_out`.
    pub fn find(&self, selector: &Selector) -> Result<Search, Error> {
        match (selector.unedited_look(), selector.class.as_ref().zip(selector.at)) {
            (Some(look), _) => recorded::find(&self.screen, look),
            (None, Some((class, at))) => {
                Ok(self.find_at(class, Selector::point_of(at, self.screen.frame().size())))
            }
            (None, None) => Query::new(self, Aim::Itself).search(selector),
        }
    }

    /// Finds the place of a value, whatever it says now.
    pub fn find_value(&self, selector: &Selector) -> Result<Search, Error> {
        match selector.unedited_look() {
            Some(look) => {
                recorded::find(&self.screen, &Look { is_value: look.shows(Kind::Text), ..look.clone() })
            }
            None => Query::new(self, Aim::Value).search(selector),
        }
    }

    /// Finds a field: the target itself, or the one that it is the label of.
    pub fn find_field(&self, selector: &Selector) -> Result<Search, Error> {
        if selector.at.is_none() && selector.unedited_look().is_none() {
            return Query::new(self, Aim::Field).search(selector);
        }
        match self.find(selector)? {
            // What was typed has taken the place of its hint.
            Search::Absent(..) | Search::Unsure(..) if selector.at.is_none() => self.find_value(selector),
            search => Ok(search),
        }
    }

    /// As `find`, but `Absent` only if no doubt is left. That takes reading the whole screen.
    pub fn rule_out(&self, selector: &Selector, scope: Scope) -> Result<Search, Error> {
        let absent = match self.find(selector)? {
            absent @ Search::Absent(..) => absent,
            other => return Ok(other),
        };
        let doubtful = match selector.unedited_look() {
            Some(_) if !selector.has_words() => None,
            Some(_) => Query::doubting(self, scope).doubt(&Selector { look: None, ..selector.clone() })?,
            None if selector.at.is_some() => None,
            None => Query::doubting(self, scope).doubt(selector)?,
        };
        let unready = self.screen.unready()?.map(|unready| Search::Unsure(Doubt::Unready(unready), vec![]));
        Ok(doubtful.or(unready).unwrap_or(absent))
    }

    /// The best account of a search that ended in `Absent`. It may read the whole screen.
    pub fn explain(&self, selector: &Selector, search: Search) -> Search {
        if !matches!(search, Search::Absent(Miss::Nowhere | Miss::ClosestText(_), _)) {
            return search;
        }
        let by_words = Selector { look: None, ..selector.clone() };
        match self.rule_out(selector, Scope::Anywhere) {
            Ok(unsure @ Search::Unsure(Doubt::PartOf(_) | Doubt::NearMiss(_) | Doubt::Unready(_), _)) => {
                unsure
            }
            _ if selector.look.is_none() || !selector.has_words() => search,
            _ => self
                .find(&by_words)
                .ok()
                .filter(|found| matches!(found, Search::Absent(..)))
                .unwrap_or(search),
        }
    }

    /// The places that could be `look`, each with what the scorer is told of it. The scorer is fitted on these.
    pub fn features(&self, look: &Look, effort: Effort) -> Result<Vec<(Candidate, Features)>, Error> {
        recorded::features(&self.screen, look, effort)
    }

    /// The element of this class that is `at` this point, whatever it shows.
    fn find_at(&self, class: &Class, at: Point) -> Search {
        let is_it = |element: &&Element| element.class == *class && element.bounds.contains(at);
        let candidate = |&Element { bounds, score, .. }: &Element| Candidate { bounds, point: at, score };
        let found = self.screen.elements().iter().find(is_it).map(candidate);
        if self.screen.layers().is_dimmed(at) {
            // The detector seldom boxes what is dimmed, so its silence proves nothing there.
            let spot = Candidate { bounds: Rect::around(at, 1.0, 1.0), point: at, score: 0.0 };
            return Search::Dimmed(found.unwrap_or(spot));
        }
        found.map_or(Search::Absent(Miss::Nowhere, vec![]), |candidate| Search::Found {
            candidate,
            familiar: true,
            redrawn: false,
        })
    }
}
