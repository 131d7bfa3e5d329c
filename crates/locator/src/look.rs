//! What a recording keeps of a target.

use screen::{Frame, Point, Rect, Size};
use serde_json::{Value, json};

use crate::Error;

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub(crate) picture: Frame,
    pub(crate) bounds: Rect,
    pub(crate) point: Point,
    pub(crate) screen: Size,
    pub(crate) missed: bool,
}

impl Look {
    pub fn to_files(&self) -> (Vec<u8>, Value) {
        let json = json!({"version": 1, "box": self.bounds, "point": [self.point.x, self.point.y], "screen": self.screen, "missed": self.missed});
        (self.picture.to_png(), json)
    }

    pub fn from_files(png: &[u8], json: &Value) -> Result<Self, Error> {
        let damaged = |error: serde_json::Error| Error::DamagedLook(error.to_string());
        let [x, y]: [f32; 2] = serde_json::from_value(json["point"].clone()).map_err(damaged)?;
        Ok(Self {
            picture: Frame::decode(png).map_err(|fault| Error::DamagedLook(fault.to_string()))?,
            bounds: serde_json::from_value(json["box"].clone()).map_err(damaged)?,
            point: Point::new(x, y),
            screen: serde_json::from_value(json["screen"].clone()).map_err(damaged)?,
            missed: json["missed"] == true,
        })
    }

    pub fn picture(&self) -> &Frame {
        &self.picture
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn point(&self) -> Point {
        self.point
    }

    pub fn screen_size(&self) -> Size {
        self.screen
    }

    pub fn was_missed(&self) -> bool {
        self.missed
    }
}
