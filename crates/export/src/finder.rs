//! A target reduced to what a hierarchy-based tool can use.

use device::Platform;
use flow::target::{RecordedTarget, ViewSelector};
use flow::{Selector, Session, Share, Text};
use locator::{Look, Relation, State};
use screen::Class;

#[derive(Clone, Default)]
pub(crate) struct Finder<'a> {
    pub name: Option<Name>,
    pub class: Option<&'a Class>,
    pub near: Option<&'a Text>,
    /// As it was written or recorded.
    pub place: Option<Share>,
    /// The recorded look, where the phone gave no view selector for it.
    pub look: Option<Look>,
    /// An id as it was written, which may leave out its package.
    pub id: Option<&'a Text>,
    pub id_matches: Option<&'a Text>,
    pub states: &'a [(State, bool)],
    /// All but the `near` of a plain text.
    pub relations: Vec<(Relation, Self)>,
    pub index: Option<i32>,
}

#[derive(Clone)]
pub(crate) enum Name {
    Id(String),
    Description(String),
    Text(Text),
    Contains(Text),
    Matches(Text),
}

/// On iOS, only one whose view has a name that is not Android's alone.
pub(crate) fn recorded_for<'a>(
    platform: Platform,
    selector: &Selector,
    session: &'a Session,
) -> Option<&'a RecordedTarget> {
    let carries_over =
        |own: &&RecordedTarget| own.view_selector.as_ref().is_some_and(|name| !name.value().contains(":id/"));
    session.as_recorded(selector).filter(|own| platform == Platform::Android || carries_over(own))
}

impl<'a> Finder<'a> {
    /// `text_varies` is set for a step that reads the target, whose recorded text then cannot identify it.
    pub(crate) fn new(
        selector: &'a Selector,
        session: &'a Session,
        platform: Platform,
        text_varies: bool,
    ) -> Self {
        let recorded = recorded_for(platform, selector, session);
        // A position may have been recorded on Android, and would be a guess on iOS.
        let look = recorded.filter(|_| platform == Platform::Android).map(RecordedTarget::look);
        let place = selector.at.or(look.as_ref().map(|look| {
            let (point, size) = (look.point(), look.screen_size());
            [point.x / size.width as f32, point.y / size.height as f32]
        }));
        let name = recorded.and_then(|recorded| match recorded.view_selector.clone()? {
            ViewSelector::Id(id) => Some(Name::Id(id)),
            ViewSelector::Description(words) => Some(Name::Description(words)),
            ViewSelector::Text(_) if text_varies && selector.text.is_none() => None,
            ViewSelector::Text(words) => Some(Name::Text(Text::literal(&words))),
        });
        if name.is_some() {
            return Self { name, place, ..Self::default() };
        }
        let near = selector.near().and_then(Selector::only_text);
        let others =
            selector.relations.iter().filter(|(relation, _)| *relation != Relation::Near || near.is_none());
        let words = [
            selector.text.clone().map(Name::Text),
            selector.contains.clone().map(Name::Contains),
            selector.matches.clone().map(Name::Matches),
        ];
        Self {
            name: words.into_iter().flatten().next(),
            id: selector.id.as_ref(),
            id_matches: selector.id_matches.as_ref(),
            states: &selector.states,
            relations: others
                .map(|(relation, other)| (*relation, Self::new(other, session, platform, false)))
                .collect(),
            index: selector.index,
            class: selector.class.as_ref().filter(|_| selector.at.is_none()),
            near,
            place,
            look,
        }
    }

    /// Whether it says what it is in a way that a hierarchy has.
    pub(crate) fn is_named(&self) -> bool {
        self.name.is_some() || self.id.is_some() || self.id_matches.is_some()
    }

    /// Whether other rows have the same text.
    pub(crate) fn has_twins(&self) -> bool {
        self.near.is_some() || self.look.as_ref().is_some_and(Look::is_one_of_many)
    }

    /// The text that this is near, as a target of its own.
    pub(crate) fn neighbour(&self) -> Option<Self> {
        Some(Self { name: Some(Name::Text(self.near?.clone())), ..Self::default() })
    }
}
