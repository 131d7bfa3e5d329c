//! A finger's W3C actions, as a gesture on the phone behind.

use std::time::Duration;

use device::Gesture;
use screen::{Point, Rect};
use serde_json::Value;

const LONG_PRESS_MS: u64 = 500;

/// `None` for what WebDriverAgent would refuse, and for a point outside `screen`, which is in pixels.
pub(super) fn gesture(body: &Value, scale: f32, screen: Rect) -> Option<Gesture> {
    let [finger] = &body["actions"].as_array()?[..] else { return None };
    let is_a_finger = finger["type"] == "pointer" && finger["parameters"]["pointerType"] == "touch";
    let actions = finger["actions"].as_array().filter(|_| is_a_finger && finger["id"].is_string())?;
    let kinds = actions.iter().map(|action| action["type"].as_str()).collect::<Option<Vec<_>>>()?;
    let ms = |index: usize| actions[index]["duration"].as_u64();
    let point = |index: usize| {
        let [x, y] = ["x", "y"].map(|axis| actions[index][axis].as_f64().map(|value| scale * value as f32));
        Some(Point::new(x?, y?)).filter(|point| screen.contains(*point))
    };
    let ["pointerMove", "pointerDown", between @ .., "pointerUp"] = &kinds[..] else { return None };
    let from = point(0)?;
    Some(match between {
        ["pause"] if ms(2)? < LONG_PRESS_MS => Gesture::Tap(from),
        ["pause"] => Gesture::LongPress(from),
        ["pause", "pointerUp", "pause", "pointerDown", "pause"] => Gesture::DoubleTap(from),
        ["pointerMove"] => Gesture::Swipe { from, to: point(2)?, duration: Duration::from_millis(ms(2)?) },
        ["pause", "pointerMove", "pause"] if ms(2)? >= LONG_PRESS_MS => Gesture::Drag { from, to: point(3)? },
        _ => return None,
    })
}
