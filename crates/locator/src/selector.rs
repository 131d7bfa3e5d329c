//! How a target is named. A person writes words, and a recording adds a look.

use std::fmt;

use perception::{plain_pattern, words};
use regex::Regex;
use screen::{Class, Point, Size};

use crate::{Error, Look};

/// A point as fractions of the screen's width and height.
pub type Share = [f32; 2];

/// All of its parts must hold. In a test's file, a `Text` may have variables, and a `Recorded` look is only a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Selector<Text = String, Recorded = Look> {
    /// All that it says, or a link within a sentence.
    pub text: Option<Text>,
    pub contains: Option<Text>,
    /// A regular expression for all that it says.
    pub matches: Option<Text>,
    pub icon: Option<String>,
    pub class: Option<Class>,
    /// In the phone's hierarchy.
    pub id: Option<Text>,
    /// A regular expression for its whole id.
    pub id_matches: Option<Text>,
    pub states: Vec<(State, bool)>,
    pub relations: Vec<(Relation, Self)>,
    /// In reading order: 0 is the first, and -1 the last.
    pub index: Option<i32>,
    pub look: Option<Recorded>,
    /// It goes with nothing but `class`.
    pub at: Option<Share>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Enabled,
    Selected,
    Checked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// In the same row, card or cell.
    Near,
    Above,
    Below,
    LeftOf,
    RightOf,
    Within,
    Around,
}

pub const STATES: [(&str, State); 3] =
    [("enabled", State::Enabled), ("selected", State::Selected), ("checked", State::Checked)];

pub const RELATIONS: [(&str, Relation); 7] = [
    ("near", Relation::Near),
    ("above", Relation::Above),
    ("below", Relation::Below),
    ("left_of", Relation::LeftOf),
    ("right_of", Relation::RightOf),
    ("within", Relation::Within),
    ("around", Relation::Around),
];

/// The regular expression that matches a whole text if `pattern` does, whatever its typography.
pub fn whole_pattern(pattern: &str) -> Result<Regex, Error> {
    let whole = Regex::new(pattern).and_then(|_| Regex::new(&format!("^(?:{})$", plain_pattern(pattern))));
    whole.map_err(|error| {
        let message = error.to_string();
        Error::BadPattern(message.lines().last().unwrap_or_default().trim_start_matches("error: ").into())
    })
}

impl<Text, Recorded> Default for Selector<Text, Recorded> {
    fn default() -> Self {
        Self {
            text: None,
            contains: None,
            matches: None,
            icon: None,
            class: None,
            id: None,
            id_matches: None,
            states: vec![],
            relations: vec![],
            index: None,
            look: None,
            at: None,
        }
    }
}

impl<Text, Recorded> Selector<Text, Recorded> {
    pub fn saying(text: impl Into<Text>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn place(at: Share) -> Self {
        Self { at: Some(at), ..Self::default() }
    }

    /// With `label` as the text that it is near, in place of any other.
    pub fn with_near(mut self, label: Option<Text>) -> Self {
        self.relations.retain(|(relation, _)| *relation != Relation::Near);
        self.relations.splice(0..0, label.map(|label| (Relation::Near, Self::saying(label))));
        self
    }

    /// The position to touch, if the selector names nothing else.
    pub fn bare_place(&self) -> Option<Share> {
        self.at.filter(|_| self.class.is_none())
    }

    pub fn near(&self) -> Option<&Self> {
        self.relations.iter().find(|(relation, _)| *relation == Relation::Near).map(|(_, near)| near)
    }

    /// Its `text`, if it has no other part.
    pub fn only_text(&self) -> Option<&Text> {
        let is_bare =
            self.icon.is_none() && self.class.is_none() && self.look.is_none() && self.relations.is_empty();
        self.text.as_ref().filter(|_| is_bare && self.is_simple())
    }

    /// Whether it has only the parts that a recording writes.
    pub fn is_simple(&self) -> bool {
        let is_label =
            |(relation, other): &(Relation, Self)| *relation == Relation::Near && other.only_text().is_some();
        let has_other_words = self.contains.is_some() || self.matches.is_some() || self.has_id();
        !has_other_words
            && self.index.is_none()
            && self.states.is_empty()
            && self.relations.iter().all(is_label)
    }

    pub fn has_id(&self) -> bool {
        self.id.is_some() || self.id_matches.is_some()
    }

    pub fn has_words(&self) -> bool {
        self.text.is_some() || self.contains.is_some() || self.matches.is_some()
    }

    /// Whether it says what the target is, and not only where.
    pub fn has_subject(&self) -> bool {
        self.has_words()
            || self.icon.is_some()
            || self.class.is_some()
            || self.has_id()
            || self.look.is_some()
    }

    /// Itself, and all that are nested in it.
    pub fn flattened(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.relations.iter().flat_map(|(_, other)| other.flattened())).collect()
    }

    /// The same selector with its texts and its looks in another form. `text` is also told whether it is given a pattern.
    pub fn try_map<OtherText, OtherRecorded, E>(
        &self,
        text: &impl Fn(&Text, bool) -> Result<OtherText, E>,
        look: &impl Fn(&Recorded) -> Option<OtherRecorded>,
    ) -> Result<Selector<OtherText, OtherRecorded>, E> {
        let nested = |(relation, other): &(Relation, Self)| Ok((*relation, other.try_map(text, look)?));
        let map = |own: &Option<Text>, is_pattern| own.as_ref().map(|own| text(own, is_pattern)).transpose();
        Ok(Selector {
            text: map(&self.text, false)?,
            contains: map(&self.contains, false)?,
            matches: map(&self.matches, true)?,
            id_matches: map(&self.id_matches, true)?,
            icon: self.icon.clone(),
            class: self.class.clone(),
            id: map(&self.id, false)?,
            states: self.states.clone(),
            relations: self.relations.iter().map(nested).collect::<Result<_, E>>()?,
            index: self.index,
            look: self.look.as_ref().and_then(look),
            at: self.at,
        })
    }
}

impl Selector {
    /// The look, unless the words beside it say something else, or something more.
    pub fn unedited_look(&self) -> Option<&Look> {
        let label = self.near().and_then(Self::only_text);
        self.look_as_subject().filter(|look| self.is_simple() && agrees(label, look.label_text()))
    }

    /// The look, if it shows what the words name. The words may still say that it is somewhere else.
    pub(crate) fn look_as_subject(&self) -> Option<&Look> {
        self.look.as_ref().filter(|look| {
            agrees(self.text.as_ref(), look.text())
                && (self.icon.is_none() || self.icon.as_deref() == look.icon())
                && (self.class.is_none() || self.class == look.class)
                && self.contains.is_none()
                && self.matches.is_none()
                && !self.has_id()
        })
    }

    /// Never quite on the edge, which is not on the screen.
    pub fn point_of([x, y]: Share, size: Size) -> Point {
        let within = |share: f32, side: u32| (share * side as f32).clamp(0.0, side as f32 - 1.0);
        Point::new(within(x, size.width), within(y, size.height))
    }
}

fn agrees(written: Option<&String>, recorded: Option<&str>) -> bool {
    written.is_none_or(|written| recorded.is_some_and(|recorded| words::exact(written, recorded)))
}

impl State {
    pub fn adjective(self, holds: bool) -> &'static str {
        match (self, holds) {
            (Self::Enabled, true) => "enabled",
            (Self::Enabled, false) => "disabled",
            (Self::Selected, true) => "selected",
            (Self::Selected, false) => "unselected",
            (Self::Checked, true) => "checked",
            (Self::Checked, false) => "unchecked",
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let key = RELATIONS.iter().find(|(_, relation)| relation == self).map_or("", |(key, _)| key);
        formatter.write_str(&key.replace('_', " "))
    }
}

impl<Text: fmt::Display, Recorded> Selector<Text, Recorded> {
    /// What it is, without its state or its place.
    pub(crate) fn subject(&self) -> String {
        let class = self.class.as_ref().map(|class| {
            if *class == Class::TEXT_FIELD { "field".into() } else { class.name().to_lowercase() }
        });
        let noun = class.as_deref().unwrap_or("text");
        match self {
            Self { text: Some(text), .. } => format!("“{text}”"),
            Self { contains: Some(part), .. } => format!("the {noun} with “{part}”"),
            Self { matches: Some(pattern), .. } => format!("the {noun} that matches {pattern}"),
            Self { icon: Some(name), .. } => format!("the {name} icon"),
            Self { id: Some(id), .. } | Self { id_matches: Some(id), .. } => format!("the view {id}"),
            Self { class: None, at: Some(_), .. } => "the point".into(),
            Self { class: None, look: Some(_), .. } => "the spot".into(),
            _ => format!("the {noun}"),
        }
    }
}

impl<Text: fmt::Display, Recorded> fmt::Display for Selector<Text, Recorded> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.subject())?;
        if let Some([x, y]) = self.at {
            let at = if self.class.is_some() { " at" } else { "" };
            write!(formatter, "{at} {:.0}%, {:.0}%", x * 100.0, y * 100.0)?;
        }
        let order = self.index.map(|index| match index {
            0 => "the first".into(),
            -1 => "the last".into(),
            1.. => format!("number {}", i64::from(index) + 1),
            _ => format!("number {} from the end", index.unsigned_abs()),
        });
        let notes = Vec::from_iter(
            self.states.iter().map(|(state, holds)| state.adjective(*holds).into()).chain(order),
        );
        if !notes.is_empty() {
            write!(formatter, " ({})", notes.join(", "))?;
        }
        self.relations.iter().try_for_each(|(relation, other)| write!(formatter, " {relation} {other}"))
    }
}
