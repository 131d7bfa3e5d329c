//! Touches, as W3C actions. Those are in points, of which each is two or three pixels.

use std::time::Duration;

use device::{Geometry, Gesture, TouchInput};
use screen::{Point, Rect};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::agent::Agent;
use crate::{Error, Iphone};

const TAP: Duration = Duration::from_millis(50);
const BETWEEN_TAPS: Duration = Duration::from_millis(100);
/// Twice what iOS waits for a long press.
const HOLD: Duration = Duration::from_secs(1);
const DRAG: Duration = Duration::from_secs(1);

/// Of the app in front, in points.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct WindowSize {
    pub width: f32,
    pub height: f32,
}

impl WindowSize {
    /// `None` if the picture has another shape: the screen has turned, or the app fills only a part of it.
    pub(crate) fn pixels_per_point(self, geometry: Geometry) -> Option<f32> {
        let (across, down) =
            (geometry.frame.width as f32 / self.width, geometry.frame.height as f32 / self.height);
        ((across / down - 1.0).abs() < 0.01).then_some(across)
    }
}

impl TouchInput for Iphone {
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), device::Error> {
        let (screen, scale): (Rect, _) = (geometry.frame.rect(), self.agent.scale(geometry)?);
        let in_points = |point: Point| {
            let [x, y] = [point.x.clamp(0.0, screen.x1 - 1.0), point.y.clamp(0.0, screen.y1 - 1.0)];
            screen
                .grown(1.0)
                .contains(point)
                .then_some([x / scale, y / scale])
                .ok_or(device::Error::OutsideScreen)
        };
        let start = in_points(gesture.start())?;
        let rest = match gesture {
            Gesture::Tap(_) => vec![pause(TAP)],
            Gesture::DoubleTap(_) => vec![pause(TAP), up(), pause(BETWEEN_TAPS), down(), pause(TAP)],
            Gesture::LongPress(_) => vec![pause(HOLD)],
            Gesture::Swipe { to, duration, .. } => vec![move_to(in_points(to)?, duration)],
            Gesture::Drag { to, .. } => vec![pause(HOLD), move_to(in_points(to)?, DRAG), pause(HOLD / 4)],
        };
        Ok(self.agent.stroke(start, rest)?)
    }
}

impl Agent {
    pub(crate) fn window(&self) -> Result<WindowSize, Error> {
        self.get("/window/size")
    }

    /// Pixels of a picture with `geometry` in one point.
    pub(crate) fn scale(&self, geometry: Geometry) -> Result<f32, Error> {
        Ok(self.window()?.pixels_per_point(geometry).ok_or(device::Error::GeometryChanged)?)
    }

    /// Between two places that are given in shares of the window.
    pub(crate) fn swipe(&self, from: [f32; 2], to: [f32; 2], duration: Duration) -> Result<(), Error> {
        let WindowSize { width, height } = self.window()?;
        let [from, to] = [from, to].map(|[x, y]| [x * width, y * height]);
        self.stroke(from, vec![move_to(to, duration)])
    }

    /// Puts a finger down at `start`, does the `rest`, and lifts it.
    fn stroke(&self, start: [f32; 2], rest: Vec<Value>) -> Result<(), Error> {
        let actions = [vec![move_to(start, Duration::ZERO), down()], rest, vec![up()]].concat();
        let finger = json!({ "type": "pointer", "id": "finger", "parameters": { "pointerType": "touch" }, "actions": actions });
        self.send("/actions", json!({ "actions": [finger] }))
    }
}

fn move_to([x, y]: [f32; 2], duration: Duration) -> Value {
    json!({ "type": "pointerMove", "duration": duration.as_millis(), "x": x, "y": y })
}

fn pause(duration: Duration) -> Value {
    json!({ "type": "pause", "duration": duration.as_millis() })
}

fn down() -> Value {
    json!({ "type": "pointerDown", "button": 0 })
}

fn up() -> Value {
    json!({ "type": "pointerUp", "button": 0 })
}
