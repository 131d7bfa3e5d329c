//! What is in a step: its targets, texts and inner steps, and what it needs.

use device::Key;

use super::{Action, Area, Clause, Expected, Need, Step};
use crate::{Selector, Text};

impl Action {
    /// The main one first.
    pub fn selectors(&self) -> Vec<&Selector> {
        match self {
            Self::Touch(_, selector)
            | Self::Swipe { from: selector, .. }
            | Self::SetSlider { selector, .. }
            | Self::WaitFor(selector)
            | Self::AssertVisible(selector)
            | Self::AssertAbsent(selector, _)
            | Self::AssertNever { selector, .. }
            | Self::AssertText(selector, _)
            | Self::AssertState { selector, .. }
            | Self::Read { selector, .. }
            | Self::ReadSlider { selector, .. } => vec![selector],
            Self::Drag { from, to } => vec![from, to],
            Self::ScrollTo { selector, list, .. } => [selector].into_iter().chain(list).collect(),
            Self::Type { into: selector, .. } | Self::Clear(selector) => selector.iter().collect(),
            Self::AssertScreenshot { ignore, .. } => ignore
                .iter()
                .filter_map(|area| if let Area::Of(selector) = area { Some(&**selector) } else { None })
                .collect(),
            Self::If { condition, .. } | Self::While { condition, .. } => {
                condition.iter().filter_map(Clause::selector).collect()
            }
            Self::Key(_)
            | Self::HideKeyboard
            | Self::Wait(_)
            | Self::AssertTrue(_)
            | Self::Fail(_)
            | Self::Set(_)
            | Self::Script { .. }
            | Self::Screenshot(_)
            | Self::Repeat { .. }
            | Self::Retry { .. }
            | Self::Run { .. }
            | Self::Setup(_) => vec![],
        }
    }

    pub fn needs(&self) -> Vec<Need<'_>> {
        let tap = |field: &Option<Selector>| field.iter().map(|_| Need::Touch).collect::<Vec<_>>();
        match self {
            Self::Touch(..)
            | Self::Swipe { .. }
            | Self::Drag { .. }
            | Self::ScrollTo { .. }
            | Self::SetSlider { .. } => vec![Need::Touch],
            Self::Type { text, into, secret } => {
                tap(into).into_iter().chain([Need::Typing { text, secret: *secret }]).collect()
            }
            Self::Clear(field) => tap(field).into_iter().chain([Need::Key(Key::Backspace)]).collect(),
            Self::Key(key) => vec![Need::Key(*key)],
            Self::HideKeyboard => vec![Need::Key(Key::Back)],
            Self::AssertText(..) | Self::Read { .. } => vec![Need::TextModel],
            Self::AssertState { .. } => vec![Need::States],
            Self::Screenshot(_) | Self::AssertScreenshot { .. } => vec![Need::Screenshots],
            Self::Setup(step) => vec![Need::Setup(step)],
            Self::If { condition, .. } | Self::While { condition, .. } => condition
                .iter()
                .filter(|clause| matches!(clause, Clause::Platform(_)))
                .map(|_| Need::Platform)
                .collect(),
            Self::Wait(_)
            | Self::WaitFor(_)
            | Self::AssertVisible(_)
            | Self::AssertAbsent(..)
            | Self::AssertNever { .. }
            | Self::AssertTrue(_)
            | Self::Fail(_)
            | Self::ReadSlider { .. }
            | Self::Set(_)
            | Self::Script { .. }
            | Self::Repeat { .. }
            | Self::Retry { .. }
            | Self::Run { .. } => vec![],
        }
    }

    /// The lists of steps that are written under it.
    pub fn blocks(&self) -> Vec<&[Step]> {
        match self {
            Self::Repeat { steps, .. } | Self::Retry { steps, .. } | Self::While { steps, .. } => vec![steps],
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            _ => vec![],
        }
    }

    pub fn condition(&self) -> &[Clause] {
        if let Self::If { condition, .. } | Self::While { condition, .. } = self { condition } else { &[] }
    }

    pub fn assignments(&self) -> &[(String, Text)] {
        if let Self::Set(with) | Self::Script { with, .. } | Self::Run { with, .. } = self {
            with
        } else {
            &[]
        }
    }

    /// The variables that it gives a value.
    pub fn assigned(&self) -> impl Iterator<Item = &str> {
        let read = if let Self::Read { into, .. } | Self::ReadSlider { into, .. } = self {
            Some(into)
        } else {
            None
        };
        self.assignments().iter().map(|(name, _)| name).chain(read).map(String::as_str)
    }

    /// Every text that may hold a variable or a script, but for those of its assignments.
    pub fn texts(&self) -> Vec<&Text> {
        let parts = self.selectors().into_iter().flat_map(Selector::flattened);
        let sought = parts
            .flat_map(|part| [&part.text, &part.contains, &part.matches, &part.id, &part.id_matches])
            .flatten();
        let own = match self {
            Self::Type { text, .. }
            | Self::AssertTrue(text)
            | Self::AssertText(_, Expected::Equals(text) | Expected::Matches(text)) => vec![text],
            Self::Setup(step) => step.texts(),
            _ => self.condition().iter().filter_map(Clause::text).collect(),
        };
        sought.chain(own).collect()
    }
}

impl Clause {
    pub fn selector(&self) -> Option<&Selector> {
        if let Self::Visible(selector) | Self::Absent(selector) = self { Some(selector) } else { None }
    }

    pub fn text(&self) -> Option<&Text> {
        if let Self::True(text) = self { Some(text) } else { None }
    }
}
