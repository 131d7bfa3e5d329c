//! What a person would tap, and how it is known again.

use screen::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::words::{gist, shortened};

/// In the order in which they are tried: what stays on the screen before what leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Switch,
    CheckBox,
    Radio,
    Button,
    /// A text that an icon or a picture leads.
    Row,
    Icon,
    Text,
    Picture,
    Field,
    Tab,
    /// The icon in the top left corner.
    Up,
    BackKey,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Control {
    pub kind: Kind,
    pub label: String,
    /// Other texts that tell what it would do.
    pub context: Vec<String>,
    /// Its middle, that of its label across, its left edge and its height, in shares of the screen.
    pub at: [f32; 2],
    pub words_at: f32,
    pub left: f32,
    pub height: f32,
    /// It is in a row with a thumbnail, as content is.
    pub is_pictured: bool,
    /// It is one of three or more side by side, of which the chosen one does nothing.
    pub is_segment: bool,
    /// Its label is faint, so it is not expected to do anything.
    pub is_greyed: bool,
    /// It is of a language that there are no rules for, or is on a page that is.
    #[serde(default)]
    pub is_foreign: bool,
    /// What its page says, if it is an answer such as Continue.
    #[serde(default)]
    pub agrees_to: Vec<String>,
}

/// A control on one frame.
#[derive(Clone)]
pub(crate) struct VisibleControl {
    pub control: Control,
    pub bounds: Rect,
    /// What a field says.
    pub entry: String,
    pub on: Option<bool>,
}

impl Control {
    pub(crate) fn back_key() -> Self {
        Self {
            kind: Kind::BackKey,
            label: String::new(),
            context: vec![],
            at: [0.0; 2],
            words_at: 0.0,
            left: 0.0,
            height: 0.0,
            is_pictured: false,
            is_segment: false,
            is_greyed: false,
            is_foreign: false,
            agrees_to: vec![],
        }
    }

    pub(crate) fn is_touched(&self) -> bool {
        self.kind != Kind::BackKey
    }

    pub(crate) fn goes_back(&self) -> bool {
        matches!(self.kind, Kind::Up | Kind::BackKey)
    }

    pub(crate) fn is_item(&self) -> bool {
        self.kind == Kind::Row && self.is_pictured
    }

    pub(crate) fn is_toggle(&self) -> bool {
        matches!(self.kind, Kind::Switch | Kind::CheckBox | Kind::Radio)
    }

    /// Whether it is `other` at another time. Its words count for more than its class, of which the detector may waver.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let [across, down] = [0, 1].map(|axis| (self.at[axis] - other.at[axis]).abs());
        let words_moved = (self.words_at - other.words_at).abs();
        let is_in_place = across < 0.04 && down < 0.015;

        let is_named_alike = !self.label.is_empty() && gist(&self.label) == gist(&other.label);
        let is_in_its_row = across < 0.04 && !self.context.is_empty() && self.context == other.context;
        match [self.kind, other.kind].map(|kind| kind == Kind::Field) {
            [true, true] => is_named_alike || is_in_place,
            [true, false] => is_named_alike && words_moved < 0.04,
            [false, true] => false,
            _ if !self.label.is_empty() => is_named_alike && words_moved < 0.15,
            _ => self.kind == other.kind && other.label.is_empty() && (is_in_place || is_in_its_row),
        }
    }

    /// Whether the two are words in one place, as another item's name would be.
    pub(crate) fn shares_a_slot(&self, other: &Self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Row)
            && self.is_sibling(other)
            && (self.at[1] - other.at[1]).abs() < 0.01
    }

    /// Whether the two could be rows of one list.
    pub(crate) fn is_sibling(&self, other: &Self) -> bool {
        self.kind == other.kind
            && matches!(
                self.kind,
                Kind::Radio | Kind::Button | Kind::Row | Kind::Icon | Kind::Text | Kind::Picture
            )
            && self.is_pictured == other.is_pictured
            && (self.left - other.left).abs() < 0.02
            && self.height.min(other.height) > 0.6 * self.height.max(other.height)
    }

    pub(crate) fn name(&self) -> String {
        let near =
            self.context.first().map(|text| format!(" near “{}”", shortened(text))).unwrap_or_default();
        match self.kind {
            Kind::BackKey => "the Back key".into(),
            Kind::Up => "the icon at the top left".into(),
            _ if !self.label.is_empty() => format!("“{}”", shortened(&self.label)),
            kind => {
                let word = format!("{kind:?}").to_lowercase().replace("checkbox", "check box");
                match near.is_empty() {
                    true => format!("the {word} at {:.0}%, {:.0}%", 100.0 * self.at[0], 100.0 * self.at[1]),
                    false => format!("the {word}{near}"),
                }
            }
        }
    }
}

impl VisibleControl {
    pub(crate) fn point(&self) -> Point {
        self.bounds.centre()
    }
}
