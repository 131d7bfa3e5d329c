//! Messages between the mirror and the window. Coordinates are pixels of the scene's frame.

use device::{FeedStatus, Key};
use screen::{Class, Element};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Source;

/// What stays the same while one model is in use.
#[derive(Debug, Serialize, TS)]
pub struct Settings {
    pub classes: Vec<ClassColour>,
    /// Scenes hold every element from this score up, so that a slider needs no new detection.
    pub lowest_score: f32,
    pub default_score: f32,
}

#[derive(Debug, Serialize, TS)]
pub struct ClassColour {
    pub name: String,
    pub colour: String,
}

impl From<&Class> for ClassColour {
    fn from(class: &Class) -> Self {
        let [red, green, blue] = crate::draw::colour(class);
        Self { name: class.to_string(), colour: format!("#{red:02x}{green:02x}{blue:02x}") }
    }
}

/// A picture, and the detected elements that are still valid for it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    pub version: u32,
    /// Changes with the picture, and is 0 without one.
    pub picture: u32,
    /// Changes with every run of the detector.
    pub detection: u32,
    pub source: Option<Source>,
    pub width: u32,
    pub height: u32,
    /// In reading order.
    pub elements: Vec<SceneElement>,
    /// Whether the detector has seen this very picture. Until then, elements may be missing.
    pub settled: bool,
    pub frozen: bool,
    pub takes_input: bool,
    pub status: Status,
    pub notice: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SceneElement {
    pub class: String,
    pub score: f32,
    #[serde(rename = "box")]
    pub bounds: [f32; 4],
    pub on: Option<bool>,
    pub icon: Option<String>,
}

impl From<&Element> for SceneElement {
    fn from(element: &Element) -> Self {
        Self {
            class: element.class.to_string(),
            score: element.score,
            bounds: element.bounds.corners(),
            on: element.on,
            icon: element.icon.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Connecting,
    Live,
    Stills,
    Locked,
    Black,
    Lost,
}

pub(super) fn describe(condition: &FeedStatus) -> (Status, Option<String>) {
    let (status, notice) = match condition {
        FeedStatus::Connecting => return (Status::Connecting, None),
        FeedStatus::Live => return (Status::Live, None),
        FeedStatus::Lost(error) => return (Status::Lost, Some(error.to_string())),
        FeedStatus::Stills => {
            (Status::Stills, "this phone gives no video, so it is shown in stills, which lag")
        }
        FeedStatus::Locked => (Status::Locked, "the phone is locked. Unlock it to go on"),
        FeedStatus::Black => (
            Status::Black,
            "the screen is black. Android hides secure screens from capture: set up a rig with a camera to see them",
        ),
    };
    (status, Some(notice.into()))
}

/// The scene that the window already has, and the space for the picture.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct Seen {
    pub version: u32,
    pub picture: u32,
    pub width: u32,
    pub height: u32,
}

/// Input for the phone. A touch names the `version` of the scene that it was made on.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Command {
    Touch { version: u32, touch: Touch },
    Press { key: Key },
    Type { text: String },
}

/// `index` is that of one of the scene's elements. Those that score under `min_score` are hidden from the user.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Touch {
    Point { at: [f32; 2], press: Press },
    Element { index: usize, pointer: Option<[f32; 2]>, min_score: f32, press: Press },
    Swipe { from: [f32; 2], to: [f32; 2], milliseconds: u16 },
    Drag { from: [f32; 2], to: [f32; 2] },
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Press {
    Tap,
    Double,
    Long,
}
