//! Messages between Review and the window. Boxes are in pixels of the frame.

use screen::{Class, Label, Rect};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::SceneElement;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Annotation {
    #[ts(type = "string")]
    pub class: Class,
    #[serde(rename = "box")]
    #[ts(type = "[number, number, number, number]")]
    pub bounds: Rect,
    pub standing: LabelStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LabelStatus {
    /// The detector's, and not yet reviewed. It is never stored.
    Proposed,
    Accepted,
    /// Drawn or changed by the user.
    Corrected,
    /// The detector's, and false.
    Rejected,
}

impl Annotation {
    pub(super) fn is_label(&self) -> bool {
        matches!(self.standing, LabelStatus::Accepted | LabelStatus::Corrected)
    }

    pub(super) fn label(&self) -> Label {
        Label::new(self.class.clone(), self.bounds)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.class == other.class && self.bounds.iou(&other.bounds) > 0.6
    }
}

/// Why a frame was kept, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Flagged,
    Click,
    Replay,
    Hierarchy,
    Flicker,
    Unsure,
    Imported,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub reason: Reason,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Rect>,
    /// What it is likely to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
}

impl Spot {
    pub(crate) fn at(reason: Reason, bounds: Rect) -> Self {
        Self { reason, bounds: Some(bounds), class: None }
    }

    pub(crate) fn whole(reason: Reason) -> Self {
        Self { reason, bounds: None, class: None }
    }
}

impl From<(runner::MissReason, Rect)> for Spot {
    fn from((reason, bounds): (runner::MissReason, Rect)) -> Self {
        match reason {
            runner::MissReason::Click => Self::at(Reason::Click, bounds),
            runner::MissReason::Replay => Self::at(Reason::Replay, bounds),
            runner::MissReason::Hierarchy(class) => {
                Self { class: Some(class), ..Self::at(Reason::Hierarchy, bounds) }
            }
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Queue {
    /// Those that wait come first, and of them the most useful.
    pub frames: Vec<QueueEntry>,
    /// The model's, and then any others that a label has.
    pub classes: Vec<crate::ClassColour>,
    /// Why some files do not open.
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct QueueEntry {
    pub id: String,
    pub reasons: Vec<Reason>,
    /// How often it, or a frame nearly like it, was met.
    pub seen: u32,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Waiting,
    Partial,
    Complete,
}

#[derive(Debug, Serialize, TS)]
pub struct OpenFrame {
    pub width: u32,
    pub height: u32,
    pub labels: Labels,
    pub suggestions: Vec<Suggestion>,
    /// What the detector saw below the threshold, best first.
    pub faint: Vec<SceneElement>,
    pub mistakes: Vec<DetectorMistake>,
}

/// All that the user can change of a frame.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Labels {
    pub annotations: Vec<Annotation>,
    pub complete: bool,
    /// Goes up with each save, so that one window never overwrites another's work unseen.
    pub revision: u32,
}

#[derive(Debug, Serialize, TS)]
pub struct Suggestion {
    /// A box to add, or if it is rejected, one to take away.
    pub annotation: Annotation,
    /// Without one, it repeats a correction that was made on another frame or elsewhere on this.
    pub reason: Option<Reason>,
    /// Whether its class comes only from a faint detection, or from its shape.
    pub is_guess: bool,
}

/// Where the detector differs from the labels.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct DetectorMistake {
    pub kind: MistakeKind,
    #[ts(type = "string")]
    pub class: Class,
    /// The class that the detector gave, if that is the mistake.
    #[ts(type = "string | null")]
    pub found: Option<Class>,
    #[serde(rename = "box")]
    #[ts(type = "[number, number, number, number]")]
    pub bounds: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MistakeKind {
    Missed,
    Extra,
    WrongClass,
}

impl From<&training::Mistake> for DetectorMistake {
    fn from(mistake: &training::Mistake) -> Self {
        let (kind, found) = match mistake {
            training::Mistake::Missed(_) => (MistakeKind::Missed, None),
            training::Mistake::Extra(_) => (MistakeKind::Extra, None),
            training::Mistake::WrongClass { found, .. } => (MistakeKind::WrongClass, Some(found.clone())),
        };
        let Label { class, bounds, .. } = mistake.label().clone();
        Self { kind, class, found, bounds }
    }
}

/// What came of taking labels in or writing them out.
#[derive(Debug, Default, Serialize, TS)]
pub struct TransferSummary {
    pub frames: usize,
    /// On import, frames that already have labels here. On export, frames that are not complete.
    pub left_out: usize,
    /// Each with its file and line.
    pub problems: Vec<String>,
}
