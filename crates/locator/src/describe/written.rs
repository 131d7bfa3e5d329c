//! The ways to name an element in words, with no look.

use perception::layout::coincide;
use screen::{Class, Point};

use super::{Purpose, describe};
use crate::{Error, Locator, Relation, Search, Selector};

const MAX_OFFERED: usize = 3;

impl Locator {
    /// Selectors that find what is `at` a point and nothing else, the steadiest first.
    pub fn selectors_for(&self, at: Point) -> Result<Vec<Selector>, Error> {
        let Some(look) = describe(&self.screen, at, Purpose::Check)?.look else { return Ok(vec![]) };
        let class = look.class.clone().filter(|class| *class != Class::TEXT || look.label().is_some());
        let subjects = [
            look.text().map(Selector::saying),
            look.icon().map(|name| Selector { icon: Some(name.into()), ..Selector::default() }),
            class.map(|class| Selector { class: Some(class), ..Selector::default() }),
        ];
        let subjects = Vec::from_iter(subjects.into_iter().flatten());
        let is_named = |subject: &&Selector| subject.class.is_none();

        // What has twins in a list is unique only by luck, so its label comes first.
        let near = subjects.iter().filter(|_| look.label_text().is_some());
        let near = near.map(|subject| subject.clone().with_near(look.label_text().map(String::from)));
        let mut tried = Vec::from_iter(subjects.iter().filter(is_named).cloned());
        let place = if look.is_one_of_many() { 0 } else { tried.len() };
        tried.splice(place..place, near);
        for neighbour in &look.neighbours {
            let (own, other) = (look.ink(), neighbour.patch.ink);
            let relation = match () {
                () if other.y1 <= own.y0 => Relation::Below,
                () if other.y0 >= own.y1 => Relation::Above,
                () if other.x0 < own.x0 => Relation::RightOf,
                () => Relation::LeftOf,
            };
            let text = neighbour.patch.text.as_deref().filter(|text| perception::words::is_steady(text));
            tried.extend(subjects.first().zip(text).map(|(subject, text)| Selector {
                relations: vec![(relation, Selector::saying(text))],
                ..subject.clone()
            }));
        }

        let mut found = vec![];
        for selector in tried {
            if found.len() < MAX_OFFERED
                && let Search::Found { candidate, .. } = self.find(&selector)?
                && coincide(&candidate.bounds, &look.bounds)
            {
                found.push(selector);
            }
        }
        if let Some(subject) = subjects.first().filter(|_| found.len() < MAX_OFFERED)
            && let Search::Ambiguous(all) = self.find(subject)?
        {
            for index in 0..all.len() as i32 {
                let selector = Selector { index: Some(index), ..subject.clone() };
                if matches!(self.find(&selector)?, Search::Found { candidate, .. } if coincide(&candidate.bounds, &look.bounds))
                {
                    found.push(selector);
                    break;
                }
            }
        }
        Ok(found)
    }
}
