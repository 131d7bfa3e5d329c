//! What is on a screen.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Rect;

/// A kind of element. A model names its own, so the eight here are the usual ones, not all.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Class(Cow<'static, str>);

impl Class {
    pub const TEXT: Self = Self(Cow::Borrowed("Text"));
    pub const IMAGE: Self = Self(Cow::Borrowed("Image"));
    pub const ICON: Self = Self(Cow::Borrowed("Icon"));
    pub const BUTTON: Self = Self(Cow::Borrowed("Button"));
    pub const RADIO_BUTTON: Self = Self(Cow::Borrowed("Radio Button"));
    pub const CHECK_BOX: Self = Self(Cow::Borrowed("Check Box"));
    pub const SWITCH: Self = Self(Cow::Borrowed("Switch"));
    pub const TEXT_FIELD: Self = Self(Cow::Borrowed("Others"));
    pub const STANDARD: [Self; 8] = [
        Self::TEXT,
        Self::IMAGE,
        Self::ICON,
        Self::BUTTON,
        Self::RADIO_BUTTON,
        Self::CHECK_BOX,
        Self::SWITCH,
        Self::TEXT_FIELD,
    ];

    pub fn named(name: impl Into<String>) -> Self {
        Self(Cow::Owned(name.into()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// Whether its elements are either on or off.
    pub fn has_state(&self) -> bool {
        [Self::RADIO_BUTTON, Self::CHECK_BOX, Self::SWITCH].contains(self)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A detection.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Element {
    pub class: Class,
    pub score: f32,
    #[serde(rename = "box")]
    pub bounds: Rect,
    /// Whether a control is on, where the model can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<bool>,
    /// The name of a common or a taught icon, such as `search`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
}

/// A ground-truth box.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub class: Class,
    pub bounds: Rect,
    /// Whether a control is on, where that is known.
    pub on: Option<bool>,
}

impl Label {
    pub fn new(class: Class, bounds: Rect) -> Self {
        Self { class, bounds, on: None }
    }
}
