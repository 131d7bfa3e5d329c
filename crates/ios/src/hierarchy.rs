//! The accessibility tree.

use device::{Geometry, Hierarchy, Node};
use screen::Rect;
use serde::Deserialize;
use serde_json::Value;

use crate::agent::Agent;
use crate::touch::WindowSize;
use crate::{Error, Iphone};

/// `visible` and `accessible` take most of a large page's time.
const SOURCE: &str = "/source?format=json&excluded_attributes=visible,accessible";
const FIELDS: [&str; 4] = ["TextField", "SecureTextField", "SearchField", "TextView"];
const TAPPED: [&str; 8] = ["Button", "Cell", "Link", "Switch", "Toggle", "Slider", "Tab", "MenuItem"];

/// In points.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Frame {
    pub x: f32,
    pub y: f32,
    width: f32,
    height: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Element {
    #[serde(rename = "type")]
    kind: String,
    raw_identifier: Option<String>,
    label: Option<String>,
    value: Value,
    rect: Frame,
    /// "1" or "0".
    #[serde(default)]
    is_focused: String,
    #[serde(default)]
    children: Vec<Self>,
}

impl Frame {
    pub(crate) fn in_pixels(self, scale: f32) -> Rect {
        Rect::new(
            scale * self.x,
            scale * self.y,
            scale * (self.x + self.width),
            scale * (self.y + self.height),
        )
    }
}

impl Hierarchy for Iphone {
    fn nodes(&self, geometry: Geometry) -> Option<Vec<Node>> {
        self.agent.nodes(geometry).ok()
    }
}

impl Agent {
    pub(crate) fn nodes(&self, geometry: Geometry) -> Result<Vec<Node>, Error> {
        let app: Element = self.get(SOURCE)?;
        let window = WindowSize { width: app.rect.width, height: app.rect.height };
        let scale = window.pixels_per_point(geometry).ok_or(device::Error::GeometryChanged)?;
        let mut nodes = vec![];
        app.flatten(scale, &geometry.frame.rect(), &mut nodes);
        Ok(nodes)
    }
}

impl Element {
    fn flatten(self, scale: f32, screen: &Rect, nodes: &mut Vec<Node>) {
        let (kind, label) = (self.kind.as_str(), self.label.unwrap_or_default());
        let (is_field, password) = (FIELDS.contains(&kind), kind == "SecureTextField");
        let (text, description) = match kind {
            _ if password => (String::new(), label),
            _ if is_field => (self.value.as_str().unwrap_or_default().into(), label),
            "StaticText" => (label, String::new()),
            _ => (String::new(), label),
        };
        let bounds = self.rect.in_pixels(scale).intersection(screen);
        nodes.extend((bounds.area() > 0.0).then(|| Node {
            bounds,
            id: self.raw_identifier.unwrap_or_default(),
            text,
            description,
            class: format!("XCUIElementType{kind}"),
            clickable: is_field || TAPPED.contains(&kind),
            focused: self.is_focused == "1",
            password,
        }));
        self.children.into_iter().for_each(|child| child.flatten(scale, screen, nodes));
    }
}
