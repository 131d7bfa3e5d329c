//! From a touch on a scene that a window was sent, to a gesture on the screen as it is now.

use std::sync::Arc;
use std::time::Duration;

use phone::{Geometry, Gesture, Key, Picture};
use screen::{Element, Point};

use super::aim::aim;
use super::messages::{Press, Touch};
use super::sketch::Sketch;
use super::state::Sight;

/// What a touch on a scene is checked against.
#[derive(Clone)]
pub(super) struct Sent {
    pub version: u32,
    pub geometry: Geometry,
    pub sketch: Arc<Sketch>,
    pub elements: Vec<Element>,
}

pub(crate) enum Input {
    Touch(Aimed),
    Press(Key),
    Type(String),
}

pub(crate) struct Aimed {
    pub gesture: Gesture,
    /// Where the finger comes down.
    pub at: Point,
    pub picture: Picture,
}

impl Sent {
    /// A touch on an element needs that element to be there `now`. One on a bare point does not, or
    /// no game or video could be touched.
    pub(super) fn aim(&self, touch: Touch, now: &Sight) -> Option<Aimed> {
        let point = |[x, y]: [f32; 2]| Point::new(x, y);
        let pressed = |at, press| match press {
            Press::Tap => (at, Gesture::Tap(at)),
            Press::Double => (at, Gesture::DoubleTap(at)),
            Press::Long => (at, Gesture::LongPress(at)),
        };
        let (at, gesture) = match touch {
            Touch::Swipe { from, to, milliseconds } => {
                let duration = Duration::from_millis(milliseconds.into());
                (point(from), Gesture::Swipe { from: point(from), to: point(to), duration })
            }
            Touch::Drag { from, to } => (point(from), Gesture::Drag { from: point(from), to: point(to) }),
            Touch::Point { at, press } => pressed(point(at), press),
            Touch::Element { index, pointer, min_score, press } => {
                let target = self
                    .elements
                    .get(index)
                    .filter(|target| self.sketch.is_unchanged(&target.bounds, now.sketch()))?;
                let shown: Vec<_> =
                    self.elements.iter().filter(|element| element.score >= min_score).cloned().collect();
                pressed(aim(target, &shown, pointer.map(point)), press)
            }
        };
        (self.geometry == now.picture.geometry).then(|| Aimed { gesture, at, picture: now.picture.clone() })
    }
}
