//! A target reduced to what a hierarchy-based tool can use.

use flow::target::{RecordedTarget, ViewSelector};
use flow::{Selector, Session, Share, Text};
use locator::Look;
use screen::Class;

#[derive(Clone, Default)]
pub(crate) struct Finder<'a> {
    pub name: Option<Name>,
    pub class: Option<&'a Class>,
    pub near: Option<&'a Text>,
    /// As it was written or recorded.
    pub place: Option<Share>,
    /// The recorded look, where the phone gave no view selector for it.
    pub look: Option<&'a Look>,
}

#[derive(Clone)]
pub(crate) enum Name {
    Id(String),
    Description(String),
    Text(Text),
}

impl<'a> Finder<'a> {
    /// `text_varies` is set for a step that reads the target, whose recorded text then cannot identify it.
    pub(crate) fn new(selector: &'a Selector, session: &'a Session, text_varies: bool) -> Self {
        let recorded = session.recorded(selector);
        let recorded = recorded.filter(|recorded| is_as_recorded(selector, recorded));
        let look = recorded.map(|recorded| &recorded.look);
        let place = selector.at.or(look.map(|look| {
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
        Self {
            name: selector.text.clone().map(Name::Text),
            class: selector.class.as_ref().filter(|_| selector.at.is_none()),
            near: selector.near.as_ref(),
            place,
            look,
        }
    }

    /// Whether other rows have the same text.
    pub(crate) fn has_twins(&self) -> bool {
        self.near.is_some() || self.look.is_some_and(Look::is_one_of_many)
    }

    /// The text that this is near, as a target of its own.
    pub(crate) fn neighbour(&self) -> Option<Self> {
        Some(Self { name: Some(Name::Text(self.near?.clone())), ..Self::default() })
    }
}

/// With other words or a variable, a step may mean another element than the recorded one.
fn is_as_recorded(selector: &Selector, recorded: &RecordedTarget) -> bool {
    selector
        .target(Some(recorded), |text| text.filled(|_| None).map_err(drop))
        .is_ok_and(|target| target.unedited_look().is_some())
}
