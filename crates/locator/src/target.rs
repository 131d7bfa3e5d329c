//! What is looked for, and how a search can end.

use screen::{Class, Point, Rect};

use crate::Look;
use crate::text::words;

/// Something on a screen. A person writes words; a recording adds a look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// All that it says.
    pub text: Option<String>,
    pub class: Option<Class>,
    /// A text in its row, or else close to it.
    pub near: Option<String>,
    pub look: Option<Look>,
}

impl Target {
    /// Its place, whatever it says: for a value that is read, or a field that is cleared.
    pub fn slot(self) -> Self {
        let label = self.look.as_ref().filter(|look| look.is_named()).and_then(Look::label_text);
        Self { text: None, near: self.near.or(label.map(String::from)), ..self }
    }

    /// The look, unless the words beside it say something else.
    pub fn unedited_look(&self) -> Option<&Look> {
        self.look.as_ref().filter(|look| {
            !is_edited(&self.text, look.text())
                && !is_edited(&self.near, look.label_text())
                && (self.class.is_none() || self.class == look.class)
        })
    }
}

pub(crate) fn is_edited(written: &Option<String>, recorded: Option<&str>) -> bool {
    written.as_ref().is_some_and(|written| !recorded.is_some_and(|recorded| words::exact(written, recorded)))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub bounds: Rect,
    /// Where to touch it.
    pub point: Point,
    /// From 0 to 1.
    pub score: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Search {
    Found {
        candidate: Candidate,
        /// Whether its surroundings are as recorded. True where none were recorded.
        familiar: bool,
    },
    /// These fit equally well.
    Ambiguous(Vec<Candidate>),
    /// It is there, but behind a dialog, a drawer or a sheet.
    Dimmed(Candidate),
    /// With the nearest misses, if any.
    Absent(Vec<Candidate>),
    /// It was not found, and cannot be ruled out.
    Unsure(Doubt, Vec<Candidate>),
}

/// Why a target cannot be ruled out.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// Its words are within this text, or on an element of another class.
    PartOf(String),
    /// This text may be its words, misread or cut short.
    NearMiss(String),
    /// It is there, and so is what it should be near, but nothing tells whether the two belong together.
    Unplaced,
    Blank,
    Loading,
}

/// Where a target's words count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Only as all that an element says.
    Whole,
    Anywhere,
}

impl Search {
    /// The best first.
    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::Found { candidate, .. } | Self::Dimmed(candidate) => std::slice::from_ref(candidate),
            Self::Ambiguous(all) | Self::Absent(all) | Self::Unsure(_, all) => all,
        }
    }
}

/// The switch, check box or radio button that a target means.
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
