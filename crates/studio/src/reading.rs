//! What is read on a screen, element by element, as the window and agents are shown it.

use perception::{ElementSummary, Layer, Screen};
use serde::Serialize;
use ts_rs::TS;

use crate::Error;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReadElement {
    pub class: String,
    #[serde(rename = "box")]
    pub bounds: [f32; 4],
    /// `None` if the detector did not box it.
    pub score: Option<f32>,
    pub text: Option<String>,
    pub icon: Option<String>,
    /// Only what is out of the ordinary, such as `disabled`.
    pub states: Vec<&'static str>,
    /// The number of its row, card or cell.
    pub group: Option<usize>,
    #[serde(skip)]
    pub layer: Layer,
}

/// From the top.
pub(crate) fn read(screen: &Screen) -> Result<Vec<ReadElement>, Error> {
    Ok(screen.summary()?.elements.into_iter().map(ReadElement::from).collect())
}

impl From<ElementSummary> for ReadElement {
    fn from(element: ElementSummary) -> Self {
        let states = [
            element.checked.map(flow::state),
            (element.enabled == Some(false)).then_some("disabled"),
            (element.selected == Some(true)).then_some("selected"),
            (element.layer == Layer::Dimmed).then_some("dimmed"),
        ];
        Self {
            class: element.class.to_string(),
            bounds: element.bounds.corners(),
            score: element.score,
            text: element.text,
            icon: element.icon,
            states: states.into_iter().flatten().collect(),
            group: element.group.map(|index| index + 1),
            layer: element.layer,
        }
    }
}
