//! How a search can end, and why.

use std::fmt;

use perception::{Region, Unready};
use screen::{Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub bounds: Rect,
    /// Where to touch it.
    pub point: Point,
    /// From 0 to 1. For a recorded target, the probability that this is it.
    pub score: f32,
}

/// Only `Found` is ever touched, and only `Absent` passes for gone.
#[derive(Clone, Debug, PartialEq)]
pub enum Search {
    Found {
        candidate: Candidate,
        /// Whether its surroundings are as recorded. True where none were recorded.
        familiar: bool,
        /// Whether it is drawn otherwise than it was recorded.
        redrawn: bool,
    },
    /// It is there, and could be any of these.
    Ambiguous(Vec<Candidate>),
    /// It is there, but behind a dialog, a drawer or a sheet.
    Dimmed(Candidate),
    /// With the nearest misses, if any.
    Absent(Miss, Vec<Candidate>),
    /// It was not found, and cannot be ruled out.
    Unsure(Doubt, Vec<Candidate>),
}

/// Why a target was not found.
#[derive(Clone, Debug, PartialEq)]
pub enum Miss {
    Nowhere,
    /// Nothing says its words, but something says these.
    ClosestText(String),
    /// The icons on the screen have only these names.
    OtherIcons(Vec<String>),
    /// What it is was found, but another of its parts does not hold.
    Unmet {
        found: String,
        but: String,
    },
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
    /// It is there, but nothing tells whether it is in this state.
    State(&'static str),
    /// Something looks a little like it.
    Resemblance,
    /// It has an `id`, and the phone gave no hierarchy.
    NoHierarchy,
    Unready(Unready),
}

/// Where a target's words count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Only as all that an element says.
    Whole,
    Anywhere,
}

impl Candidate {
    pub(crate) fn of(region: &Region, score: f32) -> Self {
        Self { bounds: region.bounds, point: region.longest_line().centre(), score }
    }
}

impl Search {
    /// The best first.
    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::Found { candidate, .. } | Self::Dimmed(candidate) => std::slice::from_ref(candidate),
            Self::Ambiguous(all) | Self::Absent(_, all) | Self::Unsure(_, all) => all,
        }
    }

    /// In one word, for scripts.
    pub fn answer(&self) -> &'static str {
        match self {
            Self::Found { .. } => "found",
            Self::Ambiguous(_) => "ambiguous",
            Self::Dimmed(_) => "dimmed",
            Self::Absent(..) => "absent",
            Self::Unsure(..) => "unsure",
        }
    }
}

/// The reason, as the end of a sentence about the target.
impl fmt::Display for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const ABSENT: &str = "it is not on the screen";
        formatter.write_str(&match self {
            Self::Found { .. } => "it is on the screen".into(),
            Self::Ambiguous(all) => {
                format!("{} places match it equally well. Tell them apart with `near` or `index`, or pick it again", all.len())
            }
            Self::Dimmed(_) => "it is dimmed, as behind a dialog".into(),
            Self::Absent(Miss::Nowhere, _) => ABSENT.into(),
            Self::Absent(Miss::ClosestText(said), _) => format!("{ABSENT}. The closest text is “{said}”"),
            Self::Absent(Miss::OtherIcons(names), _) => format!("{ABSENT}. The icons there are: {}", names.join(", ")),
            Self::Absent(Miss::Unmet { found, but }, _) => format!("found {found}, but {but}"),
            Self::Unsure(Doubt::PartOf(said), _) => format!("its words are on the screen, in “{said}”"),
            Self::Unsure(Doubt::NearMiss(said), _) => format!("unsure: the screen seems to say “{said}”, which may be it"),
            Self::Unsure(Doubt::Unplaced, _) => {
                "unsure: it is on the screen, and so is its `near`, but nothing shows whether they belong together. Name a text in its own row".into()
            }
            Self::Unsure(Doubt::State(state), _) => format!("unsure: it is on the screen, but nothing shows whether it is {state}"),
            Self::Unsure(Doubt::Resemblance, _) => "unsure: something there looks like it, but not enough to be certain".into(),
            Self::Unsure(Doubt::NoHierarchy, _) => {
                "unsure: the phone gave no hierarchy to find its `id` in. Name it by its text or icon".into()
            }
            Self::Unsure(Doubt::Unready(Unready::Blank), _) => "unsure: the page is blank".into(),
            Self::Unsure(Doubt::Unready(Unready::Loading), _) => "unsure: the page is still loading".into(),
        })
    }
}
