//! A control that can be tapped, and how it is recognised later.

use screen::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::risk;
use crate::structure::{TAB_BAR, TITLE_BAR};
use crate::words::{shortened, without_numbers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Switch,
    CheckBox,
    Radio,
    Button,
    /// A text with an icon or a picture before it.
    Row,
    Icon,
    Text,
    Picture,
    Field,
    Tab,
    /// The icon in the top left corner, unless it is known not to lead back.
    Up,
    BackKey,
    /// It is swiped to the left.
    Carousel,
    /// The dash on top of a sheet. It is dragged upwards.
    Handle,
}

/// What suggests that a text leads somewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cue {
    #[default]
    None,
    /// It is coloured or underlined.
    Link,
    /// It is the first text of a list's row.
    Item,
    /// Likewise, of one of several cells side by side.
    Cell,
    Chevron,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Control {
    pub kind: Kind,
    pub label: String,
    /// Nearby texts that hint at what it does.
    pub context: Vec<String>,
    /// Its centre, its label's centre x, its left edge and its height, as fractions of the screen.
    pub at: [f32; 2],
    pub words_at: f32,
    pub left: f32,
    pub height: f32,
    /// Whether its row has a thumbnail, which suggests content.
    pub is_pictured: bool,
    /// Whether it is one of three or more tabs side by side. Tapping the selected tab does nothing.
    pub is_segment: bool,
    /// Its label is faint, so it is not expected to do anything.
    pub is_greyed: bool,
    /// Whether it or its page is in a language that has no risk rules.
    #[serde(default)]
    pub is_foreign: bool,
    /// For an answer such as Continue: the page's text, which says what it confirms.
    #[serde(default)]
    pub agrees_to: Vec<String>,
    /// The name of its icon, if it has no label.
    #[serde(default)]
    pub icon: Option<String>,
    /// All names that its icon may have.
    #[serde(default)]
    pub may_be: Vec<String>,
    #[serde(default)]
    pub cue: Cue,
    /// Whether it was the chosen one of several tabs when it was first seen.
    #[serde(default)]
    pub is_selected: bool,
    /// Whether it is pressed long, and not tapped.
    #[serde(default)]
    pub is_held: bool,
}

/// A control on one frame.
#[derive(Clone)]
pub(crate) struct VisibleControl {
    pub control: Control,
    pub bounds: Rect,
    /// The text in a field.
    pub entry: String,
    pub on: Option<bool>,
}

impl Control {
    pub(crate) fn bare(kind: Kind) -> Self {
        Self {
            kind,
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
            icon: None,
            may_be: vec![],
            cue: Cue::None,
            is_selected: false,
            is_held: false,
        }
    }

    pub(crate) fn is_touched(&self) -> bool {
        self.kind != Kind::BackKey
    }

    pub(crate) fn goes_back(&self) -> bool {
        matches!(self.kind, Kind::Up | Kind::BackKey)
    }

    /// Whether it belongs to the app's main navigation.
    pub(crate) fn navigates(&self) -> bool {
        matches!(self.kind, Kind::Tab | Kind::Handle)
            || self.icon.as_deref() == Some("menu") && self.at[1] < TITLE_BAR
    }

    /// Whether it says that it closes what it is on.
    pub(crate) fn dismisses(&self) -> bool {
        self.icon.as_deref() == Some("close") || risk::declines(&self.label, std::iter::empty())
    }

    /// Whether it stays where it is while the page scrolls.
    pub(crate) fn is_in_a_bar(&self) -> bool {
        matches!(self.kind, Kind::Up | Kind::BackKey | Kind::Handle)
            || self.kind == Kind::Tab && self.at[1] > TAB_BAR
            || self.at[1] < TITLE_BAR / 2.0
    }

    pub(crate) fn is_item(&self) -> bool {
        self.kind == Kind::Row && self.is_pictured
    }

    pub(crate) fn is_toggle(&self) -> bool {
        matches!(self.kind, Kind::Switch | Kind::CheckBox | Kind::Radio)
    }

    /// Whether this is the same control as `other`. Text outweighs class, which the detector may vary.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let [across, down] = [0, 1].map(|axis| (self.at[axis] - other.at[axis]).abs());
        let words_moved = (self.words_at - other.words_at).abs();
        let is_in_place = across < 0.04 && down < 0.015;

        let is_named_alike =
            !self.label.is_empty() && without_numbers(&self.label) == without_numbers(&other.label);
        let is_in_its_row = across < 0.04 && !self.context.is_empty() && self.context == other.context;
        match [self.kind, other.kind].map(|kind| kind == Kind::Field) {
            _ if self.is_held != other.is_held => false,
            [true, true] => is_named_alike || is_in_place,
            [true, false] => is_named_alike && words_moved < 0.04,
            [false, true] => false,
            _ if !self.label.is_empty() => is_named_alike && words_moved < 0.15,
            _ => self.kind == other.kind && other.label.is_empty() && (is_in_place || is_in_its_row),
        }
    }

    /// Whether both are texts in the same position, like the titles of two items' pages.
    pub(crate) fn is_at_same_position(&self, other: &Self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Row)
            && self.is_sibling(other)
            && (self.at[1] - other.at[1]).abs() < 0.01
    }

    pub(crate) fn is_sibling(&self, other: &Self) -> bool {
        self.kind == other.kind
            && matches!(
                self.kind,
                Kind::Radio | Kind::Button | Kind::Row | Kind::Icon | Kind::Text | Kind::Picture
            )
            && self.is_pictured == other.is_pictured
            && self.is_held == other.is_held
            && (self.icon == other.icon || self.kind != Kind::Icon)
            && ((self.left - other.left).abs() < 0.02 || [self.cue, other.cue] == [Cue::Cell; 2])
            && self.height.min(other.height) > 0.6 * self.height.max(other.height)
    }

    pub(crate) fn name(&self) -> String {
        let near =
            self.context.first().map(|text| format!(" near “{}”", shortened(text))).unwrap_or_default();
        match self.kind {
            Kind::BackKey => "the Back key".into(),
            Kind::Up => "the icon at the top left".into(),
            _ if self.is_held => format!("a long press on “{}”", shortened(&self.label)),
            _ if !self.label.is_empty() => format!("“{}”", shortened(&self.label)),
            _ if self.icon.is_some() => {
                format!("the {} icon{near}", self.icon.as_deref().unwrap_or_default())
            }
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
    /// For what is swiped: where the finger starts and ends, in fractions of the screen.
    pub(crate) fn stroke(&self) -> Option<[[f32; 2]; 2]> {
        let [across, down] = self.control.at;
        match self.control.kind {
            // The edges belong to the phone's own gestures.
            Kind::Carousel => Some([[0.8, down], [0.2, down]]),
            Kind::Handle => Some([[across, down], [across, down - 0.4]]),
            _ => None,
        }
    }

    pub(crate) fn point(&self) -> Point {
        self.bounds.centre()
    }
}
