//! From a touch on a scene that a window was sent, to a gesture on the screen as it is now.

use std::sync::Arc;
use std::time::Duration;

use device::{Geometry, Gesture, Key, Picture};
use runner::Input;
use screen::{Element, Point, Rect};

use super::coarse::CoarseFrame;
use super::messages::{Press, Touch};
use super::state::{Detection, Snapshot};
use super::touch_point::touch_point;
use crate::{DEFAULT_MIN_SCORE, Reason, Spot};

/// About a fingertip, as a fraction of the screen's shorter side.
const CLICKED: f32 = 0.09;

/// A scene as it was sent to the window, which its touches are checked against.
#[derive(Clone)]
pub(super) struct Sent {
    pub version: u32,
    pub geometry: Geometry,
    pub coarse: Arc<CoarseFrame>,
    pub elements: Vec<Element>,
}

pub(crate) enum UserInput {
    Touch(ResolvedTouch),
    Press(Key),
    Type(String),
}

pub(crate) struct ResolvedTouch {
    pub gesture: Gesture,
    /// Where the finger comes down.
    pub at: Point,
    pub picture: Picture,
    /// Why that picture may be worth reviewing.
    pub spots: Vec<Spot>,
}

impl UserInput {
    pub(crate) fn as_input(&self) -> Input<'_> {
        match self {
            Self::Touch(touch) => Input::Touch(touch.gesture, touch.picture.geometry),
            Self::Press(key) => Input::Press(*key),
            Self::Type(text) => Input::Type { text, secret: false },
        }
    }
}

impl Sent {
    /// A touch on an element requires it to be there `now`. A touch on a point does not, so that games and videos work.
    pub(super) fn resolve(
        &self,
        touch: Touch,
        now: &Snapshot,
        detection: Option<&Detection>,
    ) -> Option<ResolvedTouch> {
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
                    .filter(|target| self.coarse.is_unchanged(&target.bounds, now.coarse()))?;
                let shown: Vec<_> =
                    self.elements.iter().filter(|element| element.score >= min_score).cloned().collect();
                pressed(touch_point(target, &shown, pointer.map(point)), press)
            }
        };
        let is_swipe = matches!(touch, Touch::Swipe { .. });
        let spots =
            detection.filter(|_| !is_swipe).map(|detection| spots(at, now, detection)).unwrap_or_default();
        (self.geometry == now.picture.geometry).then(|| ResolvedTouch {
            gesture,
            at,
            picture: now.picture.clone(),
            spots,
        })
    }
}

fn spots(clicked: Point, now: &Snapshot, detection: &Detection) -> Vec<Spot> {
    let size = now.picture.frame.size();
    let side = CLICKED * size.width.min(size.height) as f32;
    let (finger, mut spots) = (Rect::around(clicked, side, side), detection.uncertain(now));
    // A row takes a tap anywhere, and where that is blank nothing was missed.
    let ink =
        perception::snap(&now.picture.frame, &finger).filter(|ink| ink.grown(side / 4.0).contains(clicked));
    let is_boxed = |ink: &Rect| {
        let mut shown = detection.elements.iter().filter(|element| element.score >= DEFAULT_MIN_SCORE);
        shown.any(|element| element.bounds.contains(clicked) || element.bounds.contains(ink.centre()))
    };
    let missed =
        ink.filter(|ink| !is_boxed(ink) && detection.snapshot.coarse().is_unchanged(&finger, now.coarse()));
    spots.extend(missed.map(|ink| Spot::at(Reason::Click, ink)));
    spots
}
