//! An element that is cut out, to be shown in more places than its own screen has it.

use rand::Rng;
use screen::{Class, Frame, Label, Rect, Scaling, Size};

/// Pixels around the element, over which the cutout fades, lest its edge give it away.
const FADE: f32 = 6.0;
/// Of its frame's area. Anything larger would seldom find room.
const MAX_AREA: f32 = 0.03;

pub(crate) struct Cutout {
    picture: Frame,
    /// The element's and those of all that it holds, in pixels of `picture`.
    labels: Vec<Label>,
}

impl Cutout {
    pub(crate) fn new(frame: &Frame, element: &Rect, labels: &[Label]) -> Option<Self> {
        let whole: Rect = frame.size().rect();
        let area = element.grown(FADE).intersection(&whole);
        let picture = (element.area() < MAX_AREA * whole.area()).then(|| frame.cropped(&area))?;
        let held =
            labels.iter().filter(|label| label.bounds.intersection(&area).area() > 0.8 * label.bounds.area());
        Some(Self { labels: moved(held, Scaling::new(picture.size().rect(), area)), picture })
    }

    /// Pastes it where it covers none of `labels` but pictures, if it hits on such a place, and gives its labels there.
    pub(crate) fn paste(&self, canvas: &mut Frame, labels: &[Label], rng: &mut impl Rng) -> Vec<Label> {
        let (scale, room) = (rng.random_range(0.8..1.25), canvas.size());
        let side = |length: u32| ((length as f32 * scale) as u32).max(1);
        let size = Size::new(side(self.picture.size().width), side(self.picture.size().height));
        let mut corner = |room: u32, side: u32| Some(rng.random_range(0..=room.checked_sub(side)?) as f32);
        let Some((x, y)) = corner(room.width, size.width).zip(corner(room.height, size.height)) else {
            return vec![];
        };
        let place = Rect::new(x, y, x + size.width as f32, y + size.height as f32);
        let is_covered = |label: &Label| {
            let spared = if label.class == Class::IMAGE { 0.1 * label.bounds.area() } else { 0.0 };
            label.bounds.intersection(&place).area() > spared
        };
        if labels.iter().any(is_covered) {
            return vec![];
        }
        let rows = canvas.rows_mut().skip(y as usize);
        for (row, (to, from)) in (0..).zip(rows.zip(self.picture.resized(size).rows())) {
            for (at, (to, from)) in (0..).zip(to[3 * x as usize..].iter_mut().zip(from)) {
                let inset = [at / 3 + 1, size.width - at / 3, row + 1, size.height - row]
                    .into_iter()
                    .fold(u32::MAX, u32::min);
                let opacity = (inset as f32 / (0.8 * FADE * scale)).min(1.0);
                *to = (f32::from(*to) + opacity * (f32::from(*from) - f32::from(*to))) as u8;
            }
        }
        moved(self.labels.iter(), Scaling::new(place, self.picture.size().rect()))
    }
}

fn moved<'a>(
    labels: impl Iterator<Item = &'a Label>,
    scaling: Scaling<screen::Screen, screen::Screen>,
) -> Vec<Label> {
    labels.map(|label| Label { bounds: scaling.rect(&label.bounds), ..label.clone() }).collect()
}
